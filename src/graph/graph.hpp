// The constraint graph, as the order of solving: islands, packed into batches that fit the cache, whose contacts lie in
// blocks by colour. It follows from the state alone, and is kept for as long as no contact begins or ends and no body
// wakes or sleeps.
#pragma once

#include <array>
#include <cstdint>

#include "contact/contacts.hpp"
#include "core/index_set.hpp"
#include "core/union_find.hpp"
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
    std::uint32_t first_side =
        no_sides; // Of a coupling, which has a block to itself: its two in `ConstraintGraph::sides`.

    static constexpr std::uint32_t no_sides = UINT32_MAX;
    [[nodiscard]] bool is_coupling() const { return first_side != no_sides; }
};

// Dynamic bodies that touch, or are jointed.
struct Island {
    Range bodies;
    std::uint32_t contact_count = 0;
    std::uint32_t joint_count = 0;
    std::uint32_t batch = 0;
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
    Array<std::uint32_t> island_of{allocator};    // For each of `bodies`.
    Array<BodyIndex> kinematic_copies{allocator}; // The kinematic body of each constraint that has one,
    Array<BodyIndex> riders{allocator};           // and the dynamic one.
    Array<Block> blocks{allocator};
    Array<JointBlock> joint_blocks{allocator};
    Array<JointBlock> sides{allocator};        // The joints that are coupled, each alone in a block.
    Array<std::uint8_t> lanes_used{allocator}; // For each block.
    Array<Range> colors{allocator};            // Blocks, counted from their batch's first.
    Array<BodyIndex> kinematic{allocator};     // All that are awake.
};

// Each body's quantised position along the axis that cuts its island, as of the island's last change. This is state: a
// restored world must make the graph that its original had kept.
struct PartitionKeys {
    Allocator allocator;
    static constexpr std::uint32_t count = 512;

    Table<BodyIndex, std::uint16_t> of{allocator}; // From 1; 0 for none.

    void forget(BodyIndex body) {
        if (raw(body) < of.size()) of[body] = 0;
    }
};

class GraphBuilder {
public:
    explicit GraphBuilder(Allocator allocator)
        : ranks_(allocator), nodes_(allocator), sets_(allocator), edges_(allocator), groups_(allocator),
          cursors_(allocator), unsorted_(allocator), joint_edges_(allocator), unsorted_joints_(allocator) {}

    struct Input {
        const Motions& motions;
        const IndexSet<BodyIndex>& awake;
        const Contacts& contacts;
        const Coloring<ContactIndex>& coloring;
        const Joints& joints;
        const Coloring<JointIndex>& joint_coloring;
    };

    void make(const Input& input, PartitionKeys& partition_keys, ConstraintGraph& graph);

private:
    static constexpr std::uint32_t no_island = UINT32_MAX;
    static constexpr std::uint32_t static_rank = UINT32_MAX;
    static constexpr std::uint32_t kinematic_rank = UINT32_MAX - 1;

    // An awake dynamic body. Its rank is its position among these.
    struct Node {
        BodyIndex body{};
        std::uint32_t island = no_island;
        std::uint32_t group = 0;
        Slot slot{};
    };

    struct Edge {
        ContactIndex contact{};
        std::uint32_t rank_a = 0;
        std::uint32_t rank_b = 0;
        std::uint32_t bucket = 0; // Of `cursors_`.
    };

    struct JointEdge {
        JointIndex joint{};
        std::uint32_t rank_a = 0;
        std::uint32_t rank_b = 0;
        std::uint32_t key = 0; // By group, then colour, then type.
    };

    static constexpr std::uint32_t kinematic_bucket = overflow_color + 1;
    static constexpr std::uint32_t buckets_per_group = kinematic_bucket + 1;

    // The constraints of a partition or a boundary, or the rest of a batch's.
    struct Group {
        std::uint32_t batch = 0;
        std::uint32_t rest = 0;                    // The group of that rest.
        Slot middle{};                             // Of a partition with boundaries,
        std::array<std::uint32_t, 2> boundaries{}; // and the groups of those: before it, and after it.
    };

    [[nodiscard]] std::uint32_t rank_of(const Motions& motions, BodyIndex body) const;
    void find_islands(const Input& input, ConstraintGraph& graph);
    void pack_batches(ConstraintGraph& graph);
    void cut_partitions(const Motions& motions, PartitionKeys& partition_keys, ConstraintGraph& graph);
    void add_groups(std::uint32_t batch_index, ConstraintGraph& graph);
    [[nodiscard]] std::uint32_t boundary_of(const Node& node) const;
    [[nodiscard]] std::uint32_t enter_group(std::uint32_t rank_a, std::uint32_t rank_b);
    void lay_out_blocks(const Coloring<ContactIndex>& coloring, ConstraintGraph& graph);
    [[nodiscard]] Slot add_kinematic_copy(const Group& group, BodyIndex kinematic, BodyIndex rider,
                                          ConstraintGraph& graph);
    void fill_blocks(const Contacts& contacts, ConstraintGraph& graph);
    void sort_joints(const Input& input);
    void fill_joint_blocks(const Input& input, ConstraintGraph& graph);
    [[nodiscard]] std::uint32_t enter_coupling(const Input& input, JointIndex gear, std::uint32_t group);
    void add_sides(const Input& input, const JointEdge& edge, const Group& group, ConstraintGraph& graph);
    [[nodiscard]] static Slot static_slot_of_last_block(const Batch& batch, const ConstraintGraph& graph);
    void add_joint(const Joints& joints, const JointEdge& edge, const Group& group, ConstraintGraph& graph);

    Table<BodyIndex, std::uint32_t> ranks_;
    Array<Node> nodes_;
    UnionFind sets_; // Of ranks.
    Array<Edge> edges_;
    Array<Group> groups_;
    Array<std::uint32_t> cursors_; // For each group, one for each colour and one for its batch's kinematic copies.
    Array<BodyIndex> unsorted_;
    Array<JointEdge> joint_edges_;
    Array<JointEdge> unsorted_joints_;
};

} // namespace cairn::detail
