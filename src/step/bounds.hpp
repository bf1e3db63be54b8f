#pragma once

#include "body/step_context.hpp"
#include "jobs/per_worker.hpp"
#include "world/boxes.hpp"

namespace cairn::detail {

// Predicts each awake body's path, and fits its shapes' boxes to that.
class BoundsStage {
public:
    explicit BoundsStage(Allocator allocator)
        : scratch_(allocator), awake_(allocator), moved_(allocator), changes_(allocator) {}

    // Appends the bodies that are out of range to `lost`.
    void run(const StepContext& step, State& state, Workers& workers, Array<BodyIndex>& lost);

    // The bodies whose manifolds are now out of date, in no fixed order.
    [[nodiscard]] std::span<const BodyIndex> moved() const { return moved_; }
    [[nodiscard]] const Table<BodyIndex, PoseChange>& changes() const { return changes_; }

private:
    struct Scratch {
        Allocator allocator;
        Array<BodyIndex> moved{allocator};
        Array<BodyIndex> lost{allocator};
        BoxFitter fitter{allocator};
    };

    PerWorker<Scratch> scratch_;
    Array<BodyIndex> awake_;
    Array<BodyIndex> moved_;
    Table<BodyIndex, PoseChange> changes_;
};

} // namespace cairn::detail
