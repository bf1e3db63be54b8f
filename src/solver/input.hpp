// What the solver takes, and what it gives back beside the bodies' motion.
#pragma once

#include "body/step_context.hpp"
#include "graph/graph.hpp"

namespace cairn::detail {

struct Hit {
    ContactIndex contact{};
    float speed = 0;
    Vec point{0, 0};
};

struct BodyBend {
    BodyIndex body{};
    Bend bend;
};

// What the solver leaves for the world to report, in no fixed order.
struct SolverEvents {
    Allocator allocator;
    Array<ContactIndex> flipped{allocator}; // They may have begun or ceased to touch.
    Array<Hit> hits{allocator};             // Each contact's are in the order of the substeps.
    Array<BodyBend> bends{allocator};       // So are each body's. There are none unless some contact has a trait.
    Array<JointIndex> overloaded{allocator};
};

// The work of a step, summed over its threads.
struct SolverStats {
    double solve_ms = 0;
    double integrate_ms = 0;
    std::size_t direct_islands = 0;
    std::size_t extra_solves = 0;
    std::uint32_t most_iterations = 0;
};

struct SolverInput {
    const StepContext& step;
    const ConstraintGraph& graph;
    Motions& motions;
    Contacts& contacts;
    Joints& joints;
    const IndexSet<BodyIndex>& new_bodies;             // Made or reshaped since the last step.
    const Table<BodyIndex, Lading>* ladings = nullptr; // Null where no body carries anything.
};

} // namespace cairn::detail
