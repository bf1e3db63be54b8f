#include "game/placed_shape.hpp"

#include "core/trig.hpp"

namespace cairn::detail {

void PlacedShape::read(const ConstBody& body, const ConstShape& shape) {
    const WideVec turn = unit_of(widen(rotation_of(body.angle())));
    const WideVec origin = wide_of(body.position()) - wide_of(body.center());
    const auto add = [&](const Vec2& local) {
        const WideVec corner = origin + rotate(turn, wide_of(local));
        if (core.empty() || corner != core.back()) core.push_back(corner);
    };

    core.clear();
    radius = 0;
    const Geometry geometry = shape.geometry();
    if (const auto* circle = std::get_if<Circle>(&geometry)) {
        add(circle->center);
        radius = static_cast<double>(circle->radius);
    } else if (const auto* polygon = std::get_if<Polygon>(&geometry)) {
        for (const Vec2& vertex : polygon->vertices()) add(vertex);
        radius = static_cast<double>(polygon->radius());
    } else if (const auto* capsule = std::get_if<Capsule>(&geometry)) {
        add(capsule->a);
        add(capsule->b);
        radius = static_cast<double>(capsule->radius);
    } else if (const auto* segment = std::get_if<Segment>(&geometry)) {
        add(segment->a);
        add(segment->b);
    }
}

} // namespace cairn::detail
