// World: casts, overlaps and distances.
#include <cairn/world.hpp>

#include "api/engine.hpp"
#include "geometry/extent.hpp"
#include "geometry/separation.hpp"
#include "query/cast.hpp"
#include "query/overlap.hpp"
#include "world/checks.hpp"

namespace cairn {

using namespace detail;

namespace {

Query query_of(const Engine& engine, const QueryFilter& filter) {
    return {engine.state, engine.simd, filter};
}

Figure checked_figure(const Call& call, const Engine& engine, ShapeId shape) {
    return figure_of(engine.state, checked(call, engine.state, shape));
}

void write_separation(const Figure& a, const Figure& b, Separation& separation) {
    const FigureGap gap = gap_between(a, b);
    separation.distance = static_cast<float>(gap.distance);
    write_vec2(gap.on_b - gap.normal * gap.distance, separation.point_a);
    write_vec2(gap.on_b, separation.point_b);
    write_vec2(gap.normal, separation.normal);
}

} // namespace

bool World::read_ray_hit(const Vec2& origin, const Vec2& translation, const QueryFilter& filter, CastHit& hit) const {
    const Call call("World::cast_ray");
    const Figure start = figure_of(checked_point(call, "origin", origin));
    return cast_first(query_of(engine(call), filter), start, checked_point(call, "translation", translation), hit);
}

bool World::cast_ray_any(const Vec2& origin, const Vec2& translation, const QueryFilter& filter) const {
    const Call call("World::cast_ray_any");
    const Figure start = figure_of(checked_point(call, "origin", origin));
    return cast_any(query_of(engine(call), filter), start, checked_point(call, "translation", translation));
}

void World::cast_ray_all(const Vec2& origin, const Vec2& translation, std::vector<CastHit>& hits,
                         const QueryFilter& filter) const {
    const Call call("World::cast_ray_all");
    const Figure start = figure_of(checked_point(call, "origin", origin));
    cast_all(query_of(engine(call), filter), start, checked_point(call, "translation", translation), hits);
}

bool World::read_shape_hit(const Geometry& geometry, const Vec2& position, float angle, const Vec2& translation,
                           const QueryFilter& filter, CastHit& hit) const {
    const Call call("World::cast_shape");
    const Probe probe(call, geometry, position, angle);
    return cast_first(query_of(engine(call), filter), probe.figure(), checked_point(call, "translation", translation),
                      hit);
}

void World::cast_shape_all(const Geometry& geometry, const Vec2& position, float angle, const Vec2& translation,
                           std::vector<CastHit>& hits, const QueryFilter& filter) const {
    const Call call("World::cast_shape_all");
    const Probe probe(call, geometry, position, angle);
    cast_all(query_of(engine(call), filter), probe.figure(), checked_point(call, "translation", translation), hits);
}

std::vector<CastHit> World::cast_ray_all(const Vec2& origin, const Vec2& translation, const QueryFilter& filter) const {
    std::vector<CastHit> hits;
    cast_ray_all(origin, translation, hits, filter);
    return hits;
}

std::vector<CastHit> World::cast_shape_all(const Geometry& geometry, const Vec2& position, float angle,
                                           const Vec2& translation, const QueryFilter& filter) const {
    std::vector<CastHit> hits;
    cast_shape_all(geometry, position, angle, translation, hits, filter);
    return hits;
}

void World::overlap_point(const Vec2& point, std::vector<ShapeId>& found, const QueryFilter& filter) const {
    const Call call("World::overlap_point");
    const Vec at = checked_point(call, "point", point);
    find_in_box(query_of(engine(call), filter), {at, at}, found);
}

void World::overlap_box(const Vec2& lower, const Vec2& upper, std::vector<ShapeId>& found,
                        const QueryFilter& filter) const {
    const Call call("World::overlap_box");
    const Aabb box{checked_point(call, "lower", lower), checked_point(call, "upper", upper)};
    call.require(box.lower.x <= box.upper.x && box.lower.y <= box.upper.y, "upper", "at least lower", box.upper);
    find_in_box(query_of(engine(call), filter), box, found);
}

void World::overlap_shape(const Geometry& geometry, const Vec2& position, float angle, std::vector<ShapeId>& found,
                          const QueryFilter& filter) const {
    const Call call("World::overlap_shape");
    const Probe probe(call, geometry, position, angle);
    find_under(query_of(engine(call), filter), probe.figure(), found);
}

std::vector<ShapeId> World::overlap_point(const Vec2& point, const QueryFilter& filter) const {
    std::vector<ShapeId> found;
    overlap_point(point, found, filter);
    return found;
}

std::vector<ShapeId> World::overlap_box(const Vec2& lower, const Vec2& upper, const QueryFilter& filter) const {
    std::vector<ShapeId> found;
    overlap_box(lower, upper, found, filter);
    return found;
}

std::vector<ShapeId> World::overlap_shape(const Geometry& geometry, const Vec2& position, float angle,
                                          const QueryFilter& filter) const {
    std::vector<ShapeId> found;
    overlap_shape(geometry, position, angle, found, filter);
    return found;
}

void World::read_distance(ShapeId a, ShapeId b, Separation& separation) const {
    const Call call("World::distance");
    const Figure first = checked_figure(call, engine(call), a);
    write_separation(first, checked_figure(call, engine(call), b), separation);
}

void World::read_distance(const Vec2& point, ShapeId b, Separation& separation) const {
    const Call call("World::distance");
    const Figure first = figure_of(checked_point(call, "point", point));
    write_separation(first, checked_figure(call, engine(call), b), separation);
}

void World::read_distance(const Geometry& geometry, const Vec2& position, float angle, ShapeId b,
                          Separation& separation) const {
    const Call call("World::distance");
    const Probe probe(call, geometry, position, angle);
    write_separation(probe.figure(), checked_figure(call, engine(call), b), separation);
}

void World::read_bounds(ShapeId shape, Bounds& box) const {
    const Call call("World::bounds");
    const WideBox wide = bounds_of(checked_figure(call, engine(call), shape));
    write_vec2(wide.lower, box.lower);
    write_vec2(wide.upper, box.upper);
}

} // namespace cairn
