#include "geometry/convex.hpp"

#include <variant>

#include "geometry/extent.hpp"
#include "geometry/polygon_access.hpp"

namespace cairn::detail {
namespace {

// Each of these checks a geometry, writes the points of its core, and gives its radius.

float write_core(const Call& call, const Circle& circle, Array<Vertex>& vertices) {
    const Vec center = checked_point(call, "Circle::center", circle.center);
    call.positive("Circle::radius", circle.radius);
    const float radius = checked_radius(call, "Circle::radius", circle.radius);
    vertices.assign({{.point = center}});
    return radius;
}

float write_core(const Call& call, const Polygon& polygon, Array<Vertex>& vertices) {
    const std::span<const Vec2> corners = PolygonAccess::corners(call, polygon);
    vertices.resize(corners.size());
    for (std::size_t i = 0; i < corners.size(); ++i) vertices[i].point = to_vec(corners[i]);
    return polygon.radius();
}

float write_core(const Call& call, const Capsule& capsule, Array<Vertex>& vertices) {
    const Vec a = checked_point(call, "Capsule::a", capsule.a);
    const Vec b = checked_point(call, "Capsule::b", capsule.b);
    call.positive("Capsule::radius", capsule.radius);
    const float radius = checked_radius(call, "Capsule::radius", capsule.radius);
    vertices.assign({{.point = a}, {.point = b}});
    if (a == b) vertices.pop_back();
    return radius;
}

float write_core(const Call& call, const Segment& segment, Array<Vertex>& vertices) {
    const Vec a = checked_point(call, "Segment::a", segment.a);
    const Vec b = checked_point(call, "Segment::b", segment.b);
    call.require(a != b, "Segment::b", "different from Segment::a", b);
    vertices.assign({{.point = a}, {.point = b}});
    return 0;
}

Polygon polygon_of(Convex convex) {
    Array<Vec> corners;
    corners.reserve(convex.vertices.size());
    for (const Vertex& vertex : convex.vertices) corners.push_back(vertex.point);
    return PolygonAccess::make(corners, convex.radius);
}

} // namespace

WideVec wide_normal(std::span<const Vertex> vertices, std::size_t edge) {
    const WideVec along = widen(vertices[(edge + 1) % vertices.size()].point) - widen(vertices[edge].point);
    return -perp(along) / length(along);
}

void set_normals(std::span<Vertex> vertices) {
    if (vertices.size() < 2) return;
    for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i].normal = narrow(wide_normal(vertices, i));
}

Convex to_convex(const Call& call, const Geometry& geometry, Array<Vertex>& vertices) {
    if (geometry.valueless_by_exception()) call.fail("the geometry holds no value");
    const float radius = std::visit([&](const auto& shape) { return write_core(call, shape, vertices); }, geometry);
    set_normals(vertices);
    return {.vertices = vertices, .radius = radius};
}

Geometry to_geometry(GeometryKind kind, Convex convex) {
    if (kind == GeometryKind::Polygon) return polygon_of(convex);
    const Vec a = convex.vertices.front().point;
    const Vec b = convex.vertices.back().point;
    if (kind == GeometryKind::Circle) return Circle{.center{a.x, a.y}, .radius = convex.radius};
    if (kind == GeometryKind::Capsule) return Capsule{.a{a.x, a.y}, .b{b.x, b.y}, .radius = convex.radius};
    return Segment{.a{a.x, a.y}, .b{b.x, b.y}};
}

} // namespace cairn::detail
