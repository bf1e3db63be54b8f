#include "graph/graph.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/radix_sort.hpp"
#include "geometry/aabb.hpp"

namespace cairn::detail {
namespace {

// Partitions have at least 768 constraints, and are wide enough that their boundaries hold few. An island that is too
// small for two gets none.
std::uint32_t partition_count_for(std::uint32_t contacts) {
    std::uint32_t partitions = 1;
    while (contacts >= partitions * 1536 && contacts >= partitions * partitions * 800) partitions *= 2;
    return partitions > 1 ? partitions : 0;
}

// With this many partitions, an island's rows no longer fit the cache.
constexpr std::uint32_t fewest_partitions_with_boundaries = 16;

// Cuts across the longer side of the bodies' bounds. Where those are about square, it cuts along the way that the
// bodies were made in, so that a partition's records lie together in memory.
void assign_partition_keys(const Motions& motions, std::span<const BodyIndex> bodies, PartitionKeys& partition_keys) {
    grow(partition_keys.of, motions.types.size());
    if (std::ranges::none_of(bodies, [&](BodyIndex body) { return partition_keys.of[body] == 0; })) return;
    Aabb bounds;
    Vec path{0, 0};
    Vec last = motions.cached_poses[bodies.front()].center;
    for (const BodyIndex body : bodies) {
        const Vec center = motions.cached_poses[body].center;
        bounds = bounds.united({center, center});
        path += Vec{std::abs(center.x - last.x), std::abs(center.y - last.y)};
        last = center;
    }
    const Vec size = bounds.upper - bounds.lower;
    const int axis = size.y > 1.5F * size.x || (1.5F * size.y > size.x && path.y < path.x) ? 1 : 0;
    const float scale = (PartitionKeys::count - 2) / size[axis];
    for (const BodyIndex body : bodies) {
        const float partition_key = (motions.cached_poses[body].center[axis] - bounds.lower[axis]) * scale;
        partition_keys.of[body] = static_cast<std::uint16_t>(
            partition_key >= 0 && partition_key < PartitionKeys::count - 1 ? 1 + partition_key : 1);
    }
}

// Turns the count of each colour into the position of its first lane.
void lay_out_colors(std::span<std::uint32_t> cursors, const Batch& batch, ConstraintGraph& graph) {
    for (std::uint32_t color = 0; color < cursors.size(); ++color) {
        std::uint32_t left = std::exchange(cursors[color], size32(graph.lanes_used) * block_width);
        const bool alone = color == overflow_color;
        for (bool first = true; left > 0; first = false) {
            const std::uint32_t block = size32(graph.lanes_used) - batch.blocks.begin;
            if (first || alone) graph.colors.push_back({block, block});
            ++graph.colors.back().end;
            graph.lanes_used.push_back(static_cast<std::uint8_t>(alone ? 1 : std::min(left, block_width)));
            left -= graph.lanes_used.back();
        }
    }
}

} // namespace

void GraphBuilder::make(const Input& input, PartitionKeys& partition_keys, ConstraintGraph& graph) {
    find_islands(input, graph);
    pack_batches(graph);
    cut_partitions(input.motions, partition_keys, graph);
    cursors_.assign(groups_.size() * buckets_per_group, 0);
    sort_joints(input);
    lay_out_blocks(input.coloring, graph);
    fill_blocks(input.contacts, graph);
    fill_joint_blocks(input, graph);
}

std::uint32_t GraphBuilder::rank_of(const Motions& motions, BodyIndex body) const {
    if (motions.types[body] == BodyType::Dynamic) return ranks_[body];
    return motions.types[body] == BodyType::Static ? static_rank : kinematic_rank;
}

// Leaves each island's count of bodies in `bodies.end`.
void GraphBuilder::find_islands(const Input& input, ConstraintGraph& graph) {
    const Motions& motions = input.motions;
    const Contacts& contacts = input.contacts;
    grow(ranks_, motions.types.size());
    nodes_.clear();
    graph.kinematic.clear();
    input.awake.for_each([&](BodyIndex body) {
        if (motions.types[body] == BodyType::Kinematic) return graph.kinematic.push_back(body);
        ranks_[body] = size32(nodes_);
        nodes_.push_back({.body = body});
    });
    sets_.reset(nodes_.size());

    edges_.resize(contacts.active.size());
    Edge* edge = edges_.data();
    contacts.active.for_each([&](ContactIndex contact) {
        const Pairing& pairing = contacts.pairings[contact];
        *edge = {contact, rank_of(motions, pairing.body_a), ranks_[pairing.body_b]};
        if (edge->rank_a < kinematic_rank) sets_.unite(edge->rank_a, edge->rank_b);
        ++edge;
    });
    joint_edges_.resize(input.joints.active.size());
    JointEdge* link = joint_edges_.data();
    input.joints.active.for_each([&](JointIndex joint) {
        *link = {joint, rank_of(motions, input.joints.bodies_of(joint).a),
                 rank_of(motions, input.joints.bodies_of(joint).b)};
        if (std::max(link->rank_a, link->rank_b) < kinematic_rank) sets_.unite(link->rank_a, link->rank_b);
        ++link;
    });

    // Islands with joints come first, so that they share batches only with each other.
    const std::span<const std::uint32_t> roots = sets_.roots();
    graph.islands.clear();
    const auto island_of = [&](std::uint32_t rank) {
        std::uint32_t& island = nodes_[roots[rank]].island;
        if (island == no_island) {
            island = size32(graph.islands);
            graph.islands.emplace_back();
        }
        return island;
    };
    for (const JointEdge& each : joint_edges_) {
        const std::uint32_t index = island_of(std::min(each.rank_a, each.rank_b));
        ++graph.islands[index].joint_count;
        graph.islands[index].is_grounded |= std::max(each.rank_a, each.rank_b) >= kinematic_rank;
    }
    for (std::uint32_t rank = 0; rank < nodes_.size(); ++rank)
        ++graph.islands[nodes_[rank].island = island_of(rank)].bodies.end;
    for (const Edge& each : edges_) {
        Island& island = graph.islands[nodes_[each.rank_b].island];
        ++island.contact_count;
        island.is_grounded |= each.rank_a >= kinematic_rank;
    }
}

void GraphBuilder::pack_batches(ConstraintGraph& graph) {
    graph.batches.clear();
    std::uint32_t weight = batch_weight;
    std::uint32_t body_count = 0;
    for (std::uint32_t index = 0; index < graph.islands.size(); ++index) {
        Island& island = graph.islands[index];
        const std::uint32_t size = island.bodies.end;
        const std::uint32_t added = size + island.contact_count + island.joint_count;
        if (weight >= batch_weight || added >= batch_weight ||
            (island.joint_count == 0 && graph.islands[index - 1].joint_count > 0)) {
            Batch& batch = graph.batches.emplace_back();
            batch.islands.begin = index;
            batch.bodies.begin = body_count;
            weight = 0;
        }
        weight += added;
        island.bodies = {body_count, body_count};
        island.batch = size32(graph.batches) - 1;
        body_count += size;
        graph.batches.back().islands.end = index + 1;
        graph.batches.back().bodies.end = body_count;
    }

    graph.bodies.resize(body_count);
    graph.island_of.resize(body_count);
    for (const Node& node : nodes_) {
        const std::uint32_t position = graph.islands[node.island].bodies.end++;
        graph.bodies[position] = node.body;
        graph.island_of[position] = node.island;
    }
}

// A batch that is large enough for partitions has one island.
void GraphBuilder::cut_partitions(const Motions& motions, PartitionKeys& partition_keys, ConstraintGraph& graph) {
    graph.partitions.clear();
    groups_.clear();
    for (std::uint32_t index = 0; index < graph.batches.size(); ++index) {
        Batch& batch = graph.batches[index];
        const Island& island = graph.islands[batch.islands.begin];
        const std::uint32_t partitions = partition_count_for(island.contact_count + island.joint_count);
        batch.partitions = {size32(graph.partitions), size32(graph.partitions) + partitions};
        batch.boundaries = {batch.partitions.end,
                            batch.partitions.end +
                                (partitions >= fewest_partitions_with_boundaries ? partitions - 1 : 0)};
        graph.partitions.resize(batch.boundaries.end);
        if (partitions > 0) {
            const std::span<BodyIndex> bodies = batch.bodies.of(graph.bodies);
            assign_partition_keys(motions, bodies, partition_keys);
            radix_sort(bodies, unsorted_, [&](BodyIndex body) { return std::uint32_t{partition_keys.of[body]}; });
        }
        add_groups(index, graph);
    }
}

// Gives each body its slot and its group.
void GraphBuilder::add_groups(std::uint32_t batch_index, ConstraintGraph& graph) {
    const Batch& batch = graph.batches[batch_index];
    const std::span<const BodyIndex> bodies = batch.bodies.of(graph.bodies);
    const std::uint32_t first = size32(groups_);
    const std::uint32_t rest = first + batch.partitions_and_boundaries().size();
    groups_.resize(rest + 1, {.batch = batch_index, .rest = rest, .boundaries = {rest, rest}});

    const std::uint32_t parts = std::max(batch.partitions.size(), 1U);
    const std::uint32_t blocks = blocks_for(bodies.size());
    for (std::uint32_t part = 0; part < parts; ++part) {
        const Range slots{blocks * part / parts, blocks * (part + 1) / parts};
        if (!batch.partitions.empty()) graph.partitions[batch.partitions.begin + part].slots = slots;
        groups_[first + part].middle = index_at<Slot>((slots.begin + slots.end) * block_width / 2);
        for (std::uint32_t slot = slots.begin * block_width; slot < std::min(slots.end * block_width, size32(bodies));
             ++slot) {
            Node& node = nodes_[ranks_[bodies[slot]]];
            node.slot = index_at<Slot>(slot);
            node.group = first + part;
        }
    }
    for (std::uint32_t boundary = 0; boundary < batch.boundaries.size(); ++boundary)
        groups_[first + boundary].boundaries[1] = groups_[first + boundary + 1].boundaries[0] =
            first + parts + boundary;
}

std::uint32_t GraphBuilder::boundary_of(const Node& node) const {
    const Group& partition = groups_[node.group];
    return partition.boundaries[node.slot < partition.middle ? 0 : 1];
}

// The group of a constraint whose B is dynamic. Counts its kinematic copy, if it has one.
std::uint32_t GraphBuilder::enter_group(std::uint32_t rank_a, std::uint32_t rank_b) {
    const Node& b = nodes_[rank_b];
    if (rank_a == kinematic_rank) ++cursors_[groups_[b.group].rest * buckets_per_group + kinematic_bucket];
    if (rank_a >= kinematic_rank || nodes_[rank_a].group == b.group) return b.group;
    return boundary_of(nodes_[rank_a]) == boundary_of(b) ? boundary_of(b) : groups_[b.group].rest;
}

// Counts each bucket, then turns the count into the position of the bucket's first lane, or kinematic copy.
void GraphBuilder::lay_out_blocks(const Coloring<ContactIndex>& coloring, ConstraintGraph& graph) {
    for (Edge& edge : edges_) {
        edge.bucket = enter_group(edge.rank_a, edge.rank_b) * buckets_per_group + coloring[edge.contact];
        ++cursors_[edge.bucket];
    }

    graph.lanes_used.clear();
    graph.colors.clear();
    std::uint32_t kinematic_count = 0;
    std::uint32_t* cursors = cursors_.data();
    for (Batch& batch : graph.batches) {
        batch.blocks.begin = size32(graph.lanes_used);
        for (Partition& partition : batch.partitions_and_boundaries().of(graph.partitions)) {
            partition.blocks.begin = size32(graph.lanes_used) - batch.blocks.begin;
            lay_out_colors({cursors, kinematic_bucket}, batch, graph);
            partition.blocks.end = size32(graph.lanes_used) - batch.blocks.begin;
            cursors += buckets_per_group;
        }
        batch.colors.begin = size32(graph.colors);
        lay_out_colors({cursors, kinematic_bucket}, batch, graph);
        batch.colors.end = size32(graph.colors);
        batch.blocks.end = size32(graph.lanes_used);
        batch.kinematic_copies = {kinematic_count,
                                  kinematic_count + std::exchange(cursors[kinematic_bucket], kinematic_count)};
        kinematic_count = batch.kinematic_copies.end;
        cursors += buckets_per_group;
    }
    grow(graph.blocks, graph.lanes_used.size());
    graph.kinematic_copies.resize(kinematic_count);
    graph.riders.resize(kinematic_count);
}

Slot GraphBuilder::add_kinematic_copy(const Group& group, BodyIndex kinematic, BodyIndex rider,
                                      ConstraintGraph& graph) {
    const std::uint32_t position = cursors_[group.rest * buckets_per_group + kinematic_bucket]++;
    graph.kinematic_copies[position] = kinematic;
    graph.riders[position] = rider;
    const Batch& batch = graph.batches[group.batch];
    return index_at<Slot>(batch.first_kinematic_slot() + position - batch.kinematic_copies.begin);
}

void GraphBuilder::fill_blocks(const Contacts& contacts, ConstraintGraph& graph) {
    for (const Edge& edge : edges_) {
        const std::uint32_t position = cursors_[edge.bucket];
        cursors_[edge.bucket] += edge.bucket % buckets_per_group == overflow_color ? block_width : 1;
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
            block.a.set(lane, add_kinematic_copy(group, pairing.body_a, pairing.body_b, graph));
        }
    }

    for (std::size_t index = 0; index < graph.lanes_used.size(); ++index) {
        Block& block = graph.blocks[index];
        fill_spare_lanes(graph.lanes_used[index], block.a.halves, block.b.halves, block.contacts);
    }
}

} // namespace cairn::detail
