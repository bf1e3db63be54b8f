// The solver's constants that were found by measurement. Lengths are in metres, and speeds in m/s.
#pragma once

namespace cairn::detail::tuning {

// Nesterov's momentum between iterations. In iteration k it is the greater of this and 1 - ramp / k.
inline constexpr float momentum = 0.85F;
inline constexpr float momentum_ramp = 3;
inline constexpr float joint_ramp = 0;
inline constexpr float joint_restart = 0;

// A warm start is pulled this far toward its running mean, which follows the forces at this rate.
inline constexpr float pull = 0.08F;
inline constexpr float mean_rate = 0.05F;

// No warm start exceeds this times its contact's effective mass.
inline constexpr float greatest_warm_start = 600;
inline constexpr float hub_joints = 4;
inline constexpr float scaling_ratio = 50;
inline constexpr float scaling_speed = 10;
inline constexpr float scaling_slip = 1;
inline constexpr float first_ramp = 0.5F;
inline constexpr float push_on = 1;
inline constexpr float forest_on = 1;
inline constexpr float hold_on = 1;
inline constexpr float joint_rate = 0.5F;
inline constexpr float end_gap = 0;
inline constexpr float trace = 0;
inline constexpr float push_friction = 0;
inline constexpr float push_preload = 0;
inline constexpr float joint_preload = 1;
inline constexpr float k1 = 0;
inline constexpr float k2 = 0;
inline constexpr float k3 = 0;
inline constexpr float k4 = 0;
inline constexpr float k5 = 0;
inline constexpr float k6 = 0;
inline constexpr float k7 = 0;
inline constexpr float k8 = 0;

inline constexpr float joint_strength = 10000;
inline constexpr float far_error = 0.01F;
inline constexpr float crush_depth = 100;
inline constexpr float least_strength = 60;
inline constexpr float most_strength = 2000;
inline constexpr float least_give = 0.0001F;
inline constexpr float divergence = 1.3F;
inline constexpr float visible_overlap = 0.001F;
inline constexpr float visible_joint_error = 0.0001F;
inline constexpr float relative = 0;

// An island gets extra iterations until its contacts would give by no more than this under their loads.
inline constexpr float give = 0.006F;
// A constraint whose speed the last iteration changed by less than this is solved.
inline constexpr float solved = 0.0003F;
inline constexpr float joint_demand = 1;
// A slender island gets this many times the iterations at which it would buckle.
inline constexpr float buckling = 4;
// An island of n constraints gets at most  budget / sqrt(n)  extra iterations, between these bounds.
inline constexpr float budget = 600;
inline constexpr float least_budget = 4;
inline constexpr float greatest_budget = 136;
inline constexpr float joint_budget = 1;
inline constexpr float forest_again = 0;
inline constexpr float ground_last = 2;

// The passes that push overlaps apart, their momentum, and the share of the last push that they start from.
inline constexpr float push_share = 0.3F;
inline constexpr float push_momentum = 0.7F;
inline constexpr float push_ramp = 3;
inline constexpr float warm_push = 0.95F;
inline constexpr float greatest_warm_push = 0.1F;
inline constexpr float warm_push_load = 0.4F;
inline constexpr float small_joint_error = 0.003F;
inline constexpr float push_speed = 1;

// The error of a joint that is left alone, in m or in radians, and the most that a step undoes.
inline constexpr float joint_slack = 1e-4F;
inline constexpr float greatest_joint_push = 0.2F;
inline constexpr float push_load = 2;

// Geometric stiffness: a loaded link gets the inertia h^2 K times this. A step keeps this much of the last one's
// stiffness K, since a chain's tension swings from step to step; and takes this share of the spin that the added
// inertia holds.
inline constexpr float steadying = 1.5F;
inline constexpr float stiffness_memory = 0.9F;
inline constexpr float steadying_damping = 0.05F;

inline constexpr float impact_passes = 32;
inline constexpr float least_impact_passes = 6;

} // namespace cairn::detail::tuning
