#include "game/placed_shape.hpp"

#include "core/trig.hpp"

namespace cairn::detail {

void PlacedShape::read(const ConstBody& body, const ConstShape& shape) {
    const WideVec turn = unit_of(widen(rotation_of(body.angle())));
    const WideVec origin = wide_of(body.position()) - wide_of(body.center());
    shape.points(local_points);
    radius = static_cast<double>(shape.radius());
    core.clear();
    for (const Vec2& local : local_points) {
        const WideVec corner = origin + rotate(turn, wide_of(local));
        if (core.empty() || corner != core.back()) core.push_back(corner);
    }
}

} // namespace cairn::detail
