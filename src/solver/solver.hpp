// All that the rest of the engine sees of the solver. Its scratch is declared elsewhere, so an edit of it rebuilds
// only this folder.
#pragma once

#include "body/step_context.hpp"
#include "graph/plan.hpp"
#include "jobs/team.hpp"

namespace cairn::detail {

struct Hit {
    ContactIndex contact{};
    std::uint32_t substep = 0;
    float speed = 0;
    Vec point{0, 0};
};

// What the solver leaves for the world to report, in no fixed order.
struct News {
    Allocator allocator;
    Array<ContactIndex> flipped{allocator}; // They may have begun or ceased to press.
    Array<Hit> hits{allocator};
    Array<JointIndex> overloaded{allocator};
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

struct BatchScratch;

class Solver {
public:
    explicit Solver(Allocator allocator);
    Solver(const Solver&) = delete;
    Solver& operator=(Solver&& other) noexcept;
    ~Solver();

    // Takes every awake body through the step, and replaces `news`. The result is the same on any team.
    Tally solve(const SolverInput& input, Team& team, News& news);

private:
    Allocator allocator_;
    Array<BatchScratch> scratch_;
    Array<std::uint32_t> small_batches_;
};

} // namespace cairn::detail
