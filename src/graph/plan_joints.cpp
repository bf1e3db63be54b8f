// Planner: the blocks of joints.
#include <algorithm>

#include "core/radix_sort.hpp"
#include "graph/plan.hpp"

namespace cairn::detail {
namespace {

constexpr std::uint32_t keys_per_color = std::variant_size_v<AnyJoint>;
constexpr std::uint32_t keys_per_group = (overflow_color + 1) * keys_per_color;

} // namespace

void Planner::sort_joints(const Input& input) {
    for (JointEdge& edge : joint_edges_) {
        const std::uint32_t group = enter_group(std::max(edge.rank_a, edge.rank_b), std::min(edge.rank_a, edge.rank_b));
        edge.key = group * keys_per_group + input.joint_coloring[edge.joint] * keys_per_color +
                   static_cast<std::uint32_t>(input.joints.records[edge.joint].type);
    }
    radix_sort(joint_edges_, unsorted_joints_, [](const JointEdge& edge) { return edge.key; });
}

void Planner::fill_joint_blocks(const Joints& joints, Plan& plan) {
    plan.joint_blocks.clear();
    auto edge = joint_edges_.begin();
    for (std::uint32_t index = 0; index < groups_.size() && !joint_edges_.empty(); ++index) {
        const Group& group = groups_[index];
        Batch& batch = plan.batches[group.batch];
        if (index + batch.zones_and_borders().size() == group.rest)
            batch.joint_blocks.begin = size32(plan.joint_blocks);
        const auto block_count = [&] { return size32(plan.joint_blocks) - batch.joint_blocks.begin; };
        const std::uint32_t first_block = block_count();
        batch.joint_colors.begin = size32(plan.colors);

        for (std::uint32_t key = UINT32_MAX; edge != joint_edges_.end() && edge->key / keys_per_group == index;
             key = edge++->key) {
            const bool alone = edge->key % keys_per_group / keys_per_color == overflow_color;
            if (alone || edge->key / keys_per_color != key / keys_per_color) plan.colors.push_back({block_count(), 0});
            if (alone || edge->key != key || plan.joint_blocks.back().lanes_used == block_width) {
                plan.joint_blocks.emplace_back().type = joints.records[edge->joint].type;
                plan.colors.back().end = block_count();
            }
            add_joint(joints, *edge, group, plan);
        }

        if (index != group.rest)
            plan.zones[batch.borders.end - (group.rest - index)].joint_blocks = {first_block, block_count()};
        batch.joint_colors.end = size32(plan.colors);
        batch.joint_blocks.end = size32(plan.joint_blocks);
    }

    for (JointBlock& block : plan.joint_blocks)
        fill_spare_lanes(block.lanes_used, block.a.halves, block.b.halves, block.joints);
}

void Planner::add_joint(const Joints& joints, const JointEdge& edge, const Group& group, Plan& plan) {
    const Batch& batch = plan.batches[group.batch];
    const auto slot_of = [&](std::uint32_t rank, BodyIndex JointBodies::*end) {
        if (rank < kinematic_rank) return nodes_[rank].slot;
        const JointBodies& bodies = joints.bodies_of(edge.joint);
        if (rank == kinematic_rank) return add_carrier(group, bodies.*end, bodies.other(bodies.*end), plan);
        return index_at<Slot>(batch.first_static_slot() + batch.blocks.size() + plan.joint_blocks.size() - 1 -
                              batch.joint_blocks.begin);
    };
    JointBlock& block = plan.joint_blocks.back();
    block.a.set(block.lanes_used, slot_of(edge.rank_a, &JointBodies::a));
    block.b.set(block.lanes_used, slot_of(edge.rank_b, &JointBodies::b));
    block.joints[block.lanes_used++] = edge.joint;
}

} // namespace cairn::detail
