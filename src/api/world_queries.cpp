// World: distances to a shape, and its bounds.
#include <cairn/world.hpp>

#include "geometry/extent.hpp"
#include "geometry/separation.hpp"
#include "world/checks.hpp"
#include "query/shapes.hpp"

namespace cairn {

using namespace detail;

namespace {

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
