// A crate is blown off a bank, and floats down a river.
#include <cairn/cairn.hpp>
#include <cmath>

#include "check.hpp"

int main() {
    cairn::World world;
    const cairn::BodyId bank = world.create_body({.type = cairn::BodyType::Static, .position = {-5, -1}});
    world.create_shape(bank, cairn::Polygon::box({5, 2}));
    const cairn::BodyId crate = world.create_body({.position = {-1, 1.25F}});
    world.create_shape(crate, cairn::Polygon::box({1, 0.25F}), {.density = 0.4F});

    for (int step = 0; step < 60; ++step) {
        // [wind]
        world[crate].apply_force({0.5F, 0}, cairn::Wake::No);
        // [/wind]
        world.step(1.0F / 60);
    }
    check(!world[crate].awake(), "a breeze that cannot move the crate lets it sleep");

    // [explosion]
    cairn::explode(world, {.center = {-3, 1.25F}, .radius = 2, .falloff = 3, .impulse_per_length = 4});
    // [/explosion]
    check(std::abs(world[crate].velocity().x - 5) < 1e-3F, "a width of 0.5 and a mass of 0.4 give 5 m/s");

    // [fluid]
    const cairn::Fluid river{.region = cairn::Polygon::box({50, 3}, {50, -3}), .density = 1, .flow = {1.5F, 0}};

    cairn::GameLoop loop(world);
    for (int frame = 0; frame < 900; ++frame) {
        loop.advance(1.0 / 60, [&](float dt) { cairn::apply_fluid(world, river, dt); });
    }
    // [/fluid]
    check(std::abs(world[crate].position().y - 0.05F) < 1e-3F, "the crate floats with 40% of it under");
    check(std::abs(world[crate].velocity().x - 1.5F) < 1e-3F, "it drifts with the river");
}
