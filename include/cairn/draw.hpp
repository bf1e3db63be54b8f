// Debug drawing, for any renderer. Points are in the world's frame, and lengths in the user's units.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <cairn/id.hpp>
#include <cairn/math.hpp>
#include <cairn/queries.hpp>

namespace cairn {

/// What a primitive stands for.
enum class DrawRole : std::uint8_t {
    StaticShape,
    KinematicShape,
    DynamicShape,
    SleepingShape, ///< Of a dynamic body that is asleep.
    SensorShape,   ///< Best drawn so that what is behind shows through.
    ShapeDetail,   ///< The spoke that shows a circle's angle, or the arrow on a one-way shape's solid face.
    Bounds,        ///< A shape's box in the broadphase.
    Joint,
    JointDetail, ///< A limit, or the arm from a body's centre to an anchor.
    Contact,
    Impulse,
    Center, ///< Of mass.
};

/// How to draw a primitive. `color` is enough; the rest is for a game that picks its own.
struct DrawStyle {
    DrawRole role = DrawRole::StaticShape;
    std::uint32_t color = 0; ///< 0xRRGGBB, chosen for a dark background.
    BodyId body{};           ///< What it belongs to: B for a contact or a joint.
    ShapeId shape{};         ///< Null for a joint or a centre of mass.
    JointId joint{};         ///< Null but for a joint.
};

/// What a game implements for `World::draw`. Its calls may read the world, and must not edit it.
/// Arguments last only for the call.
class Canvas {
public:
    virtual ~Canvas() = default;

    /// A filled convex polygon of at least three vertices, counter-clockwise where y points up.
    virtual void polygon(std::span<const Vec2> vertices, const DrawStyle& style) = 0;
    /// A filled disc.
    virtual void circle(const Vec2& center, float radius, const DrawStyle& style) = 0;
    /// A thin line, whose ends may coincide.
    virtual void line(const Vec2& a, const Vec2& b, const DrawStyle& style) = 0;
};

/// What `World::draw` shows. It leaves out disabled bodies, and their joints.
struct DrawOptions {
    /// Leaves out what lies well outside this box, but clips nothing. `upper` may not be below `lower`.
    std::optional<Bounds> view = std::nullopt;
    bool shapes = true;
    bool joints = true;
    bool contacts = false; ///< Each point, with its normal.
    bool impulses = false; ///< An arrow from each point: what B got in its last step, with friction.
    bool bounds = false;
    bool centers = false; ///< Of mass, for dynamic bodies.
    bool islands = false; ///< Gives the shapes of each island a `color` of their own.
    bool sleep = true;    ///< Tells sleeping shapes apart, by `role` and `color`.
    /// The radius of a joint's symbol; other marks are in proportion, and curves are true to a twentieth of it.
    /// About 8 pixels suit. Not negative; 0 stands for 10 cm.
    float mark_size = 0;
    float impulse_scale = 1; ///< An arrow's length for each unit of impulse; not negative.
};

} // namespace cairn
