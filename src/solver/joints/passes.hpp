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

} // namespace cairn::detail
