// How much work an island gets, and that this follows from its own state alone.
#include <algorithm>
#include <cmath>

#include "support/rigging.hpp"
#include "support/trial.hpp"

namespace cairn::test {
namespace {

// Masses up to 10,000 apart, and any restitution. `add_pit` makes its bin.
Bodies add_rubble(World& world, Random& random, int count, const Vec2& base) {
    Bodies rubble;
    for (int i = 0; i < count; ++i) {
        const int row = i / 12;
        const ShapeDef shape{.density = random.log_uniform(1, 10'000),
                             .material = {.restitution = random.uniform(0, 1)}};
        const BodyDef body{.position = base + Vec2{0.62 * (i % 12 - 5.5), 0.62 * row + 0.5},
                           .velocity = random.point(2)};
        rubble.push_back(add(world, body, random_solid(random, 0.3F), shape));
    }
    return rubble;
}

void add_pit(World& world, const Vec2& base) {
    const BodyId pit = world.create_body({.type = BodyType::Static, .position = base});
    world.create_shapes(pit, Chain{{{-4, 200}, {-4, 0}, {4, 0}, {4, 200}}});
}

TEST(Effort, IsNoneForWhatRestsLightlyOrFlies) {
    World world(sleepless);
    add_ground(world);
    add_pyramid(world, 10);
    add(world, {.position = {50, 1000}});
    run(world, 2);
    EXPECT_EQ(worst_during(world, 1, [&] { return static_cast<float>(world.profile().extra_solves); }), 0);
    EXPECT_EQ(world.profile().most_iterations, 8U);
}

TEST(Effort, IsReportedForAHeavyLoadAndIsNeverSpentUnderTheClassicSettings) {
    for (const bool classic : {false, true}) {
        World world({.solver = classic ? SolverSettings::classic() : SolverSettings{}});
        add_ground(world);
        first_shape(world, add_tower(world, 3).back()).set_density(40);
        world.step(tick);
        const Profile& profile = world.profile();
        EXPECT_EQ(profile.most_iterations > 8, !classic);
        EXPECT_EQ(profile.extra_solves, (profile.most_iterations - 8) * 3);
    }
}

TEST(Effort, DoesNotDependOnACapThatIsNeverReached) {
    const auto heights = [](float max_impulse) {
        World world({.solver = {.max_impulse = max_impulse}});
        Random random(1);
        add_pit(world, {0, 0});
        const Bodies rubble = add_rubble(world, random, 30, {0, 0});
        Rigging rig(world);
        rig.add_chain(rig.ground, {0, 3}, {0.3F, 0}, 12);
        run(world, 1);
        std::vector<float> found;
        for (const Body& body : rubble) found.push_back(body.position().y);
        return found;
    };
    EXPECT_EQ(heights(1e15F), heights(std::numeric_limits<float>::infinity()));
}

// docs/solver.md states this bound.
TEST(EffortSlow, KeepsToItsBudgetWhateverTheMassesAndMaterials) {
    for_each_trial(0, 8, [](Trial& trial) {
        add_pit(trial.world, {0, 0});
        add_rubble(trial.world, trial.random, static_cast<int>(trial.random.log_uniform(5, 1500)), {0, 0});
        const auto share_of_budget = [&] {
            const Profile& profile = trial.world.profile();
            EXPECT_LE(profile.most_iterations, 144U);
            const auto contacts = static_cast<float>(profile.contacts);
            const float roots = std::sqrt(contacts * static_cast<float>(profile.islands));
            return static_cast<float>(profile.extra_solves) / (4 * contacts + 600 * roots + 1);
        };
        EXPECT_LE(trial.worst_during(3, share_of_budget), 1);
    });
}

// The others share its batch and its vectors. They come after it, so that its shapes keep their indices.
TEST(Effort, OfOtherIslandsChangesNoBitOfThisOne) {
    for_each_trial(100, 8, [](Trial& trial) {
        const bool jointed = trial.random.chance(0.5F);
        const auto places = [&](int neighbours) {
            World world(sleepless);
            Rigging rig(world);
            Bodies watched;
            for (int pit = 0; pit <= neighbours; ++pit) {
                Random random(static_cast<std::uint64_t>(trial.seed + 1000 * pit));
                const Vec2 base{20 * pit, 0};
                add_pit(world, base);
                const Bodies rubble = add_rubble(world, random, random.integer(5, 40), base);
                if (jointed) rig.add_chain(rubble.back(), rubble.back().position(), {0.02F, 0.3F}, 8);
                if (pit == 0) watched = rubble;
            }
            run(world, 100 * trial.dt, trial.dt);
            std::vector<float> found;
            for (const Body& body : watched) found.insert(found.end(), {body.position().x, body.position().y});
            return found;
        };
        EXPECT_EQ(places(4), places(0)) << (jointed ? "with joints" : "without joints");
    });
}

} // namespace
} // namespace cairn::test
