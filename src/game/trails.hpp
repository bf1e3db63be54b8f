// Where bodies were at the start and the end of the last step, for drawing them in between.
#pragma once

#include <cstdint>
#include <vector>

#include <cairn/world.hpp>

#include "core/vec.hpp"

namespace cairn::detail {

struct Stance {
    Vec origin{0, 0};
    float angle = 0;

    friend bool operator==(const Stance& a, const Stance& b) { return a.origin == b.origin && a.angle == b.angle; }
};

// Only bodies that move are visited. So the start is read for those that the step before moved, and is worked out
// afterwards for those that are new or have woken.
class Trails {
public:
    // Round a step that will be drawn.
    void note_starts(const World& world);
    void note_ends(const World& world, float dt);
    // After a step that will not be.
    void skip_step(const World& world);

    [[nodiscard]] Stance between(const ConstBody& body, float fraction) const;

private:
    struct Trail {
        BodyId body{};
        bool traced = false;        // The start comes from the velocity.
        std::uint64_t started = 0;  // The step whose start was read.
        std::uint64_t finished = 0; // The step that `start` and `end` are of.
        Stance start{};
        Stance end{}; // Outlasts its step, as the place where the body sleeps.
    };

    Trail& slot_of(BodyId body);
    void count_step(const Events& events);

    std::vector<Trail> trails_; // By the index of the body.
    std::vector<BodyId> moved_; // The world's own list would be lost in a restore.
    std::uint64_t step_ = 1;
};

} // namespace cairn::detail
