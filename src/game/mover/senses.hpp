#pragma once

#include <optional>

#include <cairn/mover.hpp>
#include <cairn/world.hpp>

#include "core/vec.hpp"

namespace cairn::detail {

struct Obstacle {
    ShapeId shape{};
    BodyId body{};
    Vec point{0, 0};
    Vec normal{0, 0}; // Toward the mover.
    float distance = 0;
};

// What a sweep goes through.
struct Passing {
    BodyId body{};
    bool light_bodies = false; // They cannot hold it against something that will not yield.
};

// What a mover would meet, from any position of its feet.
// It rests one skin away from surfaces and is swept half a skin wider, so that neither seams nor rounding catch it.
class MoverSenses {
public:
    MoverSenses(const World& world, const Mover& mover, float dt);

    // The first obstacle on the way, and the distance after which the capsule is a skin from it.
    [[nodiscard]] std::optional<Obstacle> sweep(Vec feet, Vec move, Passing passing = {}) const;
    // The obstacle that is deepest in the skin, and the distance that takes the capsule clear of it.
    [[nodiscard]] std::optional<Obstacle> intruder(Vec feet) const;
    // What it could stand on at an obstacle: that itself, or the top of a ledge whose corner it is.
    [[nodiscard]] std::optional<Obstacle> footing(Vec feet, const Obstacle& obstacle) const;
    // The footing within `reach` below, and the distance down to it.
    [[nodiscard]] std::optional<Obstacle> ground_below(Vec feet, float reach) const;

    // Where its load acts on that.
    [[nodiscard]] Obstacle bearing_of(Vec feet, Obstacle ground) const;

    // Whether it is dynamic, and presses along a direction with less than the mover can push.
    [[nodiscard]] bool is_light(const ConstBody& body, Vec direction) const;
    [[nodiscard]] bool is_floor(Vec normal) const { return has_ground_ && dot(normal, up_) >= least_cosine_; }
    [[nodiscard]] bool is_steep(Vec normal) const { return has_ground_ && dot(normal, up_) > 0 && !is_floor(normal); }
    [[nodiscard]] bool is_one_way(ShapeId shape) const;
    [[nodiscard]] bool has_ground() const { return has_ground_; }
    // About its feet, along the world's axes.
    [[nodiscard]] const Geometry& figure() const { return figure_; }
    [[nodiscard]] Vec up() const { return up_; }
    [[nodiscard]] Vec side() const { return -perp(up_); }
    [[nodiscard]] float skin() const { return skin_; }

private:
    // The mover's filter with one more test, which also decides about one-way shapes.
    template <class Test>
    [[nodiscard]] QueryFilter filter_with(const Test& test) const;
    [[nodiscard]] std::optional<Obstacle> sweep_within(Vec feet, Vec direction, float reach) const;
    // How far it reaches from its feet along a unit vector.
    [[nodiscard]] float extent(Vec direction) const;
    [[nodiscard]] bool stops(ShapeId shape, Vec feet, float lookback) const;
    [[nodiscard]] bool is_outrun(ShapeId shape, const Separation& gap) const;
    [[nodiscard]] Separation gap_to(ShapeId shape, Vec feet) const;
    [[nodiscard]] std::optional<Obstacle> ledge_top(Vec feet, const Obstacle& corner, float inset) const;

    const World& world_;
    const Mover& mover_;
    float dt_;
    bool has_ground_ = false;
    Vec up_{0, 1};
    float least_cosine_;
    float skin_;
    Geometry figure_;
    Geometry swept_;
};

} // namespace cairn::detail
