// Sets Highway up. A source with kernels includes this, then hwy/foreach_target.h, which compiles it for each target.
// Highway's own dispatch is a global in its shared library, so each world holds a Simd and passes it to the stages.
#pragma once

#if defined(CAIRN_SIMD_TARGETS) // Those for x86. Fewer make a shorter build.
#elif defined(_MSC_VER) && !defined(__clang__) && !defined(__AVX2__)
#define CAIRN_SIMD_TARGETS HWY_SSE4 // MSVC would mix old and new encodings of half-width vectors, which is very slow.
#else
#define CAIRN_SIMD_TARGETS (HWY_SSE4 | HWY_AVX2 | HWY_AVX3)
#endif

// From Highway 1.0.4, HWY_NEON needs AES, which many ARM builds lack. Before, the other name is undefined: 0 to #if.
#define CAIRN_NEON (HWY_NEON_WITHOUT_AES != 0 ? HWY_NEON_WITHOUT_AES : HWY_NEON)

#ifdef __wasm_simd128__
#define HWY_COMPILE_ONLY_STATIC // A browser without SIMD refuses the whole module, so a fallback would be dead weight.
#define HWY_DISABLE_ATTR
#else
#define HWY_COMPILE_ALL_ATTAINABLE
#endif
#define HWY_BROKEN_EMU128 1 // So that the fallback is the one-lane target under every compiler.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLED_TARGETS (~(HWY_SCALAR | HWY_WASM | CAIRN_NEON | (CAIRN_SIMD_TARGETS)))

#include <array>
#include <cstddef>

#include <hwy/base.h>
#include <hwy/detect_targets.h>

#include <cairn/settings.hpp>

#ifdef HWY_NEON_WITHOUT_AES
#define CAIRN_CHOOSE_NEON HWY_CHOOSE_NEON_WITHOUT_AES
#else
#undef CAIRN_NEON
#define CAIRN_NEON HWY_NEON
#define CAIRN_CHOOSE_NEON HWY_CHOOSE_NEON
#endif

namespace cairn::detail {

// The widest target that this build and this CPU both have, up to `cap`.
[[nodiscard]] Simd pick_simd(Simd cap);

template <class Function>
[[nodiscard]] Function* kernel_for(Simd simd, Function* scalar, const std::array<Function*, 4>& wider) {
    return simd == Simd::Scalar ? scalar : wider[static_cast<std::size_t>(simd) - 1];
}

} // namespace cairn::detail

// With all of a sanitizer's checks inlined, the kernels would take minutes to compile.
#if HWY_IS_ASAN || HWY_IS_TSAN
#undef HWY_INLINE
#define HWY_INLINE inline
#endif

// For a lambda in a kernel that a compiler would find too long to inline.
#if defined(__GNUC__) && !HWY_IS_ASAN && !HWY_IS_TSAN
#define CAIRN_INLINE_LAMBDA __attribute__((always_inline)) HWY_ATTR
#else
#define CAIRN_INLINE_LAMBDA HWY_ATTR
#endif

// The build of `name` for a target from pick_simd.
#ifdef __wasm_simd128__
#define CAIRN_KERNEL(simd, name) (static_cast<void>(simd), &N_WASM::name)
#else
#define CAIRN_KERNEL(simd, name)                                                                                       \
    kernel_for(simd, &N_SCALAR::name,                                                                                  \
               {CAIRN_CHOOSE_NEON(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name)})
#endif
