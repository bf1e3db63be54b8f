// Fixed axes, top speeds, sleep speeds, dominance, loads and bumpers.
#include <algorithm>

#include "support/measure.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

TEST(FixedAxis, IgnoresGravityForcesAndImpulsesAlongIt) {
    World world({.gravity = {3, -10}});
    const Body body = add(world, {.position = {1, 2}, .fixed_y = true});
    body.apply_impulse({2, 50});
    body.apply_force({0, 500});
    run(world, 1);
    EXPECT_EQ(body.position().y, 2);
    EXPECT_TRUE(is_near(body.velocity(), {5, 0}, 1e-4F));
    EXPECT_TRUE(is_refused({"set_velocity", "fixed axis"}, [&] { body.set_velocity({0, 1}); }));
    body.set_fixed_x(true);
    body.set_fixed_y(false);
    EXPECT_EQ(body.velocity(), Vec2(0, 0));
    run(world, 1);
    EXPECT_TRUE(is_near(body.velocity(), {0, -10}, 1e-4F));
}

// A ball of mass m at speed u along the normal (c, s) of a bead of mass M on a wire:  J = (1 + e) u / (1/m + c^2/M)
TEST(FixedAxis, TakesABlowAsABeadOnAWireDoes) {
    for (const float angle : {0.0F, 0.4F, 1.0F, 1.4F, pi / 2}) {
        World world(weightless);
        const Vec2 normal = turned({1, 0}, angle);
        const Body bead = add(world, {.fixed_y = true}, disc(0.5F), elastic);
        const Body ball = add(world, {.position = -normal, .velocity = 3.0F * normal}, disc(0.25F), elastic);
        run(world, 0.5F);
        const float impulse = 6 / (1 / ball.mass() + normal.x * normal.x / bead.mass());
        EXPECT_TRUE(is_near(bead.velocity(), {impulse * normal.x / bead.mass(), 0}, 0.002F)) << angle;
        EXPECT_TRUE(is_near(ball.velocity(), normal * (3 - impulse / ball.mass()), 0.002F)) << angle;
    }
}

TEST(FixedAxis, BearsAnyLoadThroughContactsAndJoints) {
    World world;
    const Body shelf =
        add(world, {.fixed_rotation = true, .fixed_y = true}, Polygon::box({2, 0.1F}), {.density = 0.01F});
    const Body load = add(world, {.position = {0, 1}}, square(), {.density = 1000});
    const Body bob = add(world, {.position = {1, -2}}, disc(0.3F), {.density = 1000});
    world.create_joint(shelf.id(), bob.id(), RevoluteJoint{.anchor = {1, 0}});
    run(world, 3);
    EXPECT_EQ(shelf.position().y, 0);
    EXPECT_NEAR(load.position().y, 0.6F, 0.003F);
    EXPECT_NEAR(bob.position().y, -2, 0.003F);
    EXPECT_FALSE(load.awake());
}

TEST(MaxSpeed, HoldsAgainstGravityAndBlows) {
    World world;
    const Body leaf = add(world, {.max_speed = 2});
    run(world, 1);
    const float height = leaf.position().y;
    leaf.apply_impulse({0, -100});
    run(world, 1);
    EXPECT_NEAR(height - leaf.position().y, 2, 1e-4F);
    add(world, {.position = leaf.position() + Vec2{-2, 0}, .velocity = {50, -2}}, square(), {.density = 50});
    EXPECT_LE(worst_during(world, 0.5F, [&] { return speed(leaf); }), 2.0001F);
}

TEST(SleepSpeed, IsEachBodysOwn) {
    World world({.gravity = {0, 0}});
    const Body drowsy = add(world, {.velocity = {0.2F, 0}, .sleep_speed = 0.3F});
    const Body usual = add(world, {.position = {0, 5}, .velocity = {0.2F, 0}});
    const Body keen = add(world, {.position = {0, 10}, .velocity = {0.005F, 0}, .sleep_speed = 0.001F});
    run(world, 1);
    EXPECT_FALSE(drowsy.awake());
    EXPECT_TRUE(usual.awake() && keen.awake());
    keen.set_sleep_speed(std::nullopt);
    run(world, 1);
    EXPECT_FALSE(keen.awake());
}

Body add_player(World& world, const Vec2& position) {
    return add(world, {.position = position, .fixed_rotation = true, .dominance = 1}, square(), slippery);
}

TEST(Dominance, ShovesAnyCrateAndIsHardlyShoved) {
    for (const float density : {0.1F, 1.0F, 100.0F, 10000.0F}) {
        World world;
        add_ground(world, slippery);
        const Body player = add_player(world, {0, 0.5});
        const Body crate = add(world, {.position = {3, 0.5}, .velocity = {-8, 0}}, square(), {.density = density});
        run(world, 1);
        EXPECT_NEAR(player.velocity().x, 0, 0.05F) << density;
        player.set_velocity({2, 0});
        run(world, 1);
        EXPECT_NEAR(crate.velocity().x, 2, 0.02F) << density;
    }
}

TEST(Dominance, StandsOnACrateAndCannotCrushOne) {
    for (const float density : {0.2F, 1.0F, 100.0F}) {
        World world;
        add_ground(world);
        add_static(world, {4, 2}, Polygon::box({0.5F, 2}));
        const Body crate = add(world, {.position = {2, 0.5}}, square(), {.density = density});
        const Body pusher = add_player(world, {0, 0.5});
        add(world, {.position = {-5, 0.5}}, square(), {.density = density});
        const Body rider = add_player(world, {-5, 2});
        for (int step = 0; step < 180; ++step) {
            pusher.set_velocity({3, pusher.velocity().y});
            world.step(tick);
        }
        EXPECT_TRUE(is_near(crate.position(), {3, 0.5}, 0.01F)) << density;
        EXPECT_NEAR(pusher.position().x, 2, 0.02F) << density;
        EXPECT_NEAR(rider.position().y, 1.5F, 0.005F) << density;
    }
}

// alpha = m g r / (I + m r^2)
TEST(Carry, AddsWeightAndInertiaForOneStep) {
    World world;
    const Body beam = add(world, {.fixed_x = true, .fixed_y = true}, Polygon::box({2, 0.1F}));
    beam.carry(70, {1.5F, 0});
    world.step(tick);
    const float spin = -70 * 10 * 1.5F / (beam.inertia() + 70 * 1.5F * 1.5F) * tick;
    EXPECT_NEAR(beam.angular_velocity(), spin, 1e-6F);
    beam.apply_angular_impulse(-spin * beam.inertia());
    world.step(tick);
    EXPECT_NEAR(beam.angular_velocity(), 0, 1e-6F);
}

TEST(Bumper, GivesBackMoreSpeedThanItGot) {
    World world(weightless);
    add_static(world, {0, 0}, disc(1), {.material = {.restitution = 0.9F, .boost = 2}});
    const Body ball = add(world, {.position = {3, 0}, .velocity = {-4, 0}}, disc(0.2F));
    const Body clay = add(world, {.position = {-3, 0}, .velocity = {4, 0}}, disc(0.2F), {.material = materials::clay});
    run(world, 1);
    EXPECT_TRUE(is_near(ball.velocity(), {7.2F, 0}, 1e-4F));
    EXPECT_TRUE(is_near(clay.velocity(), {0, 0}, 1e-4F));
}

TEST(Restraints, RefuseBadValues) {
    World world;
    const Body body = add(world, {});
    EXPECT_TRUE(is_refused({"max_speed", "positive"}, [&] { body.set_max_speed(0); }));
    EXPECT_TRUE(is_refused({"sleep_speed", "-1"}, [&] { return world.create_body({.sleep_speed = -1.0F}); }));
    EXPECT_TRUE(is_refused({"dominance", "1001"}, [&] { body.set_dominance(1001); }));
    EXPECT_TRUE(is_refused({"carry", "mass"}, [&] { body.carry(-1, {0, 0}); }));
    EXPECT_TRUE(is_refused({"boost", "0.5"}, [&] { first_shape(world, body).set_material({.boost = 0.5F}); }));
    EXPECT_TRUE(is_refused({"hit_speed"}, [] { return World({.hit_speed = -1.0F}); }));
}

} // namespace
} // namespace cairn::test
