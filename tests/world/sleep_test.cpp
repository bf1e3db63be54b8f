// Islands that fall asleep, and all that must wake them.
#include <array>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

// Long enough for a small stack to fall asleep.
constexpr float nap = 3;

struct Edit {
    const char* name;
    void (*apply)(World&, const Body&);
};

constexpr std::array removals{
    Edit{"destroy", [](World& world, const Body& body) { world.destroy(body.id()); }},
    Edit{"destroy shape", [](World& world, const Body& body) { world.destroy(*body.shapes().begin()); }},
    Edit{"disable", [](World&, const Body& body) { body.set_enabled(false); }},
    Edit{"teleport",
         [](World&, const Body& body) {
             body.set_transform({20, 1}, 0);
         }},
    Edit{"shrink",
         [](World& world, const Body& body) {
             first_shape(world, body).set_geometry(Polygon::box({1, 0.25F}, {0, -0.75F}));
         }},
    Edit{"lower",
         [](World&, const Body& body) {
             body.set_type(BodyType::Kinematic);
             body.set_velocity({0, -1});
         }},
    Edit{"drive down",
         [](World&, const Body& body) {
             body.set_type(BodyType::Kinematic);
             body.drive_to({0, 0}, 0, 1);
         }},
};

constexpr std::array disturbances{
    Edit{"set_awake", [](World&, const Body& body) { body.set_awake(true); }},
    Edit{"set_transform", [](World&, const Body& body) { body.set_transform(body.position(), 0.01F); }},
    Edit{"set_velocity",
         [](World&, const Body& body) {
             body.set_velocity({1, 0});
         }},
    Edit{"set_angular_velocity", [](World&, const Body& body) { body.set_angular_velocity(1); }},
    Edit{"apply_force",
         [](World&, const Body& body) {
             body.apply_force({1, 0});
         }},
    Edit{"apply_force at",
         [](World&, const Body& body) {
             body.apply_force({1, 0}, {0, 0});
         }},
    Edit{"apply_torque", [](World&, const Body& body) { body.apply_torque(1); }},
    Edit{"apply_impulse",
         [](World&, const Body& body) {
             body.apply_impulse({1, 0});
         }},
    Edit{"apply_impulse at",
         [](World&, const Body& body) {
             body.apply_impulse({1, 0}, {0, 0});
         }},
    Edit{"apply_angular_impulse", [](World&, const Body& body) { body.apply_angular_impulse(1); }},
    Edit{"set_mass_properties", [](World&, const Body& body) { body.set_mass_properties(MassProperties{.mass = 2}); }},
    Edit{"set_gravity_scale", [](World&, const Body& body) { body.set_gravity_scale(-1); }},
    Edit{"set_fixed_rotation", [](World&, const Body& body) { body.set_fixed_rotation(true); }},
    Edit{"set_can_sleep", [](World&, const Body& body) { body.set_can_sleep(false); }},
    Edit{"create_shape", [](World& world, const Body& body) { world.create_shape(body.id(), disc(0.1F)); }},
    Edit{"set_density", [](World& world, const Body& body) { first_shape(world, body).set_density(2); }},
    Edit{"set_material", [](World& world, const Body& body) { first_shape(world, body).set_material(materials::ice); }},
};

// Two towers of three boxes, far apart and asleep.
class SleepingTowers : public testing::Test {
protected:
    void SetUp() override {
        run(world, nap);
        ASSERT_EQ(count_awake(tower) + count_awake(distant), 0U);
    }

    World world;
    Body ground = add_ground(world);
    Bodies tower = add_tower(world, 3);
    Bodies distant = add_tower(world, 3, 0, {30, 0});
};

TEST_F(SleepingTowers, StayExactlyStill) {
    EXPECT_EQ(drift(world, 0, 1), 0);
    EXPECT_EQ(top_speed(tower), 0);
}

TEST_F(SleepingTowers, AnEditWakesTheWholeIslandAndNoOther) {
    const World asleep = world.clone();
    for (const Edit& edit : disturbances) {
        world.restore(asleep);
        edit.apply(world, tower[1]);
        EXPECT_TRUE(tower[1].awake()) << edit.name;
        world.step(tick);
        EXPECT_EQ(count_awake(tower), 3U) << edit.name;
        EXPECT_EQ(count_awake(distant), 0U) << edit.name;
    }
}

TEST_F(SleepingTowers, WakeWithTheGravityOrWhenSleepIsTurnedOff) {
    world.set_gravity({0, -10});
    EXPECT_EQ(count_awake(tower), 0U);
    world.set_gravity({0, -9});
    EXPECT_EQ(count_awake(tower) + count_awake(distant), 6U);
    run(world, nap);
    EXPECT_EQ(count_awake(tower), 0U);
    world.set_sleep(false);
    run(world, nap);
    EXPECT_EQ(count_awake(tower) + count_awake(distant), 6U);
}

TEST_F(SleepingTowers, WakeWithoutAJolt) {
    tower[0].set_awake(true);
    EXPECT_LT(worst_during(world, 0.3F, [&] { return top_speed(tower); }), 0.005F);
}

TEST_F(SleepingTowers, WakeWhenHitAndSleepAgain) {
    add(world, {.position = {0, 4}});
    run(world, 0.4F);
    EXPECT_EQ(count_awake(tower), 3U);
    EXPECT_EQ(count_awake(distant), 0U);
    run(world, nap);
    EXPECT_EQ(count_awake(tower), 0U);
}

TEST_F(SleepingTowers, WakeWhenASlowKinematicBodyReachesThem) {
    add(world, {.type = BodyType::Kinematic, .position = {-1.05F, 0.6F}, .velocity = {0.02F, 0}}, square());
    run(world, 10);
    EXPECT_NEAR(tower[0].position().x, 0.15, 0.005);
}

TEST_F(SleepingTowers, MakeWayForAStaticShapeThatAppearsInThem) {
    const Vec2 inside{0, -0.4F};
    const World asleep = world.clone();
    const auto expect_lifted = [&](const char* how) {
        run(world, 1);
        EXPECT_NEAR(tower[0].position().y, 0.6, 0.005) << how;
        world.restore(asleep);
    };
    add_static(world, inside, square());
    expect_lifted("created");
    add_static(world, {-20, 5}, square()).set_transform(inside, 0);
    expect_lifted("teleported");
    add(world, {.type = BodyType::Static, .position = inside, .enabled = false}).set_enabled(true);
    expect_lifted("enabled");
    first_shape(world, ground).set_geometry(Polygon::box({100, 1.1F}));
    expect_lifted("grown");
}

TEST_F(SleepingTowers, SleepOnThroughEditsElsewhere) {
    const Body visitor = add(world, {.position = {10, 0.5F}});
    world.step(tick);
    visitor.set_transform({12, 0.5F}, 0);
    world.step(tick);
    world.destroy(visitor.id());
    world.step(tick);
    EXPECT_EQ(count_awake(tower) + count_awake(distant), 0U);
}

// A pillar of the given type, with two boxes asleep on it.
class Support : public testing::TestWithParam<BodyType> {
protected:
    void expect_load_falls_after_each_removal() {
        ASSERT_EQ(count_awake(load), 0U);
        const World asleep = world.clone();
        for (const Edit& edit : removals) {
            world.restore(asleep);
            edit.apply(world, pillar);
            world.step(tick);
            EXPECT_EQ(count_awake(load), 2U) << edit.name;
            run(world, 1);
            EXPECT_LT(load[1].position().y, 2.6F) << edit.name;
        }
    }

    World world;
    Body ground = add_ground(world);
    Body pillar = add(world, {.type = GetParam(), .position = {0, 1}}, square(1));
    Bodies load = add_tower(world, 2, 0, {0, 2});
};

TEST_P(Support, WakesItsLoadWhenItGoes) {
    run(world, nap);
    expect_load_falls_after_each_removal();
}

TEST_P(Support, WakesALoadThatWasPutToSleepBeforeAnyStep) {
    pillar.set_awake(false);
    for (const Body& box : load) box.set_awake(false);
    expect_load_falls_after_each_removal();
}

INSTANTIATE_TEST_SUITE_P(Sleep, Support, testing::Values(BodyType::Static, BodyType::Kinematic, BodyType::Dynamic));

TEST(Sleep, EndsWhenAShelfBecomesDynamic) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
        World world;
        const Body shelf = add(world, {.type = type});
        const Body load = add(world, {.position = {0, 1}});
        run(world, nap);
        ASSERT_FALSE(load.awake());
        shelf.set_type(BodyType::Dynamic);
        run(world, 1);
        EXPECT_NEAR(load.velocity().y, -10, 0.01);
    }
}

TEST(Sleep, EndsWhenASlopeTurnsToIce) {
    World world;
    const Body slab = add_slab_on_slope(world, 20, {});
    run(world, nap);
    ASSERT_FALSE(slab.awake());
    first_shape(world, world[*world.bodies().begin()]).set_material(materials::ice);
    run(world, 1);
    EXPECT_GT(speed(slab), 3);
}

TEST(Sleep, NeverTakesTheLoadOfASlowKinematicBody) {
    for (const BodyDef& lift : {BodyDef{.type = BodyType::Kinematic, .velocity = {0, 0.001F}},
                                BodyDef{.type = BodyType::Kinematic, .velocity = {0, -0.001F}},
                                BodyDef{.type = BodyType::Kinematic, .velocity = {0.001F, 0}},
                                BodyDef{.type = BodyType::Kinematic, .angular_velocity = 0.001F}}) {
        World world;
        const Body platform = add(world, lift, Polygon::box({2, 0.5F}));
        const Bodies load = add_tower(world, 2, 0, {1, 0.5F});
        EXPECT_EQ(worst_during(world, 5, [&] { return static_cast<float>(2 - count_awake(load)); }), 0);
        platform.set_velocity({0, 0});
        platform.set_angular_velocity(0);
        run(world, nap);
        EXPECT_EQ(count_awake(load), 0U);
    }
}

TEST(Sleep, NeverTakesABodyThatMovesOrSpins) {
    World world({.gravity = {0, 0}});
    const Bodies bodies{add(world, {.velocity = {0.2F, 0}}),
                        add(world, {.position = {0, 5}, .angular_velocity = 0.3F})};
    run(world, nap);
    EXPECT_EQ(count_awake(bodies), 2U);
}

TEST(Sleep, ComesAtAnyStepRate) {
    for (const float rate : {20.0F, 60.0F, 500.0F}) {
        World world;
        add_ground(world);
        const Bodies pyramid = add_pyramid(world, 4, 0.05F);
        run(world, nap, 1 / rate);
        EXPECT_EQ(count_awake(pyramid), 0U) << rate;
    }
}

TEST(Sleep, IsKeptFromAnIslandByOneBodyUntilThatLeaves) {
    World world;
    add_ground(world);
    const Bodies tower = add_tower(world, 3);
    tower[2].set_can_sleep(false);
    run(world, nap);
    tower[0].set_awake(false);
    EXPECT_EQ(count_awake(tower), 3U);
    tower[2].set_transform({5, 0.5F}, 0);
    run(world, nap);
    EXPECT_EQ(count_awake(tower), 1U);
}

TEST(Sleep, OnRequestStopsTheWholeIsland) {
    World world;
    add_ground(world);
    const Bodies tower = add_tower(world, 3);
    run(world, 0.1F);
    tower[2].set_velocity({1, 0});
    tower[0].set_awake(false);
    EXPECT_EQ(count_awake(tower), 0U);
    EXPECT_EQ(top_speed(tower), 0);
    EXPECT_EQ(drift(world, 0, 0.5F), 0);
}

TEST(Sleep, HoldsABodyThatIsBornAsleepInTheAir) {
    World world;
    const Body body = add(world, {.awake = false});
    EXPECT_EQ(drift(world, 0, 1), 0);
    body.set_awake(true);
    run(world, 1);
    EXPECT_NEAR(body.velocity().y, -10, 1e-4);
}

TEST(Sleep, DoesNotChangeAnImpact) {
    World world({.gravity = {0, 0}});
    const Body target = add(world, {.awake = false}, disc(0.5F), elastic);
    const Body ball = add(world, {.position = {-3.02F, 0}, .velocity = {5, 0}}, disc(0.5F), elastic);
    run(world, 1);
    EXPECT_TRUE(is_near(target.velocity(), {5, 0}, 0.005F));
    EXPECT_TRUE(is_near(ball.velocity(), {0, 0}, 0.005F));
}

} // namespace
} // namespace cairn::test
