#include "world/joints/settings.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "geometry/extent.hpp"
#include "world/pose.hpp"

namespace cairn::detail {
namespace {

template <class... Types>
constexpr std::uint32_t set_of(Types... types) {
    return ((1U << static_cast<std::uint32_t>(types)) | ...);
}

struct Owners {
    std::string_view field;
    std::uint32_t types;
};

Owners owners_of(JointField field) {
    using enum JointType;
    constexpr std::uint32_t slides_or_turns = set_of(Revolute, Prismatic, Distance, Wheel);
    constexpr std::array<Owners, 11> owners{{{"limits", slides_or_turns},
                                             {"motor", slides_or_turns | set_of(Motor)},
                                             {"spring", slides_or_turns | set_of(Weld, Target)},
                                             {"linear_spring", set_of(Weld)},
                                             {"rest", set_of(Revolute, Prismatic, Wheel)},
                                             {"length", set_of(Distance, Pulley)},
                                             {"ratio", set_of(Pulley, Gear)},
                                             {"max_force", set_of(Target, Motor)},
                                             {"velocity", set_of(Motor)},
                                             {"wheels", set_of(Pulley)},
                                             {"target", set_of(Target)}}};
    return owners[static_cast<std::size_t>(field)];
}

std::string name_of(JointType type) {
    constexpr std::array<std::string_view, 9> names{"revolute", "prismatic", "distance", "weld", "wheel",
                                                    "target",   "motor",     "pulley",   "gear"};
    return std::string("a ").append(names[static_cast<std::size_t>(type)]).append(" joint");
}

// No spring is kept as one of 0 Hz.
Spring checked_spring(const Call& call, const std::optional<Spring>& spring) {
    if (!spring) return {.hertz = 0};
    call.positive("Spring::hertz", spring->hertz);
    call.not_negative("Spring::damping_ratio", spring->damping_ratio);
    return {spring->hertz, spring->damping_ratio, checked_force(call, "Spring::max_force", spring->max_force)};
}

// Makes a joint's settings from whichever fields its type has.
class JointReader {
public:
    JointReader(const Call& call, const Motions& motions, JointSettings& settings)
        : call_(call), motions_(motions), settings_(settings) {}

    template <class Type>
    void read_place(const Type& joint) {
        const BodyIndex a = settings_.bodies.a;
        const BodyIndex b = settings_.bodies.b;
        std::array anchors{motions_.center_of(a), motions_.center_of(b)};
        if constexpr (requires { joint.anchor; }) anchors.fill(checked_point(call_, "anchor", joint.anchor));
        if constexpr (requires { joint.anchor_a; }) {
            anchors = {checked_point(call_, "anchor_a", joint.anchor_a),
                       checked_point(call_, "anchor_b", joint.anchor_b)};
        }
        settings_.anchors = {local_point(motions_, a, anchors[0]), local_point(motions_, b, anchors[1])};
        if constexpr (requires { joint.axis; }) {
            const WideVec axis = widen(call_.finite("axis", joint.axis));
            call_.require(length(axis) > 0, "axis", "other than zero", narrow(axis));
            settings_.angles.a =
                angle_of(narrow(unrotate(widen(rotation_of(motions_.angle_of(a))), axis / length(axis))));
            settings_.bodies.axis = rotation_of(settings_.angles.a);
        }
        settings_.angles.b = wrap_angle(motions_.angle_of(a) + settings_.angles.a - motions_.angle_of(b));
    }

    template <class Type>
    void read_fields(const Type& joint, JointType type) {
        if constexpr (requires { joint.limits; }) set_limits(call_, type, joint.limits, settings_);
        if constexpr (requires { joint.motor; }) set_motor(call_, joint.motor, settings_);
        if constexpr (requires { joint.spring; }) set_spring(call_, joint.spring, settings_);
        if constexpr (requires { joint.linear_spring; }) set_linear_spring(call_, joint.linear_spring, settings_);
        if constexpr (requires { joint.rest; }) call_.finite("rest", settings_.angles.rest = joint.rest);
        if constexpr (requires { joint.ratio; }) set_ratio(call_, type, joint.ratio, settings_);
        if constexpr (requires { joint.max_force; })
            settings_.strength.max_force = checked_force(call_, "max_force", joint.max_force);
        if constexpr (requires { joint.velocity; }) settings_.vectors.first = call_.finite("velocity", joint.velocity);
        if constexpr (requires { joint.wheel_a; }) {
            settings_.vectors = {checked_point(call_, "wheel_a", joint.wheel_a),
                                 checked_point(call_, "wheel_b", joint.wheel_b)};
        }
        if constexpr (requires { joint.length; })
            set_length(call_, joint.length.value_or(travel_of(motions_, type, settings_)), settings_);
    }

private:
    const Call& call_;
    const Motions& motions_;
    JointSettings& settings_;
};

} // namespace

bool has_field(JointType type, JointField field) {
    return (owners_of(field).types & set_of(type)) != 0;
}

void require_field(const Call& call, JointType type, JointField field) {
    if (!has_field(type, field)) call.fail(name_of(type).append(" has no ").append(owners_of(field).field));
}

bool can_be_coupled(JointType type) {
    return type == JointType::Revolute || type == JointType::Wheel || type == JointType::Prismatic;
}

// Of the pairs of two different bodies, that with the most freedom to move. B's end wins a tie.
std::pair<BodyIndex, BodyIndex> bodies_to_couple(const Call& call, const State& state, JointIndex a, JointIndex b) {
    if (a == b) call.fail("b", "another joint than a", "the same");
    for (const auto& [field, joint] : {std::pair("a", a), std::pair("b", b)}) {
        const JointType type = state.joints.records[joint].type;
        if (!can_be_coupled(type)) call.fail(field, "a revolute, wheel or prismatic joint", name_of(type));
    }
    const JointBodies& first = state.joints.bodies_of(a);
    const JointBodies& second = state.joints.bodies_of(b);
    using Ends = std::pair<BodyIndex, BodyIndex>;
    const auto freedom = [&](const Ends& ends) {
        if (ends.first == ends.second) return -1;
        return static_cast<int>(state.is_dynamic(ends.first)) + static_cast<int>(state.is_dynamic(ends.second));
    };
    return std::ranges::max({Ends{first.b, second.b}, {first.a, second.b}, {first.b, second.a}, {first.a, second.a}},
                            {}, freedom);
}

JointSettings settings_of(const Call& call, const State& state, BodyIndex a, BodyIndex b, const AnyJoint& joint,
                          const JointDef& def) {
    if (a == b) call.fail("b", "another body than a", "the same");
    JointSettings settings;
    settings.bodies = {a, b};
    settings.strength = {checked_force(call, "break_force", def.break_force),
                         checked_force(call, "break_torque", def.break_torque)};
    settings.caps.overload_force = checked_force(call, "overload_force", def.overload_force);
    settings.caps.overload_torque = checked_force(call, "overload_torque", def.overload_torque);
    JointReader reader(call, state.motions, settings);
    std::visit(
        [&](const auto& fields) {
            def.frames ? set_frames(call, *def.frames, settings) : reader.read_place(fields);
            reader.read_fields(fields, static_cast<JointType>(joint.index()));
        },
        joint);
    return settings;
}

void set_limits(const Call& call, JointType type, const std::optional<Limits>& limits, JointSettings& settings) {
    if (limits) {
        call.require(limits->lower <= max_extent, "Limits::lower", "a number, at most 1e+18", limits->lower);
        call.require(limits->upper >= std::max(limits->lower, -max_extent), "Limits::upper", "at least lower",
                     limits->upper);
        if (type == JointType::Distance) call.not_negative("Limits::lower", limits->lower);
    }
    settings.drive.lower = limits ? std::max(limits->lower, -max_extent) : -unbounded;
    settings.drive.upper = limits ? std::min(limits->upper, max_extent) : unbounded;
}

std::optional<Limits> limits_of(const JointSettings& settings) {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    const JointDrive& drive = settings.drive;
    if (drive.upper == unbounded) return std::nullopt;
    Limits limits{-infinity, infinity};
    if (drive.lower > -max_extent) limits.lower = drive.lower;
    if (drive.upper < max_extent) limits.upper = drive.upper;
    return limits;
}

void set_motor(const Call& call, const std::optional<Motor>& motor, JointSettings& settings) {
    if (motor) call.finite("Motor::speed", motor->speed);
    settings.drive.max_force = motor ? checked_force(call, "Motor::max_force", motor->max_force) : -1;
    settings.drive.speed = motor ? motor->speed : 0;
}

void set_spring(const Call& call, const std::optional<Spring>& spring, JointSettings& settings) {
    const Spring fields = checked_spring(call, spring);
    settings.springs.hertz = fields.hertz;
    settings.springs.damping_ratio = fields.damping_ratio;
    settings.caps.spring_force = fields.max_force;
}

void set_linear_spring(const Call& call, const std::optional<Spring>& spring, JointSettings& settings) {
    const Spring fields = checked_spring(call, spring);
    settings.springs.linear_hertz = fields.hertz;
    settings.springs.linear_damping_ratio = fields.damping_ratio;
    settings.caps.linear_spring_force = fields.max_force;
}

void set_length(const Call& call, float length, JointSettings& settings) {
    settings.angles.rest = checked_radius(call, "length", length);
}

void set_ratio(const Call& call, JointType type, float ratio, JointSettings& settings) {
    if (type == JointType::Pulley) call.positive("ratio", ratio);
    call.require(is_finite(ratio) && ratio != 0, "ratio", "finite and not zero", ratio);
    settings.angles.ratio = ratio;
}

void set_frames(const Call& call, const JointFrames& frames, JointSettings& settings) {
    call.finite("JointFrames::angle_a", frames.angle_a);
    call.finite("JointFrames::angle_b", frames.angle_b);
    settings.anchors = {checked_point(call, "JointFrames::anchor_a", frames.anchor_a),
                        checked_point(call, "JointFrames::anchor_b", frames.anchor_b)};
    settings.angles.a = wrap_angle(frames.angle_a);
    settings.angles.b = wrap_angle(frames.angle_b);
    settings.bodies.axis = rotation_of(settings.angles.a);
}

float checked_force(const Call& call, std::string_view field, float force) {
    call.require(force >= 0, field, "a number, and not negative", force);
    return force;
}

Vec axis_of(const Motions& motions, const JointBodies& bodies) {
    return rotate(rotation_of(motions.angle_of(bodies.a)), bodies.axis);
}

float travel_of(const Motions& motions, JointType type, const JointSettings& settings) {
    const WideVec a = wide_world_point(motions, settings.bodies.a, settings.anchors.a);
    const WideVec b = wide_world_point(motions, settings.bodies.b, settings.anchors.b);
    if (type == JointType::Prismatic || type == JointType::Wheel) {
        return dot(axis_of(motions, settings.bodies), narrow(b - a));
    }
    if (type != JointType::Pulley) return static_cast<float>(length(b - a));
    const auto ratio = static_cast<double>(settings.angles.ratio);
    return static_cast<float>(length(a - widen(settings.vectors.first)) +
                              ratio * length(b - widen(settings.vectors.second)));
}

} // namespace cairn::detail
