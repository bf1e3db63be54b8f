// A motor on a turning chassis moves a rack through a pinion.
#include <cairn/cairn.hpp>
#include <cmath>

#include "check.hpp"

int main() {
    cairn::World world({.gravity = {0, 0}});
    const cairn::BodyId chassis = world.create_body({.type = cairn::BodyType::Kinematic, .angular_velocity = 0.5F});
    const cairn::BodyId pinion = world.create_body();
    world.create_shape(pinion, cairn::Circle{.radius = 0.25F});
    const cairn::BodyId rack = world.create_body({.position = {0, 0.3F}});
    world.create_shape(rack, cairn::Polygon::box({1, 0.05F}));

    // [rack]
    const cairn::JointId slider = world.create_joint(chassis, rack, cairn::PrismaticJoint{.anchor = {0, 0.3F}});
    const cairn::JointId axle = world.create_joint(chassis, pinion, cairn::RevoluteJoint{.motor = cairn::Motor{2}});
    world.create_gear(slider, axle, {.ratio = 0.25F}); // travel + 0.25 * angle stays 0.
    // [/rack]

    for (int step = 0; step < 60; ++step) world.step(1.0F / 60);
    check(std::abs(world[slider].travel() + 0.5F) < 0.005F, "two radians of the pinion move the rack by 0.5 m");
}
