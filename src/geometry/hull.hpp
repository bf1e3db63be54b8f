#pragma once

#include <span>

#include "core/table.hpp"
#include "core/vec.hpp"

namespace cairn::detail {

// The corners of the convex hull, counter-clockwise from the leftmost, in O(n log n). Corners that stand out by no
// more than rounding error are dropped. Empty where the points lie on one line, to within that error.
[[nodiscard]] Array<Vec> convex_hull(Array<Vec> points);

// Whether the ring turns left at every corner, and goes round once. Exact.
[[nodiscard]] bool is_strictly_convex(std::span<const Vec> ring);

} // namespace cairn::detail
