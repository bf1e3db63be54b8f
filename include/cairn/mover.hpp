// Lengths are in the user's units. The defaults suit a person, in metres.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <cairn/id.hpp>
#include <cairn/math.hpp>
#include <cairn/queries.hpp>

namespace cairn {

class World;

/// A surface that a mover stands on or has run into.
struct MoverContact {
    ShapeId shape{};
    BodyId body{};
    Vec2 point{0, 0};
    Vec2 normal{0, 0};   ///< Of unit length, out of the surface.
    Vec2 velocity{0, 0}; ///< Of the surface at `point`, with its `surface_speed`.
};

enum class MoverShape : std::uint8_t {
    Capsule, ///< It rounds corners, and slips off a ledge once its middle is well past it.
    Box,     ///< `radius` is half its width. It stands level on a ledge up to its very edge.
};

/// An upright character that walks, slides and jumps through a world by queries.
/// It is a plain value, so a copy is a snapshot. Any field may be changed between moves.
struct Mover {
    Vec2 position{0, 0}; ///< Of the feet: the capsule's lowest point.
    /// On the ground it is relative to the ground, and any upward part starts a jump. In the air it is the world's.
    Vec2 velocity{0, 0};
    float radius = 0.3F; ///< Positive.
    float height = 1.8F; ///< From end to end; at least twice the radius of a capsule.
    /// Of any length. Zero means against the world's gravity; with none, the capsule lies along y and has no ground.
    Vec2 up{0, 0};
    float gravity_scale = 1;
    float max_slope = 0.8F;     ///< The steepest ground, in radians, from 0 to 1.5. The default is 46 degrees.
    float step_height = 0.3F;   ///< The highest ledge that it walks onto; not negative.
    float snap_distance = 0.3F; ///< How far it follows ground that drops away within one move; not negative.
    float mass = 1;             ///< Dynamic bodies that it stands on carry this; not negative.
    float push_force = 20;      ///< The most with which it pushes a dynamic body; not negative.
    QueryFilter filter{};       ///< What stops it. `two_sided` makes one-way shapes solid.
    /// Has the next move fall through the one-way shapes that it stands on. That move clears it.
    bool drop_through = false;

    // What the last move found.
    std::optional<MoverContact> ground = std::nullopt; ///< Resetting it lets go of the ground.
    bool hit_wall = false;                             ///< It ran into something too steep to stand on.
    bool hit_ceiling = false; ///< It ran into something that faces down by `max_slope` or less.
    bool crushed = false;     ///< It overlaps something that will not yield, and found no way out.
    Vec2 foothold{0, 0};      ///< Where it stood, in the frame of the ground's body.
    Vec2 last_position{0, 0}; ///< A `position` more than `radius` from here is a teleport, which leaves the ground.
    Vec2 ground_point{0, 0};  ///< `ground->point`, in the frame of the ground's body.

    MoverShape shape = MoverShape::Capsule;
    /// Has each move keep a dynamic body of this shape and mass in its place, which sensors, queries, bodies and other
    /// movers meet. A move with this false destroys it.
    bool has_body = false;
    BodyId body{}; ///< That body. Its user data, and its shape's filter and material, are the game's to set.

    /// Call it with `World::shift_origin`. Error unless `origin` and the positions are finite.
    void shift_origin(const Vec2& origin);

    /// Advances by `dt` seconds: call it after each `World::step`, with the same `dt`. 0 only leaves overlaps and looks
    /// for the ground. `hits`, where given, is filled with what it ran into or was pushed by, each shape once.
    /// Error, with nothing changed, where `dt` is negative, a field is out of its range or a number is not finite.
    void move(World& world, float dt, std::vector<MoverContact>* hits = nullptr);
};

} // namespace cairn
