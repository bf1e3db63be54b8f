#include <cmath>
#include <limits>
#include <stdexcept>

#include "support/allocations.hpp"
#include "support/event_copy.hpp"
#include "support/game.hpp"
#include "support/measure.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

TEST(Loop, TakesTheStepsThatRealTimeHolds) {
    World world;
    GameLoop loop(world);
    Random random(1);
    double time = 0;
    int steps = 0;
    int calls = 0;
    for (int frame = 0; frame < 1000; ++frame) {
        const double seconds = random.uniform(0, 0.05F);
        time += seconds;
        steps += loop.advance(seconds, [&](float dt) { calls += dt == tick ? 1 : 0; });
        ASSERT_NEAR(steps + static_cast<double>(loop.fraction()), time / tick, 1e-4);
        ASSERT_TRUE(loop.fraction() >= 0 && loop.fraction() <= 1);
    }
    EXPECT_EQ(calls, steps);
}

TEST(Loop, FramesAsLongAsAStepTakeOneEach) {
    World world;
    GameLoop loop(world);
    for (int frame = 0; frame < 5000; ++frame) ASSERT_EQ(loop.advance(1.0 / 60), 1);
}

TEST(Loop, DropsTheTimeThatItCannotCatchUp) {
    World world;
    GameLoop loop(world, {.dt = 0.25F, .max_steps = 3});
    EXPECT_EQ(loop.advance(100.125), 3);
    EXPECT_EQ(loop.fraction(), 0.5F);
    EXPECT_EQ(loop.advance(0), 0);
    loop.set_max_steps(2);
    loop.set_dt(0.5F);
    EXPECT_EQ(loop.advance(0.25), 1);
    EXPECT_EQ(loop.advance(std::numeric_limits<double>::max()), 2);
    EXPECT_EQ(loop.advance(0), 0);
}

TEST(Loop, GivesTheWorldAndTheEventsOfPlainStepsAtAnyFrameRate) {
    World plain = make_level(3);
    World world = plain.clone();
    GameLoop loop(world);
    Random random(2);
    EventCopy all;
    for (int frame = 0; frame < 80; ++frame) {
        const int steps = loop.advance(random.uniform(0, 0.08F));
        ASSERT_EQ(loop.events().size(), static_cast<std::size_t>(steps));
        for (const Events& events : loop.events()) {
            plain.step(tick);
            ASSERT_EQ(hash_of(events), hash_of(plain.events()));
            all.add(events);
        }
        ASSERT_EQ(world.state_hash(), plain.state_hash());
    }
    EXPECT_FALSE(all.began.empty() || all.ended.empty() || all.hits.empty() || all.slept.empty());
}

TEST(Loop, AForceActsInEveryStepOfAFrame) {
    World world(weightless);
    const Body box = add(world, {});
    GameLoop loop(world);
    std::size_t steps = 0;
    loop.advance(0.1, [&](float /*dt*/) {
        EXPECT_EQ(loop.events().size(), steps++);
        box.apply_force({10, 0});
    });
    EXPECT_TRUE(is_near(box.velocity(), {1, 0}));
}

TEST(Loop, AllocatesNothingOnceWarm) {
    World world = make_level(4);
    const World start = world.clone();
    GameLoop loop(world);
    const auto replay = [&] {
        world.restore(start);
        for (int frame = 0; frame < 30; ++frame) loop.advance(tick * static_cast<float>(frame % 4));
    };
    replay();
    replay();
    EXPECT_EQ(allocations_in(replay), 0U);
}

TEST(Loop, AStepStaysDueWhenTheGameThrows) {
    World world;
    GameLoop loop(world, {.dt = 0.25F});
    const auto fail_second = [&](float /*dt*/) {
        if (!loop.events().empty()) throw std::runtime_error("game");
    };
    EXPECT_THROW(loop.advance(0.75, fail_second), std::runtime_error);
    EXPECT_EQ(loop.events().size(), 1U);
    EXPECT_EQ(loop.advance(0), 2);
}

TEST(Loop, RefusesBadInput) {
    World world;
    GameLoop loop(world);
    const BodyId gone = world.create_body();
    world.destroy(gone);
    EXPECT_TRUE(is_refused({"GameLoop", "dt", "0"}, [&] { return GameLoop(world, {.dt = 0}); }));
    EXPECT_TRUE(is_refused({"GameLoop", "max_steps", "0"}, [&] { return GameLoop(world, {.max_steps = 0}); }));
    EXPECT_TRUE(is_refused({"advance", "seconds", "-1"}, [&] { loop.advance(-1); }));
    EXPECT_TRUE(is_refused({"advance", "seconds", "nan"}, [&] { loop.advance(std::nan("")); }));
    EXPECT_TRUE(is_refused({"set_dt", "-1"}, [&] { loop.set_dt(-1); }));
    EXPECT_TRUE(is_refused({"set_max_steps", "-1"}, [&] { loop.set_max_steps(-1); }));
    EXPECT_TRUE(is_refused({"pose", "body", "generation"}, [&] { return loop.pose(gone); }));
    EXPECT_TRUE(is_refused({"pose", "null"}, [&] { return loop.pose({}); }));
    EXPECT_EQ(loop.fraction(), 0);
    EXPECT_TRUE(is_refused({"advance", "before_step"}, [&] { loop.advance(1, [&](float dt) { loop.advance(dt); }); }));
    EXPECT_TRUE(is_refused({"set_dt", "before_step"}, [&] { loop.advance(1, [&](float dt) { loop.set_dt(dt); }); }));

    const GameLoop moved = std::move(loop);
    EXPECT_EQ(moved.dt(), tick);
    EXPECT_TRUE(is_refused({"moved from"}, [&] { loop.advance(0); })); // NOLINT(bugprone-use-after-move)
}

class LoopPoses : public testing::Test {
protected:
    [[nodiscard]] Vec2 drawn(const Body& body) const { return loop.pose(body.id()).position; }

    World world{{.gravity = {0, 0}}};
    GameLoop loop{world, {.dt = 0.1F}};
};

TEST_F(LoopPoses, LagOneStepBehindAndTurnAboutTheCentreOfMass) {
    const Vec2 arm{2, 0};
    const Body body = add(world, {.velocity = {3, 1}, .angular_velocity = 9}, Circle{.center = arm, .radius = 0.5F});
    Random random(5);
    float time = 0;
    loop.advance(0.1);
    for (int frame = 0; frame < 60; ++frame) {
        const DrawPose pose = loop.pose(body.id());
        ASSERT_TRUE(is_near(pose.position, arm + time * Vec2{3, 1} - turned(arm, 9 * time), 1e-3F)) << frame;
        ASSERT_NEAR(std::remainder(pose.angle - 9 * time, 2 * pi), 0, 1e-3F);
        ASSERT_LE(std::abs(pose.angle), pi);
        const float seconds = random.uniform(0, frame % 5 == 4 ? 0.35F : 0.07F);
        time += seconds;
        loop.advance(seconds);
    }
}

TEST_F(LoopPoses, ATeleportLeavesNoStreak) {
    const Body body = add(world, {.velocity = {10, 0}});
    loop.advance(0.25);
    body.set_transform({50, 0}, 1);
    EXPECT_EQ(drawn(body), Vec2(50, 0));
    loop.advance(0.1);
    EXPECT_TRUE(is_near(drawn(body), {50.5F, 0}, 1e-4F));
    loop.advance(0.1, [&](float /*dt*/) { body.set_transform({-20, 0}, 0); });
    EXPECT_TRUE(is_near(drawn(body), {-19.5F, 0}, 1e-4F));
}

TEST_F(LoopPoses, ANewBodyStartsWhereItWasCreatedEvenInAnOldSlot) {
    const Body old = add(world, {.velocity = {10, 0}});
    loop.advance(0.25);
    world.destroy(old.id());
    const Body body = add(world, {.position = {2, 0}, .velocity = {0, 10}});
    EXPECT_EQ(drawn(body), Vec2(2, 0));
    loop.advance(0.1);
    EXPECT_TRUE(is_near(drawn(body), {2, 0.5F}));
}

TEST_F(LoopPoses, ABulletThatBouncesInItsFirstStepIsNotDrawnInTheWall) {
    add_ground(world);
    const Body bullet = add(world, {.position = {0, 3}, .velocity = {0, -50}}, disc(0.1F), elastic);
    loop.advance(0.11);
    ASSERT_GT(bullet.velocity().y, 0);
    EXPECT_GT(drawn(bullet).y, 0.09F);
}

TEST_F(LoopPoses, ASleeperStaysPutAndLeavesFromWhereItSlept) {
    const Body ball = add(world, {}, disc(0.5F), elastic);
    const Body wall = add_static(world, {0, 9}, square());
    loop.advance(0.8);
    loop.advance(0.2);
    ASSERT_FALSE(ball.awake());
    EXPECT_EQ(drawn(ball), Vec2(0, 0));
    EXPECT_EQ(drawn(wall), Vec2(0, 9));

    add(world, {.position = {-1.5F, 0}, .velocity = {10, 0}}, disc(0.5F), elastic);
    loop.advance(0.125);
    ASSERT_GT(ball.position().x, 0.1F);
    EXPECT_TRUE(is_near(drawn(ball), 0.25F * ball.position()));
}

TEST_F(LoopPoses, ASleeperThatIsTeleportedLeavesNoStreak) {
    const Body body = add(world, {});
    for (int frame = 0; frame < 10; ++frame) loop.advance(0.1);
    ASSERT_FALSE(body.awake());
    body.set_transform({30, 0}, 0);
    loop.advance(0.15);
    EXPECT_EQ(drawn(body), Vec2(30, 0));
}

TEST_F(LoopPoses, FollowARestore) {
    const Body body = add(world, {.velocity = {10, 0}});
    const World start = world.clone();
    add(world, {.position = {0, 5}, .velocity = {1, 0}});
    loop.advance(0.55);
    world.restore(start);
    EXPECT_EQ(drawn(body), Vec2(0, 0));
    loop.advance(0.1);
    EXPECT_TRUE(is_near(drawn(body), {0.5F, 0}));
}

} // namespace
} // namespace cairn::test
