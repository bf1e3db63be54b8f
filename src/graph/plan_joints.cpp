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
        const JointRecord& record = input.joints.records[edge.joint];
        std::uint32_t group = enter_group(std::max(edge.rank_a, edge.rank_b), std::min(edge.rank_a, edge.rank_b));
        if (record.is_coupling()) group = enter_coupling(input, edge.joint, group);
        const Color color = input.joint_coloring[edge.joint];
        edge.key = group * keys_per_group + color * keys_per_color + static_cast<std::uint32_t>(record.type);
    }
    radix_sort(joint_edges_, unsorted_joints_, [](const JointEdge& edge) { return edge.key; });
}

// A coupling changes up to four bodies, so it is solved alone, after the zones. Counts its joints' carriers.
std::uint32_t Planner::enter_coupling(const Input& input, JointIndex gear, std::uint32_t group) {
    const std::uint32_t rest = groups_[group].rest;
    for (const JointIndex side : input.joints.records[gear].coupled) {
        for (const BodyIndex body : {input.joints.bodies_of(side).a, input.joints.bodies_of(side).b}) {
            if (rank_of(input.motions, body) == kinematic_rank) ++cursors_[rest * buckets_per_group + carrier_bucket];
        }
    }
    return rest;
}

void Planner::add_sides(const Input& input, const JointEdge& edge, const Group& group, Plan& plan) {
    const auto slot_of = [&](BodyIndex body) {
        const std::uint32_t rank = rank_of(input.motions, body);
        if (rank == static_rank) return static_slot_of_last_block(plan.batches[group.batch], plan);
        if (rank != kinematic_rank) return nodes_[rank].slot;
        return add_carrier(group, body, nodes_[std::min(edge.rank_a, edge.rank_b)].body, plan);
    };
    plan.joint_blocks.back().first_side = size32(plan.sides);
    for (const JointIndex joint : input.joints.records[edge.joint].coupled) {
        JointBlock& side = plan.sides.emplace_back();
        side.a.set(0, slot_of(input.joints.bodies_of(joint).a));
        side.b.set(0, slot_of(input.joints.bodies_of(joint).b));
        side.joints[0] = joint;
        side.type = input.joints.records[joint].type;
        fill_spare_lanes(side.lanes_used = 1, side.a.halves, side.b.halves, side.joints);
    }
}

Slot Planner::static_slot_of_last_block(const Batch& batch, const Plan& plan) {
    return index_at<Slot>(batch.first_static_slot() + batch.blocks.size() + plan.joint_blocks.size() - 1 -
                          batch.joint_blocks.begin);
}

void Planner::fill_joint_blocks(const Input& input, Plan& plan) {
    const Joints& joints = input.joints;
    plan.sides.clear();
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
            if (joints.records[edge->joint].is_coupling()) add_sides(input, *edge, group, plan);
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
        return static_slot_of_last_block(batch, plan);
    };
    JointBlock& block = plan.joint_blocks.back();
    block.a.set(block.lanes_used, slot_of(edge.rank_a, &JointBodies::a));
    block.b.set(block.lanes_used, slot_of(edge.rank_b, &JointBodies::b));
    block.joints[block.lanes_used++] = edge.joint;
}

} // namespace cairn::detail
