#pragma once

#include <utility>

#include "core/team.hpp"
#include "solver/cold_start.hpp"
#include "solver/hard_islands.hpp"
#include "solver/impact_queue.hpp"
#include "solver/jams.hpp"
#include "solver/passes.hpp"
#include "solver/self_stress.hpp"

namespace cairn::detail {

// Takes batches through a whole step, one after another. Each thread has one.
class BatchSolver {
public:
    struct Tally {
        double solve_ms = 0;
        double integrate_ms = 0;
        std::uint32_t direct_islands = 0;
    };

    // Makes room for a batch of this size.
    void reserve(const Batch& batch, const Contacts& contacts);

    // With a team, each pass is shared out. The result is the same either way.
    void solve(const StepContext& step, const Plan& plan, const Batch& batch, Motions& motions, Contacts& contacts,
               Joints& joints, Team* team);

    // The next `reserve` takes the memory again.
    void release_rows() { Array<ContactRows>(work_.rows.get_allocator()).swap(work_.rows); }

    // The caller empties these.
    [[nodiscard]] News& news() { return news_; }

    // What has been done since the last call.
    [[nodiscard]] Tally take_tally() { return std::exchange(tally_, {}); }

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(work_, cold_start_, impacts_, hard_islands_, self_stress_, jams_, news_);
    }

private:
    void iterate(const Passes& passes, Range iterations);
    void keep(const Passes& passes);
    void push_apart(const Passes& passes);

    Workspace work_;
    ColdStart cold_start_;
    ImpactQueue impacts_;
    HardIslands hard_islands_;
    SelfStress self_stress_;
    Jams jams_;
    News news_;
    Tally tally_;
};

} // namespace cairn::detail
