#include "solver/solver.hpp"

#include "body/prediction.hpp"
#include "solver/solve_batch.hpp"

namespace cairn::detail {

Solver::Solver(Allocator allocator) : allocator_(allocator), scratch_(allocator), small_batches_(allocator) {}
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Tally Solver::solve(const SolverInput& input, Team& team, News& news) {
    const Plan& plan = input.plan;
    while (scratch_.size() < team.size()) scratch_.push_back({allocator_});

    // The team shares a large island pass by pass. Other batches go whole to one thread each.
    small_batches_.clear();
    for (std::uint32_t index = 0; index < plan.batches.size(); ++index) {
        const Batch& batch = plan.batches[index];
        const bool shared = !batch.zones.empty() && batch.bodies.size() * 4 * team.size() > plan.bodies.size();
        for (std::uint32_t worker = 0; worker < (shared ? 1 : team.size()); ++worker)
            scratch_[worker].reserve(batch, input.contacts);
        if (shared) {
            BatchSolver solver(input, batch, scratch_[0], &team);
            solve_batch(solver, input.step.settings);
        } else {
            small_batches_.push_back(index);
        }
    }
    team.share(size32(small_batches_), 1, [&](Range part, Worker worker) {
        for (const std::uint32_t index : part.of(small_batches_)) {
            BatchSolver solver(input, plan.batches[index], scratch_[raw(worker)], nullptr);
            solve_batch(solver, input.step.settings);
        }
    });
    move_kinematic(input.motions, plan.kinematic, input.step.dt);

    Tally tally;
    news.flipped.clear();
    news.hits.clear();
    news.overloaded.clear();
    for (BatchScratch& worker : scratch_) worker.hand_over(news, tally);
    return tally;
}

} // namespace cairn::detail
