#include "solver/solver.hpp"

#include "body/prediction.hpp"
#include "solver/batch_solver.hpp"

namespace cairn::detail {

Solver::Solver(Allocator allocator) : allocator_(allocator), workers_(allocator), small_batches_(allocator) {}
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Tally Solver::solve(const SolverInput& input, Team& team, News& news) {
    const Plan& plan = input.plan;
    while (workers_.size() < team.size()) workers_.emplace_back(allocator_);

    // The team shares a large island pass by pass. Other batches go whole to one thread each.
    small_batches_.clear();
    for (std::uint32_t index = 0; index < plan.batches.size(); ++index) {
        const Batch& batch = plan.batches[index];
        const bool shared = !batch.zones.empty() && batch.bodies.size() * 4 * team.size() > plan.bodies.size();
        for (std::uint32_t worker = 0; worker < (shared ? 1 : team.size()); ++worker)
            workers_[worker].reserve(batch, input.contacts);
        if (shared) {
            workers_[0].solve(input, batch, &team);
        } else {
            small_batches_.push_back(index);
        }
    }
    team.share(size32(small_batches_), 1, [&](Range part, Worker worker) {
        for (const std::uint32_t index : part.of(small_batches_))
            workers_[raw(worker)].solve(input, plan.batches[index], nullptr);
    });
    move_kinematic(input.motions, plan.kinematic, input.step.dt);

    Tally tally;
    news.flipped.clear();
    news.hits.clear();
    news.overloaded.clear();
    for (BatchSolver& worker : workers_) worker.hand_over(news, tally);
    return tally;
}

} // namespace cairn::detail
