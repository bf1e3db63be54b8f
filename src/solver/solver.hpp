// All that the rest of the engine sees of the solver. Its scratch is declared elsewhere, so an edit of it rebuilds
// only this folder.
#pragma once

#include "jobs/workers.hpp"
#include "solver/input.hpp"

namespace cairn::detail {

struct BatchScratch;

class Solver {
public:
    explicit Solver(Allocator allocator);
    Solver(const Solver&) = delete;
    Solver& operator=(Solver&& other) noexcept;
    ~Solver();

    // Takes every awake body through the step, and replaces `solver_events`. The result is the same on any number of
    // threads.
    SolverStats solve(const SolverInput& input, Workers& workers, SolverEvents& solver_events);

private:
    Allocator allocator_;
    Array<BatchScratch> scratch_;
    Array<std::uint32_t> small_batches_;
};

} // namespace cairn::detail
