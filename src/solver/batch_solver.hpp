#pragma once

#include "core/stopwatch.hpp"
#include "solver/budget.hpp"
#include "solver/contacts/cold_start.hpp"
#include "solver/impacts/hits.hpp"
#include "solver/impacts/impacts.hpp"
#include "solver/joints/forest.hpp"
#include "solver/joints/passes.hpp"
#include "solver/passes.hpp"

namespace cairn::detail {

// What a thread keeps from one batch to the next.
struct BatchScratch {
    Allocator allocator;
    Workspace work{allocator};
    ColdStart cold_start{allocator};
    Impacts impacts{allocator};
    HitFinder hits{allocator};
    JointForest forest{allocator};
    IterationBudget budget{allocator};
    SolverEvents solver_events{allocator};
    SolverStats stats{};

    // Makes room for a batch of this size.
    void reserve(const Batch& batch, const SolverInput& input);

    // Adds what has happened since the last call to these.
    void hand_over(SolverEvents& all_events, SolverStats& sum);
};

// The passes that `solve_batch` is made of, in its order.
class BatchSolver {
public:
    // With workers, each pass is shared out. The result is the same either way.
    BatchSolver(const SolverInput& input, const Batch& batch, BatchScratch& scratch, Workers* workers)
        : view_{input, batch, scratch.work}, passes_(view_, workers), scratch_(scratch) {}
    BatchSolver(const BatchSolver&) = delete;
    BatchSolver& operator=(const BatchSolver&) = delete;
    ~BatchSolver() = default;

    void load_bodies();
    void integrate_velocities();
    void prepare_and_warm_start();
    void resolve_impacts();
    void solve_joint_trees();

    void iterate_velocities(int count);
    void iterate_friction();
    [[nodiscard]] bool velocities_need_more();
    void store_impulses();

    // False where there is no error to undo.
    [[nodiscard]] bool prepare_corrections();
    void iterate_positions(int count);
    [[nodiscard]] bool positions_need_more();
    void store_corrections();

    void integrate_positions();
    void store_bodies();

private:
    [[nodiscard]] Range next_iterations(int count);

    BatchView view_;
    Passes passes_;
    BatchScratch& scratch_;
    const SolverSettings& settings_ = view_.step.settings;
    const JointPasses& joints_ = view_.has_joints() ? *view_.step.joint_passes : no_joint_passes;
    IterationBudget& budget_ = scratch_.budget;
    Stopwatch watch_;
    std::uint32_t done_ = 0; // Iterations of the solve in hand.
    bool is_linear_ = true;  // Whether the joints' rows for corrections are still those first made.
};

} // namespace cairn::detail
