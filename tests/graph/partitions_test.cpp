// Islands that are large enough for borders: which constraints are solved at once, and in what order.
#include <algorithm>

#include "scenes/load.hpp"
#include "support/insides.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

const detail::ConstraintGraph& graph_of(const World& world) {
    return WorldAccess::engine_of(world).stepper->graph();
}

// Whether any dynamic body has constraints in two of these zones or borders.
bool share_a_body(const detail::ConstraintGraph& graph, const detail::Batch& batch, detail::Range partitions) {
    std::vector<const detail::Partition*> owners(batch.bodies.size());
    bool shared = false;
    for (const detail::Partition& partition : partitions.of(graph.partitions)) {
        const auto claim = [&](const auto& block) {
            for (const auto* slots : {&block.a, &block.b}) {
                for (std::uint32_t lane = 0; lane < detail::block_width; ++lane) {
                    const detail::Slot slot = (*slots)[lane];
                    if (raw(slot) >= owners.size()) continue;
                    const detail::Partition* before = std::exchange(owners[raw(slot)], &partition);
                    shared = shared || (before != nullptr && before != &partition);
                }
            }
        };
        const std::span blocks = batch.blocks.of(graph.blocks);
        const std::span joint_blocks = batch.joint_blocks.of(graph.joint_blocks);
        std::ranges::for_each(partition.blocks.of(blocks), claim);
        std::ranges::for_each(partition.joint_blocks.of(joint_blocks), claim);
    }
    return shared;
}

// Gives the bodies random speeds, so that the order of solving shows in every bit.
World shaken(const scenes::Scene& scene) {
    World world(sleepless);
    Random random(3);
    for (const BodyId body : scenes::load(world, scene, 0)) {
        if (world[body].type() == BodyType::Dynamic) world[body].set_velocity({random.uniform(-1, 1), 0});
    }
    return world;
}

// One thread takes the iterations as a wave where it can, and two take them one after another.
void expect_the_same_on_two_threads(World& world, bool has_far_constraints) {
    World shared = world.clone();
    shared.set_threads(2);
    for (int step = 0; step < 3; ++step) {
        world.step(tick);
        shared.step(tick);
        ASSERT_EQ(shared.state_hash(), world.state_hash()) << step;

        const detail::ConstraintGraph& graph = graph_of(world);
        const detail::Batch& batch = graph.batches.front();
        ASSERT_FALSE(batch.boundaries.empty());
        EXPECT_EQ(batch.colors.size() + batch.joint_colors.size() > 0, has_far_constraints);
        EXPECT_FALSE(share_a_body(graph, batch, batch.partitions));
        EXPECT_FALSE(share_a_body(graph, batch, batch.boundaries));
        EXPECT_TRUE(share_a_body(graph, batch, batch.partitions_and_boundaries()));
    }
}

TEST(PartitionsSlow, OfAHugePileGiveTheSameBitsAsAWave) {
    for (const SolverSettings& solver : {SolverSettings{}, SolverSettings{.substeps = 2}, SolverSettings::classic()}) {
        World world = shaken(scenes::pyramid(190));
        world.set_solver(solver);
        expect_the_same_on_two_threads(world, false);
    }
}

TEST(PartitionsSlow, OfAHugeNetGiveTheSameBitsAsAWave) {
    World world = shaken(scenes::joint_net(165));
    expect_the_same_on_two_threads(world, false);
}

TEST(PartitionsSlow, LeaveOutAJointThatSpansSeveral) {
    World world = shaken(scenes::pyramid(190));
    const std::vector<BodyId> bodies(world.bodies().begin(), world.bodies().end());
    world.create_joint(
        bodies[1], bodies.back(),
        DistanceJoint{.anchor_a = world[bodies[1]].position(), .anchor_b = world[bodies.back()].position()});
    expect_the_same_on_two_threads(world, true);
}

} // namespace
} // namespace cairn::test
