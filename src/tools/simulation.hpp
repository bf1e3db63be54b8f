#pragma once

#include <deque>

#include "tools/scenes/scene.hpp"

namespace cairn::testbed {

// A scene in play, with its recent past. Snapshots are spaced by the world's size; a step between two is reached by
// playing the recorded inputs again.
class Simulation {
public:
    Simulation() = default;
    Simulation(World world, Scene scene) : world_(std::move(world)), scene_(std::move(scene)) {}

    // Takes a step, and forgets any that had followed this one.
    void advance(const Input& input);
    // Goes to a step from `first_step` to `last_step`, or to the nearer of those.
    void seek(int step);
    // Takes back a step that ended in an error.
    void abandon_step();

    [[nodiscard]] int step() const { return play_.step; }
    [[nodiscard]] int first_step() const { return snapshots_.empty() ? step() : snapshots_.front().play.step; }
    [[nodiscard]] int last_step() const { return first_step() + static_cast<int>(inputs_.size()); }
    // The latest earlier step that `seek` reaches without playing any.
    [[nodiscard]] int previous_snapshot() const {
        return snapshots_.empty() ? step() : snapshot_for(step() - 1).play.step;
    }

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Play& play() const { return play_; }

    // These change no result, so they need no record.
    void set_threads(int threads) { world_.set_threads(threads); }
    void set_max_simd(Simd simd) { world_.set_max_simd(simd); }

private:
    struct Snapshot {
        World world;
        Play play;
    };

    [[nodiscard]] const Snapshot& snapshot_for(int step) const;
    void forget_future();
    void take_snapshot_if_due();
    void restore(const Snapshot& snapshot);
    void play_step(const Input& input);

    World world_;
    Scene scene_;
    Play play_;
    std::deque<Snapshot> snapshots_;
    std::deque<Input> inputs_; // From `first_step` on.
};

} // namespace cairn::testbed
