// The passes over a batch's joints. A `Range` here counts their blocks. Those that change bodies take one colour.
#pragma once

#include "solver/workspace.hpp"

namespace cairn::detail {

// Adds each joint's stiffness to its bodies', for `apply_geometric_stiffness`.
void sum_stiffness(const BatchView& view, Range blocks);

// Makes the rows, and applies the warm start.
void prepare_joints(const BatchView& view, Range blocks);

// After that, where some bodies carry a load.
void soften_laden_springs(const BatchView& view, Range blocks);

void solve_joints(const BatchView& view, const Iteration& iteration, Range blocks);

// Keeps the impulses for the next warm start, works out the reactions, and flags the joints that break or are
// overloaded.
void store_joints(const BatchView& view, Range blocks);

// Makes the rows again, to undo the errors of position that the solved velocities leave.
void prepare_joint_corrections(const BatchView& view, Range blocks);

// And again for the running lanes, at `Workspace::taken_corrections`: a step of Newton's method.
void relinearize_joint_corrections(const BatchView& view, const Iteration& iteration, Range blocks);

// As for velocities: the warm start, an iteration, and keeping the result.
void warm_joint_corrections(const BatchView& view, Range blocks);
void solve_joint_corrections(const BatchView& view, const Iteration& iteration, Range blocks);
void store_joint_corrections(const BatchView& view, Range blocks);

// The solver calls them through this table, which a world gets with its first joint. So a program that makes no joint
// links none of them: they are a quarter of the code of a step.
struct JointPasses {
    static void skip(const BatchView& /*view*/, Range /*blocks*/) {}
    static void skip(const BatchView& /*view*/, const Iteration& /*iteration*/, Range /*blocks*/) {}

    void (*sum_stiffness)(const BatchView&, Range) = skip;
    void (*prepare)(const BatchView&, Range) = skip;
    void (*soften_laden_springs)(const BatchView&, Range) = skip;
    void (*solve)(const BatchView&, const Iteration&, Range) = skip;
    void (*store)(const BatchView&, Range) = skip;
    void (*prepare_corrections)(const BatchView&, Range) = skip;
    void (*relinearize_corrections)(const BatchView&, const Iteration&, Range) = skip;
    void (*warm_corrections)(const BatchView&, Range) = skip;
    void (*solve_corrections)(const BatchView&, const Iteration&, Range) = skip;
    void (*store_corrections)(const BatchView&, Range) = skip;
};

inline constexpr JointPasses no_joint_passes;
inline constexpr JointPasses joint_passes{
    .sum_stiffness = sum_stiffness,
    .prepare = prepare_joints,
    .soften_laden_springs = soften_laden_springs,
    .solve = solve_joints,
    .store = store_joints,
    .prepare_corrections = prepare_joint_corrections,
    .relinearize_corrections = relinearize_joint_corrections,
    .warm_corrections = warm_joint_corrections,
    .solve_corrections = solve_joint_corrections,
    .store_corrections = store_joint_corrections,
};

} // namespace cairn::detail
