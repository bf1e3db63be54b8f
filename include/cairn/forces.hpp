// Pushes on all the dynamic bodies in a region. Bad input throws `Error` and changes nothing.
#pragma once

#include <span>

#include <cairn/geometry.hpp>
#include <cairn/math.hpp>
#include <cairn/queries.hpp>

namespace cairn {

class World;

/// A blast, in the world's frame and the user's units.
struct Explosion {
    Vec2 center{0, 0};
    float radius = 0;  ///< A shape whose nearest point is within this gets the whole impulse; not negative.
    float falloff = 0; ///< The further distance over which the impulse falls evenly to nothing; not negative.
    /// The impulse for each unit of the width that a shape shows to the blast. A negative one pulls inward.
    float impulse_per_length = 0;
    QueryFilter filter{};
};

/// Pushes each shape in reach directly away from the centre, through the middle of the width that it shows, and wakes
/// its body. Nothing gives shelter.
void explode(World& world, const Explosion& explosion);

/// A body of water or air, in the user's units.
struct Fluid {
    Polygon region = Polygon::box({1, 1}); ///< In the world's frame, and not rounded.
    float density = 1;                     ///< As that of shapes; not negative.
    /// In 1/s, and not negative. The force is this times the displaced mass times the velocity through the fluid.
    float linear_drag = 2;
    float angular_drag = 2; ///< The same, with the displaced fluid's inertia and the angular velocity.
    Vec2 flow{0, 0};        ///< The fluid's velocity.
    QueryFilter filter{};
};

/// Applies buoyancy and drag for the next step, whose length is `dt` seconds: call it before each. Error unless `dt` is
/// positive. A body that is still and in balance may fall asleep, and is woken once it is out of balance.
///
/// Fluids that one body may be in at once, such as the convex pieces of a lake, belong in one call.
void apply_fluids(World& world, std::span<const Fluid> fluids, float dt);
/// The same, for one fluid.
inline void apply_fluid(World& world, const Fluid& fluid, float dt) {
    apply_fluids(world, {&fluid, 1}, dt);
}

} // namespace cairn
