#pragma once

#include <cstdint>
#include <span>

#include <cairn/id.hpp>
#include <cairn/math.hpp>

namespace cairn {

/// Two shapes that touch, in no set order. An end may name objects that are gone, so it brings their user data along.
struct ContactEvent {
    BodyId body_a{};
    BodyId body_b{};
    ShapeId shape_a{};
    ShapeId shape_b{};
    std::uint64_t body_data_a = 0;
    std::uint64_t body_data_b = 0;
    std::uint64_t shape_data_a = 0;
    std::uint64_t shape_data_b = 0;

    /// Whether this is one of the two bodies.
    [[nodiscard]] bool involves(BodyId body) const { return body == body_a || body == body_b; }
    /// The body that is not this one.
    [[nodiscard]] BodyId other(BodyId body) const { return body == body_a ? body_b : body_a; }

    friend bool operator==(const ContactEvent&, const ContactEvent&) = default;
};

/// Two shapes that met faster than `WorldDef::hit_speed`, or that passed such a knock on. A pair has at most one hit in
/// a step.
struct HitEvent : ContactEvent {
    Vec2 point{0, 0};
    Vec2 normal{0, 0}; ///< Of unit length, from A to B.
    float speed = 0;   ///< Of the approach, along the normal; positive.
    float impulse = 0; ///< All that the contact applied along the normal in the step.
};

/// A shape, the visitor, and a sensor that it overlaps.
struct SensorEvent {
    BodyId sensor_body{};
    BodyId visitor_body{};
    ShapeId sensor_shape{};
    ShapeId visitor_shape{};
    std::uint64_t sensor_body_data = 0;
    std::uint64_t visitor_body_data = 0;
    std::uint64_t sensor_shape_data = 0;
    std::uint64_t visitor_shape_data = 0;

    friend bool operator==(const SensorEvent&, const SensorEvent&) = default;
};

/// A body that moved, fell asleep or woke.
struct BodyEvent {
    BodyId body{};
    std::uint64_t user_data = 0;

    friend bool operator==(const BodyEvent&, const BodyEvent&) = default;
};

/// A joint that was overloaded; or that broke under its load, and is gone.
struct JointEvent {
    JointId joint{};
    BodyId body_a{};
    BodyId body_b{};
    std::uint64_t user_data = 0;

    friend bool operator==(const JointEvent&, const JointEvent&) = default;
};

/// What the last step did, and what the edits before it caused. The spans hold until the next step.
///
/// Every begin has exactly one end, in a later step. So where a pair is in both lists, the end came first.
struct Events {
    std::span<const ContactEvent> contacts_began{};
    std::span<const ContactEvent> contacts_ended{};
    std::span<const HitEvent> hits{};
    std::span<const SensorEvent> sensors_entered{}; ///< Also by a shape that crossed the sensor within the step.
    std::span<const SensorEvent> sensors_exited{};
    std::span<const BodyEvent> bodies_moved{}; ///< All that were awake in the step, however little they moved.
    std::span<const BodyEvent> bodies_slept{};
    std::span<const BodyEvent> bodies_woke{};
    std::span<const JointEvent> joints_broken{};
    /// Bodies that overflowed, went faster than 1e9 m/s, or went farther than 1e9 m from the origin. Each has been
    /// stopped and disabled where it last was.
    std::span<const BodyEvent> bodies_lost{};
    /// Joints whose load was past `JointDef::overload_force` or `overload_torque`. One that also broke is in both
    /// lists.
    std::span<const JointEvent> joints_overloaded{};
};

} // namespace cairn
