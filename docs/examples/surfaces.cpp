// A one-way platform, a conveyor, and a ball that rolls to a stop on sand.
#include <cairn/cairn.hpp>
#include <cmath>

#include "check.hpp"

namespace {

void run(cairn::World& world, int seconds) {
    for (int step = 0; step < 60 * seconds; ++step) world.step(1.0F / 60);
}

bool is_about(float value, float expected) {
    return std::abs(value - expected) < 0.05F;
}

} // namespace

int main() {
    cairn::World world;
    const cairn::BodyId level = world.create_body({.type = cairn::BodyType::Static});

    // [sand]
    constexpr cairn::Material sand{.friction = 0.8F, .rolling_resistance = 0.3F, .user_id = 7};
    world.create_shape(level, cairn::Polygon::box({50, 1}, {0, -1}), {.material = sand});
    // [/sand]

    // [platform]
    world.create_shape(level, cairn::Segment{.a = {-2, 2}, .b = {2, 2}}, {.one_way = {0, 1}});
    // [/platform]

    // [belt]
    world.create_shape(level, cairn::Polygon::box({10, 0.2F}, {-20, 3}), {.material = {.surface_speed = 2}});
    // [/belt]

    const cairn::BodyId player = world.create_body({.position = {0, 0.5F}, .velocity = {0, 8}, .fixed_rotation = true});
    world.create_shape(player, cairn::Polygon::box({0.3F, 0.5F}));
    const cairn::BodyId parcel = world.create_body({.position = {-28, 3.7F}});
    world.create_shape(parcel, cairn::Polygon::box({0.5F, 0.5F}));
    const cairn::BodyId ball = world.create_body({.position = {10, 0.5F}, .velocity = {2, 0}, .angular_velocity = -4});
    world.create_shape(ball, cairn::Circle{.radius = 0.5F});

    run(world, 2);
    check(is_about(world[player].position().y, 2.5F), "the player jumps through the platform and lands on it");
    check(is_about(world[parcel].velocity().x, 2), "the parcel rides the belt");
    check(is_about(world[ball].position().x, 11), "the ball stops after 1 m");

    // [drop]
    world[player].drop_through();
    // [/drop]
    run(world, 1);
    check(is_about(world[player].position().y, 0.5F), "the player drops to the ground");

    std::uint32_t footstep = 0;
    // [sound]
    for (const cairn::Contact& contact : world[player].contacts()) footstep = world[contact.shape_a].material().user_id;
    // [/sound]
    check(footstep == 7, "and stands on sand");
}
