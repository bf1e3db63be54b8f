#include "c/geometry.hpp"

#include <utility>

#include "c/output.hpp"
#include "c/sized.hpp"

namespace cairn::capi {
namespace {

std::vector<Vec2> read_points(const Entry& call, const char* argument, const cairn_vec2* points, std::size_t count) {
    std::vector<Vec2> result(count);
    Vec2* next = result.data();
    for (const cairn_vec2 point : span_of(call, argument, points, count)) *next++ = from_c(point);
    return result;
}

Polygon with_radius(Polygon polygon, float radius) {
    if (radius == 0) return polygon;
    return polygon.rounded(radius);
}

} // namespace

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

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_polygon_box(cairn_vec2 half_extents, cairn_vec2 center, float angle, cairn_vec2* items,
                               size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Polygon box = Polygon::box(from_c(half_extents), from_c(center), angle);
        Output(call, items, capacity, count).fill(box.vertices());
    });
}

cairn_status cairn_polygon_hull(const cairn_vec2* points, size_t point_count, cairn_vec2* items, size_t capacity,
                                size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Output corners(call, items, capacity, count);
        if (const auto hull = Polygon::try_hull(read_points(call, "points", points, point_count))) {
            corners.fill(hull->vertices());
        } else {
            call.decline(CAIRN_ERROR_BAD_DATA, "points must be finite, be at most 1e18 in size, and enclose an area");
        }
    });
}

cairn_status cairn_polygon_transformed(const cairn_vec2* points, size_t point_count, cairn_vec2 offset, float angle,
                                       cairn_vec2* items, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Polygon hull = Polygon::hull(read_points(call, "points", points, point_count));
        Output(call, items, capacity, count).fill(hull.transformed(from_c(offset), angle).vertices());
    });
}

cairn_status cairn_convex_pieces(const cairn_outline* outline, cairn_vec2* items, size_t capacity, size_t* count,
                                 size_t* sizes, size_t piece_capacity, size_t* piece_count) {
    return guard(__func__, [&](Entry& call) {
        const Output corner_room(call, items, capacity, count);
        if (piece_capacity > 0) call.need("sizes", sizes);
        call.need("piece_count", piece_count);
        std::string problem;
        const auto pieces = try_convex_pieces(read_outline(call, outline), &problem);
        if (!pieces) return call.decline(CAIRN_ERROR_BAD_DATA, problem);

        std::size_t total = 0;
        for (const Polygon& piece : *pieces) total += piece.vertices().size();
        *count = total;
        *piece_count = pieces->size();
        if (!corner_room.has_room(total)) return;
        if (pieces->size() > piece_capacity)
            return call.decline(CAIRN_ERROR_CAPACITY, "piece_capacity must be at least the number of pieces");
        for (const Polygon& piece : *pieces) {
            *sizes++ = piece.vertices().size();
            for (const Vec2& corner : piece.vertices()) *items++ = to_c(corner);
        }
    });
}
