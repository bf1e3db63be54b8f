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
    // Makes room for a batch of this size.
    void reserve(const Batch& batch, const Contacts& contacts);

    // With a team, each pass is shared out. The result is the same either way.
    void solve(const SolverInput& input, const Batch& batch, Team* team);

    // Adds what has happened since the last call to these.
    void hand_over(News& news, Tally& tally);

    // The next `reserve` takes the memory again.
    void release_rows() { Array<ContactRows>(work_.rows.get_allocator()).swap(work_.rows); }

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(work_, cold_start_, impacts_, forest_, effort_, news_);
    }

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
