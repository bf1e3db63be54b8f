// One lane of a block, for the stages that take constraints one at a time.
#pragma once

#include <algorithm>

#include "solver/workspace.hpp"

namespace cairn::detail {

// A contact's or joint's place in its batch.
struct Lane {
    std::uint32_t block = 0;
    std::uint32_t lane = 0;

    [[nodiscard]] bool is_in(std::uint32_t bits) const { return (bits >> lane & 1U) != 0; }
};

// Finds a lane's island, counted from the batch's first.
class IslandOfLane {
public:
    explicit IslandOfLane(const BatchView& view) : of_slots_(view.graph.island_of.data() + view.batch.bodies.begin) {}

    // The lower slot is always a dynamic body's.
    template <class AnyBlock>
    [[nodiscard]] std::uint32_t operator()(const AnyBlock& block, std::uint32_t lane) const {
        return of_slots_[std::min(block.a.halves[lane], block.b.halves[lane]) / 2];
    }

private:
    const std::uint32_t* of_slots_;
};

template <class AnyBlock>
[[nodiscard]] std::uint32_t island_at(const BatchView& view, const AnyBlock& block, std::uint32_t lane) {
    return IslandOfLane(view)(block, lane);
}

[[nodiscard]] inline std::uint32_t first_lanes(std::uint32_t count) {
    return (1U << count) - 1;
}

// These take the lanes in use that have a flag set, or all of them for no flag.
template <class Visit>
void for_each_lane(const BatchView& view, std::uint32_t BlockFlags::*flag, Visit visit) {
    for (std::uint32_t block = 0; block < view.batch.blocks.size(); ++block) {
        const std::uint32_t bits = flag != nullptr ? view.work.flags[block].*flag : UINT32_MAX;
        for_each_bit(bits & first_lanes(view.lanes_used(block)), [&](std::uint32_t lane) { visit(Lane{block, lane}); });
    }
}

template <class Visit>
void for_each_joint_lane(const BatchView& view, std::uint32_t JointFlags::*flag, Visit visit) {
    for (std::uint32_t block = 0; block < view.batch.joint_blocks.size(); ++block) {
        const std::uint32_t bits = flag != nullptr ? view.work.joint_flags[block].*flag : UINT32_MAX;
        for_each_bit(bits & first_lanes(view.joint_block(block).lanes_used), [&](std::uint32_t lane) {
            visit(Lane{block, lane});
        });
    }
}

// A spare lane repeats one in use, so its flags need not be left out.
template <class Flags>
[[nodiscard]] bool any_flagged(const Array<Flags>& flags, Range blocks, std::uint32_t Flags::*flag) {
    return std::ranges::any_of(std::span(flags).first(blocks.size()),
                               [&](const Flags& each) { return each.*flag != 0; });
}

[[nodiscard]] inline bool any_flagged(const BatchView& view, std::uint32_t BlockFlags::*flag) {
    return any_flagged(view.work.flags, view.batch.blocks, flag);
}

[[nodiscard]] inline bool any_flagged(const BatchView& view, std::uint32_t JointFlags::*flag) {
    return any_flagged(view.work.joint_flags, view.batch.joint_blocks, flag);
}

// Spare lanes repeat the last in use, and are stored too: so they must follow any edit of it.
inline void set_lane(Column<float>& column, std::uint32_t lane, std::uint32_t lanes_used, float value) {
    column[lane] = value;
    if (lane + 1 == lanes_used) fill_spare_lanes(lanes_used, column);
}

} // namespace cairn::detail
