// GraphBuilder: packs contacts into blocks, by a counting sort on their groups and colours.
#include <algorithm>
#include <utility>

#include "core/hash.hpp"
#include "graph/builder.hpp"

namespace cairn::detail {
namespace {

// See `color_order`.
void shuffle(std::span<Block> overflow, const Contacts& contacts) {
    std::ranges::sort(overflow, {}, [&](const Block& block) {
        const Pairing& pairing = contacts.pairings[block.contacts[0]];
        return hash_with(1, std::uint64_t{raw(pairing.shape_a)} << 32U | raw(pairing.shape_b));
    });
}

} // namespace

void GraphBuilder::make_blocks(const Input& input, ConstraintGraph& graph) {
    const std::uint32_t tasks = parts_ + (joint_edges_.empty() ? 0 : 1);
    cursors_.assign((parts_ + 1) * groups_.size() * buckets_per_group, 0);
    input.workers.share_in_pieces(tasks, 1, [&](Range part, Worker /*worker*/) {
        if (part.begin == parts_) return sort_joints(input);
        const Cursors cursors = cursors_of(part.begin);
        for (Edge& edge : edges_of(part.begin)) {
            edge.bucket =
                enter_group(edge.rank_a, edge.rank_b, cursors) * buckets_per_group + input.coloring[edge.contact];
            ++cursors[edge.bucket];
        }
    });

    const std::uint32_t first_block = size32(graph.lanes_used);
    lay_out_blocks(graph);
    input.workers.share_in_pieces(tasks, 1, [&](Range part, Worker /*worker*/) {
        part.begin == parts_ ? fill_joint_blocks(input, graph) : fill_blocks(input.contacts, part.begin, graph);
    });
    for (std::size_t index = first_block; index < graph.lanes_used.size(); ++index) {
        Block& block = graph.blocks[index];
        fill_spare_lanes(graph.lanes_used[index], block.a.halves, block.b.halves, block.contacts);
    }
    for (const Range blocks : overflows_) shuffle(blocks.of(graph.blocks), input.contacts);
}

std::span<GraphBuilder::Edge> GraphBuilder::edges_of(std::uint32_t part) {
    const std::size_t first = edges_.size() * part / parts_;
    return std::span(edges_).subspan(first, edges_.size() * (part + 1) / parts_ - first);
}

GraphBuilder::Cursors GraphBuilder::cursors_of(std::uint32_t part) {
    const std::size_t buckets = groups_.size() * buckets_per_group;
    return std::span(cursors_).subspan(part * buckets, buckets);
}

// The group of a constraint whose B is dynamic. Counts its kinematic copy, if it has one.
std::uint32_t GraphBuilder::enter_group(std::uint32_t rank_a, std::uint32_t rank_b, Cursors cursors) const {
    const auto boundary_of = [&](const Node& node) {
        const Group& partition = groups_[node.group];
        return partition.boundaries[node.slot < partition.middle ? 0 : 1];
    };
    const Node& b = nodes_[rank_b];
    if (rank_a == kinematic_rank) ++cursors[groups_[b.group].rest * buckets_per_group + kinematic_bucket];
    if (rank_a >= kinematic_rank || nodes_[rank_a].group == b.group) return b.group;
    return boundary_of(nodes_[rank_a]) == boundary_of(b) ? boundary_of(b) : groups_[b.group].rest;
}

// Turns each part's count in a bucket into the position of its first item, and gives their sum.
std::uint32_t GraphBuilder::count_up(std::uint32_t bucket, std::uint32_t first, std::uint32_t stride) {
    std::uint32_t total = 0;
    for (std::size_t at = bucket; at < cursors_.size(); at += groups_.size() * buckets_per_group)
        total += std::exchange(cursors_[at], first + total * stride);
    return total;
}

// Contacts of the overflow colour have a block each. Only the rest of a batch needs a list of its colours.
void GraphBuilder::lay_out_colors(std::uint32_t group, ConstraintGraph& graph) {
    const std::uint32_t first_block = graph.batches[groups_[group].batch].blocks.begin;
    for (const Color color : color_order) {
        const bool alone = color == overflow_color;
        std::uint32_t left = count_up(group * buckets_per_group + color, size32(graph.lanes_used) * block_width,
                                      alone ? block_width : 1);
        if (alone && left > 1) overflows_.push_back({size32(graph.lanes_used), size32(graph.lanes_used) + left});
        for (bool first = true; left > 0; first = false) {
            const std::uint32_t block = size32(graph.lanes_used) - first_block;
            graph.lanes_used.push_back(static_cast<std::uint8_t>(alone ? 1 : std::min(left, block_width)));
            left -= graph.lanes_used.back();
            if (group != groups_[group].rest) continue;
            if (first || alone) graph.colors.push_back({block, block});
            ++graph.colors.back().end;
        }
    }
}

void GraphBuilder::lay_out_blocks(ConstraintGraph& graph) {
    std::uint32_t copies = size32(graph.kinematic_copies);
    std::uint32_t group = 0;
    overflows_.clear();
    for (Batch& batch : std::span(graph.batches).subspan(first_new_batch_)) {
        batch.blocks.begin = size32(graph.lanes_used);
        for (Partition& partition : batch.partitions_and_boundaries().of(graph.partitions)) {
            partition.blocks.begin = size32(graph.lanes_used) - batch.blocks.begin;
            lay_out_colors(group++, graph);
            partition.blocks.end = size32(graph.lanes_used) - batch.blocks.begin;
        }
        batch.colors.begin = size32(graph.colors);
        lay_out_colors(group, graph);
        batch.colors.end = size32(graph.colors);
        batch.blocks.end = size32(graph.lanes_used);
        batch.kinematic_copies = {copies, copies + count_up(group++ * buckets_per_group + kinematic_bucket, copies, 1)};
        copies = batch.kinematic_copies.end;
    }
    grow(graph.blocks, graph.lanes_used.size());
    graph.kinematic_copies.resize(copies);
    graph.riders.resize(copies);
}

Slot GraphBuilder::add_kinematic_copy(const Group& group, BodyIndex kinematic, BodyIndex rider, Cursors cursors,
                                      ConstraintGraph& graph) {
    const std::uint32_t position = cursors[group.rest * buckets_per_group + kinematic_bucket]++;
    graph.kinematic_copies[position] = kinematic;
    graph.riders[position] = rider;
    const Batch& batch = graph.batches[group.batch];
    return index_at<Slot>(batch.first_kinematic_slot() + position - batch.kinematic_copies.begin);
}

void GraphBuilder::fill_blocks(const Contacts& contacts, std::uint32_t part, ConstraintGraph& graph) {
    const Cursors cursors = cursors_of(part);
    for (const Edge& edge : edges_of(part)) {
        const std::uint32_t position = cursors[edge.bucket];
        cursors[edge.bucket] += edge.bucket % buckets_per_group == overflow_color ? block_width : 1;
        Block& block = graph.blocks[position / block_width];
        const std::uint32_t lane = position % block_width;
        block.contacts[lane] = edge.contact;
        block.b.set(lane, nodes_[edge.rank_b].slot);
        if (edge.rank_a < kinematic_rank) {
            block.a.set(lane, nodes_[edge.rank_a].slot);
            continue;
        }
        const Group& group = groups_[edge.bucket / buckets_per_group];
        const Batch& batch = graph.batches[group.batch];
        if (edge.rank_a == static_rank) {
            block.a.set(lane, index_at<Slot>(batch.first_static_slot() + position / block_width - batch.blocks.begin));
        } else {
            const Pairing& pairing = contacts.pairings[edge.contact];
            block.a.set(lane, add_kinematic_copy(group, pairing.body_a, pairing.body_b, cursors, graph));
        }
    }
}

} // namespace cairn::detail
