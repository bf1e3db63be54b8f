#pragma once

#include "solver/batch_solver.hpp"

namespace cairn::detail {

// Takes a batch of islands through a whole step.
void solve_batch(BatchSolver& solver, const SolverSettings& settings);

} // namespace cairn::detail
