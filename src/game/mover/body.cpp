#include "game/mover/body.hpp"

#include <algorithm>
#include <utility>

namespace cairn::detail {
namespace {

bool is_the_same(const Geometry& one, const Geometry& other) {
    const auto is_same_point = [](const Vec2& a, const Vec2& b) { return to_vec(a) == to_vec(b); };
    if (one.index() != other.index()) return false;
    if (const auto* box = std::get_if<Polygon>(&one))
        return std::ranges::equal(box->vertices(), std::get<Polygon>(other).vertices(), is_same_point);
    const auto& a = std::get<Capsule>(one);
    const auto& b = std::get<Capsule>(other);
    return is_same_point(a.a, b.a) && is_same_point(a.b, b.b) && a.radius == b.radius;
}

} // namespace

// The body is dynamic, so that what it meets feels the mover's mass. In a step it goes ahead to about where the next
// move will end. It has no weight, since the mover weighs by itself.
void keep_body(World& world, Mover& mover, const MoverSenses& senses, Vec velocity) {
    if (!mover.has_body) {
        world.destroy(std::exchange(mover.body, {}));
        return;
    }
    if (!world.contains(mover.body))
        mover.body = world.create_body(
            {.position = {mover.position.x, mover.position.y}, .gravity_scale = 0, .fixed_rotation = true});
    const Body body = world[mover.body];
    if (body.shapes().begin() == body.shapes().end())
        world.create_shape(mover.body, senses.figure(), {.density = 0, .material = {.friction = 0}});
    const Shape shape = world[*body.shapes().begin()];
    if (!is_the_same(senses.figure(), shape.geometry())) shape.set_geometry(senses.figure());
    if (const float mass = std::max(mover.mass, 1e-6F); body.mass() != mass)
        body.set_mass_properties(MassProperties{.mass = mass});
    body.set_transform(mover.position, 0);
    body.set_velocity({velocity.x, velocity.y});
}

} // namespace cairn::detail
