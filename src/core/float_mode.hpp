#pragma once

#include <cstdint>

#if (defined(__SSE2__) && !defined(__wasm__)) || (defined(_M_X64) && !defined(_M_ARM64EC)) ||                          \
    (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define CAIRN_HAS_SSE2
#include <xmmintrin.h>
#elif defined(_MSC_VER)
#include <intrin.h>
#endif

namespace cairn::detail {

// Holds the CPU in IEEE 754's default mode for a scope: round to nearest, denormals kept, no traps.
// A game that is linked with -ffast-math, or that traps on division by zero, would otherwise change results.
class FloatMode {
public:
    FloatMode() : saved_(read()) {
        if (differs()) write(standard);
    }

    // For a scope that does no arithmetic. Reading the mode takes longer than a simple getter does.
    struct Unneeded {};
    explicit FloatMode(Unneeded /*tag*/) : saved_(standard) {}

    ~FloatMode() {
        if (differs()) write(saved_);
    }
    FloatMode(const FloatMode&) = delete;
    FloatMode(FloatMode&&) = delete;
    FloatMode& operator=(const FloatMode&) = delete;
    FloatMode& operator=(FloatMode&&) = delete;

private:
#ifdef CAIRN_HAS_SSE2
    using Word = unsigned;
    static constexpr Word standard = 0x1F80;
    static constexpr Word status_flags = 0x3F;
    static Word read() { return _mm_getcsr(); }
    static void write(Word mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__) && (defined(__GNUC__) || defined(__clang__))
    using Word = std::uint64_t;
    static constexpr Word standard = 0;
    static constexpr Word status_flags = 0;
    static Word read() {
        Word mode = 0;
        __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(Word mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#elif defined(_M_ARM64) || defined(_M_ARM64EC)
    using Word = std::int64_t;
    static constexpr Word standard = 0;
    static constexpr Word status_flags = 0;
    static constexpr int fpcr = 0x5A20; // ARM64_SYSREG(3, 3, 4, 4, 0), which would need windows.h.
    static Word read() { return _ReadStatusReg(fpcr); }
    static void write(Word mode) { _WriteStatusReg(fpcr, mode); }
#elif defined(__arm__) && defined(__ARM_FP)
    using Word = std::uint32_t;
    static constexpr Word standard = 0;
    static constexpr Word status_flags = 0xF800009F;
    static Word read() {
        Word mode = 0;
        __asm__ volatile("vmrs %0, fpscr" : "=r"(mode));
        return mode;
    }
    static void write(Word mode) { __asm__ volatile("vmsr fpscr, %0" : : "r"(mode) : "memory"); }
#else
    using Word = unsigned; // WebAssembly has only the one mode. For other CPUs, no control over it is known here.
    static constexpr Word standard = 0;
    static constexpr Word status_flags = 0;
    static Word read() { return standard; }
    static void write(Word /*mode*/) {}
#endif

    [[nodiscard]] bool differs() const { return (saved_ & ~status_flags) != standard; }

    Word saved_;
};

} // namespace cairn::detail
