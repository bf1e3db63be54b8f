// The paths that bodies are expected to take in a step, and which of them did not.
#pragma once

#include <span>

#include "body/motion.hpp"
#include "body/step_context.hpp"

namespace cairn::detail {

// Sets the sweeps of awake bodies. Those that have drifted too far, or are fast, get a new anchor and are appended to
// `moved`: their bounds and manifolds are out of date. Those that are out of range go to `lost` instead.
void predict(const StepContext& step, Motions& motions, std::span<const BodyIndex> bodies, Array<BodyIndex>& moved,
             Array<BodyIndex>& lost);

// After the step: appends the bodies that went fast for their size, or off their sweep, or overflowed, to `strays`.
void find_strays(const StepContext& step, const Motions& motions, std::span<const BodyIndex> bodies,
                 Array<BodyIndex>& strays);

void move_kinematic(Motions& motions, std::span<const BodyIndex> bodies, float dt);

} // namespace cairn::detail
