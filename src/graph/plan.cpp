#include "graph/plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/radix_sort.hpp"
#include "geometry/aabb.hpp"

namespace cairn::detail {
namespace {

// Zones have at least 768 contacts, and are wide enough that the borders hold few. One zone is no zone.
std::uint32_t zone_count_for(std::uint32_t contacts) {
    std::uint32_t zones = 1;
    while (contacts >= zones * 1536 && contacts >= zones * zones * 800) zones *= 2;
    return zones > 1 ? zones : 0;
}

// With this many zones, an island's rows no longer fit the cache.
constexpr std::uint32_t fewest_zones_with_borders = 16;

// Cuts across the longer side of the bodies' bounds. Where those are about square, it cuts along the way that the
// bodies were made in, so that a zone's records lie together in memory.
void assign_strips(const Motions& motions, std::span<const BodyIndex> bodies, Strips& strips) {
    grow(strips.of, motions.types.size());
    if (std::ranges::none_of(bodies, [&](BodyIndex body) { return strips.of[body] == 0; })) return;
    Aabb bounds;
    Vec path{0, 0};
    Vec last = motions.anchors[bodies.front()].center;
    for (const BodyIndex body : bodies) {
        const Vec center = motions.anchors[body].center;
        bounds = bounds.united({center, center});
        path += Vec{std::abs(center.x - last.x), std::abs(center.y - last.y)};
        last = center;
    }
    const Vec size = bounds.upper - bounds.lower;
    const int axis = size.y > 1.5F * size.x || (1.5F * size.y > size.x && path.y < path.x) ? 1 : 0;
    const float scale = (Strips::count - 2) / size[axis];
    for (const BodyIndex body : bodies) {
        const float strip = (motions.anchors[body].center[axis] - bounds.lower[axis]) * scale;
        strips.of[body] = static_cast<std::uint16_t>(strip >= 0 && strip < Strips::count - 1 ? 1 + strip : 1);
    }
}

// Turns the count of each colour into the position of its first lane.
void lay_out_colors(std::span<std::uint32_t> cursors, const Batch& batch, Plan& plan) {
    for (std::uint32_t color = 0; color < cursors.size(); ++color) {
        std::uint32_t left = std::exchange(cursors[color], size32(plan.lanes_used) * block_width);
        const bool alone = color == overflow_color;
        for (bool first = true; left > 0; first = false) {
            const std::uint32_t block = size32(plan.lanes_used) - batch.blocks.begin;
            if (first || alone) plan.colors.push_back({block, block});
            ++plan.colors.back().end;
            plan.lanes_used.push_back(static_cast<std::uint8_t>(alone ? 1 : std::min(left, block_width)));
            left -= plan.lanes_used.back();
        }
    }
}

} // namespace

void Planner::make(const Input& input, Strips& strips, Plan& plan) {
    find_islands(input, plan);
    pack_batches(plan);
    cut_zones(input.motions, strips, plan);
    cursors_.assign(groups_.size() * buckets_per_group, 0);
    sort_joints(input);
    lay_out_blocks(input.coloring, plan);
    fill_blocks(input.contacts, plan);
    fill_joint_blocks(input, plan);
}

std::uint32_t Planner::rank_of(const Motions& motions, BodyIndex body) const {
    if (motions.types[body] == BodyType::Dynamic) return ranks_[body];
    return motions.types[body] == BodyType::Static ? static_rank : kinematic_rank;
}

// Leaves each island's count of bodies in `bodies.end`.
void Planner::find_islands(const Input& input, Plan& plan) {
    const Motions& motions = input.motions;
    const Contacts& contacts = input.contacts;
    grow(ranks_, motions.types.size());
    nodes_.clear();
    plan.kinematic.clear();
    input.awake.for_each([&](BodyIndex body) {
        if (motions.types[body] == BodyType::Kinematic) return plan.kinematic.push_back(body);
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
    plan.islands.clear();
    const auto island_of = [&](std::uint32_t rank) {
        std::uint32_t& island = nodes_[roots[rank]].island;
        if (island == no_island) {
            island = size32(plan.islands);
            plan.islands.emplace_back();
        }
        return island;
    };
    for (const JointEdge& each : joint_edges_) {
        const std::uint32_t index = island_of(std::min(each.rank_a, each.rank_b));
        ++plan.islands[index].joint_count;
        plan.islands[index].is_grounded |= std::max(each.rank_a, each.rank_b) >= kinematic_rank;
    }
    for (std::uint32_t rank = 0; rank < nodes_.size(); ++rank)
        ++plan.islands[nodes_[rank].island = island_of(rank)].bodies.end;
    for (const Edge& each : edges_) {
        Island& island = plan.islands[nodes_[each.rank_b].island];
        ++island.contact_count;
        island.is_grounded |= each.rank_a >= kinematic_rank;
    }
}

void Planner::pack_batches(Plan& plan) {
    plan.batches.clear();
    std::uint32_t weight = batch_weight;
    std::uint32_t body_count = 0;
    for (std::uint32_t index = 0; index < plan.islands.size(); ++index) {
        Island& island = plan.islands[index];
        const std::uint32_t size = island.bodies.end;
        const std::uint32_t added = size + island.contact_count + island.joint_count;
        if (weight >= batch_weight || added >= batch_weight ||
            (island.joint_count == 0 && plan.islands[index - 1].joint_count > 0)) {
            Batch& batch = plan.batches.emplace_back();
            batch.islands.begin = index;
            batch.bodies.begin = body_count;
            weight = 0;
        }
        weight += added;
        island.bodies = {body_count, body_count};
        island.batch = size32(plan.batches) - 1;
        body_count += size;
        plan.batches.back().islands.end = index + 1;
        plan.batches.back().bodies.end = body_count;
    }

    plan.bodies.resize(body_count);
    plan.island_of.resize(body_count);
    for (const Node& node : nodes_) {
        const std::uint32_t position = plan.islands[node.island].bodies.end++;
        plan.bodies[position] = node.body;
        plan.island_of[position] = node.island;
    }
}

// A batch that is large enough for zones has one island.
void Planner::cut_zones(const Motions& motions, Strips& strips, Plan& plan) {
    plan.zones.clear();
    groups_.clear();
    for (std::uint32_t index = 0; index < plan.batches.size(); ++index) {
        Batch& batch = plan.batches[index];
        const Island& island = plan.islands[batch.islands.begin];
        const std::uint32_t zones = zone_count_for(island.contact_count + island.joint_count);
        batch.zones = {size32(plan.zones), size32(plan.zones) + zones};
        batch.borders = {batch.zones.end, batch.zones.end + (zones >= fewest_zones_with_borders ? zones - 1 : 0)};
        plan.zones.resize(batch.borders.end);
        if (zones > 0) {
            const std::span<BodyIndex> bodies = batch.bodies.of(plan.bodies);
            assign_strips(motions, bodies, strips);
            radix_sort(bodies, unsorted_, [&](BodyIndex body) { return std::uint32_t{strips.of[body]}; });
        }
        add_groups(index, plan);
    }
}

// Gives each body its slot and its group.
void Planner::add_groups(std::uint32_t batch_index, Plan& plan) {
    const Batch& batch = plan.batches[batch_index];
    const std::span<const BodyIndex> bodies = batch.bodies.of(plan.bodies);
    const std::uint32_t first = size32(groups_);
    const std::uint32_t rest = first + batch.zones_and_borders().size();
    groups_.resize(rest + 1, {.batch = batch_index, .rest = rest, .borders = {rest, rest}});

    const std::uint32_t parts = std::max(batch.zones.size(), 1U);
    const std::uint32_t blocks = blocks_for(bodies.size());
    for (std::uint32_t part = 0; part < parts; ++part) {
        const Range slots{blocks * part / parts, blocks * (part + 1) / parts};
        if (!batch.zones.empty()) plan.zones[batch.zones.begin + part].slots = slots;
        groups_[first + part].middle = index_at<Slot>((slots.begin + slots.end) * block_width / 2);
        for (std::uint32_t slot = slots.begin * block_width; slot < std::min(slots.end * block_width, size32(bodies));
             ++slot) {
            Node& node = nodes_[ranks_[bodies[slot]]];
            node.slot = index_at<Slot>(slot);
            node.group = first + part;
        }
    }
    for (std::uint32_t border = 0; border < batch.borders.size(); ++border)
        groups_[first + border].borders[1] = groups_[first + border + 1].borders[0] = first + parts + border;
}

std::uint32_t Planner::border_of(const Node& node) const {
    const Group& zone = groups_[node.group];
    return zone.borders[node.slot < zone.middle ? 0 : 1];
}

// The group of a constraint whose B is dynamic. Counts its carrier, if it has one.
std::uint32_t Planner::enter_group(std::uint32_t rank_a, std::uint32_t rank_b) {
    const Node& b = nodes_[rank_b];
    if (rank_a == kinematic_rank) ++cursors_[groups_[b.group].rest * buckets_per_group + carrier_bucket];
    if (rank_a >= kinematic_rank || nodes_[rank_a].group == b.group) return b.group;
    return border_of(nodes_[rank_a]) == border_of(b) ? border_of(b) : groups_[b.group].rest;
}

// Counts each bucket, then turns the count into the position of the bucket's first lane, or carrier.
void Planner::lay_out_blocks(const Coloring<ContactIndex>& coloring, Plan& plan) {
    for (Edge& edge : edges_) {
        edge.bucket = enter_group(edge.rank_a, edge.rank_b) * buckets_per_group + coloring[edge.contact];
        ++cursors_[edge.bucket];
    }

    plan.lanes_used.clear();
    plan.colors.clear();
    std::uint32_t carrier_count = 0;
    std::uint32_t* cursors = cursors_.data();
    for (Batch& batch : plan.batches) {
        batch.blocks.begin = size32(plan.lanes_used);
        for (Zone& zone : batch.zones_and_borders().of(plan.zones)) {
            zone.blocks.begin = size32(plan.lanes_used) - batch.blocks.begin;
            lay_out_colors({cursors, carrier_bucket}, batch, plan);
            zone.blocks.end = size32(plan.lanes_used) - batch.blocks.begin;
            cursors += buckets_per_group;
        }
        batch.colors.begin = size32(plan.colors);
        lay_out_colors({cursors, carrier_bucket}, batch, plan);
        batch.colors.end = size32(plan.colors);
        batch.blocks.end = size32(plan.lanes_used);
        batch.carriers = {carrier_count, carrier_count + std::exchange(cursors[carrier_bucket], carrier_count)};
        carrier_count = batch.carriers.end;
        cursors += buckets_per_group;
    }
    grow(plan.blocks, plan.lanes_used.size());
    plan.carriers.resize(carrier_count);
    plan.riders.resize(carrier_count);
}

Slot Planner::add_carrier(const Group& group, BodyIndex carrier, BodyIndex rider, Plan& plan) {
    const std::uint32_t position = cursors_[group.rest * buckets_per_group + carrier_bucket]++;
    plan.carriers[position] = carrier;
    plan.riders[position] = rider;
    const Batch& batch = plan.batches[group.batch];
    return index_at<Slot>(batch.first_carrier_slot() + position - batch.carriers.begin);
}

void Planner::fill_blocks(const Contacts& contacts, Plan& plan) {
    for (const Edge& edge : edges_) {
        const std::uint32_t position = cursors_[edge.bucket];
        cursors_[edge.bucket] += edge.bucket % buckets_per_group == overflow_color ? block_width : 1;
        Block& block = plan.blocks[position / block_width];
        const std::uint32_t lane = position % block_width;
        block.contacts[lane] = edge.contact;
        block.b.set(lane, nodes_[edge.rank_b].slot);
        if (edge.rank_a < kinematic_rank) {
            block.a.set(lane, nodes_[edge.rank_a].slot);
            continue;
        }
        const Group& group = groups_[edge.bucket / buckets_per_group];
        const Batch& batch = plan.batches[group.batch];
        if (edge.rank_a == static_rank) {
            block.a.set(lane, index_at<Slot>(batch.first_static_slot() + position / block_width - batch.blocks.begin));
        } else {
            const Pairing& pairing = contacts.pairings[edge.contact];
            block.a.set(lane, add_carrier(group, pairing.body_a, pairing.body_b, plan));
        }
    }

    for (std::size_t index = 0; index < plan.lanes_used.size(); ++index) {
        Block& block = plan.blocks[index];
        fill_spare_lanes(plan.lanes_used[index], block.a.halves, block.b.halves, block.contacts);
    }
}

} // namespace cairn::detail
