// Scenes that no game means to build, and that must stay bounded all the same.
#include <algorithm>
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

void expect_crowd_spreads(int count, const Geometry& geometry, float seconds) {
    World world(weightless);
    Bodies crowd;
    for (int i = 0; i < count; ++i) crowd.push_back(add(world, {.position = {3, 4}}, geometry));
    EXPECT_LT(worst_during(world, seconds, [&] { return top_speed(crowd); }), 0.01);

    // Packed tight they would fill a disc of radius sqrt(count / pi) or less.
    std::size_t neighbours = 0;
    for (const Body& body : crowd) {
        EXPECT_LT(glm::distance(body.position(), {3, 4}), std::sqrt(count));
        neighbours += world.overlap_point(body.position()).size() - 1;
    }
    EXPECT_LT(neighbours, crowd.size() / 20) << "centres that are inside another body";
}

TEST(Hostile, BodiesBornOnOneSpotSpreadOutAndAreNotFlung) {
    expect_crowd_spreads(150, square(), 3);
    expect_crowd_spreads(150, disc(0.5F), 3);
}

TEST(HostileSlow, TwoThousandBodiesBornOnOneSpotSpreadOut) {
    expect_crowd_spreads(2000, square(), 1.5F);
}

TEST(Hostile, OneBodyCarriesTenThousand) {
    World world(sleepless);
    add_static(world, {0, -1}, Polygon::box({1100, 1}));
    const Body tray = add(world, {.position = {0, 0.5F}}, Polygon::box({1001, 0.5F}));
    Bodies load;
    for (int i = 0; i < 10'000; ++i)
        load.push_back(add(world, {.position = {0.2 * i - 1000, 1.05}}, square(0.05F), {.density = 100}));
    run(world, 0.25F);
    EXPECT_EQ(tray.contacts().size(), 10'001U);
    EXPECT_LT(top_speed(load), 0.01);
    EXPECT_NEAR(load.back().position().y, 1.05, 0.003);
}

// Past the supported ratio, the landing shifts the light box by a few centimetres.
TEST(Hostile, AFarHeavierBoxRestsOnALightOne) {
    for (const auto& [ratio, drop, shift] :
         {std::tuple(1e4F, 0.0F, 0.01F), {1e4F, 1.0F, 0.01F}, {1e6F, 0.0F, 0.01F}, {1e6F, 1.0F, 0.05F}}) {
        World world(sleepless);
        add_ground(world);
        const Body light = add(world, {.position = {0, 0.5F}});
        const Body heavy = add(world, {.position = {0.1F, 1.5F + drop}}, square(), {.density = ratio});
        run(world, 5);
        EXPECT_TRUE(is_near(light.position(), {0, 0.5F}, shift)) << ratio << ", " << drop;
        EXPECT_TRUE(is_near(heavy.position(), {0.1F, 1.5F}, shift)) << ratio << ", " << drop;
    }
}

TEST(Hostile, BodiesFromAMillimetreToAKilometreComeToRest) {
    for (const float size : {0.001F, 0.01F, 0.1F, 10.0F, 1000.0F}) {
        World world;
        add_static(world, {0, -1000}, Polygon::box({3000, 1000}));
        Bodies tower;
        for (int level = 0; level < 3; ++level) {
            const float height = size * (0.6F + 1.1F * static_cast<float>(level));
            tower.push_back(add(world, {.position = {0, height}, .angle = 0.02F}, square(size / 2)));
        }
        run(world, size > 100 ? 40 : 6);
        EXPECT_EQ(count_awake(tower), 0U) << size;
        EXPECT_NEAR(tower.back().position().y, 2.5F * size, 0.2F * size) << size;
    }
}

TEST(Hostile, AMillimetreGrainRestsOnAKilometreBlock) {
    World world;
    add_static(world, {0, -1500}, Polygon::box({3000, 500}));
    add(world, {.position = {0, -500}}, square(500));
    const Body grain = add(world, {.position = {1, 0.05F}}, disc(0.0005F));
    run(world, 2);
    EXPECT_NEAR(grain.position().y, 0.0005, 0.0004);
}

} // namespace
} // namespace cairn::test
