#pragma once

#include "solver/island_problem.hpp"

namespace cairn::detail {

// Solves an island exactly, where the iterations have nearly found which contacts hold.
//
// Each row is either held, at its target speed, or has its impulse at a bound. Given that choice, the velocities come
// of one sparse linear system,  (M + w J^T J) dv = w J^T (target - J v),  over the held rows, with a stiffness w so
// great that they are as good as exact. The choice is mended a few times, until it agrees with the result.
class ActiveSet {
public:
    [[nodiscard]] bool solve(IslandProblem& problem);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(changes_);
    }

private:
    void find_impulses(IslandProblem& problem);

    Array<Twist> changes_;
};

} // namespace cairn::detail
