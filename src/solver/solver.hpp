// All that the rest of the engine sees of the solver. Its scratch is declared elsewhere, so an edit of it rebuilds
// only this folder.
#pragma once

#include "body/step_context.hpp"
#include "core/memory.hpp"
#include "jobs/team.hpp"
#include "graph/plan.hpp"

namespace cairn::detail {

struct Hit {
    ContactIndex contact{};
    std::uint32_t substep = 0;
    float speed = 0;
    Vec point{0, 0};
};

// What the solver leaves for the world to report, in no fixed order.
struct News {
    Array<ContactIndex> flipped; // They may have begun or ceased to press.
    Array<Hit> hits;
    Array<JointIndex> overloaded;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(flipped, hits, overloaded);
    }
};

// The work of a step, summed over its threads.
struct Tally {
    double solve_ms = 0;
    double integrate_ms = 0;
    std::size_t direct_islands = 0;
    std::size_t extra_solves = 0;
    std::uint32_t most_iterations = 0;
};

struct SolverInput {
    const StepContext& step;
    const Plan& plan;
    Motions& motions;
    Contacts& contacts;
    Joints& joints;
    const IndexSet<BodyIndex>& new_bodies; // Made or reshaped since the last step.
};

class BatchSolver;

class Solver {
public:
    explicit Solver(Memory& memory);
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    ~Solver();

    // Takes every awake body through the step. The result is the same on any team.
    Tally solve(const SolverInput& input, Team& team);

    // Of the last step.
    [[nodiscard]] News& news() { return news_; }

    // The next step takes the memory again.
    void release_rows();

private:
    Memory& memory_;
    Array<BatchSolver> workers_;
    Array<std::uint32_t> small_batches_;
    News news_;
};

} // namespace cairn::detail
