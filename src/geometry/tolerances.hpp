#pragma once

namespace cairn::detail {

// In a step, in radians. Kernels cannot wrap an angle that is much greater.
inline constexpr float greatest_turn = 1e6F;

// The world's fixed lengths and speeds, in its own units.
struct Tolerances {
    explicit Tolerances(float units_per_meter)
        : meter(units_per_meter), touch(0.00025F * meter), drift(0.0005F * meter), flush(0.002F * meter),
          margin(0.02F * meter), stick_speed(0.001F * meter), sleep_speed(0.01F * meter), range(1e9F * meter) {}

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
