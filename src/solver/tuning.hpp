// The solver's constants that were found by measurement. docs/solver.md explains the methods.
// Lengths are in metres, and speeds in m/s.
#pragma once

#include <cstdint>

namespace cairn::detail::tuning {

// Nesterov's momentum after k iterations is the greater of  min(momentum, k / (k + first_ramp))  and  1 - ramp / k.
inline constexpr float momentum = 0.85F;
inline constexpr float first_ramp = 0.5F;
inline constexpr float momentum_ramp = 3;
// It starts anew where a round changes the speeds by this many times more than the best round did.
inline constexpr float divergence = 1.3F;

// A warm start is pulled this far toward its running mean, which follows the forces at this rate.
inline constexpr float pull = 0.08F;
inline constexpr float mean_rate = 0.05F;
// No warm start exceeds these speeds times its effective mass. Only a crushed body bears more, and it must give way.
inline constexpr float contact_strength = 600;
inline constexpr float joint_strength = 2000;

// Extra iterations go on until n constraints would give by under  min(give, least_give n^(3/4))  beneath their loads.
inline constexpr float give = 0.006F;
inline constexpr float least_give = 0.0001F;
// A constraint whose speed the last iteration changed by less than this is solved.
inline constexpr float solved = 0.0003F;
// A slender island gets this many times the iterations at which it would buckle.
inline constexpr float buckling = 4;
// An island of n constraints gets at most  budget / sqrt(n)  extra iterations, between these bounds.
inline constexpr float budget = 600;
inline constexpr float least_budget = 4;
inline constexpr float greatest_budget = 136;
// This share is kept for pushes where it has joints, and a body turns by more than this many radians in a substep.
inline constexpr float push_reserve = 0.25F;
inline constexpr float fast_turn = 0.2F;

// Each loop of joints in an island counts their loads once more, up to this: a truss gives far more than its rods do.
inline constexpr float most_loops = 16;

// The exact solve of joints takes a motor whose spare impulse over its mass exceeds this speed. A weaker one is likely
// to slip, and the iterations can bear its load.
inline constexpr float strong_motor = 10;

// A kinematic body presses with at most this many times the forces on its island, and what would change that island's
// speed by this much more than keeping up with it does.
inline constexpr float ram_leverage = 20;
inline constexpr float ram_speed = 1;

// A large island that rests on something counts as still at up to this many times the usual speed.
inline constexpr float heap_sleep = 5;

// The most passes of impacts: enough for a knock to cross a row of balls, and fewer in a large island.
inline constexpr std::uint32_t impact_passes = 32;
inline constexpr std::uint32_t least_impact_passes = 6;

// A squeezed body gets inertia, up to the heaviest body's over `scaling_ratio`, until its load would change its speed
// by no more than  scaling_speed + slip^2 / scaling_slip  in a step.
inline constexpr float scaling_ratio = 12;
inline constexpr float scaling_speed = 10;
inline constexpr float scaling_slip = 1;
// In loops of joints this share of their forces counts as load. With all of it, a linkage's added inertia feeds itself.
inline constexpr float joint_load = 0.3F;

// The momentum of pushes is the greater of this and  1 - momentum_ramp / k.
inline constexpr float push_momentum = 0.7F;
// They start from this share of the last ones, and from no more than a length times the mass plus a share of F h^2.
inline constexpr float warm_push = 0.95F;
inline constexpr float greatest_warm_push = 0.1F;
inline constexpr float warm_push_load = 0.4F;
// They part dynamic bodies no faster than this, or a deep overlap would press its neighbours into each other.
inline constexpr float push_speed = 1;
// In an island that touches nothing fixed, both limits rise where a contact's impulse over its mass is under this.
inline constexpr float light_load = 0.001F;
// They get extra iterations, as if for this share of the load, where an error can be seen.
inline constexpr float push_share = 0.3F;
inline constexpr float visible_overlap = 0.001F;
inline constexpr float visible_joint_error = 0.0001F;
// Beyond this error a joint's rows are too far from linear, and are made again after each round.
inline constexpr float far_error = 0.02F;
// That ends where a round leaves more than this share of the error, as with joints that cannot all be met.
inline constexpr float least_progress = 0.9F;

// The error of a joint that is left alone, in m or in radians, and the most that a step undoes.
inline constexpr float joint_slack = 1e-4F;
inline constexpr float greatest_joint_push = 0.2F;
// A step undoes only this share of the last part of an error, so that joints and contacts settle on one answer.
inline constexpr float small_joint_error = 0.003F;
inline constexpr float small_error_rate = 0.5F;
// A body with more joints than this splits its mass among them.
inline constexpr float hub_joints = 4;

// Geometric stiffness: a loaded link gets the inertia h^2 K times this. A step keeps this much of the last one's
// stiffness K, since a chain's tension swings from step to step; and takes this share of the spin that the added
// inertia holds.
inline constexpr float steadying = 3;
inline constexpr float stiffness_memory = 0.9F;
inline constexpr float steadying_damping = 0.05F;

} // namespace cairn::detail::tuning
