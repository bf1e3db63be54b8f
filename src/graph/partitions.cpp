// GraphBuilder: cuts large islands into strips, and gives each body its slot.
#include <algorithm>
#include <cmath>

#include "core/radix_sort.hpp"
#include "geometry/aabb.hpp"
#include "graph/builder.hpp"

namespace cairn::detail {
namespace {

// Partitions have at least 768 constraints, so that their blocks are mostly full; and are some bodies wide, so that few
// constraints cross them. An island that is too small for two gets none.
std::uint32_t partition_count_for(std::uint32_t constraints) {
    std::uint32_t partitions = 1;
    while (constraints >= partitions * 1536 && constraints >= partitions * partitions * 192) partitions *= 2;
    return partitions > 1 ? partitions : 0;
}

// With fewer, the constraints between them are too few to fill blocks of their own.
constexpr std::uint32_t fewest_partitions_with_boundaries = 8;

// Cuts across the longer side of the bodies' bounds. Where those are about square, it cuts along the way that the
// bodies were made in, so that a partition's records lie together in memory.
void assign_partition_keys(const Motions& motions, std::span<const BodyIndex> bodies, PartitionKeys& partition_keys) {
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

} // namespace

// A batch that is large enough for partitions has one island.
void GraphBuilder::cut_partitions(const Input& input, PartitionKeys& partition_keys, ConstraintGraph& graph) {
    groups_.clear();
    first_groups_.clear();
    for (std::uint32_t index = first_new_batch_; index < graph.batches.size(); ++index) {
        Batch& batch = graph.batches[index];
        const Island& island = graph.islands[batch.islands.begin];
        const std::uint32_t partitions = partition_count_for(island.contact_count + island.joint_count);
        const std::uint32_t boundaries = partitions >= fewest_partitions_with_boundaries ? partitions - 1 : 0;
        batch.partitions = {size32(graph.partitions), size32(graph.partitions) + partitions};
        batch.boundaries = {batch.partitions.end, batch.partitions.end + boundaries};
        graph.partitions.resize(batch.boundaries.end);
        if (partitions > 0) {
            grow(partition_keys.of, input.motions.types.size());
            grow(unsorted_, batch.bodies.end);
        }
        first_groups_.push_back(size32(groups_));
        const std::uint32_t rest = size32(groups_) + partitions + boundaries;
        groups_.resize(rest + 1, {.batch = index, .rest = rest, .boundaries = {rest, rest}});
    }
    input.workers.share(size32(first_groups_), 4, [&](Range part, Worker /*worker*/) {
        for (const std::uint32_t first_group : part.of(first_groups_)) {
            const Batch& batch = graph.batches[groups_[first_group].batch];
            if (!batch.partitions.empty()) {
                const std::span<BodyIndex> bodies = batch.bodies.of(graph.bodies);
                assign_partition_keys(input.motions, bodies, partition_keys);
                radix_sort(bodies, batch.bodies.of(unsorted_),
                           [&](BodyIndex body) { return std::uint32_t{partition_keys.of[body]}; });
            }
            give_slots(batch, first_group, graph);
        }
    });
}

void GraphBuilder::give_slots(const Batch& batch, std::uint32_t first_group, ConstraintGraph& graph) {
    const std::span<const BodyIndex> bodies = batch.bodies.of(graph.bodies);
    const std::uint32_t parts = std::max(batch.partitions.size(), 1U);
    const std::uint32_t blocks = blocks_for(bodies.size());
    for (std::uint32_t part = 0; part < parts; ++part) {
        const Range slots{blocks * part / parts, blocks * (part + 1) / parts};
        if (!batch.partitions.empty()) graph.partitions[batch.partitions.begin + part].slots = slots;
        groups_[first_group + part].middle = index_at<Slot>((slots.begin + slots.end) * block_width / 2);
        const std::uint32_t end = std::min(slots.end * block_width, size32(bodies));
        for (std::uint32_t slot = slots.begin * block_width; slot < end; ++slot) {
            Node& node = nodes_[ranks_[bodies[slot]]];
            node.slot = index_at<Slot>(slot);
            node.group = first_group + part;
        }
    }
    for (std::uint32_t before = first_group; before < first_group + batch.boundaries.size(); ++before)
        groups_[before].boundaries[1] = groups_[before + 1].boundaries[0] = before + parts;
}

} // namespace cairn::detail
