#pragma once

#include "geometry/convex.hpp"

namespace cairn::detail {

struct Mass {
    double mass = 0;
    WideVec center{0, 0};
    double inertia = 0; // About `center`.
};

// Exact, rounded corners included. A segment has no mass.
[[nodiscard]] Mass mass_of(Convex convex, float density);

// The two as one body, by the parallel axis theorem. Either or both may be massless.
[[nodiscard]] Mass combine(const Mass& a, const Mass& b);

// The inverse of `combine`. It is all rounding where little is left.
[[nodiscard]] Mass without(const Mass& whole, const Mass& part);

} // namespace cairn::detail
