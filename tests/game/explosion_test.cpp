#include <cmath>
#include <limits>

#include "support/game.hpp"
#include "support/measure.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

Vec2 momentum_of(const Body& body) {
    return body.mass() * body.velocity();
}

TEST(Explosions, PushInProportionToTheWidthShown) {
    World world;
    const Body ball = add(world, {.position = {3, 4}}, disc(0.5F), {.density = 7});
    const Body broadside = add(world, {.position = {0, -4}}, Polygon::box({1.5F, 0.1F}));
    const Body end_on = add(world, {.position = {-4, 0}}, Capsule{.a = {-1, 0}, .b = {1, 0}, .radius = 0.2F});
    const Body diamond = add(world, {.position = {6, 0}, .angle = pi / 4}, square().rounded(0.25F));
    const Body line = add(world, {.position = {0, 7}}, Segment{.a = {-1, 0}, .b = {1, 0}});
    explode(world, {.radius = 10, .impulse_per_length = 5});
    EXPECT_TRUE(is_near(momentum_of(ball), {3, 4}));
    EXPECT_TRUE(is_near(momentum_of(broadside), {0, -15}));
    EXPECT_TRUE(is_near(momentum_of(end_on), {-2, 0}));
    EXPECT_TRUE(is_near(momentum_of(diamond), {5 * (std::sqrt(2.0F) + 0.5F), 0}));
    EXPECT_TRUE(is_near(momentum_of(line), {0, 10}));
    for (const Body& body : {ball, broadside, end_on, diamond}) EXPECT_NEAR(body.angular_velocity(), 0, 1e-4F);
}

TEST(Explosions, FadeEvenlyWithTheDistanceToTheNearestPoint) {
    for (const auto& [distance, share] : {std::pair{1.0F, 1.0F}, {2, 1}, {3, 0.75F}, {5, 0.25F}, {6.1F, 0}}) {
        World world;
        const Vec2 center{100, -30};
        const Body ball =
            add(world, {.position = center + turned({distance + 0.5F, 0}, 0.8F), .awake = false}, disc(0.5F));
        explode(world, {.center = center, .radius = 2, .falloff = 4, .impulse_per_length = -1});
        EXPECT_TRUE(is_near(momentum_of(ball), turned({-share, 0}, 0.8F))) << distance;
        EXPECT_EQ(ball.awake(), share > 0);
    }
}

TEST(Explosions, PushOnlyThePartOfAPlankThatIsInReach) {
    World world;
    const Body plank = add(world, {.position = {0, 1}}, Polygon::box({10, 0.1F}));
    explode(world, {.center = {9, 0}, .radius = 2, .impulse_per_length = 1});
    EXPECT_TRUE(is_near(momentum_of(plank), {0, 3})); // From x = 7 to 10.
    EXPECT_NEAR(plank.inertia() * plank.angular_velocity(), 3 * 8.5F, 1e-4F);
}

TEST(Explosions, FromWithinPushTowardTheMiddle) {
    World world;
    const Body box = add(world, {.position = {0.2F, 0}});
    const Body centred = add(world, {.angle = 1});
    explode(world, {.radius = 1, .impulse_per_length = 1});
    EXPECT_TRUE(is_near(momentum_of(box), {1, 0}));
    EXPECT_EQ(centred.velocity(), Vec2(0, 0));
}

TEST(Explosions, SpareWhatIsFilteredOrNotDynamic) {
    World world;
    const Body pushed = add(world, {.position = {2, 0}}, square(), {.filter = {.category = 2}});
    const Bodies spared{
        add(world, {.position = {-2, 0}}),
        add(world, {.position = {0, 2}}, square(), {.filter = {.category = 2}, .sensor = true}),
        add(world, {.position = {0, 4}, .enabled = false}, square(), {.filter = {.category = 2}}),
        add(world, {.type = BodyType::Kinematic, .position = {0, -2}}, square(), {.filter = {.category = 2}})};
    explode(world, {.radius = 9, .impulse_per_length = 1, .filter = {.mask = 2}});
    EXPECT_TRUE(is_near(momentum_of(pushed), {1, 0}));
    EXPECT_EQ(top_speed(spared), 0);
}

TEST(Explosions, RefuseBadInputAndPushNothing) {
    World world;
    add(world, {.position = {2, 0}});
    add(world, {.position = {-2, 0}}, square(), {.density = 1e-20F});
    const std::uint64_t before = world.state_hash();
    const float infinity = std::numeric_limits<float>::infinity();
    EXPECT_TRUE(is_refused({"explode", "center", "inf"}, [&] { explode(world, {.center = {infinity, 0}}); }));
    EXPECT_TRUE(is_refused({"explode", "radius", "-1"}, [&] { explode(world, {.radius = -1}); }));
    EXPECT_TRUE(is_refused({"explode", "falloff", "-2"}, [&] { explode(world, {.falloff = -2}); }));
    EXPECT_TRUE(is_refused({"impulse_per_length", "inf"}, [&] { explode(world, {.impulse_per_length = infinity}); }));
    EXPECT_TRUE(
        is_refused({"explode", "resulting"}, [&] { explode(world, {.radius = 5, .impulse_per_length = 1e20F}); }));
    EXPECT_EQ(world.state_hash(), before);
}

} // namespace
} // namespace cairn::test
