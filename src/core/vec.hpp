// Vectors for the library's scalar code.
#pragma once

#include <cmath>

#include <cairn/math.hpp>

namespace cairn::detail {

// Not the public Vec2: the linker merges inline functions by name, and a game's copies of GLM's may be built with
// other flags and another calling convention. Compiled code only constructs a Vec2 and reads its x and y.
using Vec = glm::vec<2, float, glm::packed_mediump>;
using WideVec = glm::vec<2, double, glm::packed_mediump>;

template <class T>
using VecOf = glm::vec<2, T, glm::packed_mediump>;

[[nodiscard]] inline Vec to_vec(const Vec2& v) {
    return {v.x, v.y};
}

inline void assign(Vec2& to, Vec from) {
    to.x = from.x;
    to.y = from.y;
}

[[nodiscard]] inline WideVec widen(Vec v) {
    return {static_cast<double>(v.x), static_cast<double>(v.y)};
}

// Through memory, since g++ 12's vectoriser takes widen(narrow(v)) for v, and drops the rounding.
[[nodiscard]] inline Vec narrow(WideVec v) {
    const volatile auto x = static_cast<float>(v.x);
    const volatile auto y = static_cast<float>(v.y);
    return {float{x}, float{y}};
}

[[nodiscard]] inline Float2 to_float2(Vec v) {
    return {v.x, v.y};
}

template <class T>
[[nodiscard]] T dot(VecOf<T> a, VecOf<T> b) {
    return a.x * b.x + a.y * b.y;
}

template <class T>
[[nodiscard]] T cross(VecOf<T> a, VecOf<T> b) {
    return a.x * b.y - a.y * b.x;
}

// A quarter turn from x toward y.
template <class T>
[[nodiscard]] VecOf<T> perp(VecOf<T> v) {
    return {-v.y, v.x};
}

template <class T>
[[nodiscard]] T length(VecOf<T> v) {
    return std::sqrt(dot(v, v));
}

// |x| + |y|: a quick upper bound on the length.
[[nodiscard]] inline float taxicab(Vec v) {
    return std::abs(v.x) + std::abs(v.y);
}

// `turn` is (cos, sin) of the angle.
template <class T>
[[nodiscard]] VecOf<T> rotate(VecOf<T> turn, VecOf<T> v) {
    return {turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y};
}

template <class T>
[[nodiscard]] VecOf<T> unrotate(VecOf<T> turn, VecOf<T> v) {
    return {dot(turn, v), cross(turn, v)};
}

} // namespace cairn::detail
