#include "solver/jams.hpp"

#include <cmath>
#include <utility>

#include "solver/tuning.hpp"

namespace cairn::detail {
namespace {

constexpr auto jammed_lanes = [](const auto& flags) { return flags.jammed; };

// A bound on the speed of a kinematic body's points; 0 for the slot of any other.
float kinematic_speed(const BatchView& view, Slot slot) {
    const std::uint32_t carrier = raw(slot) - view.batch.first_carrier_slot();
    if (carrier >= view.batch.carriers.size()) return 0;
    const Mover& mover = view.work.movers[slot];
    const float reach = view.motions.bulks[view.plan.carriers[view.batch.carriers.begin + carrier]].reach;
    return length(mover.linear) + std::abs(mover.angular) * reach;
}

// The greatest target that a joint's rows work toward, as a speed of its bodies' points.
float joint_speed(const BatchView& view, Lane at) {
    const JointBlock& block = view.joint_block(at.block);
    float reach = 0;
    for (const Slot slot : {block.a[at.lane], block.b[at.lane]}) {
        if (view.is_dynamic(slot)) reach = std::max(reach, view.motions.bulks[view.body_in(slot)].reach);
    }
    // A row that turns has its target in radians times a metre.
    const bool slides = block.type == JointType::Prismatic || block.type == JointType::Distance ||
                        block.type == JointType::Target || block.type == JointType::Pulley;
    const float arm = slides ? 1 : std::max(2 * reach / view.step.tolerances.meter, 1.0F);
    float speed = 0;
    for_each_row(view, at, [&](const JointRow& row, std::size_t /*index*/) {
        const float target = row.target[at.lane] - row.bend[at.lane];
        if (row.impulse[at.lane] * target > 0) speed = std::max(speed, std::abs(target));
    });
    return speed * arm;
}

} // namespace

void Jams::relieve(const BatchView& view) {
    if (std::ranges::none_of(Range{0, view.batch.blocks.size()}.of(view.work.flags), jammed_lanes) &&
        std::ranges::none_of(Range{0, view.batch.joint_blocks.size()}.of(view.work.joint_flags), jammed_lanes)) {
        return;
    }
    find(view);
    bool has_drives = false;
    bool any_flung = false;
    for (std::uint32_t island = 0; island < islands_.size(); ++island) {
        Jam& jam = islands_[island];
        if (!jam.exists) continue;
        budget_.measure(view, view.slots_of(island));

        // Most are within their budgets even with no drive, which takes a while to find.
        const bool is_suspect = budget_.is_exceeded({.levers = jam.sources.levers});
        if (is_suspect && !std::exchange(has_drives, true)) find_drives(view);
        if (is_suspect && budget_.is_exceeded(jam.sources)) {
            budget_.enforce(view, view.slots_of(island), jam.sources);
            any_flung = true;
        } else {
            jam.share = 1;
        }
    }
    if (any_flung) scale_warm_starts(view);
}

void Jams::find(const BatchView& view) {
    islands_.assign(view.batch.islands.size(), {});
    const auto note = [&](const auto& block, Lane at, const auto& row, float speed) {
        Jam& jam = islands_[island_at(view, block, at)];
        const float impulse = std::abs(row.impulse[at.lane]);
        const float most = speed * view.step.tolerances.meter * row.mass[at.lane];
        jam.exists = true;
        if (impulse * jam.share > most) jam.share = most / impulse;
    };
    for_each_lane(view, jammed_lanes, [&](Lane at) {
        const ContactRows& rows = view.work.rows[at.block];
        if (rows.error[at.lane] > 0) islands_[island_at(view, view.block(at.block), at)].sources.levers = false;
        for (const Row& row : std::span(rows.rows).first(point_count(rows, at)))
            note(view.block(at.block), at, row, tuning::jam_speed);
    });
    for_each_joint_lane(view, jammed_lanes, [&](Lane at) {
        for_each_row(view, at, [&](const JointRow& row, std::size_t /*index*/) {
            note(view.joint_block(at.block), at, row, tuning::joint_jam_speed);
        });
    });
}

void Jams::find_drives(const BatchView& view) {
    const auto note = [&](const auto& block, Lane at, float speed) {
        float& drive = islands_[island_at(view, block, at)].sources.drive;
        drive = std::max(drive, speed + kinematic_speed(view, std::max(block.a[at.lane], block.b[at.lane])));
    };
    for_each_lane(
        view, [&](Lane at) { note(view.block(at.block), at, std::abs(view.work.rows[at.block].conveyor[at.lane])); });
    for_each_joint_lane(view, [&](Lane at) { note(view.joint_block(at.block), at, joint_speed(view, at)); });
}

void Jams::scale_warm_starts(const BatchView& view) const {
    for_each_lane(view, [&](Lane at) {
        const float share = islands_[island_at(view, view.block(at.block), at)].share;
        if (share == 1) return;
        const ContactIndex contact = view.block(at.block).contacts[at.lane];
        if (!view.contacts.rollings.empty()) view.contacts.rollings[contact].torque *= share;
        History& history = view.contacts.histories[contact];
        for (float* force : {&history.forces.first, &history.forces.second, &history.forces.friction,
                             &history.mean_forces.first, &history.mean_forces.second, &history.mean_forces.friction})
            *force *= share;
    });
    for_each_joint_lane(view, [&](Lane at) {
        const float share = islands_[island_at(view, view.joint_block(at.block), at)].share;
        JointHistory& history = view.joints.histories[view.joint_block(at.block).joints[at.lane]];
        for (float& force : history.first_forces.rows) force *= share;
        for (float& force : history.last_forces.rows) force *= share;
    });
}

} // namespace cairn::detail
