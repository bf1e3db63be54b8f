#pragma once

#include <optional>
#include <string>

#include "geometry/outline/mesh.hpp"
#include "geometry/outline/rings.hpp"

namespace cairn::detail {

struct BoundaryCorner {
    MeshEdge edge = no_index<MeshEdge>;
    MeshEdge floor = no_index<MeshEdge>; // The nearest edge under its point, where solid lies between the two.
};

// Edges that have solid on the left and none on the right, and that meet only at their ends.
struct Boundary {
    Mesh mesh;
    Array<BoundaryCorner> corners; // From left to right.
};

// O(n log n), and exact. Gives nothing, and writes `problem`, where rings cross or a hole is out of place.
[[nodiscard]] std::optional<Boundary> boundary_of(const Rings& rings, std::string& problem);

} // namespace cairn::detail
