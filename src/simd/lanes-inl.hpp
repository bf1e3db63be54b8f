// Arithmetic on as many floats at once as the target has lanes. Only operations that give the same bits on every
// target are here: no fused multiply-add, no estimates.

#if defined(CAIRN_SIMD_LANES_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_SIMD_LANES_INL
#undef CAIRN_SIMD_LANES_INL
#else
#define CAIRN_SIMD_LANES_INL
#endif

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "core/table.hpp"
#include "core/trig.hpp"
#include "simd/targets.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, block_width>;
using Floats = hn::Vec<FloatTag>;
using Mask = hn::Mask<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Ints = hn::Vec<IntTag>;

inline constexpr auto lane_count = static_cast<std::uint32_t>(hn::MaxLanes(FloatTag()));

HWY_INLINE Floats splat(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE Floats zero() {
    return hn::Zero(FloatTag());
}

HWY_INLINE Floats load(const Column<float>& column, std::uint32_t lane = 0) {
    return hn::Load(FloatTag(), column.data() + lane);
}

HWY_INLINE void store(Floats values, Column<float>& column, std::uint32_t lane = 0) {
    hn::Store(values, FloatTag(), column.data() + lane);
}

// The same bits, of a record's field that is not a float.
HWY_INLINE Ints as_ints(Floats values) {
    return hn::BitCast(IntTag(), values);
}

HWY_INLINE Floats select(Mask condition, Floats yes, Floats no) {
    return hn::IfThenElse(condition, yes, no);
}

HWY_INLINE Floats or_zero(Mask condition, Floats yes) {
    return hn::IfThenElseZero(condition, yes);
}

template <class... Rest>
HWY_INLINE Mask all_of(Mask first, Rest... rest) {
    ((first = hn::And(first, rest)), ...);
    return first;
}

template <class... Rest>
HWY_INLINE Mask any_of(Mask first, Rest... rest) {
    ((first = hn::Or(first, rest)), ...);
    return first;
}

HWY_INLINE bool any_lane(Mask mask) {
    return !hn::AllFalse(FloatTag(), mask);
}

// Bit i is lane i.
HWY_INLINE std::uint32_t bits_of(Mask mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(FloatTag(), mask, bytes.data());
    return lane_count > 8 ? bytes[0] | static_cast<std::uint32_t>(bytes[1]) << 8U : bytes[0];
}

HWY_INLINE Mask mask_of(std::uint32_t bits) {
    const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(bits), static_cast<std::uint8_t>(bits >> 8U)};
    return hn::LoadMaskBits(FloatTag(), bytes.data());
}

// x86 and WebAssembly have instructions that are defined as these comparisons. Others differ on signed zeros.
HWY_INLINE Floats max(Floats a, Floats b) {
#if HWY_TARGET == HWY_WASM
    return Floats{wasm_f32x4_pmax(b.raw, a.raw)};
#else
    return HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR ? hn::Max(a, b) : select(a > b, a, b);
#endif
}

HWY_INLINE Floats min(Floats a, Floats b) {
#if HWY_TARGET == HWY_WASM
    return Floats{wasm_f32x4_pmin(b.raw, a.raw)};
#else
    return HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR ? hn::Min(a, b) : select(a < b, a, b);
#endif
}

HWY_INLINE Floats clamp(Floats value, Floats low, Floats high) {
    return min(max(value, low), high);
}

HWY_INLINE Floats negate(Floats value) {
    return hn::Xor(value, splat(-0.0F));
}

HWY_INLINE Floats abs(Floats value) {
    return hn::AndNot(splat(-0.0F), value);
}

// 1 / value where that is positive, and otherwise 0.
HWY_INLINE Floats inverse_or_zero(Floats value) {
    return or_zero(value > splat(1e-37F), splat(1) / value);
}

// Values that decay would end as denormals, on which some CPUs are a hundred times slower.
HWY_INLINE Floats flush_tiny(Floats value) {
    return hn::IfThenZeroElse(abs(value) < splat(1e-16F), value);
}

// To the nearest integer, for magnitudes below 2^22.
HWY_INLINE Floats nearest(Floats value) {
    const Floats shift = splat(12582912.0F);
    return (value + shift) - shift;
}

struct Vecs {
    Floats x;
    Floats y;
};

HWY_INLINE Vecs zero_vector() {
    return {zero(), zero()};
}

HWY_INLINE Vecs flush_tiny(const Vecs& v) {
    return {flush_tiny(v.x), flush_tiny(v.y)};
}

HWY_INLINE Vecs operator+(const Vecs& a, const Vecs& b) {
    return {a.x + b.x, a.y + b.y};
}

HWY_INLINE Vecs operator-(const Vecs& a, const Vecs& b) {
    return {a.x - b.x, a.y - b.y};
}

HWY_INLINE Vecs operator-(const Vecs& v) {
    return {negate(v.x), negate(v.y)};
}

HWY_INLINE Vecs operator*(const Vecs& v, Floats factor) {
    return {v.x * factor, v.y * factor};
}

HWY_INLINE Vecs operator*(const Vecs& a, const Vecs& b) {
    return {a.x * b.x, a.y * b.y};
}

HWY_INLINE Floats dot(const Vecs& a, const Vecs& b) {
    return a.x * b.x + a.y * b.y;
}

HWY_INLINE Floats cross(const Vecs& a, const Vecs& b) {
    return a.x * b.y - a.y * b.x;
}

// |x| + |y|: a cheap bound on the length.
HWY_INLINE Floats taxicab(const Vecs& v) {
    return abs(v.x) + abs(v.y);
}

HWY_INLINE Vecs select(Mask condition, const Vecs& yes, const Vecs& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y)};
}

HWY_INLINE Vecs rotate(const Vecs& turn, const Vecs& v) {
    return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}

HWY_INLINE Floats minus_quarter_turns(Floats angle, Floats quarters) {
    return angle - quarters * splat(quarter_turn_high) - quarters * splat(quarter_turn_low);
}

// The same direction, within a rounding error of [-pi, pi].
HWY_INLINE Floats wrap_angle(Floats angle) {
    const Floats turns = nearest(angle * splat(0.5F / pi));
    return clamp(minus_quarter_turns(angle, turns * splat(4)), splat(-3.2F), splat(3.2F));
}

HWY_INLINE Floats series(const std::array<float, 4>& terms, Floats square) {
    Floats sum = zero();
    for (const float term : terms) sum = (sum + splat(term)) * square;
    return sum;
}

// (cos, sin) of a wrapped angle.
HWY_INLINE Vecs rotation_of(Floats angle) {
    const Floats quarters = nearest(angle * splat(2 / pi));
    const Floats x = minus_quarter_turns(angle, quarters);
    const Vecs turn{splat(1) + series(cosine_terms, x * x), x + x * series(sine_terms, x * x)};
    const Vecs quarter{negate(turn.y) * quarters, turn.x * quarters};
    return select(quarters == zero(), turn, select(abs(quarters) == splat(1), quarter, -turn));
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
