// Anchors and axes are given in the world's frame, with the bodies as they stand when the joint is made.
// A joint's angle and travel are B's as seen from A, and are 0 then.
// Lengths are in the user's units, and angles in radians.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <variant>

#include <cairn/id.hpp>
#include <cairn/math.hpp>

namespace cairn {

/// The range of an angle, a travel or a length. `lower` may not exceed `upper`; either side may be infinite.
struct Limits {
    float lower = 0;
    float upper = 0;

    friend bool operator==(const Limits&, const Limits&) = default;
};

/// Drives a joint at a speed, or brakes it at 0.
struct Motor {
    float speed = 0;                                          ///< In radians or lengths a second.
    float max_force = std::numeric_limits<float>::infinity(); ///< A torque, where the motor turns. Not negative.

    friend bool operator==(const Motor&, const Motor&) = default;
};

/// A spring, by how the joint's two bodies would swing on it alone.
struct Spring {
    float hertz = 1;         ///< Positive.
    float damping_ratio = 0; ///< 0 swings for ever, and 1 just fails to overshoot. Not negative.
    /// The most that it pulls or damps with, so that it can be overpowered. A torque, where it turns. Not negative.
    float max_force = std::numeric_limits<float>::infinity();

    friend bool operator==(const Spring&, const Spring&) = default;
};

/// A hinge.
struct RevoluteJoint {
    Vec2 anchor{0, 0};
    std::optional<Limits> limits = std::nullopt; ///< They may span many turns.
    std::optional<Motor> motor = std::nullopt;
    std::optional<Spring> spring = std::nullopt;
    float rest = 0; ///< The angle that the spring pulls toward.
};

/// A slider: B moves along an axis that is fixed in A, and does not turn on it.
struct PrismaticJoint {
    Vec2 anchor{0, 0};
    Vec2 axis{1, 0}; ///< Of any length but zero.
    std::optional<Limits> limits = std::nullopt;
    std::optional<Motor> motor = std::nullopt;
    std::optional<Spring> spring = std::nullopt;
    float rest = 0; ///< The travel that the spring pulls toward.
};

/// A rod between two points. With limits, a motor or a spring its length is free but for those: so
/// `Limits{0, 5}` makes a rope.
struct DistanceJoint {
    Vec2 anchor_a{0, 0};
    Vec2 anchor_b{0, 0};
    std::optional<float> length = std::nullopt;  ///< Of the rod, or the spring at rest. Unset: the anchors' distance.
    std::optional<Limits> limits = std::nullopt; ///< Not negative.
    std::optional<Motor> motor = std::nullopt;
    std::optional<Spring> spring = std::nullopt;
};

/// Makes two bodies one, or lets them give on springs.
struct WeldJoint {
    Vec2 anchor{0, 0};
    std::optional<Spring> spring = std::nullopt;        ///< Lets it bend.
    std::optional<Spring> linear_spring = std::nullopt; ///< Lets it shift.
};

/// A wheel B on a chassis A: it turns freely, and rides on a suspension along an axis that is fixed in A.
struct WheelJoint {
    Vec2 anchor{0, 0};
    Vec2 axis{0, 1};                             ///< Of any length but zero.
    std::optional<Limits> limits = std::nullopt; ///< Of the travel.
    std::optional<Motor> motor = std::nullopt;   ///< Turns the wheel.
    std::optional<Spring> spring = Spring{4, 0.7F};
    float rest = 0; ///< The travel that the spring pulls toward.
};

/// Pulls a point of B toward a target on a spring: for dragging with the mouse. The target starts at the anchor, and
/// is fixed in A, which is usually a static body with no shapes: B would pass through them, unless `JointDef::collide`.
struct TargetJoint {
    Vec2 anchor{0, 0};
    Spring spring{5, 0.7F};
    float max_force = std::numeric_limits<float>::infinity(); ///< Not negative.
};

/// Drives B's centre of mass, and its spin, against A. At zero speeds it is the friction of a floor seen from above.
struct MotorJoint {
    Vec2 velocity{0, 0};                       ///< Along the world's axes.
    float max_force = 0;                       ///< Not negative; may be infinite.
    std::optional<Motor> motor = std::nullopt; ///< For the spin.
};

/// A rope from A over two wheels that are fixed in the world to B. It can go slack:
/// |anchor_a - wheel_a| + ratio |anchor_b - wheel_b| <= length. A side stops when it reaches its wheel.
struct PulleyJoint {
    Vec2 anchor_a{0, 0};
    Vec2 anchor_b{0, 0};
    Vec2 wheel_a{0, 0};
    Vec2 wheel_b{0, 0};
    float ratio = 1;                            ///< Positive. B is pulled so many times as hard as A.
    std::optional<float> length = std::nullopt; ///< Unset: taut as it is.
};

/// Ties two spins, as seen from the world. It does not hold the bodies in place. For gears on a moving chassis, or a
/// rack and pinion, give it to `World::create_gear`.
struct GearJoint {
    /// A turns so many times for each turn of B, the other way round; negative for a belt. Not zero.
    float ratio = 1;
};

/// What a joint can be, in the order of `JointType`.
using AnyJoint = std::variant<RevoluteJoint, PrismaticJoint, DistanceJoint, WeldJoint, WheelJoint, TargetJoint,
                              MotorJoint, PulleyJoint, GearJoint>;

/// Which of `AnyJoint` a joint was made from.
enum class JointType : std::uint8_t { Revolute, Prismatic, Distance, Weld, Wheel, Target, Motor, Pulley, Gear };

/// A joint's two ends, each in its own body's frame. Its angle is 0 where they line up, and its axis is A's end's x.
struct JointFrames {
    Vec2 anchor_a{0, 0}; ///< From the body's origin.
    float angle_a = 0;   ///< In radians; kept within (-pi, pi].
    Vec2 anchor_b{0, 0};
    float angle_b = 0;
};

/// What every type of joint starts with. `Joint` has a getter and a setter for each field.
struct JointDef {
    std::optional<JointFrames> frames = std::nullopt; ///< Where set, stands in for the anchors and the axis.
    bool collide = false;                             ///< Whether the two bodies' shapes still meet.
    /// The joint is destroyed, with an event, after a step in which its force or torque exceeds these. Not negative.
    float break_force = std::numeric_limits<float>::infinity();
    float break_torque = std::numeric_limits<float>::infinity();
    std::uint64_t user_data = 0;
    /// The joint is in `Events::joints_overloaded` after each step in which its force or torque exceeds these, and
    /// holds on. Not negative.
    float overload_force = std::numeric_limits<float>::infinity();
    float overload_torque = std::numeric_limits<float>::infinity();
};

/// A read-only view of a joint, from `world[id]`. It is cheap to copy and survives edits and moves of its world.
/// Every call but `id` is an error once the joint is destroyed, and so is one for a field that its type does not have.
class ConstJoint {
public:
    [[nodiscard]] JointId id() const { return id_; }
    [[nodiscard]] JointType type() const;
    [[nodiscard]] BodyId body_a() const;
    [[nodiscard]] BodyId body_b() const;
    /// The joints that a gear from `World::create_gear` couples. Null for any other joint.
    [[nodiscard]] JointId joint_a() const;
    [[nodiscard]] JointId joint_b() const;

    /// Where each end is now, in the world's frame. For a target joint, A's is the target.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 anchor_a() const { return detail::to_vec2(read(Point::AnchorA)); }
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 anchor_b() const { return detail::to_vec2(read(Point::AnchorB)); }
    /// The x of A's end, along which a prismatic or wheel joint slides. Of unit length, in the world's frame.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 axis() const { return detail::to_vec2(read(Point::Axis)); }
    /// Of B's end on A's. It counts whole turns.
    [[nodiscard]] float angle() const;
    /// Along the axis, for a prismatic or wheel joint; for a pulley, the rope that is in use; otherwise the distance
    /// between the anchors.
    [[nodiscard]] float travel() const;
    /// How fast `angle` and `travel` grow, in a second.
    [[nodiscard]] float angular_speed() const;
    [[nodiscard]] float linear_speed() const;
    /// How far it is open: the angle and the distance to the nearest pose that it allows. A spring's stretch does not
    /// count. A gear gives how far A, or `joint_a`, is out of mesh.
    [[nodiscard]] float angular_separation() const;
    [[nodiscard]] float linear_separation() const;

    /// What the joint put on B in the last step in which it was awake: at B's anchor, and about it.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 force() const { return detail::to_vec2(read(Point::Force)); }
    [[nodiscard]] float torque() const;
    /// The part of the force or torque that came from `motor`; 0 with none.
    [[nodiscard]] float motor_force() const;

    /// These are the fields of the joint's type, as last set.
    [[nodiscard]] std::optional<Limits> limits() const;
    [[nodiscard]] std::optional<Motor> motor() const;
    [[nodiscard]] std::optional<Spring> spring() const;
    [[nodiscard]] std::optional<Spring> linear_spring() const;
    [[nodiscard]] float rest() const;
    [[nodiscard]] float length() const;
    [[nodiscard]] float ratio() const;
    [[nodiscard]] float max_force() const;
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 velocity() const { return detail::to_vec2(read(Point::Velocity)); }
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 wheel_a() const { return detail::to_vec2(read(Point::WheelA)); }
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 wheel_b() const { return detail::to_vec2(read(Point::WheelB)); }
    /// A target joint's target, in the world's frame.
    [[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 target() const { return detail::to_vec2(read(Point::Target)); }

    /// Its two ends, however they were given. This and the rest are as in `JointDef`.
    [[nodiscard]] JointFrames frames() const {
        JointFrames frames;
        read_frames(frames);
        return frames;
    }
    [[nodiscard]] bool collide() const;
    [[nodiscard]] float break_force() const;
    [[nodiscard]] float break_torque() const;
    [[nodiscard]] float overload_force() const;
    [[nodiscard]] float overload_torque() const;
    [[nodiscard]] std::uint64_t user_data() const;

private:
    friend class World;
    friend class Joint;
    ConstJoint(detail::Engine& engine, JointId id) : engine_(&engine), id_(id) {}

    enum class Point : std::uint8_t { AnchorA, AnchorB, Axis, Force, Velocity, WheelA, WheelB, Target };
    [[nodiscard]] detail::Float2 read(Point point) const;
    void read_frames(JointFrames& frames) const;

    detail::Engine* engine_;
    JointId id_;
};

/// A view that can also edit the joint. An edit that changes how it acts wakes its bodies; setting
/// the value that it has does not. Error, with nothing changed, for a value that its definition could not hold.
class Joint : public ConstJoint {
public:
    /// `std::nullopt` takes the feature away, which is an error for a target joint's spring.
    void set_limits(const std::optional<Limits>& limits) const;
    void set_motor(const std::optional<Motor>& motor) const;
    void set_spring(const std::optional<Spring>& spring) const;
    void set_linear_spring(const std::optional<Spring>& spring) const;
    void set_rest(float rest) const;
    void set_length(float length) const;
    void set_ratio(float ratio) const;
    void set_max_force(float max_force) const;
    void set_velocity(const Vec2& velocity) const;
    void set_wheels(const Vec2& wheel_a, const Vec2& wheel_b) const;
    /// Moves a target joint's target to a point of the world.
    void set_target(const Vec2& target) const;

    /// Moves the ends within their bodies, which are then drawn together over some steps.
    void set_frames(const JointFrames& frames) const;
    /// Two bodies collide only if every joint between them lets them.
    void set_collide(bool collide) const;
    void set_break_force(float force) const;
    void set_break_torque(float torque) const;
    void set_overload_force(float force) const;
    void set_overload_torque(float torque) const;
    void set_user_data(std::uint64_t user_data) const;

private:
    friend class World;
    Joint(detail::Engine& engine, JointId id) : ConstJoint(engine, id) {}
};

} // namespace cairn
