#include "solver/hard_islands.hpp"

#include <algorithm>
#include <limits>

#include "geometry/aabb.hpp"

namespace cairn::detail {
namespace {

constexpr std::uint32_t most_bodies = 512;

// The budget for factoring, in products of blocks for each body. A tower takes 3, and a wall three bricks wide 12.
constexpr std::uint64_t slender_work = 14;
constexpr std::uint64_t loaded_work = 150;
// The same in all, for the interior-point method, which factors many times. It takes only loaded and tiny islands.
constexpr std::uint64_t interior_work = 10000;

// In m/s. Bodies whose velocities differ by more are debris, and not a structure.
constexpr float tumbling_spread = 3;

// Ratios of mass: of two bodies that touch, and of the extremes of their island.
constexpr float squeezing_ratio = 4;
constexpr float loaded_ratio = 24;
// An error below this share of the spread of an island's velocities is not seen.
constexpr float visible_error = 0.01F;

// An island this small is so cheap to solve that an error of this many tolerances is enough.
constexpr std::uint32_t tiny_island = 3;
constexpr float tiny_island_error = 100;

// How much the bodies' velocities differ.
float spread_of(std::span<const Mover> movers) {
    Aabb range;
    for (const Mover& mover : movers) range = range.united({mover.linear, mover.linear});
    return range.half_perimeter();
}

std::uint32_t island_of(const BatchView& view, Lane at) {
    return view.island_of(view.block(at.block).b[at.lane]);
}

} // namespace

std::uint32_t HardIslands::solve(const BatchView& view, Table<Slot, Mover>& movers, float tolerance) {
    if (view.batch.bodies.size() > most_bodies && view.batch.islands.size() == 1) return 0;
    if (!gather_lanes(view, movers, tolerance)) return 0;
    std::uint32_t solved = 0;
    for (std::uint32_t island = 0; island < suspects_.size(); ++island) {
        if (suspects_[island].error > 0 && solve_island(view, island, movers, tolerance)) ++solved;
    }
    return solved;
}

// Lists the contacts of each island whose error matters beside its speed. False where there is none.
bool HardIslands::gather_lanes(const BatchView& view, const Table<Slot, Mover>& movers, float tolerance) {
    suspects_.assign(view.batch.islands.size(), {});
    for_each_lane(
        view, [](const BlockFlags& flags) { return flags.unsolved; },
        [&](Lane at) {
            Suspect& suspect = suspects_[island_of(view, at)];
            const float error = view.work.rows[at.block].error[at.lane];
            const auto [heavy, light] = std::minmax(movers[view.block(at.block).a[at.lane]].inverse_mass,
                                                    movers[view.block(at.block).b[at.lane]].inverse_mass);
            suspect.error = std::max(suspect.error, error);
            if (heavy > 0 && light > squeezing_ratio * heavy) suspect.squeeze = std::max(suspect.squeeze, error);
        });

    std::uint32_t count = 0;
    for (std::uint32_t island = 0; island < suspects_.size(); ++island) {
        Suspect& suspect = suspects_[island];
        const Range slots = view.slots_of(island);
        if (suspect.error == 0) continue;
        float visible = slots.size() > most_bodies ? Aabb::huge : visible_error * spread_of(slots.of(movers));
        if (slots.size() <= tiny_island) visible = std::min(visible, tiny_island_error * tolerance);
        if (suspect.error < visible) {
            suspect.error = 0;
            continue;
        }
        const auto [heaviest, lightest] = std::ranges::minmax(slots.of(movers), {}, &Mover::inverse_mass);
        suspect.loaded = suspect.squeeze > visible && lightest.inverse_mass > loaded_ratio * heaviest.inverse_mass;
        const bool tumbling = spread_of(slots.of(view.work.movers)) > tumbling_spread * view.step.tolerances.meter;
        if (tumbling && !suspect.loaded && slots.size() > tiny_island) {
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

bool HardIslands::solve_island(const BatchView& view, std::uint32_t island, Table<Slot, Mover>& movers,
                               float tolerance) {
    const Range slots = view.slots_of(island);
    const std::span<const Lane> lanes = suspects_[island].lanes.of(lanes_);
    order_bodies(view, slots, lanes);
    const std::uint64_t work = ordering_.work();
    const bool loaded = suspects_[island].loaded;
    if (work > (loaded ? loaded_work : slender_work) * slots.size()) return false;

    problem_.tolerance = static_cast<double>(tolerance);
    pose_problem(view, slots, lanes, movers);
    const bool may_persist = (loaded || slots.size() <= tiny_island) && work <= interior_work;
    if (!active_set_.solve(problem_) && !(may_persist && interior_point_.solve(problem_))) return false;
    take_solution(view, slots, lanes, movers);
    return true;
}

void HardIslands::order_bodies(const BatchView& view, Range slots, std::span<const Lane> lanes) {
    links_.clear();
    for (const Lane at : lanes) {
        const Block& block = view.block(at.block);
        if (view.is_dynamic(block.a[at.lane])) {
            links_.push_back({raw(block.a[at.lane]) - slots.begin, raw(block.b[at.lane]) - slots.begin});
        }
    }
    ordering_.make(slots.size(), links_);
}

void HardIslands::pose_problem(const BatchView& view, Range slots, std::span<const Lane> lanes,
                               const Table<Slot, Mover>& movers) {
    const auto position_of = [&](Slot slot) { return ordering_.position_of(raw(slot) - slots.begin); };
    for (Array<Twist>* column : {&problem_.inverse_masses, &problem_.masses, &problem_.velocities})
        column->resize(slots.size());
    problem_.matrix.reshape(ordering_.first_neighbours());
    problem_.total_mass = 0;
    problem_.least_mass = std::numeric_limits<double>::max();
    for (std::uint32_t index = slots.begin; index < slots.end; ++index) {
        const auto slot = index_at<Slot>(index);
        const Twist inverse = problem_.inverse_masses[position_of(slot)] = inverse_mass_of(view.work, slot);
        // A body that cannot turn has no levers, so any inertia will do.
        problem_.masses[position_of(slot)] = {1 / inverse.x, 1 / inverse.x, inverse.z > 0 ? 1 / inverse.z : 1.0};
        problem_.velocities[position_of(slot)] = twist_of(movers[slot]);
        problem_.total_mass += 1 / inverse.x;
        problem_.least_mass = std::min(problem_.least_mass, 1 / inverse.x);
    }

    problem_.contacts.resize(lanes.size());
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const Lane at = lanes[i];
        const ContactRows& rows = view.work.rows[at.block];
        const Slot a = view.block(at.block).a[at.lane];
        IslandContact& contact = problem_.contacts[i];
        contact.ends = {view.is_dynamic(a) ? position_of(a) : Ends::fixed,
                        position_of(view.block(at.block).b[at.lane])};
        contact.point_count = point_count(rows, at);
        contact.friction = at.of(rows.friction);
        for (std::size_t index = 0; index < contact.rows.size(); ++index) {
            IslandRow& row = contact.rows[index];
            row.jacobian = jacobian_of(rows, at, index);
            row.start = at.of(rows.rows[index].impulse);
            row.target = at.of(index == ContactRows::tangent ? rows.conveyor : rows.targets[index]);
            if (!view.is_dynamic(a)) row.target -= dot(row.jacobian.a, twist_of(movers[a]));
            if (at.of(rows.inverse_inertia_a) == 0) row.jacobian.a.z = 0;
            if (at.of(rows.inverse_inertia_b) == 0) row.jacobian.b.z = 0;
        }
    }
}

void HardIslands::take_solution(const BatchView& view, Range slots, std::span<const Lane> lanes,
                                Table<Slot, Mover>& movers) {
    for (std::uint32_t index = slots.begin; index < slots.end; ++index) {
        set_twist(movers[index_at<Slot>(index)], problem_.velocities[ordering_.position_of(index - slots.begin)]);
    }
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        const IslandContact& contact = problem_.contacts[i];
        ContactRows& rows = view.work.rows[lanes[i].block];
        for (std::size_t index = 0; index < rows.rows.size(); ++index) {
            const double impulse = contact.rows[index].impulse;
            set_lane(view, lanes[i], rows.rows[index].impulse,
                     index == ContactRows::tangent ? impulse : std::max(impulse, 0.0));
        }
        set_lane(view, lanes[i], rows.slip, contact.rows[ContactRows::tangent].speed);
        set_lane(view, lanes[i], rows.error, -1);
    }
}

} // namespace cairn::detail
