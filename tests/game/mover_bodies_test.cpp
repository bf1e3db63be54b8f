// The mover among things that move, against closed forms.
#include <cmath>

#include <gtest/gtest.h>

#include "game/mover_level.hpp"

namespace cairn::test {
namespace {

struct MoversAndBodies : testing::Test, MoverLevel {
    Body add_platform(const ShapeDef& def = {}) {
        return body_of(add_box({-3, -0.5F}, {3, 0}, def, BodyType::Kinematic));
    }
};

TEST_F(MoversAndBodies, RidesAPlatformInEveryDirection) {
    for (const Vec2 one_way : {Vec2{0, 0}, Vec2{0, 1}}) {
        const Body platform = add_platform({.one_way = one_way});
        place({1, 0});
        for (const Vec2 velocity : {Vec2{4, 0}, Vec2{0, 30}, Vec2{-7, -30}}) {
            platform.set_velocity(velocity);
            EXPECT_EQ(walk(0, 30), 0);
            EXPECT_NEAR(mover.position.x - platform.position().x, 1, 1e-3);
            EXPECT_NEAR(mover.position.y - platform.position().y, 0.25 + skin, skin / 2);
            EXPECT_EQ(mover.ground.value().velocity, velocity);
        }
        world.destroy(platform.id());
        EXPECT_EQ(walk(0, 5), 5);
    }
}

TEST_F(MoversAndBodies, KeepsItsPlaceOnATiltingPlatform) {
    const Body platform = add_platform();
    place({2, 0});
    platform.set_angular_velocity(0.5F);
    EXPECT_EQ(walk(0, 60), 0);
    EXPECT_NEAR(platform.local_point(mover.position + Vec2{0, 0.3F}).x, 2, 1e-3);
}

TEST_F(MoversAndBodies, AJumpFromAPlatformLandsOnTheSameSpot) {
    const Body platform = add_platform();
    place({1, 0});
    platform.set_velocity({4, 0});
    mover.velocity.y = 4;
    wait(20);
    EXPECT_FALSE(mover.ground);
    EXPECT_EQ(mover.velocity.x, 4);
    wait(60);
    EXPECT_TRUE(mover.ground);
    EXPECT_EQ(mover.velocity, Vec2(0, 0));
    EXPECT_NEAR(mover.position.x - platform.position().x, 1, 0.01);
}

TEST_F(MoversAndBodies, AJumpFromALiftRisesAsHighAboveIt) {
    for (const float speed : {-6.0F, 6.0F}) {
        const Body platform = add_platform();
        place({1, 0});
        platform.set_velocity({0, speed});
        mover.velocity.y = 3;
        wait(18);
        EXPECT_NEAR(mover.position.y - platform.position().y, 0.25 + skin + 3 * 3 / 20.0, skin);
        world.destroy(platform.id());
    }
}

TEST_F(MoversAndBodies, ARisingOneWayPlatformCatchesItAndCanBeDroppedThrough) {
    const Body platform = add_platform({.one_way = {0, 1}});
    platform.set_velocity({0, 6});
    place({0, 1});
    wait(30);
    EXPECT_TRUE(mover.ground);
    mover.drop_through = true;
    EXPECT_EQ(walk(0, 60), 60);
    EXPECT_NEAR(platform.position().y + 0.25 - mover.position.y, 10 / 2.0, 0.03);
}

TEST_F(MoversAndBodies, ATeleportLeavesThePlatform) {
    const Body platform = add_platform();
    place({0, 0});
    platform.set_velocity({6, 0});
    mover.position = {20, 0};
    wait(1);
    EXPECT_EQ(mover.position.x, 20);
    EXPECT_FALSE(mover.ground);
}

TEST_F(MoversAndBodies, AConveyorAddsItsSpeed) {
    add_floor({.material = {.surface_speed = 2}});
    place({0, 0});
    walk(0, 60);
    EXPECT_NEAR(mover.position.x, 2, 1e-4);
    EXPECT_EQ(mover.ground.value().velocity, Vec2(2, 0));
    walk(-3, 60);
    EXPECT_NEAR(mover.position.x, 1, 1e-4);
    mover.velocity = {0, 5};
    wait(30);
    EXPECT_NEAR(mover.position.x, 2, 1e-4);
}

TEST_F(MoversAndBodies, AMovingWallShovesItAndThenCrushesItOutsideAThinWall) {
    add_floor();
    add_static(Segment{{3, 0}, {3, 5}});
    const Body wall = body_of(add_box({-2, 0}, {-1, 3}, {}, BodyType::Kinematic));
    wall.set_velocity({3, 0});
    place({0, 0});
    wait(60);
    EXPECT_NEAR(mover.position.x, 2 + 0.3 + skin, skin / 2);
    EXPECT_FALSE(mover.crushed);
    EXPECT_EQ(hits.at(0).body, wall.id());
    wait(15);
    EXPECT_TRUE(mover.crushed);
    EXPECT_LE(mover.position.x, 3 - 0.3);
    wall.set_velocity({-3, 0});
    wait(15);
    EXPECT_FALSE(mover.crushed);
}

TEST_F(MoversAndBodies, AWallThatFollowsItAddsNoSpeed) {
    add_floor();
    body_of(add_box({-2, 0}, {-0.305F, 3}, {}, BodyType::Kinematic)).set_velocity({3, 0});
    place({0, 0});
    walk(3.5F, 60);
    EXPECT_NEAR(mover.position.x, 3.5, 1e-3);
}

TEST_F(MoversAndBodies, ASlopedPressSqueezesItOut) {
    add_floor();
    const BodyId press = world.create_body({.type = BodyType::Kinematic, .velocity = {0, -1}});
    world.create_shape(press, Polygon::hull({{-2, 1}, {8, 6}, {-2, 6}}));
    place({0.5F, 0});
    for (int step = 0; step < 60; ++step) {
        wait(1);
        EXPECT_FALSE(mover.crushed);
    }
    // The centre of its head, at y = 1.5 + skin, is radius + skin from the line y = 1 + x / 2.
    EXPECT_NEAR(mover.position.x, 2 * (0.5 + skin) + (0.3 + skin) * std::sqrt(5.0), 4 * skin);
}

TEST_F(MoversAndBodies, PushesACrateWithNoMoreThanItsForce) {
    for (const float mass : {1.0F, 20.0F}) {
        MoverLevel level;
        level.add_floor({.material = {.friction = 0}});
        const Body crate =
            level.body_of(level.add_box({0.31F, 0}, {2.31F, 0.5F}, {.density = mass}, BodyType::Dynamic));
        level.place({0, 0});
        level.walk(3, 60);
        EXPECT_NEAR(crate.velocity().x, std::min(3.0F, 20 / mass), 0.02);
        EXPECT_NEAR(level.mover.position.x, crate.position().x - 1.3 - skin, 0.01);
    }
}

TEST_F(MoversAndBodies, CannotPushACrateThatFrictionHolds) {
    add_floor();
    const Body crate = body_of(add_box({1, 0}, {3, 1}, {.density = 5}, BodyType::Dynamic));
    place({0, 0});
    walk(3, 120);
    EXPECT_NEAR(crate.position().x, 2, 0.01);
    EXPECT_TRUE(mover.hit_wall);
}

TEST_F(MoversAndBodies, WeighsOnWhatItStandsOn) {
    const BodyId raft = world.create_body({.gravity_scale = 0});
    world.create_shape(raft, Polygon::box({2, 0.5F}));
    mover.mass = 2;
    place({0, 0.5F});
    EXPECT_EQ(walk(0, 60), 0);
    EXPECT_NEAR(world[raft].velocity().y, -2 * 10 / (4.0 + 2) * 59 / 60, 1e-3); // The two fall together, from step 2.
}

TEST_F(MoversAndBodies, HoldsUpACrateThatFallsOnIt) {
    add_floor();
    const Body crate = body_of(add_box({-0.5F, 2}, {0.5F, 2.5F}, {}, BodyType::Dynamic));
    place({0, 0});
    wait(90);
    EXPECT_NEAR(crate.position().y, 1.8 + 0.25, 0.03);
    EXPECT_NEAR(mover.position.y, skin, skin);
}

} // namespace
} // namespace cairn::test
