// Counting a joint's whole turns between steps. A `Winding` is that of a substep ago, and the bodies' spins say how
// many turns they have made since: so it must follow every edit of an angle or a spin.
#pragma once

#include "world/state.hpp"

namespace cairn::detail {

// With its whole turns.
[[nodiscard]] float joint_angle(const State& state, JointIndex joint);

// How far a gear between two bodies is out of mesh, in A's angle; 0 for any other joint.
[[nodiscard]] float gear_slip(const State& state, JointIndex joint);

// For a new joint, whose `Winding::angle` is its present one to within half a turn.
void start_winding(State& state, JointIndex joint);

// After a teleport, or a pause in its work: takes the bodies' angles as they are. A gear meshes there.
void rewind(State& state, JointIndex joint);

// After a jump of the joint's angle or travel: its couplings mesh there.
void remesh(Joints& joints, JointIndex joint);

// Sets an angular velocity, and leaves the angles of the body's joints as they are.
void set_spin(State& state, BodyIndex body, float spin);

} // namespace cairn::detail
