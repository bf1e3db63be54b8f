// What collisions must conserve, in seeded scenes that start without overlap.
#include <algorithm>
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

// 25 bodies of any shape, mass and friction, 1.5 m apart about `middle`, which move toward it and spin.
Bodies add_swarm(World& world, Random& random, const Vec2& middle, float restitution) {
    Bodies bodies;
    for (int i = 0; i < 25; ++i) {
        const Vec2 offset = 1.5F * Vec2{i % 5 - 2, i / 5 - 2};
        const BodyDef body{.position = middle + offset,
                           .angle = random.uniform(-3, 3),
                           .velocity = random.point(2) - offset,
                           .angular_velocity = random.uniform(-5, 5)};
        const ShapeDef shape{.density = random.uniform(0.5F, 10),
                             .material = {.friction = random.uniform(0, 1), .restitution = restitution}};
        bodies.push_back(add(world, body, random_solid(random, 0.6F), shape));
    }
    return bodies;
}

class Swarm : public testing::TestWithParam<float> {};

TEST_P(Swarm, KeepsItsMomentumAndAngularMomentum) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        World world(weightless);
        const Bodies bodies = add_swarm(world, random, {0, 0}, GetParam());
        // The tolerances are shares of the sums of magnitudes, since the totals are near zero.
        float linear_scale = 0;
        float angular_scale = 0;
        for (const Body& body : bodies) {
            linear_scale += body.mass() * speed(body);
            angular_scale += body.mass() * speed(body) * glm::length(body.center());
        }
        const Vec2 linear = momentum(world);
        const float angular = angular_momentum(world);
        const Vec2 first_velocity = bodies[0].velocity();
        run(world, 3);
        EXPECT_FALSE(is_near(bodies[0].velocity(), first_velocity, 0.1F)) << "nothing was hit, seed " << seed;
        EXPECT_TRUE(is_near(momentum(world), linear, 1e-5F * linear_scale)) << "seed " << seed;
        EXPECT_NEAR(angular_momentum(world), angular, 1e-3F * angular_scale) << "seed " << seed;
    }
}

TEST_P(Swarm, GainsUnderOnePercentOfEnergyWhileWeightless) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        World world(weightless);
        add_room(world, {4, 4}, slippery);
        add_swarm(world, random, {0, 0}, GetParam());
        const float start = energy(world);
        float lowest = start;
        const auto gain = [&] {
            const float now = energy(world);
            lowest = std::min(lowest, now);
            return now - lowest;
        };
        EXPECT_LT(worst_during(world, 4, gain), 0.01F * start) << "seed " << seed;
    }
}

TEST_P(Swarm, GainsUnderOnePercentOfEnergyWhileFalling) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        World world(sleepless);
        add_room(world, {4, 10}).set_transform({0, 10}, 0);
        add_swarm(world, random, {0, 4}, GetParam());
        const float start = energy(world);
        EXPECT_LT(worst_during(world, 4, [&] { return energy(world); }), 1.01F * start) << "seed " << seed;
    }
}

INSTANTIATE_TEST_SUITE_P(ByRestitution, Swarm, testing::Values(0.0F, 0.5F, 1.0F));

TEST(Conservation, AnElasticGasKeepsItsEnergy) {
    Random random(1);
    World world(weightless);
    add_room(world, {4, 4}, elastic);
    for (const Body& body : add_swarm(world, random, {0, 0}, 1)) {
        first_shape(world, body).set_geometry(disc(0.2F));
        first_shape(world, body).set_material(elastic.material);
        body.set_angular_velocity(0);
    }
    const float start = energy(world);
    EXPECT_LT(worst_during(world, 10, [&] { return std::abs(energy(world) / start - 1); }), 0.01F);
}

TEST(Impacts, DoNotSinkIntoTheGround) {
    Random random(1);
    for (int drop = 0; drop < 100; ++drop) {
        World world(sleepless);
        add_ground(world);
        const BodyDef def{.position = {0, random.uniform(1, 2)},
                          .angle = random.uniform(-3, 3),
                          .velocity = {random.uniform(-3, 3), random.uniform(-30, 0)},
                          .angular_velocity = random.uniform(-3, 3)};
        const Body body = add(world, def, random_solid(random, 0.6F));
        EXPECT_LT(worst_during(world, 1, [&] { return reach_along(world, body, {0, -1}); }), 0.01F) << "drop " << drop;
    }
}

TEST(Impacts, EndAtTheSurfaceAndNotShortOfIt) {
    Random random(2);
    for (int shot = 0; shot < 50; ++shot) {
        World world(weightless);
        const Body target = add(world, {}, disc(0.5F));
        const BodyDef def{.position = {random.uniform(-3, -2), 0}, .velocity = {random.uniform(3, 30), 0}};
        const Body ball = add(world, def, disc(0.5F));
        const auto overlap = [&] { return 1 - (target.position().x - ball.position().x); };
        EXPECT_NEAR(worst_during(world, 1, overlap), 0, 0.005) << "shot " << shot;
    }
}

} // namespace
} // namespace cairn::test
