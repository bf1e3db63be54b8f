#include <array>
#include <cmath>

#include "support/event_copy.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

const ShapeDef upward{.one_way = {0, 1}};

// Both have their top at y = 0.
Geometry ledge(bool thin) {
    return thin ? Geometry(Segment{.a = {-3, 0}, .b = {3, 0}}) : Polygon::box({3, 0.2F}, {0, -0.2F});
}

// All have their feet 0.5 below the origin.
Geometry jumper(int kind) {
    if (kind % 3 == 0) return Polygon::box({0.3F, 0.5F});
    return kind % 3 == 1 ? Geometry(disc(0.5F)) : Capsule{.a = {0, -0.25F}, .b = {0, 0.25F}, .radius = 0.25F};
}

TEST(OneWay, AJumpThatFallsShortFallsBackAndOneThatClearsLands) {
    Random random(1);
    for (int round = 0; round < 120; ++round) {
        const float dt = random.pick(std::array{1.0F / 30, tick, 1.0F / 144});
        const bool clears = round % 4 < 2;
        const float margin = random.chance(0.5F) ? 0.02F : random.uniform(0.02F, 1.2F);
        const float rise = 2 + (clears ? margin : -margin);
        World world;
        add_static(world, {0, 0}, ledge(round % 2 == 0), upward);
        // Steps of dt rise by v^2 / 2g - v dt / 2.
        const float launch = 5 * dt + std::sqrt(25 * dt * dt + 20 * rise);
        const Body body =
            add(world, {.position = {random.uniform(-2, 2), -1.5F}, .velocity = {0, launch}, .fixed_rotation = true},
                jumper(round));
        const EventCopy events = record(world, 2, dt);
        SCOPED_TRACE(testing::Message() << round << ": rise " << rise << ", dt " << dt);
        if (clears) {
            EXPECT_NEAR(body.position().y, 0.5F, 3e-3F);
            EXPECT_EQ(events.began.size(), 1U);
        } else {
            EXPECT_TRUE(is_near(body.velocity(), {0, launch - 20}, 1e-3F));
            EXPECT_TRUE(events.began.empty() && events.hits.empty());
        }
    }
}

TEST(OneWay, LetsBodiesThroughItsEnds) {
    for (int kind = 0; kind < 6; ++kind) {
        for (const float height : {-0.6F, -0.2F, 0.2F, kind % 3 == 0 ? 0.45F : 0.24F}) {
            World world(weightless);
            add_static(world, {0, 0}, ledge(kind < 3), upward);
            const Body body = add(world, {.position = {-5, height}, .velocity = {5, 0}}, jumper(kind));
            run(world, 2);
            EXPECT_TRUE(is_near(body.velocity(), {5, 0})) << kind << " at " << height;
        }
    }
}

TEST(OneWay, TilesAreOneFloor) {
    for (int kind = 0; kind < 3; ++kind) {
        World world;
        for (int i = 0; i < 20; ++i) add_static(world, {i, -0.1F}, Polygon::box({0.5F, 0.1F}), upward);
        const Body body =
            add(world, {.position = {0.5F, -1.5F}, .velocity = {1, 7}, .fixed_rotation = true}, jumper(kind), slippery);
        run(world, 1.5F);
        EXPECT_TRUE(is_near(body.velocity(), {1, 0}, 1e-3F)) << kind;
        body.set_velocity({8, 0});
        EXPECT_TRUE(record(world, 2).hits.empty()) << kind;
        EXPECT_TRUE(is_near(body.velocity(), {8, 0}, 1e-3F)) << kind;
        EXPECT_NEAR(body.position().y, 0.5F, 3e-3F) << kind;
    }
}

TEST(OneWay, StopsBulletsFromTheSolidSideOnlyHoweverItIsTurned) {
    Random random(2);
    for (int round = 0; round < 120; ++round) {
        World world(weightless);
        const float angle = random.uniform(-3, 3);
        const float side = round % 4 < 2 ? 1 : -1;
        add(world, {.type = BodyType::Static, .angle = angle}, ledge(round % 2 == 0), {.one_way = {0, 7}});
        const Vec2 velocity = turned(random.uniform(5, 900) * Vec2{random.uniform(-0.3F, 0.3F), -side}, angle);
        const BodyDef def{
            .position = turned({0, side * random.uniform(1, 2)}, angle), .angle = angle * 3, .velocity = velocity};
        const Body bullet = add(world, def, random_solid(random, 0.2F), elastic);
        const EventCopy events = record(world, 0.5F);
        if (side > 0) {
            EXPECT_FALSE(events.hits.empty()) << round;
            EXPECT_GT(turned(bullet.position(), -angle).y, 0) << round;
        } else {
            EXPECT_EQ(bullet.velocity(), velocity) << round;
        }
    }
}

TEST(OneWay, ALiftPassesDownOverABoxAndCarriesItUp) {
    for (const float pace : {0.5F, 4.0F}) {
        World world;
        add_ground(world);
        const Body box = add(world, {.position = {0, 0.5F}});
        const Body lift =
            add(world, {.type = BodyType::Kinematic, .position = {0, 2}, .velocity = {0, -pace}}, ledge(false), upward);
        run(world, 3 / pace);
        EXPECT_TRUE(is_near(box.position(), {0, 0.5F}, 2e-3F));
        lift.set_velocity({0, pace});
        run(world, 4 / pace);
        EXPECT_TRUE(is_near(box.position(), {0, 3.5F}, 5e-3F)) << pace;
    }
}

TEST(OneWay, ADynamicPlatformOnLegsCarriesALoad) {
    World world;
    add_ground(world);
    const Body table = add(world, {.position = {0, 2}}, ledge(false), upward);
    for (const float x : {-2.5F, 2.5F}) world.create_shape(table.id(), Polygon::box({0.1F, 0.8F}, {x, -1.2F}));
    const Body box = add(world, {.position = {0, 0.6F}, .velocity = {0, 7}});
    run(world, 2);
    EXPECT_NEAR(box.position().y, 2.5F, 5e-3F);
}

TEST(OneWay, DroppingFallsToTheNextPlatform) {
    for (int kind = 0; kind < 6; ++kind) {
        for (const float dt : {1.0F / 30, 1.0F / 240}) {
            World world;
            for (const float x : {-3.0F, 3.0F}) add_static(world, {x, 0}, ledge(kind < 3), upward);
            add_static(world, {0, -0.7F}, ledge(kind < 3), upward);
            add_ground(world, {}, {0, -3});
            const Body body = add(world, {.position = {0.01F, 0.5F}, .fixed_rotation = true}, jumper(kind));
            const Body other = add(world, {.position = {2, 0.5F}});
            run(world, 1, dt);
            for (const float floor : {-0.7F, -3.0F, -3.0F}) {
                body.drop_through();
                run(world, 1.5F, dt);
                EXPECT_NEAR(body.position().y, floor + 0.5F, 3e-3F) << kind << ", dt " << dt;
            }
            EXPECT_NEAR(other.position().y, 0.5F, 3e-3F);
            body.set_velocity({0, 9});
            run(world, 2, dt);
            EXPECT_NEAR(body.position().y, 0.5F, 3e-3F) << kind;
        }
    }
}

TEST(OneWay, CanBeTurnedRoundUnderASleeper) {
    World world;
    const Shape platform = first_shape(world, add_static(world, {0, 0}, ledge(false)));
    const Body box = add(world, {.position = {0, 0.5F}});
    run(world, 1);
    platform.set_one_way({0, 2});
    EXPECT_TRUE(record(world, 1).ended.empty());
    platform.set_one_way({0, -1});
    EXPECT_EQ(record(world, 1).ended.size(), 1U);
    EXPECT_NEAR(box.velocity().y, -10, 1e-3F);
}

} // namespace
} // namespace cairn::test
