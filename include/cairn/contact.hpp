#pragma once

#include <array>

#include <cairn/id.hpp>
#include <cairn/math.hpp>

namespace cairn {

/// One point of a `Contact`, in the world's frame and the user's units.
struct ContactPoint {
    Vec2 point{0, 0};
    float gap = 0;     ///< Negative in an overlap.
    float impulse = 0; ///< Along the normal; not negative.
};

/// Where two shapes touch. Impulses are those that B got in the last step in which it was awake; A got the opposite.
struct Contact {
    BodyId body_a{};
    BodyId body_b{};
    ShapeId shape_a{};
    ShapeId shape_b{};
    Vec2 normal{0, 0};   ///< Of unit length, from A to B.
    Vec2 impulse{0, 0};  ///< In all, with friction.
    int point_count = 0; ///< 1 or 2.
    std::array<ContactPoint, 2> points{};
};

/// What a contact is solved with. Each value starts as the mix of the two materials, and has their limits.
struct ContactSettings {
    bool enabled = true; ///< False lets the shapes pass through each other in this step.
    float friction = 0;
    float static_friction = 0; ///< Follows `friction` where it is less, or was the same and is left alone.
    float restitution = 0;     ///< With the materials' `boost`. It may be over 1 only as far as that has made it so.
    float surface_speed = 0;   ///< The sum of the two.
};

/// A game's say in which shapes meet, and how. A world makes these calls one at a time, in an order that is the same on
/// any number of threads; on the thread that steps it, unless it has a `JobSystem`.
///
/// They may read the world, but changing it is an error. After an exception it can only be restored or destroyed.
class ContactHooks {
public:
    virtual ~ContactHooks() = default;

    /// Asked of two shapes that pass their filters, as they come near each other. The answer holds until they have
    /// parted, or until `Shape::set_filter`.
    [[nodiscard]] virtual bool should_meet(ShapeId /*a*/, ShapeId /*b*/) { return true; }

    /// Called in each step for each awake contact of a shape that is `hooked`, from a little before it touches.
    virtual void before_solve(const Contact& /*contact*/, ContactSettings& /*settings*/) {}
};

} // namespace cairn
