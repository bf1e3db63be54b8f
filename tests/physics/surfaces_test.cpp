// Conveyors and rolling resistance.
#include <cmath>
#include <limits>

#include "support/event_copy.hpp"
#include "support/measure.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

TEST(Conveyors, SpeedABoxUpByFrictionAndCarryItWithoutSleep) {
    for (const int substeps : {1, 4}) {
        for (const float belt : {3.0F, -3.0F}) {
            World world({.solver = {.substeps = substeps}});
            add_ground(world, {.material = {.surface_speed = belt}});
            const Body box = add(world, {.position = {0, 0.25F}}, Polygon::box({0.5F, 0.25F}));
            run(world, 0.25F);
            EXPECT_NEAR(box.velocity().x, belt / 2, 0.01F);
            EXPECT_TRUE(record(world, 3).hits.empty());
            EXPECT_TRUE(is_near(box.velocity(), {belt, 0}, 1e-3F));
        }
    }
}

TEST(Conveyors, RunRoundTheShape) {
    for (const float angle : {0.0F, 1.0F, pi / 2, pi, -2.0F}) {
        World world({.gravity = turned({0, -10}, angle)});
        const Body box = add(world, {.position = turned({0, 20.5F}, angle), .angle = angle});
        add(world, {.type = BodyType::Static, .angle = angle + pi / 2}, square(20), {.material = {.surface_speed = 2}});
        run(world, 1);
        EXPECT_TRUE(is_near(box.velocity(), turned({2, 0}, angle), 2e-3F)) << angle;
    }
}

TEST(Conveyors, ATrackDrivesItsOwnBodyAndTheSpeedsAddUp) {
    World world;
    const Shape floor = first_shape(world, add_ground(world));
    const Body tank =
        add(world, {.position = {0, 0.25F}}, Polygon::box({1, 0.25F}), {.material = {.surface_speed = 2}});
    run(world, 1);
    EXPECT_NEAR(tank.velocity().x, 2, 1e-3F);
    floor.set_material({.surface_speed = -2});
    run(world, 2);
    EXPECT_FALSE(tank.awake());
    floor.set_material({.surface_speed = 1});
    run(world, 1);
    EXPECT_NEAR(tank.velocity().x, 3, 1e-3F);
}

TEST(Conveyors, CarryADiscAtAThirdOfTheirSpeed) {
    World world;
    add_ground(world, {.material = {.surface_speed = 3}});
    const Body ball = add(world, {.position = {0, 0.5F}}, disc(0.5F));
    run(world, 1);
    EXPECT_NEAR(ball.velocity().x, 1, 5e-3F);
    EXPECT_NEAR(ball.angular_velocity(), 4, 1e-2F);
}

TEST(Conveyors, HoldByStaticFrictionOnASlope) {
    World world;
    const Material material{.friction = 0.2F, .static_friction = 0.8F, .surface_speed = 0.5F};
    const Body slab = add_slab_on_slope(world, 30, material, -1);
    run(world, 2);
    EXPECT_TRUE(is_near(slab.velocity(), turned({1, 0}, pi / 6), 2e-3F));
}

TEST(Conveyors, DragABouncingBall) {
    World world(weightless);
    add_ground(world, {.material = {.friction = 1, .surface_speed = 3}});
    const Body ball =
        add(world, {.position = {0, 2}, .velocity = {0, -8}}, disc(0.5F), {.material = {.restitution = 0.5F}});
    run(world, 0.5F);
    EXPECT_TRUE(is_near(ball.velocity(), {1, 4}, 1e-2F));
}

TEST(RollingResistance, SlowsADiscAtTwoThirdsOfItTimesGravityAndStopsIt) {
    for (const float dt : {1.0F / 30, 1.0F / 240}) {
        for (const float radius : {0.1F, 2.0F}) {
            for (const int substeps : {1, 4}) {
                World world({.solver = {.substeps = substeps}});
                add_ground(world, {.material = {.rolling_resistance = substeps == 1 ? 0.15F : 0.05F}});
                const Body ball =
                    add(world, {.position = {0, radius}, .velocity = {2, 0}, .angular_velocity = -2 / radius},
                        disc(radius), {.material = {.rolling_resistance = substeps == 1 ? 0 : 0.15F}});
                SCOPED_TRACE(testing::Message() << "dt " << dt << ", radius " << radius << ", substeps " << substeps);
                run(world, 1, dt);
                EXPECT_NEAR(ball.velocity().x, 1, 0.01F);
                EXPECT_NEAR(ball.angular_velocity() * radius, -1, 0.01F);
                run(world, 2, dt);
                EXPECT_FALSE(ball.awake());
                EXPECT_NEAR(ball.position().x, 2, 0.02F + dt);
            }
        }
    }
}

TEST(RollingResistance, HoldsADiscOnASlopeBelowIt) {
    for (const float slope : {0.05F, 0.19F, 0.21F, 0.4F}) {
        World world(sleepless);
        const float angle = std::atan(slope);
        add(world, {.type = BodyType::Static, .angle = angle}, Polygon::box({50, 1}, {0, -1}));
        const Vec2 start = turned({0, 0.5F}, angle);
        const Body ball = add(world, {.position = start}, disc(0.5F), {.material = {.rolling_resistance = 0.2F}});
        run(world, 3);
        const float acceleration = std::max(slope - 0.2F, 0.0F) * std::cos(angle) * 10 * 2 / 3;
        EXPECT_NEAR(speed(ball), 3 * acceleration, 5e-3F) << slope;
        if (slope < 0.2F) {
            EXPECT_TRUE(is_near(ball.position(), start, 3e-3F)) << slope;
        }
    }
}

TEST(RollingResistance, CanBeChangedWhileADiscRolls) {
    World world;
    const Shape floor = first_shape(world, add_ground(world));
    const Body ball = add(world, {.position = {0, 0.5F}, .velocity = {2, 0}, .angular_velocity = -4}, disc(0.5F));
    run(world, 0.5F);
    floor.set_material({.rolling_resistance = 0.15F});
    run(world, 0.5F);
    floor.set_material({});
    run(world, 0.5F);
    EXPECT_NEAR(ball.velocity().x, 1.5F, 0.01F);
}

TEST(Surfaces, KeepTheirFieldsAndRefuseBadOnes) {
    World world;
    const ShapeDef def{.material = {.surface_speed = -2, .rolling_resistance = 0.1F, .user_id = 77},
                       .filter = {2, 6, -3},
                       .sensor = true,
                       .one_way = {3, 4},
                       .hooked = true};
    const Body body = add(world, {}, square(), def);
    const Shape shape = first_shape(world, body);
    const std::uint64_t before = world.state_hash();
    const float infinity = std::numeric_limits<float>::infinity();
    EXPECT_TRUE(
        is_refused({"set_material", "surface_speed", "inf"}, [&] { shape.set_material({.surface_speed = infinity}); }));
    EXPECT_TRUE(is_refused({"set_material", "rolling_resistance", "-1"},
                           [&] { shape.set_material({.rolling_resistance = -1}); }));
    EXPECT_TRUE(is_refused({"set_one_way", "inf"}, [&] { shape.set_one_way({infinity, 0}); }));
    EXPECT_TRUE(is_refused({"create_shape", "one_way", "nan"}, [&] {
        world.create_shape(body.id(), disc(1), {.one_way = {0, std::nanf("")}});
    }));
    EXPECT_EQ(world.state_hash(), before);
    EXPECT_TRUE(shape.material() == def.material && shape.filter() == def.filter && shape.sensor() && shape.hooked());
    EXPECT_EQ(shape.one_way(), def.one_way);

    world.destroy(body.id());
    EXPECT_TRUE(is_refused({"drop_through"}, [&] { body.drop_through(); }));
    EXPECT_TRUE(is_refused({"contacts"}, [&] { return body.contacts(); }));
    EXPECT_TRUE(is_refused({"set_filter"}, [&] { shape.set_filter({}); }));
    EXPECT_TRUE(is_refused({"set_sensor"}, [&] { shape.set_sensor(true); }));
    EXPECT_TRUE(is_refused({"set_hooked"}, [&] { shape.set_hooked(true); }));
}

} // namespace
} // namespace cairn::test
