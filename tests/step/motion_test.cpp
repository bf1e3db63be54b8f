// Free motion: gravity, forces, impulses, damping, and steps of any length.
#include "support/game.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

// A body of mass 2 and inertia 4, whose centre is at (1, 0).
Body add_flywheel(World& world, BodyDef def = {}) {
    def.mass_properties = MassProperties{.mass = 2, .center = {1, 0}, .inertia = 4};
    return add(world, def);
}

void push_in_every_way(const Body& body) {
    body.apply_force({1, 2});
    body.apply_force({1, 2}, {3, 4});
    body.apply_torque(5);
    body.apply_impulse({1, 2});
    body.apply_impulse({1, 2}, {3, 4});
    body.apply_angular_impulse(5);
}

void expect_velocities(const ConstBody& body, const Vec2& velocity, float angular_velocity) {
    EXPECT_TRUE(is_near(body.velocity(), velocity));
    EXPECT_NEAR(body.angular_velocity(), angular_velocity, 1e-5);
}

TEST(Gravity, AcceleratesEveryMassAlikeTimesItsScale) {
    for (const float scale : {1.0F, 0.0F, -0.5F}) {
        for (const float density : {0.001F, 1000.0F}) {
            World world({.gravity = {3, -4}});
            const Body body = add(world, {.gravity_scale = scale}, square(), {.density = density});
            run(world, 1);
            EXPECT_TRUE(is_near(body.velocity(), scale * Vec2{3, -4}, 1e-4F));
            // A first-order step is off the parabola by g t dt / 2.
            EXPECT_TRUE(is_near(body.position(), scale * Vec2{1.5F, -2}, 5 * tick / 2 + 1e-4F));
        }
    }
}

TEST(Impulses, ChangeTheVelocityAtOnce) {
    World world;
    const Body body = add_flywheel(world);
    body.apply_impulse({2, 4});
    expect_velocities(body, {1, 2}, 0);
    body.apply_impulse({0, 2}, {4, 7});
    expect_velocities(body, {1, 3}, 1.5F);
    body.apply_angular_impulse(-2);
    expect_velocities(body, {1, 3}, 1);
}

TEST(Forces, AddUpAndLastForOneStep) {
    World world(weightless);
    const Body body = add_flywheel(world);
    body.apply_force({20, 40});
    body.apply_force({0, 20}, {4, 7});
    body.apply_torque(-20);
    expect_velocities(body, {0, 0}, 0);
    for (int step = 0; step < 2; ++step) {
        world.step(0.1F);
        expect_velocities(body, {1, 3}, 1);
    }
}

TEST(Forces, DoNothingToABodyThatIsDisabledOrNotDynamic) {
    for (const BodyDef& def :
         {BodyDef{.type = BodyType::Static}, BodyDef{.type = BodyType::Kinematic}, BodyDef{.enabled = false}}) {
        World world(weightless);
        const Body body = add_flywheel(world, def);
        push_in_every_way(body);
        expect_velocities(body, {0, 0}, 0);
        body.set_type(BodyType::Dynamic);
        body.set_enabled(true);
        world.step(tick);
        expect_velocities(body, {0, 0}, 0);
    }
}

TEST(Forces, DoNotOutliveAStepThatTheBodySatOut) {
    World world(weightless);
    const Body body = add_flywheel(world);
    body.apply_force({100, 0}, {0, 1});
    body.set_enabled(false);
    world.step(tick);
    body.set_enabled(true);
    world.step(tick);
    expect_velocities(body, {0, 0}, 0);
}

TEST(FixedRotation, GivesWayToNothingButATeleport) {
    World world;
    add_ground(world);
    const Body body = add(world, {.position = {0, 2}, .angle = 0.3F, .fixed_rotation = true});
    push_in_every_way(body);
    run(world, 2);
    EXPECT_NEAR(body.angle(), 0.3, 1e-6);
    EXPECT_NEAR(reach_along(world, body, {0, -1}), 0, 0.005);
    body.set_transform({0, 2}, 1);
    EXPECT_NEAR(body.angle(), 1, 1e-6);
}

TEST(Damping, DividesTheVelocityInEachStep) {
    for (const float dt : {tick, 0.5F, 10.0F}) {
        World world(weightless);
        const Body body =
            add(world, {.velocity = {3, 4}, .angular_velocity = 5, .linear_damping = 2, .angular_damping = 7});
        world.step(dt);
        expect_velocities(body, Vec2{3, 4} / (1 + 2 * dt), 5 / (1 + 7 * dt));
    }
}

TEST(Damping, LeavesAKinematicBodyAtTheVelocityThatItWasGiven) {
    World world;
    const Body body = add(world, {.type = BodyType::Kinematic,
                                  .velocity = {1, 0},
                                  .angular_velocity = 2,
                                  .linear_damping = 5,
                                  .angular_damping = 5});
    run(world, 0.5F);
    expect_velocities(body, {1, 0}, 2);
}

TEST(FreeFlight, TurnsAboutTheCentreOfMassAtAnyRate) {
    for (const float spin : {0.01F, -2.0F, 50.0F, 1000.0F}) {
        World world(weightless);
        const Body body = add_flywheel(world, {.angular_velocity = spin});
        run(world, 1);
        expect_velocities(body, {0, 0}, spin);
        EXPECT_TRUE(is_near(body.center(), {1, 0}));
        EXPECT_TRUE(is_near(body.position(), Vec2{1, 0} - turned({1, 0}, spin), 1e-3F)) << spin;
    }
}

TEST(FreeFlight, KeepsItsShapeThroughManyTurns) {
    World world(weightless);
    const Body body = add(world, {.angular_velocity = 7});
    run(world, 200);
    EXPECT_NEAR(glm::length(body.world_point({1, 0})), 1, 1e-5);
}

TEST(FreeFlight, HasNoSpeedCap) {
    World world(weightless);
    const Body body = add(world, {.velocity = {60'000, 0}});
    run(world, 1);
    EXPECT_TRUE(is_near(body.position(), {60'000, 0}, 0.1F));
}

TEST(TimeStep, OfZeroChangesNothing) {
    World world = make_level(1);
    play(world, 1, 30);
    const std::uint64_t state = world.state_hash();
    const std::uint64_t visible = visible_hash(world);
    world.step(0);
    EXPECT_EQ(world.state_hash(), state);
    EXPECT_EQ(visible_hash(world), visible);
}

TEST(TimeStep, OfZeroKeepsTheForcesForTheNext) {
    World world(weightless);
    const Body body = add_flywheel(world);
    body.apply_force({20, 0});
    world.step(0);
    world.step(0.1F);
    expect_velocities(body, {1, 0}, 0);
}

TEST(TimeStep, OfAnyLengthLeavesAStackStanding) {
    for (const float dt : {1e-44F, 1e-30F, 1e-12F, 1e-6F, 1e-3F, 0.1F, 0.25F, 1.0F}) {
        World world(sleepless);
        add_ground(world);
        const Bodies tower = add_tower(world, 4);
        const Places start(world);
        run(world, 1);
        for (int step = 0; step < 3; ++step) world.step(dt);
        EXPECT_LT(worst_during(world, 1, [&] { return start.farthest_move(); }), 0.02F) << dt;
        EXPECT_LT(top_speed(tower), 0.01F) << dt;
    }
}

TEST(TimeStep, ThatIsTinyTurnsNoOverlapIntoSpeed) {
    for (const float dt : {1e-44F, 1e-30F, 1e-6F}) {
        World world(weightless);
        const Bodies pair{add(world, {}), add(world, {.position = {0.5F, 0}})};
        world.step(dt);
        EXPECT_LT(worst_during(world, 1, [&] { return top_speed(pair); }), 1e-3F) << dt;
        EXPECT_NEAR(glm::distance(pair[0].position(), pair[1].position()), 1, 0.005) << dt;
    }
}

TEST(TimeStep, ThatVariesAtRandomDoesNotShakeAPyramid) {
    Random random(1);
    World world(sleepless);
    add_ground(world);
    const Bodies pyramid = add_pyramid(world, 8);
    const Places start(world);
    run(world, 1);
    for (int step = 0; step < 600; ++step) {
        world.step(1 / random.uniform(30, 240));
        ASSERT_LT(start.farthest_move(), 0.02F) << step;
        ASSERT_LT(top_speed(pyramid), 0.02F) << step;
    }
}

} // namespace
} // namespace cairn::test
