#include "solver/hard_islands.hpp"

#include <algorithm>

#include "geometry/aabb.hpp"

namespace cairn::detail {
namespace {

// For a solve with contacts.
constexpr std::uint32_t most_bodies = 512;

// Products of blocks for each body. A tower or a chain takes 3, and a wall three bricks wide 12.
constexpr std::uint64_t slender_work = 14;
constexpr std::uint64_t tree_work = 40;
constexpr std::uint64_t loaded_work = 150;
// The same in all, for the interior-point method. It takes only loaded and tiny islands.
constexpr std::uint64_t interior_work = 10000;

// In m/s. Bodies whose velocities differ by more are debris, and not a structure.
constexpr float tumbling_spread = 3;

// Ratios of mass: of two bodies that touch, and of the extremes of their island.
constexpr float squeezing_ratio = 4;
constexpr float loaded_ratio = 24;

// An error below this share of the spread of an island's velocities is not seen,
constexpr float visible_error = 0.01F;
// but one of so many tolerances is: in an island that is so small as to be cheap, or in a joint.
constexpr std::uint32_t tiny_island = 3;
constexpr float tiny_island_error = 100;
constexpr float visible_joint_error = 500;

// How much the bodies' velocities differ.
float spread_of(std::span<const Mover> movers) {
    Aabb range;
    for (const Mover& mover : movers) range = range.united({mover.linear, mover.linear});
    return range.half_perimeter();
}

bool is_too_large(const Island& island) {
    const std::uint32_t size = island.bodies.size();
    return size > most_bodies && (island.joint_count == 0 || island.joint_count > size * 3 / 2);
}

} // namespace

std::uint32_t HardIslands::solve(const BatchView& view, Table<Slot, Mover>& movers, float tolerance) {
    if (view.batch.islands.size() == 1 && is_too_large(view.plan.islands[view.batch.islands.begin])) return 0;
    find_errors(view, movers);
    for (std::uint32_t island = 0; island < suspects_.size(); ++island) judge(view, island, movers, tolerance);
    list_lanes(view);

    std::uint32_t solved = 0;
    for (std::uint32_t island = 0; island < suspects_.size(); ++island) {
        const Suspect& suspect = suspects_[island];
        const bool may_persist = suspect.loaded || view.slots_of(island).size() <= tiny_island;
        const auto solve = [&](std::span<const Lane> contacts, std::uint64_t work) {
            return solver_.solve({view, movers, tolerance, contacts, suspect.joints.of(joints_)},
                                 {suspect.loaded ? loaded_work : work, may_persist ? interior_work : 0});
        };
        if ((suspect.whole && solve(suspect.contacts.of(contacts_), slender_work)) ||
            (suspect.joints_alone && solve({}, tree_work)))
            ++solved;
    }
    return solved;
}

void HardIslands::find_errors(const BatchView& view, const Table<Slot, Mover>& movers) {
    suspects_.assign(view.batch.islands.size(), {});
    const auto note = [&](const auto& block, Lane at, float error, float Suspect::*kind) {
        Suspect& suspect = suspects_[island_at(view, block, at)];
        const auto [heavy, light] =
            std::minmax(movers[block.a[at.lane]].inverse_mass, movers[block.b[at.lane]].inverse_mass);
        suspect.*kind = std::max(suspect.*kind, error);
        if (heavy > 0 && light > squeezing_ratio * heavy) suspect.squeeze = std::max(suspect.squeeze, error);
    };
    const auto unsolved = [](const auto& flags) { return flags.unsolved; };
    for_each_lane(view, unsolved, [&](Lane at) {
        note(view.block(at.block), at, view.work.rows[at.block].error[at.lane], &Suspect::error);
    });
    for_each_joint_lane(view, unsolved, [&](Lane at) {
        note(view.joint_block(at.block), at, view.work.joint_rows[at.block].error[at.lane], &Suspect::joint_error);
    });
}

void HardIslands::judge(const BatchView& view, std::uint32_t island, const Table<Slot, Mover>& movers,
                        float tolerance) {
    Suspect& suspect = suspects_[island];
    const Island& planned = view.plan.islands[view.batch.islands.begin + island];
    if (suspect.error + suspect.joint_error == 0 || is_too_large(planned)) return;
    const Range slots = view.slots_of(island);
    const bool tiny = slots.size() <= tiny_island;
    float visible = visible_error * spread_of(slots.of(movers));
    if (tiny) visible = std::min(visible, tiny_island_error * tolerance);
    suspect.joints_alone = suspect.joint_error > std::min(visible, visible_joint_error * tolerance);
    if (slots.size() > most_bodies || (suspect.error < visible && !suspect.joints_alone)) return;

    const auto [heaviest, lightest] = std::ranges::minmax(slots.of(movers), {}, &Mover::inverse_mass);
    suspect.loaded = suspect.squeeze > (suspect.joints_alone ? 0 : visible) &&
                     lightest.inverse_mass > loaded_ratio * heaviest.inverse_mass;
    const bool tumbling = spread_of(slots.of(view.work.movers)) > tumbling_spread * view.step.tolerances.meter;
    suspect.whole = planned.contact_count > 0 && (!tumbling || suspect.loaded || tiny);
}

void HardIslands::list_lanes(const BatchView& view) {
    std::uint32_t contact_count = 0;
    std::uint32_t joint_count = 0;
    for (std::uint32_t island = 0; island < suspects_.size(); ++island) {
        Suspect& suspect = suspects_[island];
        const Island& planned = view.plan.islands[view.batch.islands.begin + island];
        suspect.contacts = {contact_count, contact_count};
        suspect.joints = {joint_count, joint_count};
        if (suspect.whole) contact_count += planned.contact_count;
        if (suspect.whole || suspect.joints_alone) joint_count += planned.joint_count;
    }
    grow(contacts_, contact_count);
    grow(joints_, joint_count);

    const auto all_if = [](std::uint32_t count) {
        return [count](const auto& /*flags*/) { return count > 0 ? UINT32_MAX : 0; };
    };
    for_each_lane(view, all_if(contact_count), [&](Lane at) {
        Suspect& suspect = suspects_[island_at(view, view.block(at.block), at)];
        if (suspect.whole) contacts_[suspect.contacts.end++] = at;
    });
    for_each_joint_lane(view, all_if(joint_count), [&](Lane at) {
        Suspect& suspect = suspects_[island_at(view, view.joint_block(at.block), at)];
        if (suspect.whole || suspect.joints_alone) joints_[suspect.joints.end++] = at;
    });
}

} // namespace cairn::detail
