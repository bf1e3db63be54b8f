// The solver's constants that were found by measurement, on towers, pyramids, loads and piles.
#pragma once

#include <cstdint>

namespace cairn::detail::tuning {

// Nesterov's momentum between the iterations.
inline constexpr float momentum = 0.85F;

// A warm start is pulled this far toward its running mean, which follows the forces at this rate.
inline constexpr float pull = 0.05F;
inline constexpr float mean_rate = 0.05F;

// The passes that push overlaps apart, their momentum, and the share of the last push that they start from.
inline constexpr std::uint32_t push_passes = 4;
inline constexpr float push_momentum = 0.7F;
inline constexpr float warm_push = 0.9F;

// The error of a joint that is left alone, in m or in radians.
inline constexpr float joint_slack = 1e-4F;

// Inertia that steadies a loaded link: h^2 K times this. A step keeps this much of the last one's stiffness K, since
// a chain's tension swings from step to step; and takes this share of the spin that the added inertia holds.
inline constexpr float steadying = 1.5F;
inline constexpr float stiffness_memory = 0.9F;
inline constexpr float steadying_damping = 0.05F;
// A joint's error counts as the load that would undo it so many times in a step. So pushes turn no body far.
inline constexpr float error_load = 4;

// A last pass that changes a speed by more than this, in m/s, or a push by more than this, in m, has not converged.
inline constexpr float unsolved = 2e-4F;
inline constexpr float push_unsolved = 2e-5F;

// A contact is jammed where its impulse over its mass exceeds the first, in m/s; unless the iterations alone have
// solved it to within the second.
inline constexpr float jam_speed = 40;
inline constexpr float jam_error = 0.1F;
// A joint steadies its bodies, and is jammed only beyond this, however well it is solved.
inline constexpr float joint_jam_speed = 1000;

} // namespace cairn::detail::tuning
