#pragma once

#include "jobs/workers.hpp"

#include "solver/workspace.hpp"

namespace cairn::detail {

// Runs a function over ranges of a batch's slots or blocks, on one thread or on the workers.
class Passes {
public:
    Passes(const BatchView& view, Workers* workers) : view(view), workers_(workers) {}

    static void skip(const BatchView& /*view*/, Range /*range*/) {}

    template <class Pass>
    void over_slots(Pass pass) const {
        over({0, view.batch.slot_count() / block_width}, slot_blocks_per_task, pass);
    }

    // For passes that change no body.
    template <class JointPass, class ContactPass>
    void over_blocks(JointPass on_joints, ContactPass on_contacts) const {
        over({0, view.batch.joint_blocks.size()}, blocks_per_task, on_joints);
        over({0, view.batch.blocks.size()}, blocks_per_task, on_contacts);
    }

    // For passes that change bodies. `on_slots` is given each block of dynamic slots, before any of their constraints.
    template <class SlotPass, class JointPass, class ContactPass>
    void over_colors(SlotPass on_slots, JointPass on_joints, ContactPass on_contacts) const {
        const Batch& batch = view.batch;
        if (batch.partitions.empty()) on_slots(view, Range{0, batch.first_kinematic_slot() / block_width});
        for (const Range partitions : {batch.partitions, batch.boundaries}) {
            over(partitions, 1, [&](const BatchView& /*view*/, Range part) {
                for (const Partition& partition : part.of(view.graph.partitions))
                    visit(partition, on_slots, on_joints, on_contacts);
            });
        }
        over_rest(batch.joint_colors.of(view.graph.joint_colors), on_joints);
        over_rest(batch.colors.of(view.graph.colors), on_contacts);
    }

    // Has the result of `over_colors` for each iteration in turn. `iteration_at` describes one by its number.
    template <class IterationAt, class SlotPass, class JointPass, class ContactPass>
    void iterate(Range iterations, IterationAt iteration_at, SlotPass on_slots, JointPass on_joints,
                 ContactPass on_contacts) const {
        const auto in = [&](std::uint32_t index, auto pass) {
            return [iteration = iteration_at(index), pass](const BatchView& view, Range range) {
                pass(view, iteration, range);
            };
        };
        if (can_take_a_wave()) {
            return as_a_wave(iterations, [&](const Partition& partition, std::uint32_t index) {
                visit(partition, in(index, on_slots), in(index, on_joints), in(index, on_contacts));
            });
        }
        for (std::uint32_t index = iterations.begin; index < iterations.end; ++index)
            over_colors(in(index, on_slots), in(index, on_joints), in(index, on_contacts));
    }

    const BatchView& view;

private:
    static constexpr std::uint32_t slot_blocks_per_task = 16;
    static constexpr std::uint32_t blocks_per_task = 8;

    template <class Pass>
    void over(Range range, std::uint32_t grain, Pass pass) const {
        if (range.empty()) return;
        if (workers_ == nullptr) return pass(view, range);
        workers_->share(range.size(), grain, [&](Range part, Worker /*worker*/) {
            pass(view, Range{range.begin + part.begin, range.begin + part.end});
        });
    }

    template <class SlotPass, class JointPass, class ContactPass>
    void visit(const Partition& partition, SlotPass on_slots, JointPass on_joints, ContactPass on_contacts) const {
        on_slots(view, partition.slots);
        on_joints(view, partition.joint_blocks);
        on_contacts(view, partition.blocks);
    }

    // On one thread, where no constraint reaches farther than the next partition.
    [[nodiscard]] bool can_take_a_wave() const {
        const Batch& batch = view.batch;
        return !batch.boundaries.empty() && batch.colors.empty() && batch.joint_colors.empty() &&
               (workers_ == nullptr || workers_->size() == 1);
    }

    // All the iterations cross the island together, each one partition behind the one before, so that the rows are read
    // from main memory once. They start from the last partition, which the pass before has left in the cache.
    template <class Visit>
    void as_a_wave(Range iterations, Visit visit_in) const {
        const std::span<const Partition> partitions = view.batch.partitions.of(view.graph.partitions);
        const std::span<const Partition> boundaries = view.batch.boundaries.of(view.graph.partitions);
        for (std::uint32_t front = 0; front < partitions.size() + iterations.size(); ++front) {
            for (std::uint32_t lag = 0; lag < iterations.size() && lag <= front; ++lag) {
                if (front - lag >= partitions.size()) continue;
                const std::size_t partition = partitions.size() - 1 - (front - lag);
                visit_in(partitions[partition], iterations.begin + lag);
                if (partition < boundaries.size()) visit_in(boundaries[partition], iterations.begin + lag);
            }
        }
    }

    template <class Pass>
    void over_rest(std::span<const Range> colors, Pass pass) const {
        if (colors.empty()) return;
        if (workers_ == nullptr)
            return pass(view, Range{colors.front().begin, colors.back().end}); // They lie in order.
        for (const Range color : colors) over(color, blocks_per_task, pass);
    }

    Workers* workers_;
};

} // namespace cairn::detail
