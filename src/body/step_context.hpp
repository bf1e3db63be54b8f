#pragma once

#include <cstdint>

#include <cairn/contact.hpp>
#include <cairn/settings.hpp>

#include "core/vec.hpp"
#include "geometry/tolerances.hpp"

namespace cairn::detail {

struct JointPasses;

// What every part of a step agrees on.
struct StepContext {
    Simd simd;
    ContactHooks* hooks;
    SolverSettings settings;
    Tolerances tolerances;
    Vec gravity;
    float dt;
    float substep;
    float baumgarte;      // For one substep.
    float impulse_cap;    // For one substep, in the world's units.
    float force_time;     // The time over which a change of impulse counts as a change of force.
    std::uint32_t number; // Counts the steps.
    float last_substep;   // Of the step before.
    float hit_speed = 0;  // In the world's units.
    const JointPasses* joint_passes = nullptr;
};

} // namespace cairn::detail
