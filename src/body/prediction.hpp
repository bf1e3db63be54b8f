// The paths that bodies are expected to take in a step, and which of them did not.
#pragma once

#include <span>

#include "body/motion.hpp"
#include "body/step_context.hpp"

namespace cairn::detail {

// Sets the sweeps of awake bodies. Those that have drifted too far, or are fast, get a new cached pose and are appended
// to `moved`, with their changes: their bounds and manifolds are out of date. Those that are out of range go to `lost`
// instead.
void predict(const StepContext& step, Motions& motions, std::span<const BodyIndex> bodies,
             Table<BodyIndex, PoseChange>& changes, Array<BodyIndex>& moved, Array<BodyIndex>& lost);

// After the step: appends the bodies that went fast for their size, or off their sweep, or overflowed, to
// `fast_bodies`.
void find_fast_bodies(const StepContext& step, const Motions& motions, std::span<const BodyIndex> bodies,
                      Array<BodyIndex>& fast_bodies);

void move_kinematic(Motions& motions, std::span<const BodyIndex> bodies, float dt);

} // namespace cairn::detail
