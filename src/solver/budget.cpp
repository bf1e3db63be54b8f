#include "solver/budget.hpp"

#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "solver/integrate.hpp"

namespace cairn::detail {
namespace {

std::uint32_t constraint_count(const Island& island) {
    return island.contact_count + island.joint_count;
}

// A column of springs buckles under its own weight as Euler's does. With `rows` bodies of one size in its height, and
// `load` times a body's own weight on each of the lowest, it stands from about  h sqrt(g load / size) rows^2 / bodies
// iterations.
float iterations_to_stand(const BatchView& view, const Island& island) {
    const float gravity = length(view.step.gravity);
    if (gravity == 0) return 0;
    float top = std::numeric_limits<float>::max();
    float bottom = -top;
    std::uint32_t slot = island.bodies.begin - view.batch.bodies.begin;
    float size = 0;
    float mass = 0;
    float inverse_mass = 0;
    for (const BodyIndex body : island.bodies.of(view.graph.bodies)) {
        const MassData& mass_data = view.motions.mass_data[body];
        const float depth = dot(view.motions.cached_poses[body].center, view.step.gravity);
        top = std::min(top, depth);
        bottom = std::max(bottom, depth);
        size += mass_data.reach;
        mass += 1 / mass_data.inverse_mass;
        inverse_mass += view.work.velocities[index_at<Slot>(slot++)].inverse_mass;
    }
    const auto bodies = static_cast<float>(island.bodies.size());
    size *= std::numbers::sqrt2_v<float> / bodies;
    const float rows =
        std::min({(bottom - top) / (gravity * size) + 1, bodies, static_cast<float>(island.contact_count)});
    const float load = rows * (mass / bodies) * (inverse_mass / bodies);
    return view.step.substep * std::sqrt(gravity * load / size) * rows * rows / bodies;
}

// N iterations give by about  2 s h / N^2  under the load s, an impulse over its effective mass.
float bearable_for(float give, const StepContext& step, std::uint32_t iterations) {
    const auto halfway = static_cast<float>(iterations) + IterationBudget::round / 2.0F;
    return halfway * halfway * give / (2 * std::max(step.substep, 1e-12F));
}

float momentum_since(float restart, float number, float greatest) {
    const float age = number - restart;
    return std::min(greatest, age / (age + 2));
}

void flag_floating(const BatchView& view) {
    for (std::uint32_t block = 0; block < view.batch.blocks.size(); ++block) {
        for (std::uint32_t lane = 0; lane < block_width; ++lane) {
            const Island& island = view.island(island_at(view, view.block(block), lane));
            view.work.flags[block].floating |= static_cast<std::uint32_t>(!island.is_grounded) << lane;
        }
    }
}

} // namespace

void IterationBudget::set_budgets(const BatchView& view) {
    const StepContext& step = view.step;
    islands_.assign(view.batch.islands.size(), {});
    least_give_ = tuning::give * step.tolerances.meter;
    if (!step.settings.accelerate) return;
    for (std::uint32_t index = 0; index < islands_.size(); ++index) {
        const Island& island = view.island(index);
        if (constraint_count(island) == 0) continue;
        Allowance& allowance = islands_[index];
        const float root = std::sqrt(static_cast<float>(constraint_count(island)));
        const float budget = std::clamp(tuning::budget / root, tuning::least_budget, tuning::greatest_budget);
        allowance.budget = static_cast<std::uint32_t>(budget) / static_cast<std::uint32_t>(step.settings.substeps);
        allowance.give = std::min(tuning::least_give * root * std::sqrt(root), tuning::give) * step.tolerances.meter;
        const float loops = static_cast<float>(island.joint_count + 1) - static_cast<float>(island.bodies.size());
        allowance.loops = std::clamp(loops, 1.0F, tuning::most_loops);
        least_give_ = std::min(least_give_, allowance.give);
        if (island.contact_count < tuning::fewest_to_buckle || island.bodies.size() > tuning::most_to_buckle) continue;
        const float least = tuning::buckling * iterations_to_stand(view, island);
        allowance.least = static_cast<std::uint32_t>(std::min(tuning::greatest_budget, least));
    }
}

void IterationBudget::start_velocities() {
    for (Allowance& island : islands_) {
        island.spent = 0;
        island.least_change = unbounded;
    }
    run_all();
}

// Momentum overshoots in the end, and with sliding friction it can circle. So an island that gets worse starts it anew.
bool IterationBudget::continue_velocities(const BatchView& view, std::uint32_t done) {
    gather_demands(view, done);
    return keep_running(view, [&](Allowance& island) {
        const bool buckles = done + round / 2 < island.least;
        const bool gives = island.demand.load > 0;
        if (!buckles && (!gives || !island.can_spend() || must_save_for_corrections(view, island))) return false;
        if (island.demand.change > tuning::divergence * island.least_change) {
            island.restart = static_cast<float>(done);
            island.least_change = island.demand.change;
            restarted_ = true;
        } else if (gives) {
            island.least_change = std::min(island.least_change, island.demand.change);
        }
        island.spent += round;
        island.total += round;
        return true;
    });
}

// Joints open where bodies turn fast, which is also when their velocities are hardest to solve.
bool IterationBudget::must_save_for_corrections(const BatchView& view, const Allowance& island) const {
    const auto index = static_cast<std::uint32_t>(&island - islands_.data());
    const auto left = static_cast<float>(island.budget - island.spent);
    if (view.island(index).joint_count == 0 || left > tuning::correction_reserve * static_cast<float>(island.budget))
        return false;
    return std::ranges::any_of(view.slots_of(index).of(view.work.velocities), [&](const BodyVelocity& velocity) {
        return std::abs(velocity.angular) * view.step.substep > tuning::fast_turn;
    });
}

bool IterationBudget::start_positions(const BatchView& view) {
    run_all();
    for (Allowance& island : islands_) island.running = island.was_far = false;
    const auto flag = [&](const auto& block, Lane at) { islands_[island_at(view, block, at.lane)].running = true; };
    if (islands_.size() == 1) {
        islands_[0].running = any_flagged(view, &BlockFlags::overlapping) || any_flagged(view, &JointFlags::strained);
    } else {
        for_each_lane(view, &BlockFlags::overlapping, [&](Lane at) { flag(view.block(at.block), at); });
        for_each_joint_lane(view, &JointFlags::strained, [&](Lane at) { flag(view.joint_block(at.block), at); });
    }
    if (!keep_running(view, [](const Allowance& island) { return island.running; })) return false;
    for (BlockFlags& flags : std::span(view.work.flags).first(view.batch.blocks.size()))
        flags.corrected = masked_ ? flags.running : first_lanes(block_width);
    for (JointFlags& flags : std::span(view.work.joint_flags).first(view.batch.joint_blocks.size()))
        flags.corrected = flags.holding & (masked_ ? flags.running : UINT32_MAX);
    if (std::ranges::any_of(running_, [&](std::uint32_t index) { return !view.island(index).is_grounded; }))
        flag_floating(view);
    gather_errors(view);
    return true;
}

// Corrections get what the velocities have left of the budget: most where an island has come to rest. One whose
// joints were far open is moving fast, and stops once they are near.
bool IterationBudget::continue_positions(const BatchView& view, std::uint32_t done) {
    return keep_running(view, [&](Allowance& island) {
        const bool gives = island.demand.load * tuning::correction_share > bearable_for(island.give, view.step, done);
        const std::uint32_t cost = is_far(view, island) ? 2 * round : round;
        const bool wants_more = is_far(view, island) || (gives && !island.was_far);
        if (!wants_more || island.spent + cost > island.budget) return false;
        if (is_far(view, island)) {
            if (island.was_far && island.demand.change > tuning::least_progress * island.least_change) return false;
            island.was_far = restarted_ = true;
            island.least_change = island.demand.change;
            island.restart = static_cast<float>(done);
        }
        island.spent += cost;
        island.total += round;
        return true;
    });
}

bool IterationBudget::take_far_corrections(const BatchView& view, bool is_first) const {
    Workspace& work = view.work;
    bool any = false;
    for (const std::uint32_t index : running_) {
        if (!is_far(view, islands_[index])) continue;
        if (!std::exchange(any, true) && is_first) work.taken_corrections.assign(view.batch.slot_count(), {});
        std::ranges::copy(view.slots_of(index).of(work.corrections),
                          view.slots_of(index).of(work.taken_corrections).begin());
    }
    return any;
}

// A joint that is far open counts whatever its load.
void IterationBudget::gather_errors(const BatchView& view) {
    gather_demands(view, round);
    for_each_joint_lane(view, &JointFlags::far_open, [&](Lane at) {
        float& error = islands_[island_at(view, view.joint_block(at.block), at.lane)].demand.change;
        error = std::max(error, view.work.joint_rows[at.block].demand.change[at.lane]);
    });
}

bool IterationBudget::is_far(const BatchView& view, const Allowance& island) {
    return island.demand.change > tuning::far_error * view.step.tolerances.meter;
}

float IterationBudget::bearable(const StepContext& step, std::uint32_t iterations) const {
    return bearable_for(least_give_, step, iterations);
}

Iteration IterationBudget::iteration(std::uint32_t number, float momentum) const {
    const auto done = static_cast<float>(number);
    return {.number = done,
            .momentum = masked_ ? momentum : momentum_since(islands_[0].restart, done, momentum),
            .masked = masked_};
}

void IterationBudget::extrapolate(const BatchView& view, Table<Slot, BodyVelocity>& velocities,
                                  const Iteration& iteration, Range slots) const {
    const Range bodies{slots.begin * block_width, std::min(slots.end * block_width, view.batch.bodies.size())};
    if (!masked_) return extrapolate_bodies(view, velocities, iteration.momentum, bodies);
    for (const std::uint32_t index : running_) {
        extrapolate_bodies(view, velocities,
                           momentum_since(islands_[index].restart, iteration.number, iteration.momentum),
                           view.slots_of(index));
    }
}

void IterationBudget::report(const BatchView& view, SolverStats& stats) const {
    for (std::uint32_t index = 0; index < islands_.size(); ++index) {
        const std::uint32_t extra = islands_[index].total;
        stats.extra_solves += std::size_t{extra} * constraint_count(view.island(index));
        stats.most_iterations =
            std::max(stats.most_iterations, static_cast<std::uint32_t>(view.step.settings.iterations) + extra);
    }
}

void IterationBudget::run_all() {
    for (Allowance& island : islands_) {
        island.running = true;
        island.restart = -unbounded;
    }
    running_.resize(islands_.size());
    std::iota(running_.begin(), running_.end(), 0U);
    masked_ = restarted_ = false;
}

// Kernels flag lanes by the batch's tightest tolerance. This ignores those that are within their own island's.
void IterationBudget::gather_demands(const BatchView& view, std::uint32_t done) {
    bool any_budget = false;
    for (const std::uint32_t index : running_) {
        islands_[index].demand = {};
        islands_[index].bearable = bearable_for(islands_[index].give, view.step, done);
        any_budget = any_budget || islands_[index].can_spend();
    }
    if (!any_budget) return;
    const IslandOfLane island_at(view);
    const auto gather = [&]<class AnyBlock>(const AnyBlock& block, const DemandRow& row, std::uint32_t lane) {
        Allowance& island = islands_[island_at(block, lane)];
        const float load = row.load[lane] * (std::is_same_v<AnyBlock, JointBlock> ? island.loops : 1);
        const bool counts = load > island.bearable;
        island.demand = {std::max(island.demand.load, counts ? load : 0),
                         std::max(island.demand.change, counts ? row.change[lane] : 0)};
    };
    for_each_lane(view, &BlockFlags::unsolved,
                  [&](Lane at) { gather(view.block(at.block), view.work.demands[at.block], at.lane); });
    for_each_joint_lane(view, &JointFlags::unsolved, [&](Lane at) {
        gather(view.joint_block(at.block), view.work.joint_rows[at.block].demand, at.lane);
    });
}

template <class Test>
bool IterationBudget::keep_running(const BatchView& view, Test test) {
    const std::size_t stopped = std::erase_if(
        running_, [&](std::uint32_t index) { return !(islands_[index].running = test(islands_[index])); });
    if (running_.empty()) return false;
    if (islands_.size() > 1 && (stopped > 0 || restarted_)) mask_lanes(view);
    return true;
}

void IterationBudget::mask_lanes(const BatchView& view) {
    const IslandOfLane island_at(view);
    const auto narrow = [&, islands = islands_.data()](const auto& block, std::uint32_t& running, DemandRow& row) {
        std::uint32_t still_running = 0;
        for_each_bit(masked_ ? running : first_lanes(block_width), [&](std::uint32_t lane) {
            const Allowance& island = islands[island_at(block, lane)];
            still_running |= static_cast<std::uint32_t>(island.running) << lane;
            row.restart[lane] = island.restart;
        });
        running = still_running;
    };
    Workspace& work = view.work;
    for (std::uint32_t block = 0; block < view.batch.blocks.size(); ++block)
        narrow(view.block(block), work.flags[block].running, work.demands[block]);
    for (std::uint32_t block = 0; block < view.batch.joint_blocks.size(); ++block)
        narrow(view.joint_block(block), work.joint_flags[block].running, work.joint_rows[block].demand);
    masked_ = true;
    restarted_ = false;
}

} // namespace cairn::detail
