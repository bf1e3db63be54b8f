// Cuts convex polygons, whose corners run counter-clockwise.
#pragma once

#include <cstdint>
#include <vector>

#include "game/wet_part.hpp"

namespace cairn::detail {

using Cell = std::vector<WideVec>;

[[nodiscard]] double area_of(const Cell& cell);
[[nodiscard]] WideVec centroid_of(const Cell& cell);

// It may be empty.
[[nodiscard]] Cell clipped(const Cell& cell, const HalfPlane& plane);

// With so many faces at each corner that no point of them is off the true arc by over 2% of the radius.
[[nodiscard]] Cell with_round_corners(const Cell& cell, double radius);

// The Voronoi cells of random sites, which crowd toward a point.
[[nodiscard]] std::vector<Cell> shards_of(const Cell& cell, WideVec point, int count, std::uint32_t seed);

} // namespace cairn::detail
