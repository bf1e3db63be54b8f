// The shapes in a box, or under a geometry, in the order of their indices.
#pragma once

#include <vector>

#include "query/shapes.hpp"

namespace cairn::detail {

void find_in_box(const Query& query, const Aabb& box, std::vector<ShapeId>& found);
void find_under(const Query& query, const Figure& probe, std::vector<ShapeId>& found);

} // namespace cairn::detail
