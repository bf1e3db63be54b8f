#include <array>

#include <gmock/gmock.h>

#include "support/event_copy.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

constexpr ShapeDef sensing{.sensor = true};

TEST(Sensors, ReportTheStepsOfEntryAndExitAndStopNothing) {
    World world(weightless);
    const Body zone =
        add(world, {.type = BodyType::Static, .user_data = 1}, square(1), {.sensor = true, .user_data = 2});
    const Body ball =
        add(world, {.position = {-3.05F, 0}, .velocity = {6, 0}, .user_data = 3}, disc(0.5F), {.user_data = 4});
    const SensorEvent visit{zone.id(), ball.id(), first_shape(world, zone).id(), first_shape(world, ball).id(), 1, 3,
                            2,         4};
    for (int step = 1; step <= 60; ++step) {
        const EventCopy events = record(world, tick);
        ASSERT_EQ(events.entered, std::vector(step == 16 ? 1 : 0, visit)) << step;
        ASSERT_EQ(events.exited, std::vector(step == 46 ? 1 : 0, visit)) << step;
        ASSERT_TRUE(events.began.empty() && events.hits.empty() && ball.contacts().empty());
    }
    EXPECT_EQ(ball.velocity(), Vec2(6, 0));
}

TEST(Sensors, SeeWhatCrossesThemWithinOneStep) {
    Random random(1);
    for (int round = 0; round < 100; ++round) {
        World world(weightless);
        const Geometry wire = round % 2 == 0 ? Geometry(Segment{.a = {0, -1}, .b = {0, 1}}) : Polygon::box({0.01F, 1});
        const Vec2 velocity{random.uniform(100, 2000), 0};
        const bool passes_by = round % 5 == 0;
        const Vec2 start{-random.uniform(1, 20), passes_by ? 1.15F : random.uniform(-1, 1)};
        const Geometry bullet = random_solid(random, 0.1F);
        if (round % 3 == 0) {
            add(world, {.type = BodyType::Kinematic, .velocity = -velocity}, wire, sensing);
            add_static(world, start, bullet);
        } else {
            add_static(world, {0, 0}, wire, sensing);
            add(world,
                {.type = round % 3 == 1 ? BodyType::Dynamic : BodyType::Kinematic,
                 .position = start,
                 .velocity = velocity},
                bullet);
        }
        const EventCopy events = record(world, 0.3F);
        EXPECT_EQ(events.entered.size(), passes_by ? 0U : 1U) << round;
        EXPECT_EQ(events.exited, events.entered) << round;
    }
}

TEST(Sensors, DoNotSeeABulletThatAWallStopsShortOfThem) {
    for (const ShapeDef& wall : {ShapeDef{}, elastic}) {
        World world(weightless);
        add_static(world, {3, 0}, Polygon::box({0.05F, 1}), wall);
        add_static(world, {4, 0}, square(), sensing);
        add(world, {.velocity = {600, 0}}, disc(0.05F));
        EXPECT_THAT(record(world, 0.1F).entered, testing::IsEmpty());
    }
}

TEST(Sensors, DoNotSeeTheWayOfATeleport) {
    World world(weightless);
    add_static(world, {0, 0}, square(), sensing);
    const Body box = add(world, {.position = {-1.05F, 0}});
    world.step(tick);
    box.set_transform({1.05F, 0}, 0);
    EXPECT_THAT(record(world, 0.1F).entered, testing::IsEmpty());
}

TEST(Sensors, SeeSolidsOfOtherBodiesUnlessBothAreStatic) {
    constexpr std::array types{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic};
    for (const BodyType sensor_type : types) {
        for (const BodyType visitor_type : types) {
            World world(weightless);
            const Body zone = add(world, {.type = sensor_type, .awake = false}, square(2), sensing);
            world.create_shape(zone.id(), disc(0.1F));
            add(world, {.type = visitor_type, .position = {1, 0}, .awake = false}, disc(0.1F));
            add(world, {.type = visitor_type, .position = {-1, 0}}, disc(0.1F), sensing);
            add(world, {.type = visitor_type, .position = {0, 1}}, disc(0.1F), {.filter = {.mask = 2}});
            const bool both_static = sensor_type == BodyType::Static && visitor_type == BodyType::Static;
            const EventCopy events = record(world, 0.1F);
            EXPECT_EQ(events.entered.size(), both_static ? 0U : 1U);
            EXPECT_EQ(events.exited.size(), 0U);
        }
    }
}

TEST(Sensors, KeepASleeperAndSweepOverOneWithoutWakingIt) {
    World world;
    add_ground(world, {.filter = {.category = 2}});
    const Body box = add(world, {.position = {0, 0.5F}});
    const ShapeDef of_boxes{.filter = {.mask = 1}, .sensor = true};
    add_static(world, {0, 0}, disc(2), of_boxes);
    EXPECT_THAT(record(world, 1).entered, testing::SizeIs(1));
    ASSERT_FALSE(box.awake());

    const Body beam = add(world, {.type = BodyType::Kinematic, .position = {0, 3}, .angle = 1, .angular_velocity = -3},
                          Capsule{.b = {4, 0}, .radius = 0.05F}, of_boxes);
    const EventCopy events = record(world, 1.5F);
    ASSERT_THAT(events.entered, testing::SizeIs(1));
    EXPECT_EQ(events.entered[0].sensor_body, beam.id());
    EXPECT_EQ(events.exited, events.entered);
    EXPECT_THAT(events.woke, testing::IsEmpty());
}

TEST(Sensors, EveryWayOfLeavingGivesOneExitWithTheIdsAndData) {
    World world({.gravity = {0, 0}});
    const Body zone =
        add(world, {.type = BodyType::Static, .user_data = 1}, square(1), {.sensor = true, .user_data = 2});
    const Body box = add(world, {.position = {1, 0}, .user_data = 3}, square(), {.user_data = 4});
    const std::vector<SensorEvent> entered = record(world, 1).entered;
    ASSERT_TRUE(entered.size() == 1 && !box.awake());
    const World inside = world.clone();
    for (const Body& body : {zone, box}) {
        const std::vector<std::function<void()>> edits{
            [&] { world.destroy(body.id()); },
            [&] { world.destroy(first_shape(world, body).id()); },
            [&] { body.set_enabled(false); },
            [&] {
                body.set_transform({0, 1.55F}, 0);
                zone.set_transform({-0.55F, 0}, 0);
            },
            [&] {
                body.set_transform({50, 0}, 0);
            },
            [&] { box.set_type(BodyType::Static); },
            [&] { first_shape(world, body).set_filter({.category = 0}); },
            [&] {
                first_shape(world, body).set_geometry(Circle{.center = {0, 1.7F}, .radius = 0.1F});
            },
            [&] { first_shape(world, body).set_sensor(body.id() == box.id()); }};
        for (std::size_t i = 0; i < edits.size(); ++i) {
            world.restore(inside);
            edits[i]();
            const EventCopy events = record(world, tick);
            EXPECT_EQ(events.exited, entered) << i;
            EXPECT_THAT(events.entered, testing::IsEmpty()) << i;
        }
    }
}

TEST(Sensors, HaveNoMass) {
    World world;
    const Body box = add(world, {}, square(), {.density = 3});
    const Shape aura = world[world.create_shape(box.id(), Polygon::box({1, 1}, {2, 0}), sensing)];
    EXPECT_FLOAT_EQ(box.mass(), 3);
    aura.set_sensor(false);
    EXPECT_FLOAT_EQ(box.mass(), 7);
    aura.set_sensor(true);
    EXPECT_TRUE(is_near(box.center(), {0, 0}));
}

} // namespace
} // namespace cairn::test
