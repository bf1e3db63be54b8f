#include "solver/impact_queue.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

namespace cairn::detail {
namespace {

// A light body between heavy ones can be hit without end. The iterations take what is left after this many events.
constexpr std::size_t least_events = 256;
constexpr std::size_t events_per_contact = 8;

constexpr std::size_t most_blows_at_once = 16;

// The iterations refine an impact that does not bounce.
constexpr double bounce_precision = 1e-5;
constexpr double crash_precision = 1e-2;
constexpr double never = std::numeric_limits<double>::infinity();

// The warm start says how much of a body's weight is held up, but may be far off after an impact. So only that share
// is taken from it, and its impulses are left for the iterations to confirm or take back.
Striker striker_at(const BatchView& view, Slot slot) {
    const Workspace& work = view.work;
    Striker striker{
        .slot = slot, .inverse_mass = inverse_mass_of(work, slot), .velocity = twist_of(work.previous[slot])};
    if (view.is_dynamic(slot)) {
        const Load& load = view.motions.loads[view.body_in(slot)];
        const Twist pull = twist_of(view.step.gravity * load.gravity_scale, 0) +
                           striker.inverse_mass * twist_of(load.force, load.torque);
        const Twist change = twist_of(work.movers[slot]) - striker.velocity;
        const double h = wide(view.step.substep);
        if (const double whole = dot(pull, pull) * h; whole > 0) {
            striker.acceleration = pull * std::clamp(dot(change, pull) / whole, 0.0, 1.0);
            striker.velocity += striker.acceleration * h;
        }
    }
    striker.first_velocity = striker.velocity;
    return striker;
}

// Of a dynamic body, once it has moved so far in this substep.
WideVec center_of(const BatchView& view, const Striker& striker, const Twist& moved) {
    return widen(view.motions.anchors[view.body_in(striker.slot)].center) +
           widen(view.work.shifts[striker.slot].offset) + WideVec{moved.x, moved.y};
}

// The bodies have moved on since the manifold was made. Angular momentum is kept where both take the impulse along one
// line:  rA x d - rB x d = (xB - xA) x d.  The longer lever takes the more of the change, and a ball's stays zero.
void align(Jacobian& row, WideVec span) {
    const double levers = std::abs(row.a.z) + std::abs(row.b.z);
    if (levers == 0) return;
    const double excess = (row.a.z + row.b.z + cross(span, WideVec{row.b.x, row.b.y})) / levers;
    row.a.z -= excess * std::abs(row.a.z);
    row.b.z -= excess * std::abs(row.b.z);
}

double bounce_threshold(const StepContext& step) {
    return wide(std::max(step.settings.bounce_threshold, 1e-4F) * step.tolerances.meter);
}

} // namespace

template <class Visit>
void ImpactQueue::for_each_candidate_of(std::uint32_t striker, Visit visit) {
    for (std::uint32_t index = first_links_[striker]; index != none;) {
        visit(index);
        index = candidates_[index].next[candidates_[index].strikers[0] == striker ? 0 : 1];
    }
}

void ImpactQueue::resolve(const BatchView& view) {
    for (const Striker& striker : strikers_) striker_of_[striker.slot] = 0;
    strikers_.clear();
    first_links_.clear();
    candidates_.clear();
    events_.clear();
    if (std::ranges::none_of(Range{0, view.batch.blocks.size()}.of(view.work.flags),
                             [](const BlockFlags& flags) { return (flags.crashing | flags.bouncing) != 0; })) {
        return;
    }

    grow(striker_of_, view.batch.slot_count());
    for_each_lane(
        view, [](const BlockFlags& flags) { return flags.crashing | flags.bouncy; },
        [&](Lane at) { add_candidate(view, at); });
    for (std::size_t left = least_events + events_per_contact * candidates_.size(); left > 0 && !events_.empty();) {
        std::ranges::pop_heap(events_, std::greater{});
        const Event event = events_.back();
        events_.pop_back();
        if (event.version != candidates_[event.candidate].version) continue;
        hit(view, event);
        --left;
    }

    was_hit_.assign(view.batch.slot_count(), 0);
    for (const Striker& striker : strikers_) was_hit_[striker.slot] = static_cast<std::uint8_t>(striker.last_hit >= 0);
    for (std::uint32_t index = 0; index < view.batch.blocks.size(); ++index) {
        const Block& block = view.block(index);
        std::uint32_t lanes = 0;
        for (std::uint32_t lane = 0; lane < view.lanes_used(index); ++lane)
            lanes |= static_cast<std::uint32_t>(was_hit_[block.a[lane]] | was_hit_[block.b[lane]]) << lane;
        for_each_bit(lanes, [&](std::uint32_t lane) { retarget(view, {index, lane}); });
    }
    for (const Candidate& candidate : candidates_) keep_bounce(view, candidate);
    for (const Striker& striker : strikers_) {
        Mover& mover = view.work.movers[striker.slot];
        if (striker.last_hit >= 0) set_twist(mover, twist_of(mover) + (striker.velocity - striker.first_velocity));
    }
    if (!view.batch.joint_blocks.empty()) share_hit_times(view);
}

// Jointed bodies must all change their velocities at one moment, or their joints would open. That is their island's
// first hit on any of them.
void ImpactQueue::share_hit_times(const BatchView& view) {
    const auto for_each_jointed = [&](auto visit) {
        for_each_joint_lane(view, [&](Lane at) {
            for (const Slot slot : {view.joint_block(at.block).a[at.lane], view.joint_block(at.block).b[at.lane]}) {
                if (view.is_dynamic(slot)) visit(slot, first_hits_[view.island_of(slot)]);
            }
        });
    };
    first_hits_.assign(view.batch.islands.size(), never);
    for_each_jointed([&](Slot slot, double& time) {
        if (was_hit_[slot] != 0) time = std::min(time, strikers_[striker_of_[slot] - 1].last_hit);
    });
    for_each_jointed([&](Slot slot, double time) {
        if (time == never) return;
        const std::uint32_t index = enlist(view, slot);
        strikers_[index].offset = Twist{0};
        strikers_[index].velocity = strikers_[index].first_velocity;
        strikers_[index].last_hit = time;
    });
}

// What the iterations added to a velocity came of the last hit too, so it also applies from then on only.
void ImpactQueue::finish(const BatchView& view, News& news) {
    for (const Candidate& candidate : candidates_) {
        if (candidate.impulses[0] + candidate.impulses[1] <= 0) continue;
        History& history = view.contacts.histories[candidate.hardest.contact];
        history.applied.first += static_cast<float>(candidate.impulses[0]);
        history.applied.second += static_cast<float>(candidate.impulses[1]);
        history.applied.friction += static_cast<float>(candidate.impulses[2]);
        history.mean_forces.pressing = 1;
        news.flipped.push_back(candidate.hardest.contact);
        if (candidate.hardest.speed > view.step.settings.impact_speed * view.step.tolerances.meter)
            news.hits.push_back(candidate.hardest);
    }
    for (const Striker& striker : strikers_) {
        if (striker.last_hit < 0) continue;
        const Twist offset =
            striker.moved_by(striker.last_hit) - twist_of(view.work.movers[striker.slot]) * striker.last_hit;
        Shift& shift = view.work.shifts[striker.slot];
        shift.offset += narrow({offset.x, offset.y});
        shift.angle += static_cast<float>(offset.z);
    }
}

std::uint32_t ImpactQueue::enlist(const BatchView& view, Slot slot) {
    if (striker_of_[slot] == 0) {
        strikers_.push_back(striker_at(view, slot));
        first_links_.push_back(none);
        striker_of_[slot] = size32(strikers_);
    }
    return striker_of_[slot] - 1;
}

void ImpactQueue::add_candidate(const BatchView& view, Lane at) {
    const Block& block = view.block(at.block);
    const ContactRows& rows = view.work.rows[at.block];
    Candidate candidate{.at = at,
                        .strikers = {enlist(view, block.a[at.lane]), enlist(view, block.b[at.lane])},
                        .points = {jacobian_of(rows, at, 0), jacobian_of(rows, at, 1)},
                        .point_count = point_count(rows, at),
                        .restitution = wide(view.contacts.manifolds[block.contacts[at.lane]].grip.restitution),
                        .crashing = ((view.work.flags[at.block].crashing >> at.lane) & 1U) != 0};
    for (std::size_t side = 0; side < 2; ++side) {
        const std::uint32_t striker = candidate.strikers[side];
        if (!view.is_dynamic(strikers_[striker].slot)) continue;
        candidate.next[side] = std::exchange(first_links_[striker], size32(candidates_));
    }
    candidates_.push_back(candidate);
    schedule(view, size32(candidates_) - 1, 0);
}

ImpactQueue::Approach ImpactQueue::approach(const BatchView& view, const Candidate& candidate, std::size_t point,
                                            double time) const {
    const Striker& a = strikers_[candidate.strikers[0]];
    const Striker& b = strikers_[candidate.strikers[1]];
    const double gap = candidate.at.of(view.work.rows[candidate.at.block].gaps[point]);
    const Jacobian& row = candidate.points[point];
    return {gap + row.speed(a.moved_by(time), b.moved_by(time)), row.speed(a.velocity, b.velocity)};
}

// When a point that closes fast enough to count comes within `reach`.
double ImpactQueue::time_of_hit(const BatchView& view, const Candidate& candidate, double now, double reach) const {
    if (!candidate.crashing && candidate.restitution == 0) return never;
    const double least_speed = candidate.crashing ? 0 : bounce_threshold(view.step);
    double time = never;
    for (std::size_t point = 0; point < candidate.point_count; ++point) {
        const auto [gap, speed] = approach(view, candidate, point, now);
        if (speed < -least_speed) time = std::min(time, now + std::max(gap - reach, 0.0) / -speed);
    }
    return time;
}

void ImpactQueue::schedule(const BatchView& view, std::uint32_t index, double now) {
    Candidate& candidate = candidates_[index];
    ++candidate.version;
    if (const double time = time_of_hit(view, candidate, now, 0); time < wide(view.step.substep)) {
        events_.push_back({time, index, candidate.version});
        std::ranges::push_heap(events_, std::greater{});
    }
}

void ImpactQueue::add_blow(const BatchView& view, std::uint32_t index, double time) {
    const Candidate& candidate = candidates_[index];
    const Lane at = candidate.at;
    // By now the gap has closed, so friction acts on each shape's own surface.
    const Axis& axis = view.contacts.manifolds[view.block(at.block).contacts[at.lane]].axis;
    Blow blow{.a = &strikers_[candidate.strikers[0]],
              .b = &strikers_[candidate.strikers[1]],
              .rows = {candidate.points[0], candidate.points[1],
                       jacobian_of(perp(axis.normal), axis.tangent_lever_a, axis.tangent_lever_b)},
              .friction = at.of(view.work.rows[at.block].friction),
              .conveyor = at.of(view.work.rows[at.block].conveyor)};
    if (view.is_dynamic(blow.a->slot)) {
        const WideVec span =
            center_of(view, *blow.b, blow.b->moved_by(time)) - center_of(view, *blow.a, blow.a->moved_by(time));
        for (Jacobian& row : blow.rows) align(row, span);
    }
    for (std::size_t point = 0; point < candidate.point_count; ++point) {
        const auto [gap, speed] = approach(view, candidate, point, time);
        blow.touching[point] = gap < wide(view.step.tolerances.touch);
        // A step's velocity is the true one of its middle. Bouncing that of the moment itself keeps energy exact.
        const double lag =
            blow.rows[point].speed(blow.a->acceleration, blow.b->acceleration) * (time - wide(view.step.substep) / 2);
        const double closing = -(speed + lag);
        if (blow.touching[point]) blow.closing = std::max(blow.closing, closing);
        if (candidate.restitution > 0 && speed < 0 && closing > bounce_threshold(view.step)) {
            blow.targets[point] = std::max(candidate.restitution * closing - lag, 0.0);
        }
    }
    blows_.push_back(blow);
    blow_owners_.push_back(index);
}

// A body that meets several shapes at once, such as two tiles, does so in one impact.
void ImpactQueue::list_blows(const BatchView& view, const Event& event) {
    blows_.clear();
    blow_owners_.clear();
    add_blow(view, event.candidate, event.time);
    for (const std::uint32_t striker : candidates_[event.candidate].strikers) {
        for_each_candidate_of(striker, [&](std::uint32_t index) {
            if (blows_.size() < most_blows_at_once && std::ranges::count(blow_owners_, index) == 0 &&
                time_of_hit(view, candidates_[index], event.time, wide(view.step.tolerances.touch)) == event.time) {
                add_blow(view, index, event.time);
            }
        });
    }
}

void ImpactQueue::hit(const BatchView& view, const Event& event) {
    list_blows(view, event);
    const auto for_each_striker = [&](auto visit) {
        for (const std::uint32_t index : blow_owners_) {
            for (const std::uint32_t striker : candidates_[index].strikers) {
                if (view.is_dynamic(strikers_[striker].slot)) visit(striker);
            }
        }
    };
    for (const Blow& blow : blows_) {
        for (Striker* striker : {blow.a, blow.b}) striker->position_at_hit = striker->moved_by(event.time);
    }
    const bool bounces =
        std::ranges::any_of(blows_, [](const Blow& blow) { return blow.targets[0] + blow.targets[1] > 0; });
    const bool struck = strike(blows_, wide(view.step.impulse_cap), bounces ? bounce_precision : crash_precision);
    for (std::size_t i = 0; i < blows_.size(); ++i) {
        Candidate& candidate = candidates_[blow_owners_[i]];
        candidate.crashing = false;
        candidate.last_hit = event.time;
        candidate.bounce = struck ? blows_[i].targets : std::array<double, 2>{};
        if (struck) {
            note_blow(view, blows_[i], candidate);
        } else {
            candidate.restitution = 0;
        }
    }
    for_each_striker([&](std::uint32_t index) {
        Striker& striker = strikers_[index];
        striker.offset = striker.position_at_hit - striker.velocity * event.time;
        if (struck) striker.last_hit = event.time;
    });
    for_each_striker([&](std::uint32_t striker) {
        for_each_candidate_of(striker, [&](std::uint32_t index) { schedule(view, index, event.time); });
    });
}

void ImpactQueue::note_blow(const BatchView& view, const Blow& blow, Candidate& candidate) {
    const double load = blow.impulses[0] + blow.impulses[1];
    if (load <= 0) return;
    for (std::size_t row = 0; row < blow.impulses.size(); ++row) candidate.impulses[row] += blow.impulses[row];
    candidate.hardest.contact = view.block(candidate.at.block).contacts[candidate.at.lane];
    if (blow.closing <= wide(candidate.hardest.speed)) return;

    // r = (r x t) n - (r x n) t
    const WideVec normal{blow.rows[0].b.x, blow.rows[0].b.y};
    const double lever = (blow.rows[0].b.z * blow.impulses[0] + blow.rows[1].b.z * blow.impulses[1]) / load;
    const WideVec arm = normal * blow.rows[ContactRows::tangent].b.z - perp(normal) * lever;
    candidate.hardest.point = narrow(center_of(view, *blow.b, blow.b->position_at_hit) + arm);
    candidate.hardest.speed = static_cast<float>(blow.closing);
    candidate.hardest.substep = view.substep;
}

// After a hit, what is left of a gap may be closed in what is left of the step. A contact that bears a load has none.
void ImpactQueue::retarget(const BatchView& view, Lane at) {
    ContactRows& rows = view.work.rows[at.block];
    const bool pressed = rows.rows[0].impulse[at.lane] + rows.rows[1].impulse[at.lane] > 0;
    if (pressed && ((view.work.flags[at.block].crashing | view.work.flags[at.block].bouncy) >> at.lane & 1U) == 0)
        return;
    const Block& block = view.block(at.block);
    const std::array ends{enlist(view, block.a[at.lane]), enlist(view, block.b[at.lane])};
    const Striker& a = strikers_[ends[0]];
    const Striker& b = strikers_[ends[1]];
    const double time = std::max(a.last_hit, b.last_hit);
    const double h = wide(view.step.substep);
    for (std::size_t point = 0; point < point_count(rows, at); ++point) {
        const double gap =
            at.of(rows.gaps[point]) + jacobian_of(rows, at, point).speed(a.moved_by(time), b.moved_by(time));
        set_lane(view, at, rows.targets[point], -std::max(gap, 0.0) / std::max(h - time, h / 100));
    }
}

// The iterations hold a bounce up, so that a ball comes back off a crate that the floor holds. That is for a first and
// only blow: holding up one that was passed on would make energy.
void ImpactQueue::keep_bounce(const BatchView& view, const Candidate& candidate) {
    const Striker& a = strikers_[candidate.strikers[0]];
    const Striker& b = strikers_[candidate.strikers[1]];
    if (candidate.last_hit < std::max({a.last_hit, b.last_hit, 0.0})) return;
    for (std::size_t point = 0; point < candidate.point_count; ++point) {
        const Jacobian& row = candidate.points[point];
        const double bounce = std::min({candidate.bounce[point], row.speed(a.velocity, b.velocity),
                                        -candidate.restitution * row.speed(a.first_velocity, b.first_velocity)});
        if (bounce > 0) set_lane(view, candidate.at, view.work.rows[candidate.at.block].targets[point], bounce);
    }
}

} // namespace cairn::detail
