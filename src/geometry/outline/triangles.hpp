#pragma once

#include "geometry/outline/boundary.hpp"

namespace cairn::detail {

// Cuts the solid into triangles, none of them flat, in O(n).
[[nodiscard]] Mesh triangulate(Boundary boundary);

// Flips diagonals toward the constrained Delaunay triangulation, which has the fewest needles. That can take O(n^2)
// flips, so it stops after O(n): the triangles are then as valid, but thinner.
void fatten_triangles(Mesh& mesh);

} // namespace cairn::detail
