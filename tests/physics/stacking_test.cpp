// Stacks that must stand, with sleep off so that nothing freezes them.
#include <array>
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

class Stacking : public testing::Test {
protected:
    World world{sleepless};
    Body ground = add_ground(world);
};

using StackingSlow = Stacking;

// How far from its place a box is, 3 to 5 s after it is dropped on one that is `ratio` times lighter.
float heavy_on_light(World& world, float ratio) {
    add_tower(world, 1);
    const Body heavy = add(world, {.position = {0, 1.7F}}, square(), {.density = ratio});
    run(world, 3);
    return worst_during(world, 2, [&] { return glm::distance(heavy.position(), {0, 1.5F}); });
}

TEST_F(StackingSlow, APyramidOf20RowsStands) {
    add_pyramid(world, 20);
    EXPECT_LT(drift(world, 5, 15), 0.03F);
}

TEST_F(StackingSlow, APyramidOf100RowsStands) {
    add_pyramid(world, 100);
    EXPECT_LT(drift(world, 10, 5), 0.25F);
}

TEST_F(StackingSlow, APyramidOf190RowsStartsAtRest) {
    const Bodies pyramid = add_pyramid(world, 190);
    EXPECT_LT(worst_during(world, 0.5F, [&] { return top_speed(pyramid); }), 0.001F);
}

TEST_F(StackingSlow, ADroppedPyramidSettles) {
    const Bodies pyramid = add_pyramid(world, 40, 0.05F);
    run(world, 8);
    EXPECT_LT(worst_during(world, 2, [&] { return top_speed(pyramid); }), 0.01F);
}

TEST_F(Stacking, ATowerOf20Stands) {
    add_tower(world, 20, 0.01F);
    EXPECT_LT(drift(world, 20, 10), 0.05F);
}

TEST_F(Stacking, ATowerOf30Stands) {
    add_tower(world, 30, 0.01F);
    EXPECT_LT(drift(world, 20, 10), 0.1F);
}

TEST_F(Stacking, ABoxBears100TimesItsMass) {
    EXPECT_LT(heavy_on_light(world, 100), 0.015F);
}

TEST_F(Stacking, ABoxBears1000TimesItsMass) {
    EXPECT_LT(heavy_on_light(world, 1000), 0.05F);
}

TEST_F(Stacking, UnevenStepsDoNotShakeATower) {
    add_tower(world, 6);
    const Places start(world);
    for (int round = 0; round < 300; ++round) {
        for (const float rate : {30.0F, 240.0F, 60.0F, 144.0F}) {
            world.step(1 / rate);
            if (round < 30) continue;
            ASSERT_LT(start.farthest_move(), 0.02F) << round;
        }
    }
}

TEST(Overlap, IsNotTurnedIntoSpeed) {
    World world(weightless);
    const Body left = add(world, {}, disc(0.5F));
    const Body right = add(world, {.position = {0.3F, 0}}, disc(0.5F));
    run(world, 2);
    EXPECT_LT(speed(right) + std::abs(1 - (right.position().x - left.position().x)), 0.01F);
}

TEST(Overlap, EndsForBodiesBornInOnePlace) {
    for (const Geometry& geometry : {Geometry(disc(0.5F)), Geometry(square())}) {
        World world(weightless);
        const Bodies twins{add(world, {}, geometry), add(world, {}, geometry)};
        run(world, 2);
        EXPECT_NEAR(glm::distance(twins[0].position(), twins[1].position()), 1, 0.01);
        EXPECT_LT(top_speed(twins), 0.01F);
    }
}

TEST(PileSlow, OfMixedShapesSettles) {
    World world(sleepless);
    Random random(5);
    const std::array<Geometry, 3> kinds{square(0.25F), disc(0.25F), regular_polygon(5, 0.3F)};
    const Bodies pile = pour_into_pit(world, random, 400, [&] { return random.pick(kinds); });
    run(world, 15);
    // Nothing resists rolling, so a few loose discs may rightly still move.
    EXPECT_LT(worst_during(world, 5, [&] { return top_speed(pile, 4); }), 0.01F);
}

TEST(PileSlow, OfDiscsBarelyOverlaps) {
    World world(sleepless);
    Random random(5);
    const Bodies pile = pour_into_pit(world, random, 400, [] { return disc(0.25F); });
    run(world, 20);
    float deepest = 0;
    for (std::size_t i = 0; i < pile.size(); ++i) {
        const Vec2 place = pile[i].position();
        deepest = worse(deepest, worse(0.25F - place.y, std::abs(place.x) - 3.75F));
        for (std::size_t j = 0; j < i; ++j) deepest = worse(deepest, 0.5F - glm::distance(place, pile[j].position()));
    }
    EXPECT_LT(deepest, 0.01F);
}

} // namespace
} // namespace cairn::test
