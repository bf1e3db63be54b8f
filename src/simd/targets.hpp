// Sets Highway up. A source with kernels includes this, then hwy/foreach_target.h, which compiles it for each target.
// Highway's own dispatch is a global in its shared library, so each world holds a Simd and passes it to the stages.
#pragma once

#ifndef CAIRN_SIMD_TARGETS // Fewer make a shorter build.
#define CAIRN_SIMD_TARGETS (HWY_NEON | HWY_SSE4 | HWY_AVX2 | HWY_AVX3)
#endif

#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_BROKEN_EMU128 1 // So that the fallback is the one-lane target under every compiler.
#define HWY_DISABLED_TARGETS (~(HWY_SCALAR | (CAIRN_SIMD_TARGETS)))

#include <array>
#include <cstddef>

#include <hwy/base.h>

#include <cairn/settings.hpp>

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
#define CAIRN_KERNEL(simd, name)                                                                                       \
    kernel_for(simd, &N_SCALAR::name,                                                                                  \
               {HWY_CHOOSE_NEON(name), HWY_CHOOSE_SSE4(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name)})
