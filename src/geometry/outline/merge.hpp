#pragma once

#include <vector>

#include <cairn/geometry.hpp>

#include "geometry/outline/mesh.hpp"

namespace cairn::detail {

// Joins triangles into convex polygons: at most 2r + 1 for a solid with r reflex corners.
[[nodiscard]] std::vector<Polygon> merge_triangles(Mesh mesh);

} // namespace cairn::detail
