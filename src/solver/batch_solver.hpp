#pragma once

#include "solver/contacts/cold_start.hpp"
#include "solver/effort.hpp"
#include "solver/impacts/impacts.hpp"
#include "solver/joints/forest.hpp"
#include "solver/passes.hpp"

namespace cairn::detail {

// Takes batches through a whole step, one after another. Each thread has one.
class BatchSolver {
public:
    explicit BatchSolver(Allocator allocator)
        : work_{allocator}, cold_start_(allocator), impacts_(allocator), forest_(allocator), effort_(allocator),
          news_{allocator} {}

    // Makes room for a batch of this size.
    void reserve(const Batch& batch, const Contacts& contacts);

    // With a team, each pass is shared out. The result is the same either way.
    void solve(const SolverInput& input, const Batch& batch, Team* team);

    // Adds what has happened since the last call to these.
    void hand_over(News& news, Tally& tally);

private:
    void solve_velocities(const Passes& passes, Range iterations);
    void store_impulses(const Passes& passes);
    void solve_positions(const Passes& passes);

    Workspace work_;
    ColdStart cold_start_;
    Impacts impacts_;
    JointForest forest_;
    Effort effort_;
    News news_;
    Tally tally_;
};

} // namespace cairn::detail
