#include "tools/simulation.hpp"

#include <algorithm>

#include "tools/hand.hpp"

namespace cairn::testbed {
namespace {

constexpr std::size_t history_bytes = (sizeof(void*) == 8 ? 256U : 16U) << 20U; // A browser may be a phone's.
constexpr std::size_t history_steps = 1200;
constexpr std::size_t widest_spacing = 30;

void follow_rules(World& world, const Rules& rules) {
    if (world.gravity() != rules.gravity) world.set_gravity(rules.gravity);
    if (world.sleep() != rules.sleep) world.set_sleep(rules.sleep);
    if (world.solver() != rules.solver) world.set_solver(rules.solver);
}

} // namespace

void Simulation::advance(const Input& input) {
    forget_future();
    take_snapshot_if_due();
    play_step(input);
    inputs_.push_back(input);
}

void Simulation::seek(int step) {
    step = std::clamp(step, first_step(), last_step());
    if (step == play_.step) return;
    const Snapshot& snapshot = snapshot_for(step);
    if (step < play_.step || snapshot.play.step > play_.step) restore(snapshot);
    while (play_.step < step) play_step(inputs_[static_cast<std::size_t>(play_.step - first_step())]);
}

void Simulation::abandon_step() {
    if (snapshots_.empty()) return;
    const int target = step();
    restore(snapshot_for(target));
    seek(target);
}

const Simulation::Snapshot& Simulation::snapshot_for(int step) const {
    const auto later =
        std::ranges::upper_bound(snapshots_, step, {}, [](const Snapshot& one) { return one.play.step; });
    return later == snapshots_.begin() ? *later : *(later - 1);
}

void Simulation::forget_future() {
    while (!snapshots_.empty() && snapshots_.back().play.step > step()) snapshots_.pop_back();
    inputs_.resize(static_cast<std::size_t>(step() - first_step()));
}

void Simulation::take_snapshot_if_due() {
    const std::size_t room = std::clamp<std::size_t>(history_bytes / (world_.profile().bytes + 1), 2, history_steps);
    const std::size_t spacing = std::min((history_steps + room - 1) / room, widest_spacing);
    if (!snapshots_.empty() && step() - snapshots_.back().play.step < static_cast<int>(spacing)) return;

    Snapshot snapshot;
    while (snapshots_.size() >= room) {
        inputs_.erase(inputs_.begin(), inputs_.begin() + (snapshots_[1].play.step - first_step()));
        snapshot = std::move(snapshots_.front()); // For its memory.
        snapshots_.pop_front();
    }
    snapshot.world.restore(world_);
    snapshot.play = play_;
    snapshots_.push_back(std::move(snapshot));
}

void Simulation::restore(const Snapshot& snapshot) {
    world_.restore(snapshot.world);
    play_ = snapshot.play;
}

void Simulation::play_step(const Input& input) {
    follow_rules(world_, input.rules);
    use_hand(world_, play_, input);
    play_.steered = play_.steered || input.run != 0 || input.up || input.down;
    if (scene_.before_step) scene_.before_step(world_, play_, input);
    world_.step(time_step);
    if (scene_.after_step) scene_.after_step(world_, play_, input);
    ++play_.step;
    std::erase_if(play_.flashes, [&](const Flash& flash) { return play_.step - flash.step >= Flash::lifetime; });
}

} // namespace cairn::testbed
