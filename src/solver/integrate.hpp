// The per-body stages of a step. A `Range` here counts whole blocks of a batch's slots.
#pragma once

#include <span>

#include "solver/workspace.hpp"

namespace cairn::detail {

// Sets the sweeps of awake bodies. Those that have drifted too far, or are fast, get a new anchor and are appended to
// `moved`: their bounds and manifolds are out of date. Those that are out of range go to `lost` instead.
void predict(const StepContext& step, Motions& motions, std::span<const BodyIndex> bodies, Array<BodyIndex>& moved,
             Array<BodyIndex>& lost);

// After the step: appends the bodies that went fast for their size, or off their sweep, or overflowed, to `strays`.
void find_strays(const StepContext& step, const Motions& motions, std::span<const BodyIndex> bodies,
                 Array<BodyIndex>& strays);

// Copies bodies into their slots.
void load_bodies(const BatchView& view, Range slots);

// A light body under a great load on its joints would swing faster than a step can follow, and blow up. So it is given
// the inertia h^2 K, where that is more than its own; its spin slows so that this adds no energy. The stiffness K, of
// this step and the last, is in `pushes.linear`, which is then cleared.
void steady_bodies(const BatchView& view, Range slots);

// v' = v / (1 + h damping) + h (g + F / m), so that damping takes nothing off a resting weight. Leaves v in `previous`.
void accelerate(const BatchView& view, Range slots);

// Nesterov's momentum, as it shows in the velocities:  v' = v + momentum (v - previous)
void extrapolate(const BatchView& view, Table<Slot, Mover>& movers, float momentum, Range slots);

// x' = x + h v + push. Leaves the pushes zero.
void move_bodies(const BatchView& view, Range slots);

// Copies the dynamic bodies back, and ends their forces.
void store_bodies(const BatchView& view, Range slots);

void move_kinematic(Motions& motions, std::span<const BodyIndex> bodies, float dt);

} // namespace cairn::detail
