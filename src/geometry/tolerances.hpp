#pragma once

#include "tuning.hpp"

namespace cairn::detail {

// In a step, in radians. Kernels cannot wrap an angle that is much greater.
inline constexpr float greatest_turn = 1e6F;

// The world's fixed lengths and speeds, in its own units.
struct Tolerances {
    explicit Tolerances(float units_per_meter)
        : meter(units_per_meter), touch(tuning::touch * meter), drift(tuning::drift * meter),
          flush(tuning::flush * meter), margin(tuning::margin * meter), stick_speed(tuning::stick_speed * meter),
          sleep_speed(tuning::sleep_speed * meter), range(1e9F * meter) {}

    float meter;
    float touch;       // Shapes this near are touching, and axes this alike are equally good.
    float drift;       // How far a body may move before its manifolds are made again.
    float flush;       // Surfaces this nearly level count as one.
    float margin;      // Shapes that come this near within a step are in contact.
    float stick_speed; // A sliding contact sticks below this.
    float sleep_speed; // A body counts as still while none of it is faster.
    float range;       // A body that is farther out than this, or goes farther in a second or a step, is lost.
};

} // namespace cairn::detail
