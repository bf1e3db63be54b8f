#pragma once

#include <array>

#include "core/union_find.hpp"
#include "graph/graph.hpp"
#include "jobs/workers.hpp"

namespace cairn::detail {

// Has the graph follow changes. It takes apart the batches that they touch, and makes new ones of the loose bodies and
// constraints. Threads share the passes over contacts: each counts its own part, and then fills its own places.
class GraphBuilder {
public:
    explicit GraphBuilder(Allocator allocator)
        : loose_bodies_(allocator), loose_contacts_(allocator), loose_joints_(allocator), doomed_(allocator),
          ranks_(allocator), nodes_(allocator), sets_(allocator), first_edges_(allocator), edges_(allocator),
          found_(allocator), tallies_(allocator), small_(allocator), kept_(allocator), items_(allocator),
          weights_(allocator), plan_(allocator), groups_(allocator), first_groups_(allocator), cursors_(allocator),
          overflows_(allocator), unsorted_(allocator), joint_edges_(allocator), unsorted_joints_(allocator) {}

    struct Input {
        const Motions& motions;
        const IndexSet<BodyIndex>& awake;
        const Contacts& contacts;
        const Coloring<ContactIndex>& coloring;
        const Joints& joints;
        const Coloring<JointIndex>& joint_coloring;
        Workers& workers;
    };

    // Leaves `changes` empty.
    void update(const Input& input, GraphChanges& changes, PartitionKeys& partition_keys, ConstraintGraph& graph);

    // How many bodies and constraints the last update has placed.
    [[nodiscard]] std::size_t work_done() const { return nodes_.size() + edges_.size() + joint_edges_.size(); }

private:
    static constexpr std::uint32_t static_rank = UINT32_MAX;
    static constexpr std::uint32_t kinematic_rank = UINT32_MAX - 1;

    // A loose dynamic body. Its rank is its position among these.
    struct Node {
        BodyIndex body{};
        std::uint32_t island = 0; // In `found_`.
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

    struct FoundIsland {
        Island island; // Its bodies are counted from 0 until it is placed.
        BodyIndex lowest{};
        std::uint32_t number = 0; // In its batch.
    };

    // A small island of `found_`, or a batch of them that may be kept.
    struct Item : Parcel {
        std::uint32_t index = 0;
        bool is_batch = false;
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

    // For each group, a count or position for each colour, and one for its batch's kinematic copies.
    using Cursors = std::span<std::uint32_t>;

    // builder.cpp
    void doom_changed(const GraphChanges& changes, const ConstraintGraph& graph);
    void take_apart(ConstraintGraph& graph);

    // islands.cpp
    [[nodiscard]] std::uint32_t rank_of(const Motions& motions, BodyIndex body) const {
        if (motions.types[body] == BodyType::Dynamic) return ranks_[body];
        return motions.types[body] == BodyType::Static ? static_rank : kinematic_rank;
    }
    void find_islands(const Input& input, ConstraintGraph& graph);
    void join_by_contacts(const Input& input);
    void join_by_joints(const Input& input);
    void count_constraints(Workers& workers);

    // packing.cpp
    [[nodiscard]] bool plan_batches(const ConstraintGraph& graph);
    void halve(Range range);
    void add_batches(ConstraintGraph& graph);
    void add_batch(std::span<const Item> items, ConstraintGraph& graph);

    // partitions.cpp
    void cut_partitions(const Input& input, PartitionKeys& partition_keys, ConstraintGraph& graph);
    void give_slots(const Batch& batch, std::uint32_t first_group, ConstraintGraph& graph);

    // contact_blocks.cpp
    void make_blocks(const Input& input, ConstraintGraph& graph);
    [[nodiscard]] std::span<Edge> edges_of(std::uint32_t part);
    [[nodiscard]] Cursors cursors_of(std::uint32_t part);
    [[nodiscard]] std::uint32_t enter_group(std::uint32_t rank_a, std::uint32_t rank_b, Cursors cursors) const;
    std::uint32_t count_up(std::uint32_t bucket, std::uint32_t first, std::uint32_t stride);
    void lay_out_colors(std::uint32_t group, ConstraintGraph& graph);
    void lay_out_blocks(ConstraintGraph& graph);
    [[nodiscard]] static Slot add_kinematic_copy(const Group& group, BodyIndex kinematic, BodyIndex rider,
                                                 Cursors cursors, ConstraintGraph& graph);
    void fill_blocks(const Contacts& contacts, std::uint32_t part, ConstraintGraph& graph);

    // joint_blocks.cpp
    void sort_joints(const Input& input);
    void fill_joint_blocks(const Input& input, ConstraintGraph& graph);
    [[nodiscard]] std::uint32_t enter_coupling(const Input& input, JointIndex gear, std::uint32_t group);
    void add_sides(const Input& input, const JointEdge& edge, const Group& group, ConstraintGraph& graph);
    [[nodiscard]] static Slot static_slot_of_last_block(const Batch& batch, const ConstraintGraph& graph);
    void add_joint(const Joints& joints, const JointEdge& edge, const Group& group, ConstraintGraph& graph);

    Array<IndexWord<BodyIndex>> loose_bodies_;
    Array<ContactWord> loose_contacts_;
    Array<IndexWord<JointIndex>> loose_joints_;
    Array<std::uint8_t> doomed_; // For each batch: whether it is to be taken apart.

    Table<BodyIndex, std::uint32_t> ranks_;
    Array<Node> nodes_;
    UnionFind sets_;                   // Of ranks.
    Array<std::uint32_t> first_edges_; // Of each word of loose contacts.
    Array<Edge> edges_;
    std::uint32_t parts_ = 1; // Of the edges. The joints are one more.
    Array<FoundIsland> found_;
    Array<std::uint32_t> tallies_;

    Array<Item> small_;
    Array<Item> kept_;
    Array<Item> items_;            // Both of those, by their keys.
    Array<std::uint32_t> weights_; // Of all the items before each.
    Array<Range> plan_;            // The items of each new batch.
    std::uint32_t first_new_batch_ = 0;

    Array<Group> groups_;
    Array<std::uint32_t> first_groups_; // Of each new batch.
    Array<std::uint32_t> cursors_;      // Part by part.
    Array<Range> overflows_;            // The blocks of the overflow colour, in each group that has several.
    Array<BodyIndex> unsorted_;
    Array<JointEdge> joint_edges_;
    Array<JointEdge> unsorted_joints_;
};

} // namespace cairn::detail
