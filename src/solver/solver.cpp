#include "solver/solver.hpp"

#include "body/prediction.hpp"
#include "solver/solve_batch.hpp"

namespace cairn::detail {

Solver::Solver(Allocator allocator) : allocator_(allocator), scratch_(allocator), small_batches_(allocator) {}
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

SolverStats Solver::solve(const SolverInput& input, Workers& workers, SolverEvents& solver_events) {
    const ConstraintGraph& graph = input.graph;
    while (scratch_.size() < workers.size()) scratch_.push_back({allocator_});

    // The threads share a large island pass by pass. Other batches go whole to one thread each.
    small_batches_.clear();
    for (std::uint32_t index = 0; index < graph.batches.size(); ++index) {
        const Batch& batch = graph.batches[index];
        const bool shared = !batch.partitions.empty() && batch.bodies.size() * 4 * workers.size() > graph.bodies.size();
        for (std::uint32_t worker = 0; worker < (shared ? 1 : workers.size()); ++worker)
            scratch_[worker].reserve(batch, input);
        if (shared) {
            BatchSolver solver(input, batch, scratch_[0], &workers);
            workers.together([&] { solve_batch(solver, input.step.settings); });
        } else {
            small_batches_.push_back(index);
        }
    }
    workers.share(size32(small_batches_), 1, [&](Range part, Worker worker) {
        for (const std::uint32_t index : part.of(small_batches_)) {
            BatchSolver solver(input, graph.batches[index], scratch_[raw(worker)], nullptr);
            solve_batch(solver, input.step.settings);
        }
    });
    move_kinematic(input.motions, graph.kinematic, input.step.dt);

    SolverStats stats;
    solver_events.flipped.clear();
    solver_events.hits.clear();
    solver_events.bends.clear();
    solver_events.overloaded.clear();
    for (BatchScratch& worker : scratch_) worker.hand_over(solver_events, stats);
    return stats;
}

} // namespace cairn::detail
