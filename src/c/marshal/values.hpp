// Conversions of the values that have no `size` field.
#pragma once

#include <cstring>
#include <type_traits>

#include <cairn/cairn.hpp>

#include "c/marshal/entry.hpp"

namespace cairn::capi {

template <class Number>
    requires std::is_arithmetic_v<Number>
[[nodiscard]] Number to_c(Number value) {
    return value;
}

[[nodiscard]] inline float from_c(float value) {
    return value;
}

// Another language may have stored any byte for true.
[[nodiscard]] inline bool from_c(const bool& value) {
    unsigned char byte = 0;
    std::memcpy(&byte, &value, 1);
    return byte != 0;
}

template <class Enum>
    requires std::is_enum_v<Enum>
[[nodiscard]] std::int32_t to_c(Enum value) {
    return static_cast<std::int32_t>(value);
}

// Refuses what the cast would wrap round. The C++ API refuses the other values that have no name.
template <class Enum>
[[nodiscard]] Enum enum_of(const Entry& call, const char* argument, std::int32_t value) {
    const auto result = static_cast<Enum>(value);
    if (to_c(result) != value) call.fail(argument, "one of its constants", value);
    return result;
}

template <class Tag>
[[nodiscard]] std::uint64_t to_c(Id<Tag> id) {
    return id.to_bits();
}

[[nodiscard]] inline cairn_vec2 to_c(const Vec2& value) {
    return {value.x, value.y};
}

[[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 from_c(cairn_vec2 value) {
    return {value.x, value.y};
}

[[nodiscard]] inline cairn_bounds to_c(const Bounds& value) {
    return {.lower = to_c(value.lower), .upper = to_c(value.upper)};
}

[[nodiscard]] inline Bounds from_c(const cairn_bounds& value) {
    return {.lower = from_c(value.lower), .upper = from_c(value.upper)};
}

[[nodiscard]] inline cairn_mass_properties to_c(const MassProperties& value) {
    return {.mass = value.mass, .center = to_c(value.center), .inertia = value.inertia};
}

[[nodiscard]] inline MassProperties from_c(const cairn_mass_properties& value) {
    return {.mass = value.mass, .center = from_c(value.center), .inertia = value.inertia};
}

[[nodiscard]] inline cairn_limits to_c(const Limits& value) {
    return {.lower = value.lower, .upper = value.upper};
}

[[nodiscard]] inline Limits from_c(const cairn_limits& value) {
    return {.lower = value.lower, .upper = value.upper};
}

[[nodiscard]] inline cairn_joint_frames to_c(const JointFrames& value) {
    return {.anchor_a = to_c(value.anchor_a),
            .angle_a = value.angle_a,
            .anchor_b = to_c(value.anchor_b),
            .angle_b = value.angle_b};
}

[[nodiscard]] inline JointFrames from_c(const cairn_joint_frames& value) {
    return {.anchor_a = from_c(value.anchor_a),
            .angle_a = value.angle_a,
            .anchor_b = from_c(value.anchor_b),
            .angle_b = value.angle_b};
}

[[nodiscard]] inline cairn_contact_settings to_c(const ContactSettings& value) {
    return {.enabled = value.enabled,
            .friction = value.friction,
            .static_friction = value.static_friction,
            .restitution = value.restitution,
            .surface_speed = value.surface_speed};
}

[[nodiscard]] inline ContactSettings from_c(const cairn_contact_settings& value) {
    return {.enabled = from_c(value.enabled),
            .friction = value.friction,
            .static_friction = value.static_friction,
            .restitution = value.restitution,
            .surface_speed = value.surface_speed};
}

[[nodiscard]] inline cairn_mover_contact to_c(const MoverContact& value) {
    return {.shape = to_c(value.shape),
            .body = to_c(value.body),
            .point = to_c(value.point),
            .normal = to_c(value.normal),
            .velocity = to_c(value.velocity)};
}

[[nodiscard]] inline MoverContact from_c(const cairn_mover_contact& value) {
    return {.shape = ShapeId::from_bits(value.shape),
            .body = BodyId::from_bits(value.body),
            .point = from_c(value.point),
            .normal = from_c(value.normal),
            .velocity = from_c(value.velocity)};
}

[[nodiscard]] inline cairn_version to_c(const Version& value) {
    return {.major = value.major, .minor = value.minor, .patch = value.patch};
}

[[nodiscard]] inline cairn_draw_pose to_c(const DrawPose& value) {
    return {.position = to_c(value.position), .angle = value.angle};
}

[[nodiscard]] inline cairn_draw_style to_c(const DrawStyle& value) {
    return {.role = to_c(value.role),
            .color = value.color,
            .body = to_c(value.body),
            .shape = to_c(value.shape),
            .joint = to_c(value.joint)};
}

[[nodiscard]] inline cairn_separation to_c(const Separation& value) {
    return {.distance = value.distance,
            .point_a = to_c(value.point_a),
            .point_b = to_c(value.point_b),
            .normal = to_c(value.normal)};
}

[[nodiscard]] inline cairn_cast_hit to_c(const CastHit& value) {
    return {.point = to_c(value.point),
            .normal = to_c(value.normal),
            .fraction = value.fraction,
            .shape = to_c(value.shape),
            .body = to_c(value.body)};
}

[[nodiscard]] inline cairn_contact_point to_c(const ContactPoint& value) {
    return {.point = to_c(value.point), .gap = value.gap, .impulse = value.impulse};
}

[[nodiscard]] inline cairn_contact to_c(const Contact& value) {
    return {.normal = to_c(value.normal),
            .impulse = to_c(value.impulse),
            .point_count = value.point_count,
            .points = {to_c(value.points[0]), to_c(value.points[1])},
            .body_a = to_c(value.body_a),
            .body_b = to_c(value.body_b),
            .shape_a = to_c(value.shape_a),
            .shape_b = to_c(value.shape_b)};
}

[[nodiscard]] inline cairn_contact_event to_c(const ContactEvent& value) {
    return {.body_a = to_c(value.body_a),
            .body_b = to_c(value.body_b),
            .shape_a = to_c(value.shape_a),
            .shape_b = to_c(value.shape_b),
            .body_data_a = value.body_data_a,
            .body_data_b = value.body_data_b,
            .shape_data_a = value.shape_data_a,
            .shape_data_b = value.shape_data_b};
}

[[nodiscard]] inline cairn_hit_event to_c(const HitEvent& value) {
    return {.body_a = to_c(value.body_a),
            .body_b = to_c(value.body_b),
            .shape_a = to_c(value.shape_a),
            .shape_b = to_c(value.shape_b),
            .body_data_a = value.body_data_a,
            .body_data_b = value.body_data_b,
            .shape_data_a = value.shape_data_a,
            .shape_data_b = value.shape_data_b,
            .point = to_c(value.point),
            .normal = to_c(value.normal),
            .speed = value.speed,
            .impulse = value.impulse};
}

[[nodiscard]] inline cairn_sensor_event to_c(const SensorEvent& value) {
    return {.sensor_body = to_c(value.sensor_body),
            .visitor_body = to_c(value.visitor_body),
            .sensor_shape = to_c(value.sensor_shape),
            .visitor_shape = to_c(value.visitor_shape),
            .sensor_body_data = value.sensor_body_data,
            .visitor_body_data = value.visitor_body_data,
            .sensor_shape_data = value.sensor_shape_data,
            .visitor_shape_data = value.visitor_shape_data};
}

[[nodiscard]] inline cairn_body_event to_c(const BodyEvent& value) {
    return {.body = to_c(value.body), .user_data = value.user_data};
}

[[nodiscard]] inline cairn_joint_event to_c(const JointEvent& value) {
    return {.joint = to_c(value.joint),
            .body_a = to_c(value.body_a),
            .body_b = to_c(value.body_b),
            .user_data = value.user_data};
}

[[nodiscard]] inline cairn_moved_body to_c(const MovedBody& value) {
    return {
        .body = to_c(value.body), .position = to_c(value.position), .angle = value.angle, .user_data = value.user_data};
}

// Null gives nothing.
template <class C>
[[nodiscard]] auto optional_of(const C* value) {
    return value != nullptr ? std::optional(from_c(*value)) : std::nullopt;
}

} // namespace cairn::capi
