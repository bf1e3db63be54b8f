#include <cmath>

#include <gmock/gmock.h>

#include "support/event_copy.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

Vec2 normal_toward(const HitEvent& hit, const Body& body) {
    return hit.body_b == body.id() ? hit.normal : -hit.normal;
}

// The rate in Hz, and the substeps.
class Hits : public testing::TestWithParam<std::tuple<int, int>> {
protected:
    float dt = 1 / static_cast<float>(std::get<0>(GetParam()));
    World world{{.gravity = {0, 0}, .solver = {.substeps = std::get<1>(GetParam())}}};
};

TEST_P(Hits, OfASlantedBounce) {
    add_ground(world, slippery);
    const Body ball = add(world, {.position = {0, 1.53F}, .velocity = {3, -5}}, disc(0.5F),
                          {.material = {.restitution = 0.6F}, .user_data = 4});
    const EventCopy events = record(world, 0.5F, dt);
    ASSERT_EQ(events.hits.size(), 1U);
    const HitEvent hit = events.hits[0];
    EXPECT_NEAR(hit.speed, 5, 1e-3F);
    EXPECT_NEAR(hit.impulse, ball.mass() * 1.6F * 5, 1e-2F);
    EXPECT_TRUE(is_near(normal_toward(hit, ball), {0, 1}, 1e-4F));
    EXPECT_TRUE(is_near(hit.point, {3 * 1.03F / 5, 0}, 5e-3F));
    EXPECT_THAT(events.began, testing::ElementsAre(static_cast<const ContactEvent&>(hit)));
    EXPECT_EQ(events.ended, events.began);
}

TEST_P(Hits, OfTwoMovingDiscs) {
    // They meet at t = 0.21, with the second 0.8 along and 0.6 across from the first.
    const Body first = add(world, {.velocity = {6, 0}}, disc(0.5F), elastic);
    const Body second = add(world, {.position = {0.8F + 10 * 0.21F, 0.6F}, .velocity = {-4, 0}}, disc(0.5F),
                            {.density = 3, .material = elastic.material});
    const EventCopy events = record(world, 0.5F, dt);
    ASSERT_EQ(events.hits.size(), 1U);
    EXPECT_NEAR(events.hits[0].speed, 8, 0.02F);
    EXPECT_NEAR(events.hits[0].impulse, 2 * 0.75F * first.mass() * 8, 0.03F);
    EXPECT_TRUE(is_near(normal_toward(events.hits[0], second), {0.8F, 0.6F}, 3e-3F));
    EXPECT_TRUE(is_near(events.hits[0].point, {6 * 0.21F + 0.4F, 0.3F}, 5e-3F));
}

TEST_P(Hits, OfABoxThatFallsFlatAndStays) {
    world.set_gravity({0, -10});
    add_ground(world);
    const Body box = add(world, {.position = {2, 2.3F}});
    const EventCopy events = record(world, 2, dt);
    ASSERT_EQ(events.hits.size(), 1U);
    EXPECT_NEAR(events.hits[0].speed, 6, 10 * dt);
    EXPECT_NEAR(events.hits[0].impulse, box.mass() * 6, 10 * dt);
    EXPECT_NEAR(events.hits[0].point.x, 2, 0.501F);
    EXPECT_NEAR(events.hits[0].point.y, 0, 5e-3F);
    EXPECT_EQ(events.began.size(), 1U);
    EXPECT_EQ(events.ended.size(), 0U);
}

TEST_P(Hits, OfABulletOnAThinWall) {
    add_static(world, {10, 0}, Segment{.a = {0, -5}, .b = {0, 5}});
    const Body bullet = add(world, {.velocity = {700, 0}}, disc(0.05F));
    const EventCopy events = record(world, 0.2F, dt);
    ASSERT_EQ(events.hits.size(), 1U);
    EXPECT_NEAR(events.hits[0].speed, 700, 0.1F);
    EXPECT_NEAR(events.hits[0].impulse / bullet.mass(), 700, 0.1F);
    EXPECT_TRUE(is_near(events.hits[0].point, {10, 0}, 5e-3F));
}

TEST_P(Hits, OfAKinematicBatOnASleepingBall) {
    const Body ball = add(world, {.position = {2.03F, 0}, .awake = false}, disc(0.5F), elastic);
    add(world, {.type = BodyType::Kinematic, .velocity = {4, 0}});
    const EventCopy events = record(world, 0.5F, dt);
    ASSERT_EQ(events.hits.size(), 1U);
    EXPECT_NEAR(events.hits[0].speed, 4, 1e-3F);
    EXPECT_NEAR(events.hits[0].impulse, 8 * ball.mass(), 1e-2F);
    EXPECT_TRUE(is_near(events.hits[0].point, {1.53F, 0}, 5e-3F));
}

TEST_P(Hits, NeedTheImpactSpeedAndATouch) {
    add_ground(world);
    add(world, {.position = {0, 0.7F}, .velocity = {0, -0.9F}}, disc(0.5F));
    const Body faster = add(world, {.position = {5, 0.7F}, .velocity = {0, -1.1F}}, disc(0.5F));
    add(world, {.position = {10, 0.51F}, .velocity = {30, 0}}, disc(0.5F));
    const EventCopy events = record(world, 0.5F, dt);
    ASSERT_EQ(events.hits.size(), 1U);
    EXPECT_TRUE(events.hits[0].involves(faster.id()));
    EXPECT_EQ(events.began.size(), 2U);
}

TEST_P(Hits, DoNotComeFromSlidingOrRollingOverTiles) {
    for (const Geometry& geometry : {Geometry(square(0.4F)), Geometry(disc(0.4F))}) {
        World level({.solver = world.solver()});
        for (int i = 0; i < 25; ++i) add_static(level, {i, -0.5F}, square(), {.material = {.friction = 0.01F}});
        const Body body = add(level, {.position = {0, 0.4F}, .velocity = {12, 0}}, geometry);
        const EventCopy events = record(level, 1.5F, dt);
        EXPECT_GT(body.position().x, 15);
        EXPECT_GE(events.began.size(), 15U);
        EXPECT_EQ(events.hits.size(), 0U);
    }
}

INSTANTIATE_TEST_SUITE_P(Rates, Hits, testing::Combine(testing::Values(30, 60, 240), testing::Values(1, 4)));

} // namespace
} // namespace cairn::test
