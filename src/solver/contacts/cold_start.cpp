#include "solver/contacts/cold_start.hpp"

#include <cmath>
#include <tuple>

namespace cairn::detail {
namespace {

using Twist = TwistOf<double>;

Twist free_fall_of(const Workspace& work, Slot slot) {
    return Twist(twist_of(work.movers[slot])) - Twist(twist_of(work.start_velocities[slot]));
}

// The momentum that a unit impulse at a point gives one of the contact's bodies.
Twist push_on(const BatchView& view, Slot body, Lane at, std::size_t point) {
    const ContactRows& rows = view.work.rows[at.block];
    const bool is_b = view.block(at.block).b[at.lane] == body;
    const Row& row = rows.rows[point];
    const Twist push(rows.normal_x[at.lane], rows.normal_y[at.lane], (is_b ? row.lever_b : row.lever_a)[at.lane]);
    return is_b ? push : -push;
}

} // namespace

void ColdStart::seed(const BatchView& view) {
    if (view.new_bodies.size() < tuning::fewest_to_seed || view.has_joints() || !find_structures(view)) return;
    list_props(view);
    std::ranges::sort(props_, {},
                      [](const Prop& prop) { return std::tuple(prop.depth, prop.body, prop.at.block, prop.at.lane); });
    changes_.assign(view.batch.slot_count(), Twist{0});
    for (auto first = props_.begin(); first != props_.end();) {
        const auto last = std::find_if(first, props_.end(), [&](const Prop& prop) { return prop.body != first->body; });
        pass_load_down(view, {first, last});
        first = last;
    }
    apply(view);
}

bool ColdStart::find_structures(const BatchView& view) {
    islands_.assign(view.batch.islands.size(), {});
    for (std::uint32_t index = 0; index < islands_.size(); ++index) {
        const std::span<const BodyIndex> bodies = view.island(index).bodies.of(view.plan.bodies);
        islands_[index].is_new =
            bodies.size() >= tuning::fewest_to_seed &&
            std::ranges::all_of(bodies, [&](BodyIndex body) { return view.new_bodies.contains(body); });
    }
    if (std::ranges::none_of(islands_, &Structure::is_new)) return false;
    for_each_lane(view, nullptr, [&](Lane at) {
        const std::array<Row, 3>& rows = view.work.rows[at.block].rows;
        Structure& island = islands_[island_at(view, view.block(at.block), at.lane)];
        island.grounded = island.grounded || at.is_in(view.work.flags[at.block].grounded);
        island.is_new = island.is_new && rows[0].impulse[at.lane] + rows[1].impulse[at.lane] == 0;
    });
    return true;
}

void ColdStart::list_props(const BatchView& view) {
    props_.clear();
    const Vec gravity = view.step.gravity;
    for_each_lane(view, nullptr, [&](Lane at) {
        const Block& block = view.block(at.block);
        const Structure& island = islands_[island_at(view, block, at.lane)];
        if (!island.is_new || !island.grounded) return;
        const ContactRows& rows = view.work.rows[at.block];
        const float downward = dot(Vec{rows.normal_x[at.lane], rows.normal_y[at.lane]}, gravity);
        const Slot upper = downward < 0 ? block.b[at.lane] : block.a[at.lane];
        if (!view.is_dynamic(upper) || std::abs(downward) <= tuning::least_support * length(gravity)) return;
        const float depth = dot(view.motions.anchors[view.body_in(upper)].center, gravity);
        props_.reserve(std::size_t{view.batch.blocks.size()} * block_width);
        if (std::isfinite(depth)) props_.push_back({depth, upper, at});
    });
}

// Finds the impulses that would hold one body still if those below it were fixed, and applies them to both sides.
void ColdStart::pass_load_down(const BatchView& view, std::span<Prop> props) {
    const Slot body = props[0].body;
    const Twist inverse_mass(inverse_mass_of(view.work, body));
    Twist velocity = free_fall_of(view.work, body) + changes_[body];
    for (int round = 0; round < tuning::seed_rounds; ++round) {
        double change = 0;
        double greatest = 0;
        for (Prop& prop : props) {
            for (std::size_t point = 0; point < 2; ++point) {
                if (!(view.work.rows[prop.at.block].gaps[point][prop.at.lane] < view.step.tolerances.touch)) continue;
                const Twist push = push_on(view, body, prop.at, point);
                const double step =
                    std::max(-dot(push, velocity) / dot(push, push * inverse_mass), -prop.impulses[point]);
                velocity += push * inverse_mass * step;
                greatest = std::max(greatest, prop.impulses[point] += step);
                change = std::max(change, std::abs(step));
            }
        }
        if (change <= tuning::seed_precision * greatest) break;
    }

    for (const Prop& prop : props) {
        for (const Slot slot : {view.block(prop.at.block).a[prop.at.lane], view.block(prop.at.block).b[prop.at.lane]}) {
            for (std::size_t point = 0; point < 2; ++point)
                changes_[slot] += Twist(inverse_mass_of(view.work, slot)) * push_on(view, slot, prop.at, point) *
                                  prop.impulses[point];
        }
    }
}

void ColdStart::apply(const BatchView& view) {
    Workspace& work = view.work;
    for (std::uint32_t index = 0; index < view.batch.bodies.size(); ++index) {
        const auto slot = index_at<Slot>(index);
        const Twist inverse(inverse_mass_of(work, slot));
        const Twist momentum = changes_[slot] / Twist{inverse.x, inverse.y, inverse.z > 0 ? inverse.z : 1};
        islands_[view.island_of(slot)].gain += dot(momentum, free_fall_of(work, slot));
        islands_[view.island_of(slot)].square += dot(momentum, changes_[slot]);
    }
    for (std::uint32_t index = 0; index < view.batch.bodies.size(); ++index) {
        const auto slot = index_at<Slot>(index);
        const Twist change = changes_[slot] * islands_[view.island_of(slot)].scale();
        const Vec linear = narrow({change.x, change.y});
        add_to(work.movers[slot], {linear, narrow({change.z, 0}).x});
    }

    // The running mean starts from the guess too, or it would pull the next warm starts toward zero.
    for (const Prop& prop : props_) {
        const Vec impulses =
            narrow(WideVec{prop.impulses[0], prop.impulses[1]} * islands_[view.island_of(prop.body)].scale());
        std::array<Row, 3>& rows = work.rows[prop.at.block].rows;
        set_lane(rows[0].impulse, prop.at.lane, view.lanes_used(prop.at.block), impulses.x);
        set_lane(rows[1].impulse, prop.at.lane, view.lanes_used(prop.at.block), impulses.y);
        MeanForces& mean = view.contacts.histories[view.block(prop.at.block).contacts[prop.at.lane]].mean_forces;
        mean.first = impulses.x / view.step.force_time;
        mean.second = impulses.y / view.step.force_time;
    }
}

} // namespace cairn::detail
