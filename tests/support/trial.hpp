// One scene of a family, whose sizes, masses, step rate and disturbances are drawn from a seed.
#pragma once

#include "support/measure.hpp"

namespace cairn::test {

struct Trial {
    explicit Trial(int number);

    int seed;
    Random random;
    World world{sleepless};
    float dt;      // 30, 60, 120 and 240 Hz in turn.
    float size;    // Of a typical box's side: from 0.25 to 2 m.
    float density; // Of a typical box.

    // Lengths are in `size`s, and the weight is against a typical box's.
    Body add_box(const Vec2& place, const Vec2& half, float weight = 1, float angle = 0);

    // A limit for 1 m boxes. It grows for larger ones, but the slop keeps it from shrinking.
    [[nodiscard]] float scaled(float limit) const { return limit * worse(size, 1); }

    // For a family that is supported only between these step rates.
    void limit_rate(float least_hertz, float most_hertz);

    void run(float seconds);
    [[nodiscard]] float worst_during(float seconds, const std::function<float()>& measure);
};

// A failure names its seed. The environment's CAIRN_TRIAL_OFFSET is added to each, to try scenes that are new.
void for_each_trial(int first_seed, int count, const std::function<void(Trial&)>& check);

} // namespace cairn::test
