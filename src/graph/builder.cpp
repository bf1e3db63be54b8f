// GraphBuilder: keeps the batches that no change has touched.
#include "graph/builder.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

template <class Index>
void list_loose(const IndexSet<Index>& all, const IndexSet<Index>& placed, Array<IndexWord<Index>>& loose) {
    loose.clear();
    all.for_each_word([&](IndexWord<Index> word) {
        word.bits &= ~placed.word_at(word.first);
        if (word.bits != 0) loose.push_back(word);
    });
}

// Moves a batch's part of these arrays down to `end`, which then follows it.
template <class... Arrays>
void slide(Range& range, std::uint32_t& end, Arrays&... arrays) {
    if (range.begin > end) (std::ranges::copy(range.of(arrays), arrays.data() + end), ...);
    range = {end, end + range.size()};
    end = range.end;
}

// Closes the gaps that the doomed batches leave. New ones come last, so a batch that often changes moves no other.
void remove_batches(std::span<const std::uint8_t> doomed, ConstraintGraph& graph) {
    Batch ends;
    std::size_t kept = 0;
    for (std::size_t index = 0; index < doomed.size(); ++index) {
        if (doomed[index] != 0) continue;
        Batch& batch = graph.batches[kept++] = graph.batches[index];
        if (const std::uint32_t gap = batch.bodies.begin - ends.bodies.end; gap > 0) {
            for (Island& island : batch.islands.of(graph.islands))
                island.bodies = {island.bodies.begin - gap, island.bodies.end - gap};
        }
        slide(batch.islands, ends.islands.end, graph.islands);
        slide(batch.bodies, ends.bodies.end, graph.bodies, graph.island_of);
        slide(batch.kinematic_copies, ends.kinematic_copies.end, graph.kinematic_copies, graph.riders);
        slide(batch.blocks, ends.blocks.end, graph.blocks, graph.lanes_used);
        slide(batch.partitions, ends.partitions.end, graph.partitions);
        slide(batch.boundaries, ends.partitions.end, graph.partitions);
        slide(batch.colors, ends.colors.end, graph.colors);
        slide(batch.joint_blocks, ends.joint_blocks.end, graph.joint_blocks);
        slide(batch.joint_colors, ends.joint_colors.end, graph.joint_colors);
        slide(batch.sides, ends.sides.end, graph.sides);
    }
    graph.batches.resize(kept);
    graph.islands.resize(ends.islands.end);
    graph.bodies.resize(ends.bodies.end);
    graph.kinematic_copies.resize(ends.kinematic_copies.end);
    graph.lanes_used.resize(ends.blocks.end);
    graph.partitions.resize(ends.partitions.end);
    graph.colors.resize(ends.colors.end);
    graph.joint_blocks.resize(ends.joint_blocks.end);
    graph.joint_colors.resize(ends.joint_colors.end);
    graph.sides.resize(ends.sides.end);
}

void mark_loose(const Batch& batch, ConstraintGraph& graph) {
    for (const BodyIndex body : batch.bodies.of(graph.bodies)) graph.placed_bodies.erase(body);
    for (std::uint32_t block = batch.blocks.begin; block < batch.blocks.end; ++block) {
        for (const ContactIndex contact : std::span(graph.blocks[block].contacts).first(graph.lanes_used[block]))
            graph.placed_contacts.erase(contact);
    }
    for (const JointBlock& block : batch.joint_blocks.of(graph.joint_blocks)) {
        for (const JointIndex joint : std::span(block.joints).first(block.lanes_used)) graph.placed_joints.erase(joint);
    }
}

} // namespace

void GraphBuilder::update(const Input& input, GraphChanges& changes, PartitionKeys& partition_keys,
                          ConstraintGraph& graph) {
    graph.placed_bodies.cover(input.motions.types.size());
    graph.placed_contacts.cover(input.contacts.extent());
    graph.placed_joints.cover(input.joints.slots.extent());
    doom_changed(changes, graph);
    changes.bodies.clear();
    changes.everything = false;
    do { // A new island may belong in a batch that was to be kept.
        take_apart(graph);
        list_loose(input.awake, graph.placed_bodies, loose_bodies_);
        list_loose(input.contacts.active, graph.placed_contacts, loose_contacts_);
        list_loose(input.joints.active, graph.placed_joints, loose_joints_);
        find_islands(input, graph);
    } while (!plan_batches(graph));
    add_batches(graph);
    cut_partitions(input, partition_keys, graph);
    make_blocks(input, graph);

    for (const IndexWord<BodyIndex> word : loose_bodies_) graph.placed_bodies.insert_word(word);
    for (const BodyIndex body : graph.kinematic) graph.placed_bodies.erase(body);
    for (const ContactWord word : loose_contacts_) graph.placed_contacts.insert_word(word);
    for (const IndexWord<JointIndex> word : loose_joints_) graph.placed_joints.insert_word(word);
}

// Where most of the graph has changed, keeping the rest would save less than it costs.
void GraphBuilder::doom_changed(const GraphChanges& changes, const ConstraintGraph& graph) {
    doomed_.assign(graph.batches.size(), 1);
    if (changes.everything) return;
    std::size_t kept = 0;
    std::size_t total = 0;
    for (std::size_t index = 0; index < graph.batches.size(); ++index) {
        const Batch& batch = graph.batches[index];
        total += batch.parcel.weight;
        if (std::ranges::any_of(batch.bodies.of(graph.bodies),
                                [&](BodyIndex body) { return changes.bodies.contains(body); }))
            continue;
        doomed_[index] = 0;
        kept += batch.parcel.weight;
    }
    if (kept * 4 < total) std::ranges::fill(doomed_, 1);
}

void GraphBuilder::take_apart(ConstraintGraph& graph) {
    if (std::ranges::count(doomed_, 0) == 0) {
        graph.placed_bodies.clear();
        graph.placed_contacts.clear();
        graph.placed_joints.clear();
    } else {
        for (std::size_t index = 0; index < doomed_.size(); ++index) {
            if (doomed_[index] != 0) mark_loose(graph.batches[index], graph);
        }
    }
    remove_batches(doomed_, graph);
    doomed_.assign(graph.batches.size(), 0);
}

} // namespace cairn::detail
