// GraphBuilder: packs joints into blocks.
#include <algorithm>

#include "core/radix_sort.hpp"
#include "graph/builder.hpp"

namespace cairn::detail {
namespace {

constexpr std::uint32_t keys_per_color = std::variant_size_v<AnyJoint>;
constexpr std::uint32_t keys_per_group = (overflow_color + 1) * keys_per_color;

} // namespace

void GraphBuilder::sort_joints(const Input& input) {
    for (JointEdge& edge : joint_edges_) {
        const JointRecord& record = input.joints.records[edge.joint];
        std::uint32_t group =
            enter_group(std::max(edge.rank_a, edge.rank_b), std::min(edge.rank_a, edge.rank_b), cursors_of(parts_));
        if (record.is_coupling()) group = enter_coupling(input, edge.joint, group);
        const Color color = input.joint_coloring[edge.joint];
        edge.key = group * keys_per_group + color * keys_per_color + static_cast<std::uint32_t>(record.type);
    }
    radix_sort(joint_edges_, unsorted_joints_, [](const JointEdge& edge) { return edge.key; });
}

// A coupling changes up to four bodies, so it is solved alone, after the partitions. Counts its joints' kinematic
// copies.
std::uint32_t GraphBuilder::enter_coupling(const Input& input, JointIndex gear, std::uint32_t group) {
    const std::uint32_t rest = groups_[group].rest;
    for (const JointIndex side : input.joints.records[gear].coupled) {
        for (const BodyIndex body : {input.joints.bodies_of(side).a, input.joints.bodies_of(side).b}) {
            if (rank_of(input.motions, body) == kinematic_rank)
                ++cursors_of(parts_)[rest * buckets_per_group + kinematic_bucket];
        }
    }
    return rest;
}

void GraphBuilder::add_sides(const Input& input, const JointEdge& edge, const Group& group, ConstraintGraph& graph) {
    const auto slot_of = [&](BodyIndex body) {
        const std::uint32_t rank = rank_of(input.motions, body);
        if (rank == static_rank) return static_slot_of_last_block(graph.batches[group.batch], graph);
        if (rank != kinematic_rank) return nodes_[rank].slot;
        return add_kinematic_copy(group, body, nodes_[std::min(edge.rank_a, edge.rank_b)].body, cursors_of(parts_),
                                  graph);
    };
    graph.joint_blocks.back().first_side = size32(graph.sides) - graph.batches[group.batch].sides.begin;
    for (const JointIndex joint : input.joints.records[edge.joint].coupled) {
        JointBlock& side = graph.sides.emplace_back();
        side.a.set(0, slot_of(input.joints.bodies_of(joint).a));
        side.b.set(0, slot_of(input.joints.bodies_of(joint).b));
        side.joints[0] = joint;
        side.type = input.joints.records[joint].type;
        fill_spare_lanes(side.lanes_used = 1, side.a.halves, side.b.halves, side.joints);
    }
}

Slot GraphBuilder::static_slot_of_last_block(const Batch& batch, const ConstraintGraph& graph) {
    return index_at<Slot>(batch.first_static_slot() + batch.blocks.size() + graph.joint_blocks.size() - 1 -
                          batch.joint_blocks.begin);
}

void GraphBuilder::fill_joint_blocks(const Input& input, ConstraintGraph& graph) {
    const Joints& joints = input.joints;
    const std::size_t first_new_block = graph.joint_blocks.size();
    auto edge = joint_edges_.begin();
    for (std::uint32_t index = 0; index < groups_.size(); ++index) {
        const Group& group = groups_[index];
        Batch& batch = graph.batches[group.batch];
        if (index + batch.partitions_and_boundaries().size() == group.rest) {
            batch.joint_blocks.begin = size32(graph.joint_blocks);
            batch.sides.begin = size32(graph.sides);
            batch.joint_colors.begin = size32(graph.joint_colors);
        }
        const auto block_count = [&] { return size32(graph.joint_blocks) - batch.joint_blocks.begin; };
        const std::uint32_t first_block = block_count();

        for (std::uint32_t key = UINT32_MAX; edge != joint_edges_.end() && edge->key / keys_per_group == index;
             key = edge++->key) {
            const bool alone = edge->key % keys_per_group / keys_per_color == overflow_color;
            if (alone || edge->key / keys_per_color != key / keys_per_color)
                graph.joint_colors.push_back({block_count(), 0});
            if (alone || edge->key != key || graph.joint_blocks.back().lanes_used == block_width) {
                graph.joint_blocks.emplace_back().type = joints.records[edge->joint].type;
                graph.joint_colors.back().end = block_count();
            }
            add_joint(joints, *edge, group, graph);
            if (joints.records[edge->joint].is_coupling()) add_sides(input, *edge, group, graph);
        }

        if (index != group.rest) {
            graph.partitions[batch.boundaries.end - (group.rest - index)].joint_blocks = {first_block, block_count()};
            graph.joint_colors.resize(batch.joint_colors.begin); // Only the rest needs a list of its colours.
        }
        batch.sides.end = size32(graph.sides);
        batch.joint_colors.end = size32(graph.joint_colors);
        batch.joint_blocks.end = size32(graph.joint_blocks);
    }

    for (JointBlock& block : std::span(graph.joint_blocks).subspan(first_new_block))
        fill_spare_lanes(block.lanes_used, block.a.halves, block.b.halves, block.joints);
}

void GraphBuilder::add_joint(const Joints& joints, const JointEdge& edge, const Group& group, ConstraintGraph& graph) {
    const Batch& batch = graph.batches[group.batch];
    const auto slot_of = [&](std::uint32_t rank, BodyIndex JointBodies::*end) {
        if (rank < kinematic_rank) return nodes_[rank].slot;
        const JointBodies& bodies = joints.bodies_of(edge.joint);
        if (rank == kinematic_rank)
            return add_kinematic_copy(group, bodies.*end, bodies.other(bodies.*end), cursors_of(parts_), graph);
        return static_slot_of_last_block(batch, graph);
    };
    JointBlock& block = graph.joint_blocks.back();
    block.a.set(block.lanes_used, slot_of(edge.rank_a, &JointBodies::a));
    block.b.set(block.lanes_used, slot_of(edge.rank_b, &JointBodies::b));
    block.joints[block.lanes_used++] = edge.joint;
}

} // namespace cairn::detail
