// The solver's loop: sequential impulses with a warm start, and position correction by split impulses.
// Each call is one pass over all of a batch's bodies or constraints. tests/solver/reference_solver.hpp has the same
// equations as plain scalar code.
#include "solver/solve_batch.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

// Each iteration takes every constraint in turn, and changes its accumulated impulse j so that the bodies stop closing.
// Clamping that total, and not the increment, lets a later iteration take back an earlier one's excess:
//     j' = max(j + mass * (target - vn), 0)      jt' = clamp(jt - mass * vt, -friction * j', friction * j')
// See `solve_normal` and `solve_friction` in contacts/iterate.cpp, and `solve_row` in joints/iterate.cpp.
void solve_velocities(BatchSolver& solver, int iterations, int with_extra_friction) {
    solver.iterate_velocities(iterations - with_extra_friction); // 8 by default.
    for (int iteration = 0; iteration < with_extra_friction; ++iteration) {
        solver.iterate_friction();
        solver.iterate_velocities(1);
    }
    while (solver.velocities_need_more()) solver.iterate_velocities(tuning::round);
}

// The same iterations, on displacements that leave no velocity behind. Each overlap's target is the Baumgarte term:
//     baumgarte * (overlap - slop),  with 0.2 by default.
// See `baumgarte_target` in contacts/correct.cpp.
void correct_positions(BatchSolver& solver) {
    if (!solver.prepare_corrections()) return;
    do {
        solver.iterate_positions(tuning::round);
    } while (solver.positions_need_more());
    solver.store_corrections();
}

} // namespace

void solve_batch(BatchSolver& solver, const SolverSettings& settings) {
    solver.load_bodies();
    for (int substep = 0, left = settings.iterations; substep < settings.substeps; ++substep) {
        const int iterations = left / (settings.substeps - substep);
        left -= iterations;

        solver.integrate_velocities();   // v += h (g + F / m)
        solver.prepare_and_warm_start(); // mass = 1 / K, and j = h * the last force: see contacts/prepare.cpp.
        solver.resolve_impacts();        // vn' = -e vn, for bounces and fast collisions.
        solver.solve_joint_trees();      // Exactly, where joints form no loop.
        solve_velocities(solver, iterations, std::clamp(settings.extra_friction_iterations - left, 0, iterations));
        solver.store_impulses(); // For the next warm start.
        correct_positions(solver);
        solver.integrate_positions(); // x += h v + correction
    }
    solver.store_bodies();
}

} // namespace cairn::detail
