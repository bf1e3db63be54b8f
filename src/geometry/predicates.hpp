// Questions about points that are answered exactly, for any finite floats.
#pragma once

#include <cmath>
#include <limits>

#include "core/vec.hpp"

namespace cairn::detail {

// By x, then by y.
[[nodiscard]] inline bool precedes(Vec a, Vec b) {
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

// Twice the signed area of the triangle, with no cancellation: good to a few of a double's last bits.
[[nodiscard]] double precise_twice_area(Vec a, Vec b, Vec c);

// 1 where c is to the left of the line from a to b, -1 where it is to the right, and 0 where it is on the line.
[[nodiscard]] inline int orientation(Vec a, Vec b, Vec c) {
    const WideVec u = widen(b) - widen(a);
    const WideVec v = widen(c) - widen(a);
    const double doubt = 2 * std::numeric_limits<double>::epsilon() * (std::abs(u.x * v.y) + std::abs(u.y * v.x));
    double area = cross(u, v);
    if (std::abs(area) < doubt) area = precise_twice_area(a, b, c);
    if (area == 0) return 0;
    return area > 0 ? 1 : -1;
}

} // namespace cairn::detail
