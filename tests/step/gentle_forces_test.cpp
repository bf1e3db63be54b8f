// Forces and impulses with Wake::No.
#include "support/invariants.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

void nudge_in_six_ways(const Body& body, Wake wake) {
    body.apply_force({1, 0}, wake);
    body.apply_force({0, 1}, body.position() + Vec2{0.25F, 0}, wake);
    body.apply_torque(0.125F, wake);
    body.apply_impulse({0.01F, 0}, wake);
    body.apply_impulse({0, 0.01F}, body.position() + Vec2{0.25F, 0}, wake);
    body.apply_angular_impulse(0.001F, wake);
}

TEST(GentleForces, MoveAnAwakeBodyAsOthersDo) {
    World world({.gravity = {0, 0}});
    const Body gentle = add(world, {.position = {0, 0}});
    const Body plain = add(world, {.position = {0, 8}});
    nudge_in_six_ways(gentle, Wake::No);
    nudge_in_six_ways(plain, Wake::Yes);
    world.step(tick);
    EXPECT_TRUE(is_near(gentle.velocity(), Vec2{1, 1} * (tick + 0.01F)));
    EXPECT_EQ(gentle.angular_velocity(), plain.angular_velocity());
}

TEST(GentleForces, LetABodyFallAsleepAndStaySo) {
    for (const Wake wake : {Wake::No, Wake::Yes}) {
        World world;
        add_ground(world);
        const Body crate = add(world, {.position = {0, 0.5F}});
        for (int step = 0; step < 60; ++step) {
            nudge_in_six_ways(crate, wake);
            ASSERT_EQ(broken_invariant(world), "");
            EXPECT_TRUE(step < 40 || crate.awake() == (wake == Wake::Yes));
            world.step(tick);
        }
    }
}

TEST(GentleForces, WaitOnASleeperForOneStep) {
    World world({.gravity = {0, 0}});
    const Body body = add(world, {.awake = false});
    body.apply_force({600, 0}, Wake::No);
    world.step(tick);
    body.apply_force({0, 60}, Wake::No);
    body.apply_impulse({5, 5}, Wake::No);
    World loaded = World::load(world.save());
    for (World* each : {&world, &loaded}) {
        (*each)[body.id()].set_awake(true);
        run(*each, 3 * tick);
        EXPECT_TRUE(is_near((*each)[body.id()].velocity(), {0, 1}));
    }
}

} // namespace
} // namespace cairn::test
