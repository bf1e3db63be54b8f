#pragma once

#include "core/team.hpp"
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
        const std::span<const Zone> zones = batch.zones.of(view.plan.zones);
        if (zones.empty()) on_slots(view, Range{0, batch.first_carrier_slot() / block_width});
        over({0, size32(zones)}, 1, [&](const BatchView& /*view*/, Range part) {
            for (const Zone& zone : part.of(zones)) {
                on_slots(view, zone.slots);
                on_joints(view, zone.joint_blocks);
                on_contacts(view, zone.blocks);
            }
        });
        over_rest(batch.joint_colors, on_joints);
        over_rest(batch.colors, on_contacts);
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
