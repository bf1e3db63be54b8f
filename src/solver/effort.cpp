#include "solver/effort.hpp"

#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "solver/tuning.hpp"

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
    float size = 0;
    float mass = 0;
    float inverse_mass = 0;
    for (const BodyIndex body : island.bodies.of(view.plan.bodies)) {
        const Bulk& bulk = view.motions.bulks[body];
        const float depth = dot(view.motions.anchors[body].center, view.step.gravity);
        top = std::min(top, depth);
        bottom = std::max(bottom, depth);
        size += bulk.reach;
        mass += 1 / bulk.inverse_mass;
        inverse_mass += bulk.inverse_mass;
    }
    const auto bodies = static_cast<float>(island.bodies.size());
    size *= std::numbers::sqrt2_v<float> / bodies;
    const float rows =
        std::min({(bottom - top) / (gravity * size) + 1, bodies, static_cast<float>(island.contact_count)});
    const float load = rows * (mass / bodies) * (inverse_mass / bodies);
    return view.step.substep * std::sqrt(gravity * load / size) * rows * rows / bodies;
}

} // namespace

// N iterations give by about  2 s h / N^2  under the impulse over mass s.
float Effort::bearable(const StepContext& step, std::uint32_t iterations) {
    const auto halfway = static_cast<float>(iterations + round / 2);
    return halfway * halfway * tuning::give * step.tolerances.meter / (2 * std::max(step.substep, 1e-12F));
}

void Effort::set_budgets(const BatchView& view) {
    islands_.assign(view.batch.islands.size(), {});
    if (!view.step.settings.accelerate) return;
    const auto substeps = static_cast<float>(view.step.settings.substeps);
    for (std::uint32_t index = 0; index < islands_.size(); ++index) {
        const Island& island = view.island(index);
        if (constraint_count(island) < 2) continue;
        const float budget = std::clamp(tuning::budget * (island.joint_count > 0 ? tuning::joint_budget : 1) / std::sqrt(static_cast<float>(constraint_count(island))),
                                        tuning::least_budget, tuning::greatest_budget);
        islands_[index].most_extra = static_cast<std::uint32_t>(budget / substeps);
        if (island.contact_count < 4 || island.bodies.size() > 512) continue;
        const float least = tuning::buckling * iterations_to_stand(view, island);
        islands_[index].least = static_cast<std::uint32_t>(std::min(tuning::greatest_budget, least));
    }
}

void Effort::start(const BatchView& view, std::uint32_t iterations) {
    asked_ = iterations;
    for (Allowance& island : islands_) {
        island.extra = 0;
        island.running = true;
    }
    running_.resize(islands_.size());
    std::iota(running_.begin(), running_.end(), 0U);
    slots_ = {0, blocks_for(view.batch.bodies.size())};
}

bool Effort::continue_velocities(const BatchView& view, std::uint32_t done) {
    flag_islands(view, &BlockFlags::unsolved, &JointFlags::unsolved);
    return keep_running(view, view.work.movers, [&](Allowance& island) {
        if (done + round / 2 >= island.least && !(island.flagged && island.extra + round <= island.most_extra))
            return false;
        island.extra += round;
        island.total += round;
        return true;
    });
}

bool Effort::start_positions(const BatchView& view) {
    running_.resize(islands_.size());
    std::iota(running_.begin(), running_.end(), 0U);
    for (Allowance& island : islands_) island.running = true;
    slots_ = {0, blocks_for(view.batch.bodies.size())};
    flag_islands(view, &BlockFlags::overlapping, &JointFlags::strained);
    if (!keep_running(view, view.work.pushes, [](const Allowance& island) { return island.flagged; })) return false;
    for (std::uint32_t block = 0; block < view.batch.blocks.size(); ++block) {
        BlockFlags& flags = view.work.flags[block];
        flags.pushed = is_partial() ? flags.running : first_lanes(block_width);
    }
    return true;
}

bool Effort::continue_positions(const BatchView& view, std::uint32_t done) {
    return keep_running(view, view.work.pushes, [&](const Allowance& island) {
        return static_cast<float>(done) <= tuning::push_share * static_cast<float>(island.extra);
    });
}

Range Effort::running(Range slots) const {
    const std::uint32_t begin = std::max(slots.begin, slots_.begin);
    return {begin, std::max(begin, std::min(slots.end, slots_.end))};
}

void Effort::report(const BatchView& view, Tally& tally) const {
    for (std::uint32_t index = 0; index < islands_.size(); ++index) {
        const std::uint32_t extra = islands_[index].total;
        tally.extra_solves += std::size_t{extra} * constraint_count(view.island(index));
        tally.most_iterations =
            std::max(tally.most_iterations, static_cast<std::uint32_t>(view.step.settings.iterations) + extra);
    }
}

void Effort::flag_islands(const BatchView& view, std::uint32_t BlockFlags::*of_contacts,
                          std::uint32_t JointFlags::*of_joints) {
    if (islands_.size() == 1) {
        islands_[0].flagged = any_flagged(view, of_contacts) || any_flagged(view, of_joints);
        return;
    }
    for (const std::uint32_t index : running_) islands_[index].flagged = false;
    for_each_lane(view, of_contacts,
                  [&](Lane at) { islands_[island_at(view, view.block(at.block), at.lane)].flagged = true; });
    for_each_joint_lane(view, of_joints,
                        [&](Lane at) { islands_[island_at(view, view.joint_block(at.block), at.lane)].flagged = true; });
}

template <class Test>
bool Effort::keep_running(const BatchView& view, Table<Slot, Mover>& movers, Test test) {
    const std::size_t before = running_.size();
    const bool was_partial = is_partial();
    std::size_t left = 0;
    for (const std::uint32_t index : running_) left += static_cast<std::size_t>(islands_[index].running = test(islands_[index]));
    if (left == 0 || left == before) return left > 0;

    // The bodies of an island that stops lose their momentum, so that the next rounds leave them as they are.
    std::erase_if(running_, [&](std::uint32_t index) {
        const Range slots = view.slots_of(index);
        if (!islands_[index].running) std::ranges::copy(slots.of(movers), slots.of(view.work.previous).begin());
        return !islands_[index].running;
    });
    slots_ = {view.slots_of(running_.front()).begin / block_width, blocks_for(view.slots_of(running_.back()).end)};
    mask_lanes(view, was_partial);
    return true;
}

void Effort::mask_lanes(const BatchView& view, bool was_partial) {
    const auto narrow = [&](const auto& block, std::uint32_t& running) {
        if (!was_partial) running = first_lanes(block_width);
        for_each_bit(running, [&](std::uint32_t lane) {
            running &= ~(static_cast<std::uint32_t>(!islands_[island_at(view, block, lane)].running) << lane);
        });
    };
    for (std::uint32_t block = 0; block < view.batch.blocks.size(); ++block)
        narrow(view.block(block), view.work.flags[block].running);
    for (std::uint32_t block = 0; block < view.batch.joint_blocks.size(); ++block)
        narrow(view.joint_block(block), view.work.joint_flags[block].running);
}

} // namespace cairn::detail
