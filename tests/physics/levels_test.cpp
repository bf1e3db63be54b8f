// Level geometry, and bodies that are fast or slow.
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

TEST(Levels, FlushTilesAreOneFloor) {
    for (const float pace : {0.5F, 4.0F, 15.0F}) {
        for (const Geometry& geometry : {Geometry(Polygon::box({0.35F, 0.3F})), Geometry(disc(0.3F))}) {
            World world(sleepless);
            const Body mover = add(world, {.position = {0, 0.3F}, .velocity = {pace, 0}}, geometry, slippery);
            for (int x = -1; x < 95; ++x) add_static(world, {x, -0.5F}, square(), slippery);
            run(world, 0.5F);
            const auto change = [&] { return glm::distance(mover.velocity(), {pace, 0}); };
            EXPECT_LT(worst_during(world, 5.5F, change), 0.01F) << pace << " m/s, geometry " << geometry.index();
        }
    }
}

TEST(Levels, ADiscPassesTwoMillimetresClearOfACorner) {
    for (int phase = 0; phase < 20; ++phase) {
        World world(weightless);
        const Body ball = add(world, {.position = {-1 - phase / 300.0, 0.517F}, .velocity = {4, 0}}, disc(0.015F));
        add_static(world, {0, 0}, square());
        run(world, 40 * tick);
        EXPECT_TRUE(is_near(ball.velocity(), {4, 0}, 1e-4F)) << phase;
    }
}

TEST(Levels, AFastBallStaysInItsRoomAndKeepsItsSpeed) {
    World world(weightless);
    const Body ball = add(world, {.velocity = {120, 70}}, disc(0.1F), elastic);
    add_room(world, {6, 4}, elastic);
    for (int step = 0; step < 3600; ++step) {
        world.step(tick);
        ASSERT_LT(std::abs(ball.position().x), 6) << step;
        ASSERT_LT(std::abs(ball.position().y), 4) << step;
        ASSERT_NEAR(speed(ball) / std::hypot(120.0F, 70.0F), 1, 0.005) << step;
    }
}

TEST(Levels, BulletsMeetHeadOn) {
    World world(weightless);
    const ShapeDef hard{.material = {.restitution = 1}};
    const Body left = add(world, {.position = {-5.3F, 0}, .velocity = {90, 0}}, disc(0.1F), hard);
    add(world, {.position = {5.3F, 0}, .velocity = {-90, 0}}, disc(0.1F), hard);
    run(world, 10 * tick);
    EXPECT_NEAR(left.velocity().x / -90, 1, 0.01);
}

TEST(Levels, ASlowLiftRaisesItsLoadWithSleepOn) {
    World world;
    add(world, {.type = BodyType::Kinematic, .position = {0, -0.5F}, .velocity = {0, 0.01F}}, Polygon::box({2, 0.5F}));
    const Body load = add(world, {.position = {0, 0.5F}});
    run(world, 1);
    const float start = load.position().y;
    run(world, 29);
    EXPECT_NEAR(load.position().y - start, 0.29, 0.001);
}

TEST(Levels, PebblesRestOnAKilometreOfFloor) {
    World world(sleepless);
    add_static(world, {0, -1}, Polygon::box({500, 1}));
    Bodies pebbles;
    for (int x = -490; x <= 490; x += 70) {
        pebbles.push_back(add(world, {.position = {x, 0.5F}}, disc(0.025F)));
        pebbles.push_back(add(world, {.position = {x + 1, 0.5F}}, square(0.025F)));
    }
    run(world, 2);
    for (const Body& pebble : pebbles) EXPECT_NEAR(pebble.position().y, 0.025, 0.003);
    EXPECT_LT(top_speed(pebbles), 0.001F);
}

} // namespace
} // namespace cairn::test
