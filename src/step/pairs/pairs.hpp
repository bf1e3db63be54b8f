#pragma once

#include "body/step_context.hpp"
#include "jobs/per_worker.hpp"
#include "step/pairs/proxies.hpp"

namespace cairn::detail {

// At the start of a step: asks the game's hook again about the contacts of shapes whose filters have changed.
void review_refiltered(const StepContext& step, Editor& editor);

// Creates the contacts of boxes that have begun to overlap.
class PairStage {
public:
    explicit PairStage(Allocator allocator)
        : proxies_(allocator), scratch_(allocator), changes_{allocator}, pairs_(allocator), unsorted_(allocator) {}

    // False, with no contact made, where too many shapes overlap.
    [[nodiscard]] bool run(const StepContext& step, Editor& editor, Workers& workers);

private:
    struct Scratch {
        Allocator allocator;
        Broadphase::Search search{allocator};
        Array<ShapePair> pairs{allocator};
    };

    ProxyStage proxies_;
    PerWorker<Scratch> scratch_;
    Broadphase::Changes changes_;
    Array<ShapePair> pairs_;
    Array<ShapePair> unsorted_;
};

} // namespace cairn::detail
