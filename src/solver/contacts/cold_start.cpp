#include "solver/contacts/cold_start.hpp"

#include <cmath>
#include <tuple>

#include "core/finite.hpp"

namespace cairn::detail {
namespace {

using Twist = TwistOf<double>;

Twist free_fall_of(const Workspace& work, Slot slot) {
    return Twist(twist_of(work.velocities[slot])) - Twist(twist_of(work.start_velocities[slot]));
}

// The momentum that a unit impulse at a point gives one of the contact's bodies.
Twist impulse_on(const BatchView& view, Slot body, Lane at, std::size_t point) {
    const ContactRows& rows = view.work.rows[at.block];
    const bool is_b = view.block(at.block).b[at.lane] == body;
    const Row& row = rows.rows[point];
    const Twist unit(rows.normal_x[at.lane], rows.normal_y[at.lane], (is_b ? row.lever_b : row.lever_a)[at.lane]);
    return is_b ? unit : -unit;
}

} // namespace

void ColdStart::seed(const BatchView& view) {
    if (view.new_bodies.size() < tuning::fewest_to_seed || view.has_joints() || !find_structures(view)) return;
    list_supports(view);
    std::ranges::sort(supports_, {}, [](const Support& support) {
        return std::tuple(support.depth, support.body, support.at.block, support.at.lane);
    });
    changes_.assign(view.batch.slot_count(), Twist{0});
    for (auto first = supports_.begin(); first != supports_.end();) {
        const auto last =
            std::find_if(first, supports_.end(), [&](const Support& support) { return support.body != first->body; });
        pass_load_down(view, {first, last});
        first = last;
    }
    apply(view);
}

bool ColdStart::find_structures(const BatchView& view) {
    islands_.assign(view.batch.islands.size(), {});
    for (std::uint32_t index = 0; index < islands_.size(); ++index) {
        const std::span<const BodyIndex> bodies = view.island(index).bodies.of(view.graph.bodies);
        islands_[index].is_new =
            bodies.size() >= tuning::fewest_to_seed && std::ranges::all_of(bodies, [&](BodyIndex body) {
                return view.new_bodies.contains(body) && view.motions.restraints[body].locks == 0 &&
                       view.motions.restraints[body].dominance == 0;
            });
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

void ColdStart::list_supports(const BatchView& view) {
    supports_.clear();
    const Vec gravity = view.step.gravity;
    for_each_lane(view, nullptr, [&](Lane at) {
        const Block& block = view.block(at.block);
        const Structure& island = islands_[island_at(view, block, at.lane)];
        if (!island.is_new || !island.grounded) return;
        const ContactRows& rows = view.work.rows[at.block];
        const float downward = dot(Vec{rows.normal_x[at.lane], rows.normal_y[at.lane]}, gravity);
        const Slot upper = downward < 0 ? block.b[at.lane] : block.a[at.lane];
        if (!view.is_dynamic(upper) || std::abs(downward) <= tuning::least_support * length(gravity)) return;
        const float depth = dot(view.motions.cached_poses[view.body_in(upper)].center, gravity);
        supports_.reserve(std::size_t{view.batch.blocks.size()} * block_width);
        if (is_finite(depth)) supports_.push_back({depth, upper, at});
    });
}

// Finds the impulses that would hold one body still if those below it were fixed, and applies them to both sides.
void ColdStart::pass_load_down(const BatchView& view, std::span<Support> supports) {
    const Slot body = supports[0].body;
    const Twist inverse_mass(inverse_mass_of(view, body));
    Twist velocity = free_fall_of(view.work, body) + changes_[body];
    for (int round = 0; round < tuning::seed_rounds; ++round) {
        double change = 0;
        double greatest = 0;
        for (Support& support : supports) {
            for (std::size_t point = 0; point < 2; ++point) {
                if (!(view.work.rows[support.at.block].gaps[point][support.at.lane] < view.step.tolerances.touch))
                    continue;
                const Twist unit = impulse_on(view, body, support.at, point);
                const double step =
                    std::max(-dot(unit, velocity) / dot(unit, unit * inverse_mass), -support.impulses[point]);
                velocity += unit * inverse_mass * step;
                greatest = std::max(greatest, support.impulses[point] += step);
                change = std::max(change, std::abs(step));
            }
        }
        if (change <= tuning::seed_precision * greatest) break;
    }

    for (const Support& support : supports) {
        for (const Slot slot :
             {view.block(support.at.block).a[support.at.lane], view.block(support.at.block).b[support.at.lane]}) {
            for (std::size_t point = 0; point < 2; ++point)
                changes_[slot] += Twist(inverse_mass_of(view, slot)) * impulse_on(view, slot, support.at, point) *
                                  support.impulses[point];
        }
    }
}

void ColdStart::apply(const BatchView& view) {
    Workspace& work = view.work;
    for (std::uint32_t index = 0; index < view.batch.bodies.size(); ++index) {
        const auto slot = index_at<Slot>(index);
        const Twist inverse(inverse_mass_of(view, slot));
        const Twist momentum = changes_[slot] / Twist{inverse.x > 0 ? inverse.x : 1, inverse.y > 0 ? inverse.y : 1,
                                                      inverse.z > 0 ? inverse.z : 1};
        islands_[view.island_of(slot)].gain += dot(momentum, free_fall_of(work, slot));
        islands_[view.island_of(slot)].square += dot(momentum, changes_[slot]);
    }
    for (std::uint32_t index = 0; index < view.batch.bodies.size(); ++index) {
        const auto slot = index_at<Slot>(index);
        const Twist change = changes_[slot] * islands_[view.island_of(slot)].scale();
        const Vec linear = narrow({change.x, change.y});
        add_to(work.velocities[slot], {linear, narrow({change.z, 0}).x});
    }

    // The running mean starts from the guess too, or it would pull the next warm starts toward zero.
    for (const Support& support : supports_) {
        const Vec impulses =
            narrow(WideVec{support.impulses[0], support.impulses[1]} * islands_[view.island_of(support.body)].scale());
        std::array<Row, 3>& rows = work.rows[support.at.block].rows;
        set_lane(rows[0].impulse, support.at.lane, view.lanes_used(support.at.block), impulses.x);
        set_lane(rows[1].impulse, support.at.lane, view.lanes_used(support.at.block), impulses.y);
        MeanForces& mean = view.contacts.histories[view.block(support.at.block).contacts[support.at.lane]].mean_forces;
        mean.first = impulses.x / view.step.force_time;
        mean.second = impulses.y / view.step.force_time;
    }
}

} // namespace cairn::detail
