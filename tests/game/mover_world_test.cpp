// A mover of a person's mass among light bodies, as a box, and with a body of its own.
#include <algorithm>

#include "game/mover_level.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

struct Hero : testing::Test, MoverLevel {
    Hero() { mover = {.mass = 70, .push_force = 700}; }

    // The farthest that it moves in a step.
    float longest_stride(float speed, int steps, const std::function<void()>& watch) {
        float longest = 0;
        for (int step = 0; step < steps; ++step) {
            const Vec2 before = mover.position;
            walk(speed, 1);
            longest = worse(longest, glm::distance(mover.position, before));
            watch();
        }
        return longest;
    }
};

TEST_F(Hero, WalksOverPebblesWithoutShootingThem) {
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        world = World();
        add_floor();
        const float size = random.uniform(0.02F, 0.1F);
        const float pace = random.uniform(1, 4);
        Bodies pebbles;
        for (const float x : {1.0F, 1.5F, 2.5F})
            pebbles.push_back(add(world, {.position = {x, size}}, random_solid(random, size),
                                  {.density = random.log_uniform(1, 100)}));
        mover.ground.reset();
        place({0, 0});
        float fastest = 0;
        EXPECT_LT(longest_stride(pace, 120, [&] { fastest = worse(fastest, top_speed(pebbles)); }),
                  2 * pace * dt + 2 * size + 0.02F)
            << trial;
        EXPECT_LT(fastest, 10) << trial;
    }
}

TEST_F(Hero, CrossesARopeBridgeOfLightPlanks) {
    const Body left = body_of(add_box({-5, -1}, {0, 0}));
    const Body right = body_of(add_box({8, -1}, {20, 0}));
    Bodies planks;
    BodyId last = left.id();
    const auto pin = [](int i) { return Vec2{0.5 * i, -0.05 - 0.008 * i * (16 - i)}; };
    for (int i = 0; i < 16; ++i) {
        const Vec2 middle = (pin(i) + pin(i + 1)) / 2.0F;
        planks.push_back(
            add(world, {.position = middle}, Capsule{pin(i) - middle, pin(i + 1) - middle, 0.05F}, {.density = 35}));
        world.create_joint(std::exchange(last, planks.back().id()), planks.back().id(),
                           RevoluteJoint{.anchor = pin(i)});
    }
    world.create_joint(last, right.id(), RevoluteJoint{.anchor = pin(16)});
    place({-1, 0});
    float fastest = 0;
    float lowest = 0;
    const auto watch = [&] {
        fastest = worse(fastest, top_speed(planks));
        lowest = std::min(lowest, mover.position.y);
    };
    EXPECT_LT(longest_stride(3, 240, watch), 0.15F);
    EXPECT_LT(fastest, 10);
    EXPECT_LT(lowest, -0.5F);
    EXPECT_GT(mover.position.x, 9);
}

TEST_F(Hero, BalancesASeesawByItsWeight) {
    for (const float counterweight : {60.0F, 80.0F}) {
        world = World();
        const Body floor = body_of(add_floor());
        const Body beam = add(world, {.position = {0, 0.5}}, Polygon::box({3, 0.05F}), {.density = 3});
        world.create_joint(floor.id(), beam.id(), RevoluteJoint{.anchor = {0, 0.5}}, {.collide = true});
        add(world, {.position = {-2, 0.8}}, square(0.25F), {.density = 4 * counterweight});
        place({2, 0.555F});
        wait(240);
        EXPECT_NEAR(beam.angle(), counterweight > 70 ? 0.15F : -0.15F, 0.01F);
        EXPECT_TRUE(mover.ground);
    }
}

TEST_F(Hero, IsCrushedOnlyByWhatWillNotYield) {
    const auto is_crushed_by = [&](float mass, bool pressed) {
        world = World();
        add_floor();
        add(world, {.position = {0, 2.21}, .fixed_rotation = true}, square(0.4F), {.density = mass / 0.64F});
        if (pressed) add(world, {.type = BodyType::Kinematic, .position = {0, 3.2}, .velocity = {0, -0.3F}});
        place({0, 0});
        bool crushed = false;
        longest_stride(0, 120, [&] { crushed = crushed || mover.crushed; });
        return crushed;
    };
    EXPECT_FALSE(is_crushed_by(0.6F, false));
    EXPECT_FALSE(is_crushed_by(50, false));
    EXPECT_TRUE(is_crushed_by(500, false));
    EXPECT_TRUE(is_crushed_by(0.6F, true));
}

TEST_F(Hero, ClimbsSteepStairsAtAnySpeed) {
    for (const MoverShape shape : {MoverShape::Capsule, MoverShape::Box}) {
        for (const float tread : {0.1F, 0.15F, 0.3F}) {
            for (const float pace : {1.0F, 6.0F, 10.0F, 30.0F}) {
                world = World();
                add_floor();
                for (int i = 0; i < 8; ++i) add_box({tread * static_cast<float>(i), 0.2 * i}, {100, 0.2 * (i + 1)});
                mover.shape = shape;
                place({-1, 0});
                walk(pace, static_cast<int>(4 / (pace * dt)));
                EXPECT_NEAR(mover.position.y, 1.6F + skin, 0.002F) << tread << " at " << pace;
                EXPECT_GT(mover.position.x, 2.6F) << tread << " at " << pace;
            }
        }
    }
}

TEST_F(Hero, AsABoxStandsLevelUpToTheVeryEdge) {
    add_box({-5, -1}, {0, 0});
    mover.shape = MoverShape::Box;
    place({-1, 0});
    while (mover.position.x < 0.29F) {
        ASSERT_EQ(walk(0.3F, 1), 0) << mover.position.x;
        ASSERT_NEAR(mover.position.y, skin, 1e-4F) << mover.position.x;
    }
    walk(0.3F, 10);
    EXPECT_FALSE(mover.ground);
}

TEST_F(Hero, WithABodyIsMetBySensorsRaysAndBodies) {
    add_floor();
    const ShapeId coin = add_box({2, 1}, {2.2F, 1.2F}, {.sensor = true});
    mover.has_body = true;
    place({0, 0});
    EXPECT_EQ(walk(3, 40), 0);
    EXPECT_NEAR(mover.position.x, 2, 1e-3F);
    ASSERT_EQ(world[coin].visitors().size(), 1U);
    EXPECT_EQ(world[world[coin].visitors()[0]].body(), mover.body);
    const CastHit hit = world.cast_ray({9, 0.9}, {-9, 0}).value_or(CastHit{});
    EXPECT_TRUE(hit.body == mover.body && is_near(hit.point, {2.3F, 0.9F}, 1e-3F));

    const Body ball = add(world, {.position = {5, 0.9}, .velocity = {-20, 0}, .gravity_scale = 0}, disc(0.1F), elastic);
    walk(0, 30);
    EXPECT_NEAR(ball.velocity().x, 20, 0.1F);
    EXPECT_NEAR(mover.position.x, 2, 0.01F);

    const BodyId body = mover.body;
    mover.has_body = false;
    wait(1);
    EXPECT_FALSE(world.contains(body) || mover.body);
}

TEST_F(Hero, WithABodyMeetsOtherMovers) {
    add_floor();
    mover.has_body = true;
    Mover other = mover;
    Mover rider = mover;
    other.position = {3, 0};
    rider.position = {-5, 0};
    place({0, 0});
    for (int step = 0; step < 120; ++step) {
        walk(3, 1);
        other.velocity.x = -3;
        other.move(world, dt);
        ASSERT_GT(other.position.x - mover.position.x, 0.59F) << step;
    }
    EXPECT_NEAR(mover.position.x, 1.2F, 0.2F);
    rider.position = mover.position + Vec2{0, 2.5F};
    for (int step = 0; step < 120; ++step) {
        walk(0, 1);
        rider.move(world, dt);
    }
    EXPECT_TRUE(rider.ground && rider.ground->body == mover.body);
    EXPECT_NEAR(rider.position.y, 1.81F, 0.02F);
}

TEST_F(Hero, WithABodyIsHitOnceAndAtItsTrueSpeed) {
    add_floor(slippery);
    mover.has_body = true;
    place({0, 0});
    walk(5, 2);
    const Body ball = add(world, {.position = {-2, 0.9}, .velocity = {8, 0}, .gravity_scale = 0}, disc(0.1F), elastic);
    std::vector<HitEvent> blows;
    longest_stride(5, 90, [&] { blows.insert(blows.end(), world.events().hits.begin(), world.events().hits.end()); });
    ASSERT_EQ(blows.size(), 1U);
    EXPECT_NEAR(blows[0].speed, 3, 0.01F);
    EXPECT_NEAR(ball.velocity().x, 2, 0.02F);
}

TEST_F(Hero, WithABodyIsHitOnceByWhatDrivesItBack) {
    add_floor();
    mover.has_body = true;
    place({0, 0});
    add(world, {.position = {-3, 1}, .velocity = {10, 0}, .gravity_scale = 0, .fixed_rotation = true}, square(),
        {.density = 500});
    std::size_t blows = 0;
    longest_stride(0, 60, [&] { blows += world.events().hits.size(); });
    EXPECT_EQ(blows, 1U);
    EXPECT_GT(mover.position.x, 2);
}

TEST_F(Hero, WithABodyCarriesACrateUpALiftAndIntoAJump) {
    const Body lift = body_of(add_box({-2, -1}, {2, 0}, {}, BodyType::Kinematic));
    mover.has_body = true;
    add(world, {.position = {0, 2.06}, .fixed_rotation = true}, square(0.25F), {.density = 80});
    place({0, 0});
    lift.set_velocity({0, 0.5F});
    longest_stride(0, 120, [&] { EXPECT_FALSE(mover.crushed); });
    lift.set_velocity({0, 0});
    wait(30);

    // 70 kg at 6 m/s take 20 kg along.
    const float start = mover.position.y;
    float top = start;
    mover.velocity.y = 6;
    longest_stride(0, 40, [&] { top = std::max(top, mover.position.y); });
    EXPECT_NEAR(top - start, std::pow(6 * 70 / 90.0F, 2) / 20, 0.15F);
}

// k = m (2 pi f)^2, with the platform's own mass.
TEST_F(Hero, PressesASpringDownByItsWeight) {
    const BodyId base = world.create_body({.type = BodyType::Static});
    const Body platform =
        add(world, {.position = {0, -0.1}, .gravity_scale = 0}, Polygon::box({1, 0.1F}), {.density = 25});
    world.create_joint(base, platform.id(), PrismaticJoint{.axis = {0, 1}, .spring = Spring{2, 1}});
    place({0, 0});
    wait(300);
    EXPECT_NEAR(platform.position().y + 0.1F, -700 / (10 * 16 * pi * pi), 0.005F);
}

TEST_F(Hero, AsABoxLandsSquarelyOnALightCrate) {
    add_floor();
    const Body crate = add(world, {.position = {0, 0.5}}, square(), {.density = 5});
    mover.shape = MoverShape::Box;
    place({0, 3.4F});
    wait(120);
    EXPECT_NEAR(crate.angle(), 0, 0.01F);
    EXPECT_TRUE(is_near(mover.position, {0, 1}, 0.02F));
}

TEST_F(Hero, TakesAOneSidedChainAsASolidOne) {
    for (const MoverShape shape : {MoverShape::Capsule, MoverShape::Box}) {
        world = World();
        const Chain land{.points = {{-20, 0}, {-0.7, 0}, {0, 1.5}, {0.7, 0}, {5, 0}, {5, 0.2}, {20, 0.2}},
                         .solid = Side::Left};
        world.create_shapes(world.create_body({.type = BodyType::Static}), land);
        mover.shape = shape;
        for (int drop = -10; drop <= 10; ++drop) {
            place({0.05F * static_cast<float>(drop), 3});
            wait(90);
            EXPECT_GT(mover.position.y, 0) << drop;
        }
        place({4, 0});
        walk(1, 120);
        EXPECT_NEAR(mover.position.y, 0.2F + skin, 1e-3F);
    }
}

TEST_F(Hero, StaysOnAMovingPlatformThroughAShiftOfOrigin) {
    const Body lift = body_of(add_box({-1, -1}, {1, 0}, {}, BodyType::Kinematic));
    place({0, 0});
    lift.set_velocity({8, 3});
    wait(20);
    const Vec2 offset = mover.position - lift.position();
    world.shift_origin({100, -50});
    mover.shift_origin({100, -50});
    EXPECT_EQ(walk(0, 20), 0);
    EXPECT_TRUE(is_near(mover.position - lift.position(), offset, 1e-3F));
}

TEST_F(Hero, EndsEachFrameOfAGameLoopOnARisingLift) {
    const Body lift = body_of(add_box({-1, -1}, {1, 0}, {}, BodyType::Kinematic));
    place({0, 0});
    lift.set_velocity({0, 6});
    GameLoop loop(world);
    for (int frame = 0; frame < 20; ++frame) {
        loop.advance(
            0.025, [](float /*dt*/) {}, [&](float step) { mover.move(world, step); });
        ASSERT_NEAR(mover.position.y - lift.position().y, 0.5F + skin, 1e-3F);
    }
}

} // namespace
} // namespace cairn::test
