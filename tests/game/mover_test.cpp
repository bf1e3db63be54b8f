// The mover among static shapes, against closed forms.
#include <cmath>
#include <limits>

#include <gmock/gmock.h>

#include "game/mover_level.hpp"
#include "support/allocations.hpp"

namespace cairn::test {
namespace {

static_assert(std::is_trivially_copyable_v<Mover>);

struct Movers : testing::Test, MoverLevel {
    void add_ramp(float angle) {
        add_floor();
        add_static(Polygon::hull({{0, 0}, {20 * std::cos(angle), 0}, {20 * std::cos(angle), 20 * std::sin(angle)}}));
    }
};

TEST_F(Movers, FallsAlongAParabolaAndLands) {
    const ShapeId floor = add_floor();
    mover = {.position = {0, 5}, .velocity = {2, 0}};
    wait(30);
    EXPECT_NEAR(mover.position.y, 5 - 10 * 0.5 * 0.5 / 2, 1e-4);
    EXPECT_FALSE(mover.ground);
    wait(90);
    ASSERT_TRUE(mover.ground);
    EXPECT_EQ(mover.ground->shape, floor);
    EXPECT_EQ(mover.ground->normal, Vec2(0, 1));
    EXPECT_NEAR(mover.position.x, 4, 1e-3);
    EXPECT_NEAR(mover.position.y, skin, skin / 4);
    EXPECT_EQ(mover.velocity, Vec2(2, 0));
}

TEST_F(Movers, JumpsAsHighAsItsSpeedAllowsOrToTheCeiling) {
    add_floor();
    const ShapeId ceiling = add_box({5, 2.3F}, {9, 3});
    place({0, 0});
    mover.velocity.y = 5;
    wait(30);
    EXPECT_NEAR(mover.position.y, skin + 5 * 5 / 20.0, 1e-3);

    place({7, 0});
    mover.velocity.y = 5;
    for (int step = 0; step < 30 && !mover.hit_ceiling; ++step) wait(1);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].shape, ceiling);
    EXPECT_NEAR(mover.position.y, 2.3 - 1.8 - skin, skin);
    EXPECT_EQ(mover.velocity.y, 0);
    EXPECT_FALSE(mover.hit_wall);
}

TEST_F(Movers, CrossesTilesAtFullSpeedAndStopsAtAWall) {
    for (float x = -1; x < 12; x += 0.5F) add_box({x, -0.5F}, {x + 0.5F, 0});
    const ShapeId wall = add_static(Segment{{10, 0}, {10, 5}});
    place({0, 0});
    EXPECT_EQ(walk(4, 120), 0);
    EXPECT_NEAR(mover.position.x, 8, 1e-4);
    EXPECT_TRUE(hits.empty());
    walk(5000, 1);
    EXPECT_NEAR(mover.position.x, 10 - 0.3 - skin, 1e-4);
    EXPECT_TRUE(mover.hit_wall && mover.ground);
    EXPECT_EQ(mover.velocity.x, 0);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_EQ(hits[0].shape, wall);
    EXPECT_EQ(hits[0].normal, Vec2(-1, 0));
}

TEST_F(Movers, FallsFreelyWhilePressedToATiledWall) {
    for (float y = -10; y < 3; y += 0.5F) add_box({1, y}, {2, y + 0.5F});
    place({0.5F, 0});
    EXPECT_EQ(walk(3, 60), 60);
    EXPECT_NEAR(mover.position.y, -5, 1e-3);
}

TEST_F(Movers, WalksAlongAGentleSlopeAtItsSpeedAndRestsOnIt) {
    add_ramp(0.7F);
    place({-1, 0});
    EXPECT_EQ(walk(3, 60), 0);
    const Vec2 start = mover.position;
    EXPECT_EQ(walk(3, 60), 0);
    EXPECT_NEAR(mover.position.x - start.x, 3 * std::cos(0.7), 1e-3);
    EXPECT_NEAR(mover.position.y - start.y, 3 * std::sin(0.7), 1e-3);
    const Vec2 rest = mover.position;
    walk(0, 600);
    EXPECT_EQ(mover.position.x, rest.x);
    EXPECT_NEAR(mover.position.y, rest.y, 1e-4);
    EXPECT_EQ(walk(-9, 60), 0);
}

TEST_F(Movers, CannotClimbASteepSlopeAndSlidesDownIt) {
    add_ramp(0.9F);
    place({-1, 0});
    const float foot = -(0.3F + skin) * std::tan(0.45F);
    for (const float speed : {0.2F, 3.0F, 12.0F}) {
        EXPECT_EQ(walk(speed, 300), 0);
        EXPECT_NEAR(mover.position.x, foot, 2 * skin);
    }
    place({5, 7});
    walk(3, 180);
    EXPECT_TRUE(mover.ground);
    EXPECT_NEAR(mover.position.x, foot, 2 * skin);
}

TEST_F(Movers, StandsInAGrooveOfSteepFaces) {
    for (const float slope : {2.0F, 15.0F}) {
        MoverLevel level;
        level.add_static(Segment{{0, 0}, {-2, 2 * slope}});
        level.add_static(Segment{{0, 0}, {2, 2 * slope}});
        level.place({0.5F, 1.5F * slope});
        level.wait(150);
        EXPECT_EQ(level.walk(0, 30), 0);
        EXPECT_NEAR(level.mover.position.y, (0.3 + skin) * std::hypot(1.0, slope) - 0.3, slope * skin);
        EXPECT_EQ(level.mover.velocity.y, 0);
    }
}

TEST_F(Movers, TakesStepsUpToItsStepHeightAtAnySpeed) {
    for (const float limit : {0.15F, 0.3F, 0.6F}) {
        for (const float speed : {0.2F, 3.0F, 12.0F}) {
            for (const float rise : {limit - 0.01F, limit + 0.01F}) {
                MoverLevel level{.mover = {.step_height = limit}};
                level.add_floor();
                level.add_box({0.4F, 0}, {50, rise});
                level.place({0, 0});
                EXPECT_EQ(level.walk(speed, 180), 0);
                EXPECT_NEAR(level.mover.position.y, (rise < limit ? rise : 0) + skin, skin) << rise << " at " << speed;
            }
        }
    }
}

TEST_F(Movers, KeepsItsPaceAndItsFootingOnStairs) {
    add_floor();
    for (float step = 1; step <= 10; ++step) add_box({0.3F * step + 1, 0}, {20, 0.25F * step});
    place({0, 0});
    EXPECT_EQ(walk(3, 120), 0);
    // Its speed is along the ground, which is an arc over the top of each corner.
    EXPECT_NEAR(mover.position.x, 6 - 10 * 0.3 * (0.8 - std::sin(0.8)), 0.05);
    EXPECT_NEAR(mover.position.y, 2.5 + skin, skin);
    EXPECT_EQ(walk(-3, 120), 0);
    EXPECT_NEAR(mover.position.y, skin, skin);
}

TEST_F(Movers, StepsOverAPebbleButNotUnderALowCeiling) {
    add_floor();
    add_static(Circle{{1, 0.1F}, 0.1F});
    add_box({4, 0}, {9, 0.2F});
    add_box({3, 1.9F}, {9, 3});
    place({0, 0});
    walk(2, 180);
    EXPECT_GT(mover.position.x, 3.5);
    EXPECT_LT(mover.position.x, 4);
    EXPECT_FALSE(mover.crushed);
}

TEST_F(Movers, SnapsOverACrestOnlyWithinItsSnapDistance) {
    add_static(Polygon::hull({{-9, 0}, {0, 0}, {20, -15}, {-9, -15}}));
    place({-1, 0});
    EXPECT_EQ(walk(8, 60), 0);
    mover.snap_distance = 0;
    place({-1, 0});
    EXPECT_GT(walk(8, 60), 45);
}

TEST_F(Movers, PassesOneWayShapesFromBelowAndDropsThroughThem) {
    const ShapeId floor = add_floor();
    add_box({-2, 0.9F}, {0, 1}, {.one_way = {0, 1}});
    add_box({0, 0.9F}, {2, 1}, {.one_way = {0, 1}});
    place({-4, 0});
    walk(4, 60);
    EXPECT_NEAR(mover.position.x, 0, 1e-3);
    for (const float apex : {0.98F, 1.02F}) {
        mover.velocity = {0, std::sqrt(20 * apex)};
        wait(90);
        EXPECT_NEAR(mover.position.y, (apex > 1 ? 1 : 0) + skin, skin);
    }
    for (int twice = 0; twice < 2; ++twice) {
        mover.drop_through = true;
        wait(60);
        EXPECT_FALSE(mover.drop_through);
        ASSERT_TRUE(mover.ground);
        EXPECT_EQ(mover.ground->shape, floor);
    }
    mover.position = {-3, 4};
    mover.velocity = {240, -240};
    wait(1);
    EXPECT_NEAR(mover.position.y, 1 + skin, skin);
}

TEST_F(Movers, MovesAlikeInPixelsWithYDown) {
    MoverLevel screen{.world = World({.gravity = {0, 640}, .units_per_meter = 64}),
                      .mover = {.radius = 19.2F, .height = 115.2F, .step_height = 19.2F, .snap_distance = 19.2F}};
    for (const auto& [level, scale] : {std::pair<MoverLevel*, Vec2>{this, {1, 1}}, {&screen, {64, -64}}}) {
        std::vector<Vec2> points{{-5, 0}, {1, 0}, {1, 0.25F}, {2, 0.25F}, {4, 1.5F}, {5, -2}, {7, -2}, {7, 5}};
        for (Vec2& point : points) point *= scale;
        level->world.create_shapes(level->world.create_body({.type = BodyType::Static}), Chain{points});
        level->place(Vec2{0, 0.5F} * scale);
    }
    for (int step = 0; step < 200; ++step) {
        walk(3, 1);
        screen.walk(3 * 64, 1);
        ASSERT_NEAR(screen.mover.position.x / 64, mover.position.x, 1e-3);
        ASSERT_NEAR(screen.mover.position.y / -64, mover.position.y, 1e-3);
    }
    EXPECT_NEAR(mover.position.x, 7 - 0.3 - skin, skin);
}

TEST_F(Movers, SlidesAlongEveryWallWithoutGravity) {
    world.set_gravity({0, 0});
    add_static(Segment{{-20, -10}, {20, 10}});
    mover = {.position = {0, 0.5F}, .velocity = {0, -5}, .height = 0.6F};
    wait(60);
    EXPECT_FALSE(mover.ground);
    EXPECT_NEAR(mover.velocity.x, -2, 1e-4);
    EXPECT_NEAR(mover.velocity.y, -1, 1e-4);
}

TEST_F(Movers, StandsOnAWallThatItsUpPointsFrom) {
    world.set_gravity({-10, 0});
    add_box({-1, -9}, {0, 9});
    mover = {.position = {1, 0}, .velocity = {0, 2}, .up = {3, 0}};
    wait(60);
    EXPECT_TRUE(mover.ground);
    EXPECT_NEAR(mover.position.x, skin, skin / 4);
    EXPECT_NEAR(mover.position.y, 2, 1e-3);
}

TEST_F(Movers, HeedsItsFilterAndAllocatesNothing) {
    add_floor();
    add_box({1, 0}, {2, 3}, {.sensor = true});
    add_box({2, 0}, {3, 3}, {.filter = {.category = 2}});
    const ShapeId door = add_box({3, 0}, {4, 3});
    add_box({4, 0}, {6, 0.2F});
    mover.filter = {.mask = 1, .accept = [door](ShapeId shape) { return shape != door; }};
    place({0, 0});
    mover.velocity.x = 5;
    EXPECT_EQ(allocations_in([&] {
                  for (int step = 0; step < 60; ++step) mover.move(world, dt);
              }),
              0U);
    EXPECT_NEAR(mover.position.x, 5, 0.02);
}

TEST_F(Movers, RefusesBadFields) {
    const auto refuses = [&](Mover bad, float time, const char* words) {
        EXPECT_THAT([&] { bad.move(world, time); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(std::string("Mover::move: ") + words)));
    };
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    refuses({}, -1, "dt");
    refuses({}, 1e20F, "the travel");
    refuses({.position = {not_a_number, 0}}, dt, "position");
    refuses({.velocity = {0, not_a_number}}, dt, "velocity");
    refuses({.radius = 0}, dt, "radius");
    refuses({.height = 0.5F}, dt, "height must be at least twice the radius, but is 0.5");
    refuses({.up = {not_a_number, 1}}, dt, "up");
    refuses({.max_slope = 45}, dt, "max_slope");
    refuses({.step_height = -1}, dt, "step_height");
    refuses({.push_force = -1}, dt, "push_force");
}

} // namespace
} // namespace cairn::test
