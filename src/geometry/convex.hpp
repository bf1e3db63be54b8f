// The one form that every geometry takes inside the library: a convex core, grown by a radius.
// The core of a circle is one vertex, and that of a capsule or segment two.
#pragma once

#include <cstdint>
#include <span>

#include <cairn/geometry.hpp>

#include "core/call.hpp"
#include "core/table.hpp"
#include "core/vec.hpp"

namespace cairn::detail {

// A corner of a core, counter-clockwise, in its body's frame.
struct alignas(16) Vertex {
    Vec point{0, 0};
    Vec normal{0, 0}; // Outward and of unit length, for the edge to the next vertex. Zero in a core of one vertex.
};

struct Convex {
    std::span<const Vertex> vertices;
    float radius = 0;
};

// Vertex::normal before it is rounded, in a core of two vertices or more.
[[nodiscard]] WideVec wide_normal(std::span<const Vertex> vertices, std::size_t edge);

// From the points.
void set_normals(std::span<Vertex> vertices);

// The alternatives of Geometry, in its order.
enum class GeometryKind : std::uint8_t { Circle, Polygon, Capsule, Segment };

// Checks the geometry, and writes its core over `vertices`.
[[nodiscard]] Convex to_convex(const Call& call, const Geometry& geometry, Array<Vertex>& vertices);

// The inverse of to_convex, exactly.
[[nodiscard]] Geometry to_geometry(GeometryKind kind, Convex convex);

} // namespace cairn::detail
