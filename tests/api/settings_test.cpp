// A world's fields, each setting of the solver, and the profile.
#include <cmath>
#include <limits>

#include "support/rigging.hpp"

namespace cairn::test {
namespace {

// Sequential impulses and nothing more, so that no other method hides what a setting does.
constexpr SolverSettings plain{.accelerate = false, .direct_solve = false};

SolverSettings plain_but(auto SolverSettings::*field, auto value) {
    SolverSettings settings = plain;
    settings.*field = value;
    return settings;
}

// How far a tower of 10 sinks in its first second.
float sag(const SolverSettings& solver) {
    World world({.sleep = false, .solver = solver});
    add_ground(world);
    add_tower(world, 10);
    return drift(world, 0, 1);
}

// What is left of an overlap of 0.1 between a disc and the ground.
float overlap_after(int steps, WorldDef def) {
    def.gravity = {0, 0};
    def.sleep = false;
    World world(def);
    add_ground(world);
    const Body ball = add(world, {.position = {0, 0.4F}}, disc(0.5F));
    for (int step = 0; step < steps; ++step) world.step(tick);
    EXPECT_LT(speed(ball), 1e-6F);
    return 0.5F - ball.position().y;
}

float rebound(float closing_speed, const SolverSettings& solver) {
    World world({.gravity = {0, 0}, .sleep = false, .solver = solver});
    add_ground(world);
    const Body ball = add(world, {.position = {0, 0.52F}, .velocity = {0, -closing_speed}}, disc(0.5F), elastic);
    run(world, 1);
    return ball.velocity().y;
}

// Of a ball on the ground, after one step.
float sinking_speed(float mass, const SolverSettings& solver) {
    World world({.solver = solver});
    add_ground(world);
    const Body ball = add(world, {.position = {0, 0.5F}, .mass_properties = MassProperties{.mass = mass}}, disc(0.5F));
    world.step(tick);
    return -ball.velocity().y;
}

void expect_fields(const World& world, const WorldDef& def) {
    EXPECT_TRUE(is_near(world.gravity(), def.gravity, 0));
    EXPECT_EQ(world.sleep(), def.sleep);
    EXPECT_EQ(world.units_per_meter(), def.units_per_meter);
    EXPECT_EQ(world.solver(), def.solver);
    EXPECT_EQ(world.max_simd(), def.max_simd);
}

TEST(WorldFields, ComeFromTheDefinitionAndEachHaveASetter) {
    const WorldDef def{.gravity = {1, 2},
                       .sleep = false,
                       .units_per_meter = 3,
                       .solver = SolverSettings::classic(),
                       .max_simd = Simd::Scalar};
    expect_fields(World(def), def);
    World world;
    expect_fields(world, {.gravity = {0, -10}, .sleep = true, .units_per_meter = 1});
    world.set_gravity(def.gravity);
    world.set_sleep(def.sleep);
    world.set_units_per_meter(def.units_per_meter);
    world.set_solver(def.solver);
    world.set_max_simd(def.max_simd);
    expect_fields(world, def);
}

TEST(Settings, DefaultsAndClassicAreAsDocumented) {
    for (const SolverSettings& settings : {SolverSettings{}, SolverSettings::classic()}) {
        EXPECT_EQ(settings.iterations, 8);
        EXPECT_EQ(settings.baumgarte, 0.2F);
        EXPECT_EQ(settings.warm_start, 1);
    }
    EXPECT_EQ(SolverSettings{}.max_impulse, std::numeric_limits<float>::infinity());
    EXPECT_EQ(SolverSettings::classic().substeps, 1);
    EXPECT_EQ(SolverSettings::classic().extra_friction_iterations, 4);
}

TEST(Settings, MoreIterationsSagLess) {
    EXPECT_LT(sag(plain), sag(plain_but(&SolverSettings::iterations, 2)));
    EXPECT_LT(sag(plain_but(&SolverSettings::iterations, 64)), sag(plain));
}

TEST(Settings, AFullerWarmStartSagsLess) {
    EXPECT_LT(sag(plain), sag(plain_but(&SolverSettings::warm_start, 0.5F)));
    EXPECT_LT(sag(plain_but(&SolverSettings::warm_start, 0.5F)), sag(plain_but(&SolverSettings::warm_start, 0.0F)));
}

TEST(Settings, AccelerationSagsLess) {
    EXPECT_LT(sag(plain_but(&SolverSettings::accelerate, true)), sag(plain));
}

TEST(Settings, TheDirectSolveTakesAChainOnlyWhereAllowed) {
    for (const bool allowed : {true, false}) {
        World world({.solver = {.direct_solve = allowed}});
        Rigging rig(world);
        const Body last = rig.add_chain(rig.ground, {0, 0}, {0, -0.5F}, 20);
        const Body load = rig.add_ball({0, -10.5F}, 0.5F, 1000);
        rig.join(last, load, RevoluteJoint{.anchor = {0, -10}});
        world.step(tick);
        EXPECT_EQ(world.profile().direct_islands, allowed ? 1U : 0U);
        EXPECT_EQ(speed(load) < 0.01F, allowed);
    }
}

TEST(Settings, SubstepsShareTheStep) {
    for (const int substeps : {1, 2, 3, 8}) {
        World world({.solver = {.substeps = substeps}});
        const Body body = add(world, {});
        body.apply_force({10, 0});
        world.step(0.1F);
        // Each of n parts moves at its final velocity: a dt^2 (n + 1) / 2n.
        const auto n = static_cast<float>(substeps);
        EXPECT_TRUE(is_near(body.velocity(), {1, -1})) << substeps;
        EXPECT_TRUE(is_near(body.position(), Vec2{0.1F, -0.1F} * (n + 1) / (2 * n))) << substeps;
    }
}

TEST(Settings, AnyNumberOfSubstepsHoldsSlidesAndBounces) {
    for (int substeps = 1; substeps <= 8; ++substeps) {
        SCOPED_TRACE(substeps);
        EXPECT_LT(sag({.substeps = substeps}), 0.05F);
        EXPECT_NEAR(rebound(3, {.substeps = substeps}), 3, 0.003);
        World world({.solver = {.substeps = substeps}});
        const Body slab = add_slab_on_slope(world, 0, {}, 10);
        run(world, 1);
        EXPECT_NEAR(speed(slab), 4, 0.04);
    }
}

TEST(Settings, AStepRemovesBaumgartesShareOfTheOverlapWhateverItsSubsteps) {
    for (const float share : {0.0F, 0.2F, 0.7F, 1.0F}) {
        for (const int substeps : {1, 3, 8}) {
            const SolverSettings solver{.substeps = substeps, .baumgarte = share, .slop = 0.01F};
            EXPECT_NEAR(overlap_after(1, {.solver = solver}), 0.1F - share * 0.09F, 2e-4) << share << ", " << substeps;
        }
    }
}

TEST(Settings, TheSlopIsLeftAloneAndIsInMetres) {
    EXPECT_NEAR(overlap_after(100, {.solver = {.slop = 0.03F}}), 0.03, 1e-4);
    EXPECT_NEAR(overlap_after(100, {.solver = {.slop = 0}}), 0, 1e-4);
    EXPECT_NEAR(overlap_after(100, {.units_per_meter = 2, .solver = {.slop = 0.03F}}), 0.06, 1e-4);
}

TEST(Settings, SlowerImpactsThanTheThresholdDoNotBounce) {
    EXPECT_NEAR(rebound(1.9F, {.bounce_threshold = 2}), 0, 1e-3);
    EXPECT_NEAR(rebound(2.1F, {.bounce_threshold = 2}), 2.1, 1e-3);
    EXPECT_NEAR(rebound(0.05F, {.bounce_threshold = 0}), 0.05, 1e-3);
    EXPECT_NEAR(rebound(0.09F, SolverSettings::classic()), 0, 1e-3);
    EXPECT_NEAR(rebound(0.11F, SolverSettings::classic()), 0.11, 1e-3);
}

TEST(Settings, TheCapLimitsEachImpulse) {
    EXPECT_NEAR(sinking_speed(1e6F, {}), 0, 1e-4);
    EXPECT_NEAR(sinking_speed(12, {.max_impulse = 1}), 10 * tick - 1.0F / 12, 1e-4);
    EXPECT_NEAR(sinking_speed(590, SolverSettings::classic()), 0, 1e-4);
    EXPECT_NEAR(sinking_speed(1000, SolverSettings::classic()), 10 * tick - 0.1F, 1e-4);
}

TEST(Settings, ExtraFrictionIterationsLeaveLessSlip) {
    // Friction has to pass a sideways pull down through five slabs, from a cold start.
    const auto slip = [](int extra) {
        World world({.solver = plain_but(&SolverSettings::extra_friction_iterations, extra)});
        add_ground(world);
        Bodies slabs;
        for (int i = 0; i < 5; ++i) {
            slabs.push_back(
                add(world, {.position = {0, 0.1 + 0.2 * i}, .fixed_rotation = true}, Polygon::box({1, 0.1F})));
        }
        run(world, 0.3F);
        slabs.back().apply_force({1, 0});
        world.step(tick);
        return std::abs(momentum(world).x);
    };
    EXPECT_LT(slip(4), slip(0));
    EXPECT_LT(slip(8), slip(4));
}

TEST(Settings, MayChangeUnderAStandingPyramid) {
    World world(sleepless);
    add_ground(world);
    add_pyramid(world, 6);
    for (const SolverSettings& solver : {SolverSettings::classic(), SolverSettings{.substeps = 4}, SolverSettings{}}) {
        world.set_solver(solver);
        EXPECT_LT(drift(world, 0, 2), 0.02F);
    }
}

TEST(StepProfile, CountsWhatTheWorldHolds) {
    World world;
    EXPECT_EQ(world.profile().bodies, 0U);
    add_ground(world);
    const Bodies tower = add_tower(world, 3);
    add_tower(world, 2, 0, {10, 0});
    world.create_shape(add(world, {.position = {20, 20}, .enabled = false}).id(), disc(1));
    const auto counts = [&] {
        const Profile& last = world.profile();
        return std::vector{last.bodies, last.awake_bodies, last.shapes, last.pairs, last.contacts, last.islands};
    };
    using Counts = std::vector<std::size_t>;
    run(world, 0.1F);
    EXPECT_EQ(counts(), (Counts{7, 5, 8, 5, 5, 2}));
    run(world, 3);
    EXPECT_EQ(counts(), (Counts{7, 0, 8, 5, 0, 0}));
    tower[0].set_awake(true);
    world.step(0);
    EXPECT_EQ(counts(), (Counts{7, 0, 8, 5, 0, 0}));
    world.step(tick);
    EXPECT_EQ(counts(), (Counts{7, 3, 8, 5, 3, 1}));
}

TEST(StepProfile, StagesFitInTheWholeAndBytesGrowWithTheWorld) {
    World world;
    add_ground(world);
    world.step(tick);
    const std::size_t bytes_before = world.profile().bytes;
    const std::size_t boxes = add_pyramid(world, 30).size();
    world.step(tick);
    const Profile& last = world.profile();
    EXPECT_GT(last.bytes, bytes_before + boxes * 6 * sizeof(float));
    double sum = 0;
    for (const double ms : {last.broadphase_ms, last.contacts_ms, last.islands_ms, last.solve_ms, last.integrate_ms}) {
        EXPECT_GE(ms, 0);
        sum += ms;
    }
    EXPECT_GT(sum, 0);
    EXPECT_LE(sum, last.total_ms + 1e-6);
}

TEST(StepProfile, BytesDoNotGrowWhileBodiesComeAndGo) {
    World world;
    add_ground(world);
    const auto bytes_after = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            Bodies bodies = add_pyramid(world, 3);
            bodies.push_back(add(world, {.position = {5, 1}}, regular_polygon(20 + round % 5, 1)));
            world.step(tick);
            for (const Body& body : bodies) world.destroy(body.id());
        }
        return world.profile().bytes;
    };
    const std::size_t warm = bytes_after(50);
    EXPECT_LE(bytes_after(500), 2 * warm);
}

} // namespace
} // namespace cairn::test
