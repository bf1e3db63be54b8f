// One-way floors beside solid ones, and chains with one side or several materials.
#include <algorithm>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

void add_floor_of_kind(World& world, int kind, const ShapeDef& def) {
    const BodyId level = world.create_body({.type = BodyType::Static});
    if (kind == 0) return static_cast<void>(world.create_shape(level, Polygon::box({2000, 0.1F}, {0, -0.1F}), def));
    for (int i = -150; i < 150; ++i) {
        world.create_shape(
            level, kind == 1 ? Geometry(Polygon::box({0.5F, 0.25F}, {i + 0.5, -0.25F})) : Segment{{i, 0}, {i + 1, 0}},
            def);
    }
}

// Something spins down onto the floor, or lies there and is struck by a heavy crate. Gives whether it stays above.
bool floor_holds(int seed, const ShapeDef& floor) {
    Random random(static_cast<std::uint64_t>(seed));
    World world;
    add_floor_of_kind(world, seed % 3, floor);
    const bool is_struck = seed % 2 == 0;
    const Geometry geometry = random.chance(0.4F) ? Geometry(Polygon::box({1, 0.05F})) : random_solid(random, 0.4F);
    const BodyDef falling{.position = {random.uniform(0, 1), random.uniform(2, 12)},
                          .angle = random.uniform(0, 3),
                          .velocity = random.point(3),
                          .angular_velocity = random.uniform(-9, 9)};
    const Body body = add(world, is_struck ? BodyDef{.position = {0, 0.45}} : falling, geometry,
                          {.material = {.restitution = random.uniform(0, 0.7F)}});
    if (is_struck)
        add(world, {.position = {random.uniform(-0.4F, 0.4F), 12}, .velocity = {0, -random.uniform(0, 20)}},
            square(0.3F), {.density = 100});
    return worst_during(world, 2.5F, [&] { return std::abs(body.position().x) < 149 ? -body.position().y : 0; }) < 0.3F;
}

TEST(OneWaySlow, HoldsWhateverASolidFloorHolds) {
    int held = 0;
    for (int seed = 0; seed < 1500; ++seed) {
        if (!floor_holds(seed, {})) continue;
        ++held;
        EXPECT_TRUE(floor_holds(seed, {.one_way = {0, 1}})) << "seed " << seed;
    }
    EXPECT_GT(held, 1400);
}

TEST(OneWay, EndsStopNothingThatComesFromTheSide) {
    for (const Geometry& visitor :
         {Geometry(disc(0.3F)), Geometry(square(0.1F).rounded(0.2F)), Geometry(Capsule{{-0.2F, 0}, {0.2F, 0}, 0.3F})}) {
        for (const float depth : {0.02F, 0.05F, 0.1F, 0.2F}) {
            for (const float pace : {0.5F, 5.0F, 50.0F}) {
                World world(weightless);
                add_static(world, {2, -0.25F}, Polygon::box({2, 0.25F}), {.one_way = {0, 1}});
                const Body body = add(world, {.position = {-0.6F, 0.3F - depth}, .velocity = {pace, 0}}, visitor);
                run(world, 5 / pace);
                EXPECT_TRUE(is_near(body.velocity(), {pace, 0})) << depth << " deep at " << pace;
            }
        }
    }
}

TEST(Chains, WithOneSideHoldFromThatSideAlone) {
    Random random(3);
    for (int trial = 0; trial < 20; ++trial) {
        World world;
        Chain bowl{.solid = trial % 2 == 0 ? Side::Left : Side::Right};
        for (int i = -12; i <= 12; ++i)
            bowl.points.emplace_back(i, 0.08F * static_cast<float>(i * i) + random.uniform(-0.4F, 0.4F));
        if (bowl.solid == Side::Right) std::ranges::reverse(bowl.points);
        world.create_shapes(world.create_body({.type = BodyType::Static}), bowl);
        const Body roller = add(world, {.position = {-9, 8.5}}, random_solid(random, 0.5F), slippery);
        const Body jumper = add(world, {.position = {random.uniform(-2, 2), -3}, .velocity = {0, 12}}, disc(0.3F));
        run(world, 6);
        EXPECT_GT(roller.position().y, -0.4F) << trial;
        EXPECT_GT(jumper.position().y, -0.4F) << trial;
    }
}

TEST(Chains, HaveAMaterialForEachSegment) {
    World world;
    const BodyId level = world.create_body({.type = BodyType::Static});
    Chain road{.points = {{-1, 0}, {2, 0}, {2, 0}, {5, 0}, {20, 0}},
               .materials = {{.friction = 0}, {}, {.friction = 0}}};
    std::string problem;
    EXPECT_FALSE(world.try_create_shapes(level, road, {}, &problem));
    EXPECT_NE(problem.find("4 segments"), std::string::npos);
    road.materials.push_back({.friction = -1});
    EXPECT_FALSE(world.try_create_shapes(level, road));
    road.materials.back().friction = 0.6F;
    EXPECT_EQ(world.create_shapes(level, road).size(), 2U);

    // It stops  v^2 / (2 mu g) = 3 m  onto the rough part.
    const Body puck = add(world, {.position = {0, 0.02}, .velocity = {6, 0}}, Polygon::box({0.05F, 0.02F}));
    run(world, 3);
    EXPECT_NEAR(puck.position().x, 8, 0.15F);
}

} // namespace
} // namespace cairn::test
