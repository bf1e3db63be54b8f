// The per-body stages of a step. A `Range` here counts whole blocks of a batch's slots.
#pragma once

#include "solver/workspace.hpp"

namespace cairn::detail {

// Copies bodies into their slots.
void load_bodies(const BatchView& view, Range slots);

// A light body under a great load on its joints would swing faster than a step can follow, and blow up. So it is given
// the inertia h^2 K, where that is more than its own; its spin slows so that this adds no energy. This is
// geometric stiffness. A body with one joint swings as a pendulum does, and needs none.
void apply_geometric_stiffness(const BatchView& view, Range slots);

// v' = v / (1 + h damping) + h (g + F / m), so that damping takes nothing off a resting weight. Leaves v in
// `start_velocities`.
void integrate_velocities(const BatchView& view, Range slots);

// A kinematic body has no limit to its force, and would shoot a body that it crushes out at any speed. So it presses no
// harder than moving the island could need, and beyond that sinks in. This sums each island, after
// `integrate_velocities`. One with joints may hold a motor of any strength, and has no such limit.
void weigh_islands(const BatchView& view);

// Nesterov's momentum, as it shows in the velocities:  v' = v + momentum (v - previous)
// This one takes a range of single slots.
void extrapolate_bodies(const BatchView& view, Table<Slot, BodyVelocity>& velocities, float momentum, Range bodies);

// x' = x + h v + correction. Leaves the corrections zero.
void integrate_positions(const BatchView& view, Range slots);

// Copies the dynamic bodies back, and ends their forces.
void store_bodies(const BatchView& view, Range slots);

} // namespace cairn::detail
