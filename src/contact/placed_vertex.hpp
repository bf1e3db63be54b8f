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

// Rotating calipers, in one lane and in linear time: as the faces of `own` turn, the nearest vertex of `other` moves
// on. Writes the normal and the clearance of the face that has the most.
void find_clearest_face(std::span<const PlacedVertex> own, std::span<const PlacedVertex> other, std::uint32_t lane,
                        PlacedVertex& best);

// Scratch for comparing shapes. It grows to fit the two largest.
using PlacedVertices = Array<PlacedVertex>;

} // namespace cairn::detail
