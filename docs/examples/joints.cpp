// A drawbridge that a motor raises, with a lamp on a rope that snaps.
#include <cairn/cairn.hpp>
#include <cmath>

#include "check.hpp"

int main() {
    cairn::World world;
    const cairn::BodyId ground = world.create_body({.type = cairn::BodyType::Static});
    const cairn::BodyId bridge = world.create_body({.position = {2, 0}});
    world.create_shape(bridge, cairn::Polygon::box({2, 0.125F}), {.density = 10});
    const cairn::BodyId lamp = world.create_body({.position = {-3, 2}});
    world.create_shape(lamp, cairn::Polygon::box({0.25F, 0.25F}), {.density = 4});

    // [hinge]
    const cairn::JointId hinge = world.create_joint(
        ground, bridge,
        cairn::RevoluteJoint{
            .anchor = {0, 0}, .limits = cairn::Limits{0, 1.2F}, .motor = cairn::Motor{.speed = 0, .max_force = 500}});

    world[hinge].set_motor(cairn::Motor{.speed = 0.5F, .max_force = 500}); // Raises the bridge.
    // [/hinge]

    // [rope]
    const cairn::DistanceJoint rope{.anchor_a = {-3, 4}, .anchor_b = {-3, 2}, .limits = cairn::Limits{0, 2}};
    const cairn::JointId lamp_rope = world.create_joint(ground, lamp, rope, {.break_force = 50});
    // [/rope]

    bool lamp_fell = false;
    const auto run = [&](int steps) {
        for (int step = 0; step < steps; ++step) {
            // [broken]
            world.step(1.0F / 60);
            for (const cairn::JointEvent& event : world.events().joints_broken) {
                if (event.joint == lamp_rope) lamp_fell = true;
            }
            // [/broken]
        }
    };

    run(60);
    check(std::abs(world[bridge].angular_velocity() - 0.5F) < 1e-3F, "the bridge rises at the motor's speed");
    const float load = 200 * std::cos(world[hinge].angle());
    check(std::abs(world[hinge].motor_force() - load) < 2, "the motor bears m g r cos(angle)");
    run(120);
    check(std::abs(world[hinge].angle() - 1.2F) < 0.01F, "it stops at the limit");
    check(!lamp_fell && std::abs(world[lamp_rope].force().y - 10) < 0.01F, "the rope bears the lamp's weight");
    world[lamp].apply_impulse({0, -2});
    run(1);
    check(lamp_fell && !world.contains(lamp_rope), "a tug of 2 N s within one step snaps it");
}
