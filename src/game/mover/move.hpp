#pragma once

#include "game/mover/pushes.hpp"

namespace cairn::detail {

// One move of a mover. Its feet change only along paths that were swept, which is why it never enters a wall.
class MoverMove {
public:
    MoverMove(World& world, Mover& mover, float dt, std::vector<MoverContact>* hits);

    void run();

private:
    // The stages, in move.cpp.
    void ride();
    void leave_overlaps();
    void sink(Vec normal);
    void finish();

    // The ways to travel, in travel.cpp.
    void walk(float distance);
    // Takes what it covers from `distance`.
    [[nodiscard]] bool step_up(float& distance, float stride);
    // `left` is the ground that it has jumped from in this move.
    void fly(Vec move, const std::optional<Obstacle>& left);
    void shove(Vec move, Passing passing);
    [[nodiscard]] Vec deflected(Vec move, Vec normal) const;
    [[nodiscard]] std::optional<Obstacle> advance(Vec& move, Passing passing = {});

    void land(const Obstacle& ground);
    void collide(const Obstacle& obstacle);
    void report(const Obstacle& obstacle);
    [[nodiscard]] Vec world_velocity() const;
    [[nodiscard]] Vec velocity_of(const Obstacle& surface) const;
    [[nodiscard]] MoverContact contact_of(const Obstacle& surface) const;
    [[nodiscard]] Vec foot_center() const { return feet_ + senses_.up() * mover_.radius; }

    World& world_;
    Mover& mover_;
    float dt_;
    std::vector<MoverContact>* hits_;
    MoverSenses senses_;
    MoverPushes pushes_;
    Vec feet_;
    Vec velocity_; // Relative to the ground, while there is one.
    std::optional<Obstacle> ground_;
    Vec shove_velocity_{0, 0};   // What the last thing that shoved it adds to its own.
    BodyId carrier_;             // What it has ridden on, unless it has landed since;
    Vec carried_velocity_{0, 0}; // and the velocity that it brings to other ground.
};

} // namespace cairn::detail
