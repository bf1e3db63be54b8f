#include "c/marshal/geometry.hpp"

#include <utility>

#include "c/marshal/output.hpp"
#include "c/marshal/sized.hpp"

namespace cairn::capi {
namespace {

Polygon with_radius(Polygon polygon, float radius) {
    if (radius == 0) return polygon;
    return polygon.rounded(radius);
}

} // namespace

std::vector<Vec2> read_points(const Entry& call, const char* argument, const cairn_vec2* points, std::size_t count) {
    std::vector<Vec2> result(count);
    Vec2* next = result.data();
    for (const cairn_vec2 point : span_of(call, argument, points, count)) *next++ = from_c(point);
    return result;
}

Geometry read_geometry(const Entry& call, const char* argument, const cairn_geometry* geometry) {
    const cairn_geometry c = read_plain(call, argument, geometry);
    switch (c.type) {
    case CAIRN_GEOMETRY_TYPE_CIRCLE:
        return Circle{from_c(c.center), c.radius};
    case CAIRN_GEOMETRY_TYPE_POLYGON:
        return with_radius(Polygon::hull(read_points(call, "points", c.points, c.point_count)), c.radius);
    case CAIRN_GEOMETRY_TYPE_CAPSULE:
        return Capsule{from_c(c.a), from_c(c.b), c.radius};
    case CAIRN_GEOMETRY_TYPE_SEGMENT:
        return Segment{from_c(c.a), from_c(c.b)};
    case CAIRN_GEOMETRY_TYPE_BOX:
        return with_radius(Polygon::box(from_c(c.half_extents), from_c(c.center), c.angle), c.radius);
    default:
        call.fail("type", "one of its constants", c.type);
    }
}

Polygon read_polygon(const Entry& call, const char* argument, const cairn_geometry* geometry) {
    Geometry any = read_geometry(call, argument, geometry);
    auto* polygon = std::get_if<Polygon>(&any);
    if (polygon == nullptr) call.fail(argument, "must be a polygon or a box");
    return std::move(*polygon);
}

Outline read_outline(const Entry& call, const cairn_outline* outline) {
    const cairn_outline c = read_plain(call, "outline", outline);
    Outline result{.points = read_points(call, "points", c.points, c.point_count)};
    result.holes.resize(c.hole_count);
    std::vector<Vec2>* next = result.holes.data();
    for (const cairn_ring& hole : span_of(call, "holes", c.holes, c.hole_count))
        *next++ = read_points(call, "a hole's points", hole.points, hole.point_count);
    return result;
}

Chain read_chain(const Entry& call, const cairn_chain* chain) {
    const cairn_chain c = read_plain(call, "chain", chain);
    Chain result;
    result.points = read_points(call, "points", c.points, c.point_count);
    result.loop = from_c(c.loop);
    result.solid = enum_of<Side>(call, "solid", c.solid);
    result.materials = read_sized_array<Material>(call, "materials", c.materials, c.material_count);
    return result;
}

cairn_geometry describe(const Geometry& geometry, const cairn_vec2* corners) {
    cairn_geometry c{};
    if (const auto* circle = std::get_if<Circle>(&geometry)) {
        c.type = CAIRN_GEOMETRY_TYPE_CIRCLE;
        c.center = to_c(circle->center);
        c.radius = circle->radius;
    } else if (const auto* polygon = std::get_if<Polygon>(&geometry)) {
        c.type = CAIRN_GEOMETRY_TYPE_POLYGON;
        c.points = corners;
        c.point_count = polygon->vertices().size();
        c.radius = polygon->radius();
    } else if (const auto* capsule = std::get_if<Capsule>(&geometry)) {
        c.type = CAIRN_GEOMETRY_TYPE_CAPSULE;
        c.a = to_c(capsule->a);
        c.b = to_c(capsule->b);
        c.radius = capsule->radius;
    } else if (const auto* segment = std::get_if<Segment>(&geometry)) {
        c.type = CAIRN_GEOMETRY_TYPE_SEGMENT;
        c.a = to_c(segment->a);
        c.b = to_c(segment->b);
    }
    return c;
}

} // namespace cairn::capi
