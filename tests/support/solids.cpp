#include "support/solids.hpp"

#include <algorithm>
#include <cmath>

namespace cairn::test {

Solid Solid::moved(Wide offset) const {
    Solid copy = *this;
    for (Wide& point : copy.points) point += offset;
    return copy;
}

Solid solid_of(const Geometry& geometry, const Vec2& position, float angle) {
    Solid solid;
    if (const auto* circle = std::get_if<Circle>(&geometry)) {
        solid = {{circle->center}, circle->radius};
    } else if (const auto* capsule = std::get_if<Capsule>(&geometry)) {
        solid = {{capsule->a, capsule->b}, capsule->radius};
    } else if (const auto* segment = std::get_if<Segment>(&geometry)) {
        solid = {{segment->a, segment->b}, 0};
    } else {
        const auto& polygon = std::get<Polygon>(geometry);
        solid = {{polygon.vertices().begin(), polygon.vertices().end()}, polygon.radius()};
    }
    const double c = std::cos(static_cast<double>(angle));
    const double s = std::sin(static_cast<double>(angle));
    for (Wide& point : solid.points) point = {c * point.x - s * point.y, s * point.x + c * point.y};
    return solid.moved(position);
}

Solid solid_of(const World& world, ShapeId shape) {
    const ConstBody body = world[world[shape].body()];
    return solid_of(world[shape].geometry(), body.position(), body.angle());
}

Solid solid_of(const Vec2& point) {
    return {{point}, 0};
}

double gap_along(const Solid& a, const Solid& b, Wide axis) {
    double front = -HUGE_VAL;
    double back = HUGE_VAL;
    for (const Wide& point : a.points) front = std::fmax(front, point.x * axis.x + point.y * axis.y);
    for (const Wide& point : b.points) back = std::fmin(back, point.x * axis.x + point.y * axis.y);
    return back - front - a.radius - b.radius;
}

namespace {

struct WidestGap {
    double gap = -HUGE_VAL;
    Wide axis{0, 0};
};

// The best axis is square to an edge, or joins two vertices.
WidestGap widest_gap(const Solid& a, const Solid& b) {
    WidestGap widest{gap_along(a, b, {1, 0}), {1, 0}};
    const auto consider = [&](double x, double y) {
        const double size = std::hypot(x, y);
        if (size == 0) return;
        const Wide axis{x / size, y / size};
        if (const double gap = gap_along(a, b, axis); gap > widest.gap) widest = {gap, axis};
    };
    for (const Wide& from : a.points) {
        for (const Wide& to : b.points) consider(to.x - from.x, to.y - from.y);
    }
    for (const Solid* solid : {&a, &b}) {
        Wide from = solid->points.back();
        for (const Wide& to : solid->points) {
            consider(to.y - from.y, from.x - to.x);
            consider(from.y - to.y, to.x - from.x);
            from = to;
        }
    }
    return widest;
}

} // namespace

double signed_distance(const Solid& a, const Solid& b) {
    return widest_gap(a, b).gap;
}

// Conservative advancement: nothing can happen before the widest gap has closed.
std::optional<double> time_within(const Solid& a, Wide translation, const Solid& b, double distance) {
    for (double time = 0; time <= 1;) {
        const auto [gap, axis] = widest_gap(a.moved(translation * time), b);
        if (gap <= distance + 1e-9) return time;
        const double closing = translation.x * axis.x + translation.y * axis.y;
        if (closing <= 0) break;
        time += (gap - distance) / closing;
    }
    return std::nullopt;
}

Geometry random_geometry(Random& random, float size) {
    const float radius = random.uniform(0.1F, 0.6F) * size;
    switch (random.integer(0, 5)) {
    case 0:
        return Circle{random.point(size / 2), radius};
    case 1:
        return Capsule{random.point(size), random.point(size), radius / 2};
    case 2:
        return Segment{random.point(size), random.point(size)};
    case 3:
        return Polygon::box({radius, random.uniform(0.1F, 1) * size});
    default:
        break;
    }
    std::vector<Vec2> points(random.chance(0.1F) ? 40 : 5);
    for (Vec2& point : points) point = random.point(size);
    return Polygon::hull(points).rounded(random.chance(0.3F) ? radius / 3 : 0);
}

} // namespace cairn::test
