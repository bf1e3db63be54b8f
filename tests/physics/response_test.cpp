// Bounces and friction against closed forms.
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

constexpr float billiard_mass = 0.17F;
constexpr float billiard_radius = 0.028575F;

Body add_billiard_ball(World& world, const BodyDef& def) {
    return add(world, def, disc(billiard_radius),
               {.density = billiard_mass / (pi * billiard_radius * billiard_radius),
                .material = {.friction = 0.05F, .restitution = 0.95F}});
}

// The impulse on a ball at rest from its twin, which touches it at 2 m/s and slips by at 0.5 m/s.
Vec2 glancing_impulse(bool fixed_rotation) {
    World world(weightless);
    add_billiard_ball(world, {.velocity = {2, 0.5F}, .fixed_rotation = fixed_rotation});
    const Body target =
        add_billiard_ball(world, {.position = {2 * billiard_radius, 0}, .fixed_rotation = fixed_rotation});
    world.step(tick);
    return billiard_mass * target.velocity();
}

// The heights of the first `count` flights of a ball dropped from `height`, or fewer where it stops bouncing.
std::vector<float> apexes(float restitution, float height, std::size_t count) {
    World world(sleepless);
    const ShapeDef bouncy{.material = {.restitution = restitution}};
    add_ground(world, bouncy);
    const Body ball = add(world, {.position = {0, height + 0.25F}}, disc(0.25F), bouncy);
    std::vector<float> tops;
    for (int step = 0; step < 2000 && tops.size() < count; ++step) {
        const float y = ball.position().y - 0.25F;
        const float rise = ball.velocity().y;
        world.step(tick);
        // The top of the parabola through the last rising sample.
        if (rise > 0 && ball.velocity().y <= 0) tops.push_back(y + rise * rise / 20);
    }
    return tops;
}

constexpr Material grippy{.friction = 0.4F, .static_friction = 0.7F};

// Measured over g (sin a - friction cos a).
float relative_acceleration(float degrees, float start_speed) {
    World world(sleepless);
    const Body slab = add_slab_on_slope(world, degrees, grippy, start_speed);
    run(world, 1);
    const float before = speed(slab);
    run(world, 2);
    const float angle = degrees * pi / 180;
    return (speed(slab) - before) / 2 / (10 * (std::sin(angle) - grippy.friction * std::cos(angle)));
}

float creep(float degrees, const Material& material, float seconds) {
    World world(sleepless);
    add_slab_on_slope(world, degrees, material);
    run(world, 0.5F);
    return drift(world, 0, seconds);
}

TEST(Billiards, AHeadOnShotPassesOnItsSpeed) {
    World world(weightless);
    const Body cue = add_billiard_ball(world, {.velocity = {2, 0}});
    const Body target = add_billiard_ball(world, {.position = {0.5F, 0}});
    run(world, 1);
    EXPECT_TRUE(is_near(cue.velocity(), {0.05F, 0}, 1e-3F));
    EXPECT_TRUE(is_near(target.velocity(), {1.95F, 0}, 1e-3F));
    EXPECT_TRUE(is_near(momentum(world), {0.34F, 0}));
}

TEST(Billiards, AGlancingShotSlidesWhereTheBallsCannotTurn) {
    EXPECT_TRUE(is_near(glancing_impulse(true), {0.3315F, 0.016575F}, 1e-4F));
}

TEST(Billiards, AGlancingShotSticksWhereTheyCan) {
    EXPECT_TRUE(is_near(glancing_impulse(false), {0.3315F, 0.014167F}, 1e-4F));
}

TEST(Bounce, OffTheEndOfARodSpinsIt) {
    World world(weightless);
    const Material material{.friction = 0, .restitution = 0.5F};
    const Body rod = add(world, {}, Polygon::box({0.1F, 1}), {.material = material});
    add(world, {.position = {-1, 0.8F}, .velocity = {3, 0}}, disc(0.1F), {.density = 10, .material = material});
    run(world, 20 * tick);
    const float inertia = 0.4F * (0.2F * 0.2F + 2 * 2) / 12;
    const float impulse = 1.5F * 3 / (1 / (0.1F * pi) + 1 / 0.4F + 0.8F * 0.8F / inertia);
    EXPECT_NEAR(rod.angular_velocity() / (-0.8F * impulse / inertia), 1, 0.01);
}

TEST(Bounce, ThatIsElasticKeepsItsHeight) {
    for (int centimetres = 300; centimetres < 313; ++centimetres) {
        const float height = static_cast<float>(centimetres) / 100;
        const std::vector<float> tops = apexes(1, height, 20);
        ASSERT_EQ(tops.size(), 20U) << height;
        for (const float top : tops) ASSERT_NEAR(top / height, 1, 0.01) << height;
    }
}

TEST(Bounce, RisesToTheSquareOfTheRestitution) {
    for (int centimetres = 400; centimetres < 413; ++centimetres) {
        const float height = static_cast<float>(centimetres) / 100;
        EXPECT_NEAR(apexes(0.6F, height, 1).at(0), 0.36F * height, 0.02) << height;
    }
}

TEST(Bounce, ComesToAnEnd) {
    World world(sleepless);
    add_ground(world);
    const Body ball = add(world, {.position = {0, 1.25F}}, disc(0.25F), {.material = {.restitution = 0.5F}});
    run(world, 3);
    EXPECT_LT(worst_during(world, 1, [&] { return speed(ball); }), 0.001F);
}

TEST(Bounce, ThatGrazesAWallIsAReflection) {
    World world(weightless);
    add_ground(world, elastic);
    const Body ball = add(world, {.position = {0, 0.5F}, .velocity = {3, -0.3F}}, disc(0.2F), elastic);
    run(world, 2);
    EXPECT_TRUE(is_near(ball.velocity(), {3, 0.3F}, 0.003F));
    EXPECT_TRUE(is_near(cairn::reflect({3, -0.3F}, {0, 1}), {3, 0.3F}));
}

TEST(Bounce, OfALevelBoxIsStraightUp) {
    World world(sleepless);
    add_ground(world);
    const Body box =
        add(world, {.position = {0, 2.7F}}, Polygon::box({0.6F, 0.2F}), {.material = {.restitution = 0.8F}});
    run(world, 1);
    EXPECT_GT(box.velocity().y, 0);
    EXPECT_LT(std::abs(box.angular_velocity()) + std::abs(box.velocity().x), 0.01F);
}

TEST(Bounce, PassesAlongARowOfBalls) {
    World world(weightless);
    Bodies still{add(world, {.position = {-1.51F, 0}, .velocity = {2, 0}}, disc(0.25F), elastic)};
    for (const float x : {0.0F, 0.501F, 1.002F})
        still.push_back(add(world, {.position = {x, 0}}, disc(0.25F), elastic));
    const Body last = add(world, {.position = {1.503F, 0}}, disc(0.25F), elastic);
    run(world, 1.5F);
    EXPECT_LT(top_speed(still), 0.04F);
    EXPECT_TRUE(is_near(last.velocity(), {2, 0}, 0.04F));
}

TEST(Friction, HoldsWithoutCreep) {
    EXPECT_LT(creep(25, {.friction = 0.6F}, 60), 0.001F);
}

TEST(Friction, HoldsUpToTheStaticBound) {
    EXPECT_LT(creep(30, grippy, 10), 0.001F);
}

TEST(Friction, IsKineticForAContactThatIsBornSlipping) {
    EXPECT_NEAR(relative_acceleration(30, 0.5F), 1, 0.01);
}

TEST(Friction, IsKineticOnceTheStaticBoundBreaks) {
    EXPECT_NEAR(relative_acceleration(37, 0), 1, 0.01);
}

TEST(Friction, SticksAgainWhenTheSlipEnds) {
    // Thrown up a slope that only static friction can hold, a slab stops after v^2 / 2g (sin a + friction cos a).
    World world(sleepless);
    add_slab_on_slope(world, 30, grippy, -4);
    const Places start(world);
    run(world, 1);
    EXPECT_NEAR(start.farthest_move(), 0.945, 4 * tick);
    EXPECT_LT(drift(world, 0, 3), 0.001F);
}

TEST(Friction, TurnsASlideIntoARollAtTwoThirdsOfTheSpeed) {
    World world(sleepless);
    const ShapeDef shape{.material = {.friction = 0.3F}};
    add_ground(world, shape);
    const Body wheel = add(world, {.position = {0, 0.5F}, .velocity = {6, 0}}, disc(0.5F), shape);
    run(world, 10);
    EXPECT_NEAR(wheel.velocity().x / 4, 1, 0.01);
    EXPECT_NEAR(wheel.angular_velocity() / -8, 1, 0.01);
}

} // namespace
} // namespace cairn::test
