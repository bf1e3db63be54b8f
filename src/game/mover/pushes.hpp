#pragma once

#include "game/mover/senses.hpp"

namespace cairn::detail {

// What one move of a mover does to dynamic bodies.
class MoverPushes {
public:
    MoverPushes(World& world, const Mover& mover, float dt) : world_(world), mover_(mover), dt_(dt) {}

    // Has the obstacle give way at `speed`, as far as the mover's force allows.
    void push(const Obstacle& obstacle, float speed);
    // Whether its force can keep the obstacle off.
    [[nodiscard]] bool would_yield(const MoverSenses& senses, const Obstacle& obstacle) const;

    // Shares its momentum with new ground, or with what it jumps into.
    void share_momentum(const Obstacle& ground, Vec velocity);
    void weigh_on(const Obstacle& ground);

private:
    World& world_;
    const Mover& mover_;
    float dt_;
    float spent_ = 0; // Of the move's impulse, which all that it pushes share.
};

} // namespace cairn::detail
