#pragma once

#include "core/table.hpp"

namespace cairn::detail {

// A vertex of each lane's shape, turned and moved into place.
struct PlacedVertex {
    Column<float> x;
    Column<float> y;
    Column<float> normal_x;
    Column<float> normal_y;
    Column<float> clearance; // How far the other shape lies beyond this vertex's edge.
};

// Scratch for comparing shapes. It grows to fit the two largest.
using PlacedVertices = Array<PlacedVertex>;

} // namespace cairn::detail
