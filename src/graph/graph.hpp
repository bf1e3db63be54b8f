// The constraint graph, as the order of solving: islands, packed into batches that fit the cache, whose contacts lie in
// blocks by colour. Each batch follows from the state alone. Their order does not, and affects no result.
#pragma once

#include <cstdint>

#include "contact/contacts.hpp"
#include "core/index_set.hpp"
#include "graph/coloring.hpp"
#include "joint/joints.hpp"

namespace cairn::detail {

// Where a body is while its batch is solved. No two blocks of a colour share a slot: first come the dynamic bodies,
// then a copy of the kinematic body of each constraint that has one, then a slot for each block that stands for every
// static body.
enum class Slot : std::uint32_t {};

// A slot for each lane. They are kept in units of half a 16-byte record, which a CPU can scale as part of a load.
struct SlotColumn {
    Column<std::uint32_t> halves;

    [[nodiscard]] Slot operator[](std::uint32_t lane) const { return index_at<Slot>(halves[lane] / 2); }
    void set(std::uint32_t lane, Slot slot) { halves[lane] = 2 * raw(slot); }
};

// Contacts of one colour. Spare lanes repeat the last contact.
struct Block {
    SlotColumn a;
    SlotColumn b;
    Column<ContactIndex> contacts;
};

// Joints of one colour and one type, in the same way. Either body may be of any type.
struct JointBlock {
    SlotColumn a;
    SlotColumn b;
    Column<JointIndex> joints;
    std::uint32_t lanes_used = 0;
    JointType type{};
    std::uint32_t first_side = no_sides; // A coupling has a block to itself, and two of its batch's `sides`.

    static constexpr std::uint32_t no_sides = UINT32_MAX;
    [[nodiscard]] bool is_coupling() const { return first_side != no_sides; }
};

// Dynamic bodies that touch, or are jointed.
struct Island {
    Range bodies;
    std::uint32_t contact_count = 0;
    std::uint32_t joint_count = 0;
    bool is_grounded = false; // It touches a static or kinematic body, or is jointed to one.

    [[nodiscard]] std::uint32_t weight() const { return bodies.size() + contact_count + joint_count; }
};

// A strip of a large island, with the constraints that lie wholly inside it. Partitions share no body, so threads take
// them through all their colours with no barrier. Nor do boundaries: each has the constraints between the nearer halves
// of two neighbouring partitions, and no slots of its own.
struct Partition {
    Range slots;  // In whole blocks.
    Range blocks; // Counted from the batch's first.
    Range joint_blocks;
};

// Bodies plus constraints. Enough to fill most blocks, and few enough for a batch to stay in the level 2 cache. An
// island of this weight has a batch to itself.
inline constexpr std::uint32_t batch_weight = 1024;

// Islands are packed in the order of their keys: the lowest body's index, plus `jointless_key` where there is no joint.
inline constexpr std::uint32_t jointless_key = 1U << 31U;

// What packing knows of an island, or of the islands of a batch.
struct Parcel {
    std::uint32_t first_key = 0;
    std::uint32_t last_key = 0;
    std::uint32_t weight = 0;
};

// Whole islands, which are solved together and apart from all others. Either all of them have joints, or none.
struct Batch {
    Range islands;
    Range bodies;
    Range kinematic_copies;
    Range blocks;
    Range partitions;
    Range boundaries; // In `ConstraintGraph::partitions` too, straight after those. Only an island that outgrows the
                      // cache has any.
    Range colors;     // Of the rest of the contacts, whose blocks come last.
    Range joint_blocks;
    Range joint_colors;
    Range sides;
    Parcel parcel;

    [[nodiscard]] bool is_one_large_island() const { return islands.size() == 1 && parcel.weight >= batch_weight; }
    [[nodiscard]] Range partitions_and_boundaries() const { return {partitions.begin, boundaries.end}; }
    [[nodiscard]] std::uint32_t first_kinematic_slot() const { return blocks_for(bodies.size()) * block_width; }
    [[nodiscard]] std::uint32_t first_static_slot() const {
        return first_kinematic_slot() + blocks_for(kinematic_copies.size()) * block_width;
    }
    [[nodiscard]] std::uint32_t slot_count() const {
        return first_static_slot() + blocks_for(blocks.size() + joint_blocks.size()) * block_width;
    }
};

struct ConstraintGraph {
    Allocator allocator;
    Array<Batch> batches{allocator};
    Array<Island> islands{allocator};
    Array<Partition> partitions{allocator};
    Array<BodyIndex> bodies{allocator};           // Island by island.
    Array<std::uint32_t> island_of{allocator};    // For each of `bodies`, counted from its batch's first.
    Array<BodyIndex> kinematic_copies{allocator}; // The kinematic body of each constraint that has one,
    Array<BodyIndex> riders{allocator};           // and the dynamic one.
    Array<Block> blocks{allocator};
    Array<JointBlock> joint_blocks{allocator};
    Array<JointBlock> sides{allocator};        // The joints that are coupled, each alone in a block.
    Array<std::uint8_t> lanes_used{allocator}; // For each block.
    Array<Range> colors{allocator};            // Blocks, counted from their batch's first.
    Array<Range> joint_colors{allocator};
    Array<BodyIndex> kinematic{allocator}; // All that are awake.

    // What the batches hold.
    IndexSet<BodyIndex> placed_bodies{allocator};
    IndexSet<ContactIndex> placed_contacts{allocator};
    IndexSet<JointIndex> placed_joints{allocator};
};

// Each body's quantised position along the axis that cuts its island, as of the island's last change. This is state: a
// restored world must make the graph that its original had kept.
struct PartitionKeys {
    Allocator allocator;
    static constexpr std::uint32_t count = 256;

    Table<BodyIndex, std::uint16_t> of{allocator}; // From 1; 0 for none.

    static auto fields(auto& self) { return std::tie(self.of); }

    void forget(BodyIndex body) {
        if (raw(body) < of.size()) of[body] = 0;
    }
};

// The bodies that have woken or gone to sleep, or gained or lost a constraint, since the graph was made.
struct GraphChanges {
    Allocator allocator;
    IndexSet<BodyIndex> bodies{allocator};
    bool everything = true; // The graph is that of another state.

    [[nodiscard]] bool empty() const { return !everything && bodies.empty(); }
};

} // namespace cairn::detail
