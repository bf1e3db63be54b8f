#pragma once

#include "jobs/team.hpp"

#include "solver/workspace.hpp"

namespace cairn::detail {

// Runs a function over ranges of a batch's slots or blocks, on one thread or on a team.
class Passes {
public:
    Passes(const BatchView& view, Team* team) : view(view), team_(team) {}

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

    // For those that do. `on_slots` is given each block of dynamic slots, before any of their constraints.
    template <class SlotPass, class JointPass, class ContactPass>
    void over_colors(SlotPass on_slots, JointPass on_joints, ContactPass on_contacts) const {
        const Batch& batch = view.batch;
        if (batch.zones.empty()) on_slots(view, Range{0, batch.first_carrier_slot() / block_width});
        for (const Range zones : {batch.zones, batch.borders}) {
            over(zones, 1, [&](const BatchView& /*view*/, Range part) {
                for (const Zone& zone : part.of(view.plan.zones)) visit(zone, on_slots, on_joints, on_contacts);
            });
        }
        over_rest(batch.joint_colors, on_joints);
        over_rest(batch.colors, on_contacts);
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
            return as_a_wave(iterations, [&](const Zone& zone, std::uint32_t index) {
                visit(zone, in(index, on_slots), in(index, on_joints), in(index, on_contacts));
            });
        }
        for (std::uint32_t index = iterations.begin; index < iterations.end; ++index)
            over_colors(in(index, on_slots), in(index, on_joints), in(index, on_contacts));
    }

    const BatchView& view;

private:
    static constexpr std::uint32_t slot_blocks_per_task = 64;
    static constexpr std::uint32_t blocks_per_task = 16;

    template <class Pass>
    void over(Range range, std::uint32_t grain, Pass pass) const {
        if (range.empty()) return;
        if (team_ == nullptr) return pass(view, range);
        team_->share(range.size(), grain, [&](Range part, Worker /*worker*/) {
            pass(view, Range{range.begin + part.begin, range.begin + part.end});
        });
    }

    template <class SlotPass, class JointPass, class ContactPass>
    void visit(const Zone& zone, SlotPass on_slots, JointPass on_joints, ContactPass on_contacts) const {
        on_slots(view, zone.slots);
        on_joints(view, zone.joint_blocks);
        on_contacts(view, zone.blocks);
    }

    // On one thread, where no constraint reaches farther than the next zone.
    [[nodiscard]] bool can_take_a_wave() const {
        const Batch& batch = view.batch;
        return !batch.borders.empty() && batch.colors.empty() && batch.joint_colors.empty() &&
               (team_ == nullptr || team_->size() == 1);
    }

    // All the iterations cross the island together, each one zone behind the one before, so that the rows are read
    // from main memory once. They start from the last zone, which the pass before has left in the cache.
    template <class Visit>
    void as_a_wave(Range iterations, Visit visit_in) const {
        const std::span<const Zone> zones = view.batch.zones.of(view.plan.zones);
        const std::span<const Zone> borders = view.batch.borders.of(view.plan.zones);
        for (std::uint32_t front = 0; front < zones.size() + iterations.size(); ++front) {
            for (std::uint32_t lag = 0; lag < iterations.size() && lag <= front; ++lag) {
                if (front - lag >= zones.size()) continue;
                const std::size_t zone = zones.size() - 1 - (front - lag);
                visit_in(zones[zone], iterations.begin + lag);
                if (zone < borders.size()) visit_in(borders[zone], iterations.begin + lag);
            }
        }
    }

    template <class Pass>
    void over_rest(Range color_range, Pass pass) const {
        const std::span<const Range> colors = color_range.of(view.plan.colors);
        if (colors.empty()) return;
        if (team_ == nullptr) return pass(view, Range{colors.front().begin, colors.back().end}); // They lie in order.
        for (const Range color : colors) over(color, blocks_per_task, pass);
    }

    Team* team_;
};

} // namespace cairn::detail
