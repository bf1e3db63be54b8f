#include <algorithm>
#include <array>
#include <cmath>

#include "support/measure.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

// Its surface is at y = 0.
Fluid sea() {
    return {.region = Polygon::box({500, 500}, {0, -500})};
}

void swim(World& world, const Fluid& fluid, float seconds, float dt = tick) {
    for (long steps = std::lround(seconds / dt); steps > 0; --steps) {
        apply_fluid(world, fluid, dt);
        world.step(dt);
    }
}

// Whether a point is within `radius` of a convex ring of one or more corners.
bool ring_covers(std::span<const Vec2> ring, float radius, const Vec2& point) {
    bool inside = ring.size() > 2;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 edge = ring[(i + 1) % ring.size()] - ring[i];
        const Vec2 way = point - ring[i];
        const float along =
            std::clamp((way.x * edge.x + way.y * edge.y) / (edge.x * edge.x + edge.y * edge.y + 1e-20F), 0.0F, 1.0F);
        if (std::hypot(way.x - along * edge.x, way.y - along * edge.y) < radius) return true;
        inside = inside && edge.x * way.y > edge.y * way.x;
    }
    return inside;
}

TEST(Fluids, LiftAndDragAgreeWithASumOverPoints) {
    Random random(1);
    int partly_wet = 0;
    for (int round = 0; round < 24; ++round) {
        const Polygon polygon = regular_polygon(random.integer(3, 6), 0.6F).rounded(round % 4 == 2 ? 0 : 0.35F);
        const std::vector<Vec2> core(polygon.vertices().begin(), round % 4 < 2
                                                                     ? polygon.vertices().begin() + 1 + round % 4
                                                                     : polygon.vertices().end());
        const Geometry geometry =
            core.size() > 2 ? Geometry(polygon) : Capsule{.a = core.front(), .b = core.back(), .radius = 0.35F};
        const Vec2 offset = random.point(0.6F);
        const Fluid fluid{.region = regular_polygon(3 + round % 3, 0.9F).transformed(offset, random.uniform(0, 3)),
                          .density = 3,
                          .linear_drag = 4,
                          .angular_drag = 4,
                          .flow = random.point(2)};
        World world;
        const Body body =
            add(world, {.angle = random.uniform(-3, 3), .velocity = random.point(2), .angular_velocity = 3}, geometry);

        // A Fibonacci lattice over the square that holds the shape.
        constexpr int count = 28657;
        Vec2 force{0, 0};
        float torque = 0;
        std::array<int, 2> dry_and_wet{};
        for (int i = 0; i < count; ++i) {
            const Vec2 local{2.0 * i / count - 1, 2.0 * (i * 17711 % count) / count - 1};
            if (!ring_covers(core, polygon.radius(), local)) continue;
            const Vec2 point = body.world_point(local);
            const bool wet = ring_covers(fluid.region.vertices(), 0, point);
            ++dry_and_wet[wet ? 1 : 0];
            if (!wet) continue;
            const Vec2 push = (3.0F * 4 / count) * (Vec2{0, 10} + 4.0F * (fluid.flow - body.velocity_at(point)));
            force += push;
            torque += (point - body.center()).x * push.y - (point - body.center()).y * push.x;
        }
        partly_wet += dry_and_wet[0] > 100 && dry_and_wet[1] > 100 ? 1 : 0;

        const Vec2 before = body.velocity();
        swim(world, fluid, 1e-3F, 1e-3F);
        EXPECT_TRUE(is_near(body.mass() * ((body.velocity() - before) / 1e-3F + Vec2{0, 10}), force, 0.2F)) << round;
        EXPECT_NEAR(body.inertia() * (body.angular_velocity() - 3) / 1e-3F, torque, 0.1F) << round;
    }
    EXPECT_GT(partly_wet, 15);
}

TEST(Fluids, TheLiftOfADiscIsExactAtEveryDepth) {
    for (int level = -11; level <= 11; ++level) {
        const float height = static_cast<float>(level) / 10;
        World world;
        const Body ball = add(world, {.position = {0, height}, .angle = height}, disc(1));
        swim(world, sea(), tick);
        const float cosine = std::clamp(height, -1.0F, 1.0F);
        const float area = std::acos(cosine) - cosine * std::sqrt(1 - cosine * cosine);
        EXPECT_TRUE(is_near(ball.velocity() / tick, {0, 10 * (area / pi - 1)}, 2e-5F)) << height;
        EXPECT_NEAR(ball.angular_velocity(), 0, 1e-9F);
    }
}

TEST(Fluids, AFloatingBoxDisplacesItsOwnWeightAndSleeps) {
    for (const float density : {0.02F, 0.3F, 0.5F, 0.9F}) {
        World world;
        const Body box =
            add(world, {.position = {0, 1}, .angle = 0.3F}, Polygon::box({1, 0.25F}), {.density = density});
        swim(world, sea(), 20);
        EXPECT_NEAR(0.25F - box.position().y, 0.5F * density, 5e-4F * density) << density;
        EXPECT_NEAR(std::sin(box.angle()), 0, 2e-3F) << density;
        EXPECT_FALSE(box.awake()) << density;
    }
}

TEST(Fluids, ASleeperFollowsTheTideAndItsEngine) {
    World world;
    const Body boat = add(world, {.position = {0, 0.1F}}, Polygon::box({1, 0.25F}), {.density = 0.5F});
    swim(world, sea(), 10);
    ASSERT_FALSE(boat.awake());
    const Fluid high{.region = sea().region.transformed({0, 0.1F})};
    swim(world, high, 10);
    EXPECT_NEAR(boat.position().y, 0.1F, 1e-3F);
    ASSERT_FALSE(boat.awake());
    boat.apply_force({1, 0});
    swim(world, high, tick);
    EXPECT_NEAR(boat.velocity().x, tick / boat.mass(), 1e-6F);
}

TEST(Fluids, ARaftAlsoDisplacesTheWeightOfItsCargo) {
    World world;
    const Body raft = add(world, {.position = {0, 0.2F}}, Polygon::box({2, 0.25F}), {.density = 0.1F});
    const Body cargo = add(world, {.position = {0, 0.7F}}, square(0.25F), {.density = 4});
    swim(world, sea(), 20);
    EXPECT_NEAR(4 * (0.25F - raft.position().y), raft.mass() + cargo.mass(), 2e-3F);
    EXPECT_EQ(count_awake({raft, cargo}), 0U);

    const float height = raft.position().y;
    swim(world, {.region = sea().region.transformed({0, 0.05F})}, 20);
    EXPECT_NEAR(raft.position().y, height + 0.05F, 1e-3F);
    EXPECT_EQ(count_awake({raft, cargo}), 0U);
}

TEST(Fluids, ASunkenPileSleepsUntilACurrentComes) {
    for (const int substeps : {1, 4}) {
        World world({.solver = {.substeps = substeps}});
        add_ground(world, {}, {0, -20});
        const Bodies pile = add_pyramid(world, 5, 0, {0, -20});
        Fluid thin{.region = sea().region, .density = 0.5F};
        swim(world, thin, 5);
        for (int step = 0; step < 60; ++step) {
            swim(world, thin, tick);
            ASSERT_EQ(count_awake(pile), 0U) << substeps;
        }
        const Places before(world);
        thin.flow = {10, 0};
        swim(world, thin, 1);
        EXPECT_GT(before.farthest_move(), 1);
    }
}

TEST(Fluids, AMooredBuoySleepsAtEitherEndOfItsJoint) {
    for (const bool is_a : {false, true}) {
        for (const bool pulley : {false, true}) {
            World world;
            const BodyId bed = world.create_body({.type = BodyType::Static});
            const Body buoy = add(world, {.position = {0, -3}}, square(), {.density = 0.5F});
            const Vec2 ring{0.2F, -3.5F};
            const Vec2 stone{0, -6};
            const auto ends = [&](auto own, auto other) {
                return is_a ? std::pair(own, other) : std::pair(other, own);
            };
            const auto [a, b] = ends(buoy.id(), bed);
            const auto [anchor_a, anchor_b] = ends(ring, stone);
            const auto [wheel_a, wheel_b] = ends(stone, Vec2{4, -6});
            world.create_joint(a, b,
                               pulley ? AnyJoint(PulleyJoint{anchor_a, anchor_b, wheel_a, wheel_b, 2})
                                      : DistanceJoint{anchor_a, anchor_b});
            swim(world, {.region = sea().region, .flow = {1, 0}}, 30);
            EXPECT_FALSE(buoy.awake()) << is_a << pulley;
            // The line lies along the sum of 5 N of lift and 2 N of drag.
            EXPECT_NEAR((buoy.position().x - stone.x) / (buoy.position().y - stone.y), 0.4F, 5e-3F);
        }
    }
}

TEST(Fluids, AStillFloatDoesNotStopWhatIsJointedToIt) {
    World world;
    const Body boat = add(world, {.position = {0, 0.001F}}, Polygon::box({1, 0.25F}), {.density = 0.5F});
    const Body bird = add(world, {.position = {0, 5}, .velocity = {0.1F, 0}, .gravity_scale = 0});
    world.create_joint(boat.id(), bird.id(), DistanceJoint{{0, 0}, {0, 5}, std::nullopt, Limits{0, 100}});
    swim(world, sea(), 10);
    EXPECT_NEAR(bird.position().x, 1, 1e-3F);
}

TEST(Fluids, ASleeperThatIsTouchedKeepsItsLiftInThatStep) {
    World world;
    const Body diver = add(world, {.position = {0, -5}});
    swim(world, sea(), 1);
    ASSERT_FALSE(diver.awake());
    add(world, {.position = {-1.1F, -5}, .velocity = {0.8F, 0}}, square(), slippery);
    for (int step = 0; step < 30; ++step) {
        swim(world, sea(), tick);
        EXPECT_NEAR(diver.velocity().y, 0, 1e-3F);
    }
    EXPECT_GT(diver.position().x, 0.01F);
}

TEST(Fluids, BodiesReachTheirTerminalVelocityAtAnyStepDensityAndDrag) {
    for (const float dt : {1.0F / 240, tick, 0.5F}) {
        for (const float density : {1e-4F, 0.5F, 3.0F}) {
            for (const float drag : {4.0F, 1e4F}) {
                World world;
                const Body body = add(world, {.position = {0, -500}, .velocity = {-9, 0}, .angular_velocity = 2},
                                      square(), {.density = density});
                swim(world, {.region = sea().region, .linear_drag = drag, .angular_drag = drag, .flow = {2, 0}}, 10,
                     dt);
                SCOPED_TRACE(testing::Message() << dt << " s, density " << density << ", drag " << drag);
                EXPECT_TRUE(is_near(body.velocity(), {2, 10 * (1 - density) / drag}, 1e-3F));
                EXPECT_NEAR(body.angular_velocity(), 0, 1e-3F);
            }
        }
    }
}

TEST(Fluids, AnythingLightComesToRestAtTheSurface) {
    Random random(2);
    for (int round = 0; round < 60; ++round) {
        const float dt = random.pick(std::array{1.0F / 120, tick, 0.1F});
        const float size = random.pick(std::array{0.02F, 0.3F, 1.0F});
        const float density = random.pick(std::array{1e-3F, 0.08F, 0.6F});
        World world({.solver = {.substeps = round % 2 == 0 ? 1 : 4}});
        const BodyDef def{.position = {0, random.uniform(-2, 2)}, .angle = random.uniform(-3, 3)};
        const Body body = add(world, def, random_solid(random, size), {.density = density});
        swim(world, sea(), 25, dt);
        SCOPED_TRACE(testing::Message() << round << ": " << dt << " s, size " << size << ", density " << density);
        EXPECT_LT(speed(body), 0.02F);
        EXPECT_LT(std::abs(body.position().y), size);
    }
}

TEST(Fluids, PiecesOfALakeActAsOne) {
    const std::array pieces{Fluid{.region = Polygon::box({5, 5}, {-5, -5})},
                            Fluid{.region = Polygon::box({5, 5}, {5, -5})}};
    World world;
    const Body cork = add(world, {.position = {0.1F, -1}}, Polygon::box({1, 0.1F}), {.density = 0.01F});
    for (int step = 0; step < 600; ++step) {
        apply_fluids(world, pieces, tick);
        world.step(tick);
    }
    EXPECT_LT(std::abs(cork.position().x), 0.9F);
    EXPECT_NEAR(cork.position().y, 0.098F, 1e-5F);
}

TEST(Fluids, FollowGravityItsScaleAndTheFilter) {
    World world({.gravity = {6, 8}});
    const Body lifted = add(world, {.position = {0, -9}, .gravity_scale = 0.5F}, square(), {.density = 0.5F});
    const Body filtered = add(world, {.position = {5, -9}}, square(), {.filter = {.category = 2}});
    const Body line = add(world, {.position = {9, -9}}, Segment{.a = {0, 0}, .b = {1, 0}});
    swim(world, {.region = sea().region, .filter = {.mask = 1}}, tick);
    EXPECT_TRUE(is_near(lifted.velocity() / tick, {-3, -4}));
    EXPECT_TRUE(is_near(filtered.velocity() / tick, {6, 8}));
    EXPECT_TRUE(is_near(line.velocity() / tick, {6, 8}));
}

TEST(Fluids, RefuseBadInputAndPushNothing) {
    World world;
    add(world, {});
    const std::uint64_t before = world.state_hash();
    const auto refuses = [&](std::string_view field, const Fluid& fluid) {
        return is_refused({"apply_fluid", field}, [&] { apply_fluids(world, std::array{Fluid{}, fluid}, tick); });
    };
    EXPECT_TRUE(refuses("radius", {.region = square().rounded(0.1F)}));
    EXPECT_TRUE(refuses("density", {.density = -1}));
    EXPECT_TRUE(refuses("linear_drag", {.linear_drag = -1}));
    EXPECT_TRUE(refuses("angular_drag", {.angular_drag = std::nanf("")}));
    EXPECT_TRUE(refuses("flow", {.flow = {0, std::nanf("")}}));
    EXPECT_TRUE(is_refused({"apply_fluid", "dt", "0"}, [&] { apply_fluid(world, {}, 0); }));
    EXPECT_EQ(world.state_hash(), before);
}

} // namespace
} // namespace cairn::test
