#include "simd/targets.hpp"

#include <cstdint>

#if HWY_ARCH_X86 && defined(_MSC_VER)
#include <intrin.h>
#elif HWY_ARCH_X86
#include <cpuid.h>
#endif

namespace cairn {

std::string_view to_string(Simd simd) {
    constexpr std::array<std::string_view, 6> names{"scalar", "neon", "sse4", "avx2", "avx512", "wasm"};
    const auto position = static_cast<std::size_t>(simd);
    return position < names.size() ? names[position] : "best";
}

namespace detail {
namespace {

#if HWY_ARCH_X86

struct CpuId {
    std::uint32_t eax = 0;
    std::uint32_t ebx = 0;
    std::uint32_t ecx = 0;
    std::uint32_t edx = 0;
};

CpuId cpu_id(std::uint32_t leaf) {
#ifdef _MSC_VER
    std::array<int, 4> words{};
    __cpuidex(words.data(), static_cast<int>(leaf), 0);
    const auto word = [&](std::size_t i) { return static_cast<std::uint32_t>(words[i]); };
    return {word(0), word(1), word(2), word(3)};
#else
    CpuId id;
    __cpuid_count(leaf, 0, id.eax, id.ebx, id.ecx, id.edx);
    return id;
#endif
}

// XCR0: the registers that the operating system saves.
std::uint32_t saved_registers() {
#ifdef _MSC_VER
    return static_cast<std::uint32_t>(_xgetbv(0));
#else
    std::uint32_t low = 0;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
#endif
}

template <class... Positions>
bool has_bits(std::uint32_t word, Positions... positions) {
    return ((((word >> static_cast<unsigned>(positions)) & 1U) != 0) && ...);
}

// Each test covers all that Highway lets the compiler use for that target.
Simd widest_on_cpu() {
    const std::uint32_t features = cpu_id(1).ecx;
    if (!has_bits(features, 9, 19, 20)) return Simd::Scalar;                         // SSSE3, SSE4.1, SSE4.2
    if (cpu_id(0).eax < 7 || !has_bits(features, 12, 27, 28, 29)) return Simd::Sse4; // FMA, XSAVE, AVX, F16C
    const std::uint32_t extended = cpu_id(7).ebx;
    if (!has_bits(saved_registers(), 1, 2) || !has_bits(extended, 3, 5, 8)) return Simd::Sse4; // BMI, AVX2, BMI2
    const bool avx512 = has_bits(saved_registers(), 5, 6, 7) && has_bits(extended, 16, 17, 28, 30, 31); // F DQ CD BW VL
    return avx512 ? Simd::Avx512 : Simd::Avx2;
}

#else

Simd widest_on_cpu() {
    // 32-bit NEON flushes denormals and only estimates a quotient, so it would give other results.
    return HWY_ARCH_ARM_A64 ? Simd::Neon : Simd::Scalar;
}

#endif

} // namespace

Simd pick_simd(Simd cap) {
    if ((HWY_TARGETS & HWY_WASM) != 0) return Simd::Wasm;
    if (cap == Simd::Wasm) cap = Simd::Sse4; // The others stand in the order of their widths.
    const Simd widest = widest_on_cpu();
    const auto usable = [&](Simd simd, std::int64_t target) {
        return simd <= cap && simd <= widest && (HWY_TARGETS & target) != 0;
    };
    if (usable(Simd::Avx512, HWY_AVX3)) return Simd::Avx512;
    if (usable(Simd::Avx2, HWY_AVX2)) return Simd::Avx2;
    if (usable(Simd::Sse4, HWY_SSE4)) return Simd::Sse4;
    return usable(Simd::Neon, CAIRN_NEON) ? Simd::Neon : Simd::Scalar;
}

} // namespace detail
} // namespace cairn
