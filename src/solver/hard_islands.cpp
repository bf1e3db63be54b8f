#include "solver/hard_islands.hpp"

#include <algorithm>

#include "solver/tuning.hpp"

namespace cairn::detail {
namespace {

constexpr std::uint32_t most_bodies = 512;

// The budget for factoring, in products of blocks for each body. A tower takes 3, and a wall three bricks wide 12.
constexpr std::uint64_t slender_work = 14;
constexpr std::uint64_t loaded_work = 150;
constexpr float heavy_ratio = 8;

std::uint32_t island_of(const BatchView& view, Lane at) {
    return view.island_of(view.block(at.block).b[at.lane]);
}

} // namespace

std::uint32_t HardIslands::solve(const BatchView& view, Table<Slot, Mover>& movers, float tolerance) {
    if (view.batch.bodies.size() > most_bodies && view.batch.islands.size() == 1) return 0;
    if (!gather_lanes(view, movers)) return 0;
    std::uint32_t solved = 0;
    for (std::uint32_t island = 0; island < suspects_.size(); ++island) {
        const std::span<const Lane> lanes = suspects_[island].lanes.of(lanes_);
        if (!lanes.empty() && is_affordable(view, view.slots_of(island), lanes) &&
            solve_island(view, view.slots_of(island), lanes, movers, tolerance)) {
            ++solved;
        }
    }
    return solved;
}

// Lists the contacts of each island whose error matters beside its speed. False where there is none.
bool HardIslands::gather_lanes(const BatchView& view, const Table<Slot, Mover>& movers) {
    suspects_.assign(view.batch.islands.size(), {});
    for_each_lane(
        view, [](const BlockFlags& flags) { return flags.unsolved; },
        [&](Lane at) {
            float& error = suspects_[island_of(view, at)].error;
            error = std::max(error, view.work.rows[at.block].error[at.lane]);
        });

    std::uint32_t count = 0;
    for (std::uint32_t island = 0; island < suspects_.size(); ++island) {
        Suspect& suspect = suspects_[island];
        const Range slots = view.slots_of(island);
        if (suspect.error == 0) continue;
        float speed = 0;
        float lightest = 0;
        float total = 0;
        for (const Mover& mover : slots.of(movers)) {
            speed = std::max(speed, std::abs(mover.linear.x) + std::abs(mover.linear.y));
            lightest = std::max(lightest, mover.inverse_mass);
            total += 1 / mover.inverse_mass;
        }
        if (slots.size() > most_bodies || suspect.error < speed * tuning.b || total * lightest < tuning.c) {
            suspect.error = 0;
            continue;
        }
        suspect.lanes = {count, count};
        count += view.plan.islands[view.batch.islands.begin + island].contact_count;
    }
    if (count == 0) return false;

    grow(lanes_, count);
    for_each_lane(view, [&](Lane at) {
        if (Suspect& suspect = suspects_[island_of(view, at)]; suspect.error > 0) lanes_[suspect.lanes.end++] = at;
    });
    return true;
}

// Also orders the bodies.
bool HardIslands::is_affordable(const BatchView& view, Range slots, std::span<const Lane> lanes) {
    links_.clear();
    for (const Lane at : lanes) {
        const Block& block = view.block(at.block);
        if (view.is_dynamic(block.a[at.lane])) {
            links_.push_back({raw(block.a[at.lane]) - slots.begin, raw(block.b[at.lane]) - slots.begin});
        }
    }
    ordering_.make(slots.size(), links_);
    const auto [heaviest, lightest] = std::ranges::minmax(slots.of(view.work.movers), {}, &Mover::inverse_mass);
    const bool loaded = lightest.inverse_mass > heavy_ratio * heaviest.inverse_mass;
    return ordering_.work() <= (loaded ? loaded_work : slender_work) * slots.size();
}

bool HardIslands::solve_island(const BatchView& view, Range slots, std::span<const Lane> lanes,
                               Table<Slot, Mover>& movers, float tolerance) {
    const auto position_of = [&](Slot slot) { return ordering_.position_of(raw(slot) - slots.begin); };
    inverse_masses_.resize(slots.size());
    velocities_.resize(slots.size());
    for (std::uint32_t index = slots.begin; index < slots.end; ++index) {
        const auto slot = index_at<Slot>(index);
        inverse_masses_[position_of(slot)] = inverse_mass_of(view.work, slot);
        velocities_[position_of(slot)] = twist_of(movers[slot]);
    }

    contacts_.resize(lanes.size());
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const Lane at = lanes[i];
        const ContactRows& rows = view.work.rows[at.block];
        const Slot a = view.block(at.block).a[at.lane];
        ActiveSet::Contact& contact = contacts_[i];
        contact.a = view.is_dynamic(a) ? position_of(a) : ActiveSet::fixed;
        contact.b = position_of(view.block(at.block).b[at.lane]);
        contact.point_count = point_count(rows, at);
        contact.friction = at.of(rows.friction);
        for (std::size_t index = 0; index < contact.rows.size(); ++index) {
            ActiveSet::Constraint& row = contact.rows[index];
            row.jacobian = jacobian_of(rows, at, index);
            row.start = at.of(rows.rows[index].impulse);
            row.target = index == ContactRows::tangent ? 0 : at.of(rows.targets[index]);
            if (contact.a == ActiveSet::fixed) row.target -= dot(row.jacobian.a, twist_of(movers[a]));
            if (at.of(rows.inverse_inertia_a) == 0) row.jacobian.a.z = 0;
            if (at.of(rows.inverse_inertia_b) == 0) row.jacobian.b.z = 0;
        }
    }

    if (!active_set_.solve(
            {ordering_.first_neighbours(), inverse_masses_, velocities_, contacts_, static_cast<double>(tolerance)})) {
        return false;
    }

    for (std::uint32_t index = slots.begin; index < slots.end; ++index) {
        set_twist(movers[index_at<Slot>(index)], velocities_[position_of(index_at<Slot>(index))]);
    }
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        ContactRows& rows = view.work.rows[lanes[i].block];
        for (std::size_t index = 0; index < rows.rows.size(); ++index) {
            const double impulse = contacts_[i].rows[index].impulse;
            set_lane(view, lanes[i], rows.rows[index].impulse,
                     index == ContactRows::tangent ? impulse : std::max(impulse, 0.0));
        }
        set_lane(view, lanes[i], rows.slip, contacts_[i].rows[ContactRows::tangent].speed);
        set_lane(view, lanes[i], rows.error, -1);
    }
    return true;
}

} // namespace cairn::detail
