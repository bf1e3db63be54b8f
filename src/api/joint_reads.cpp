// ConstJoint: reading a joint.
#include <array>

#include "api/access.hpp"
#include "world/joints/measures.hpp"
#include "world/joints/settings.hpp"
#include "world/joints/winding.hpp"
#include "world/pose.hpp"

namespace cairn {

using namespace detail;

namespace {

JointSettings settings_with(const JointCall& call, JointField field) {
    require_field(call, call.record().type, field);
    return call.settings();
}

JointId coupled_joint(const JointCall& call, std::size_t side) {
    return call.record().is_coupling() ? call.state.id_of(call.record().coupled[side]) : JointId{};
}

} // namespace

JointType ConstJoint::type() const {
    const JointCall call("Joint::type", *engine_, id_);
    return call.record().type;
}

BodyId ConstJoint::body_a() const {
    const JointCall call("Joint::body_a", *engine_, id_);
    return call.state.id_of(call.settings().bodies.a);
}

BodyId ConstJoint::body_b() const {
    const JointCall call("Joint::body_b", *engine_, id_);
    return call.state.id_of(call.settings().bodies.b);
}

JointId ConstJoint::joint_a() const {
    const JointCall call("Joint::joint_a", *engine_, id_);
    return coupled_joint(call, 0);
}

JointId ConstJoint::joint_b() const {
    const JointCall call("Joint::joint_b", *engine_, id_);
    return coupled_joint(call, 1);
}

float ConstJoint::angle() const {
    const JointCall call("Joint::angle", *engine_, id_);
    return joint_angle(call.state, call.joint);
}

float ConstJoint::travel() const {
    const JointCall call("Joint::travel", *engine_, id_);
    return travel_of(call.state.motions, call.record().type, call.settings());
}

float ConstJoint::angular_speed() const {
    const JointCall call("Joint::angular_speed", *engine_, id_);
    return detail::angular_speed(call.state, call.joint);
}

float ConstJoint::linear_speed() const {
    const JointCall call("Joint::linear_speed", *engine_, id_);
    return detail::linear_speed(call.state, call.joint);
}

float ConstJoint::angular_separation() const {
    const JointCall call("Joint::angular_separation", *engine_, id_);
    return detail::angular_separation(call.state, call.joint);
}

float ConstJoint::linear_separation() const {
    const JointCall call("Joint::linear_separation", *engine_, id_);
    return detail::linear_separation(call.state, call.joint);
}

float ConstJoint::torque() const {
    const JointCall call("Joint::torque", *engine_, id_);
    return call.reaction().torque;
}

float ConstJoint::motor_force() const {
    const JointCall call("Joint::motor_force", *engine_, id_);
    return call.reaction().motor_force;
}

std::optional<Limits> ConstJoint::limits() const {
    const JointSettings settings = settings_with(JointCall("Joint::limits", *engine_, id_), JointField::Limits);
    return limits_of(settings);
}

std::optional<Motor> ConstJoint::motor() const {
    const JointSettings settings = settings_with(JointCall("Joint::motor", *engine_, id_), JointField::Motor);
    return settings.drive.max_force >= 0 ? std::optional(Motor{settings.drive.speed, settings.drive.max_force})
                                         : std::nullopt;
}

std::optional<Spring> ConstJoint::spring() const {
    const JointSettings settings = settings_with(JointCall("Joint::spring", *engine_, id_), JointField::Spring);
    return spring_of({settings.springs.hertz, settings.springs.damping_ratio, settings.caps.spring_force});
}

std::optional<Spring> ConstJoint::linear_spring() const {
    const JointSettings settings =
        settings_with(JointCall("Joint::linear_spring", *engine_, id_), JointField::LinearSpring);
    return spring_of(
        {settings.springs.linear_hertz, settings.springs.linear_damping_ratio, settings.caps.linear_spring_force});
}

float ConstJoint::rest() const {
    const JointSettings settings = settings_with(JointCall("Joint::rest", *engine_, id_), JointField::Rest);
    return settings.angles.rest;
}

float ConstJoint::length() const {
    const JointSettings settings = settings_with(JointCall("Joint::length", *engine_, id_), JointField::Length);
    return settings.angles.rest;
}

float ConstJoint::ratio() const {
    const JointSettings settings = settings_with(JointCall("Joint::ratio", *engine_, id_), JointField::Ratio);
    return settings.angles.ratio;
}

float ConstJoint::max_force() const {
    const JointSettings settings = settings_with(JointCall("Joint::max_force", *engine_, id_), JointField::MaxForce);
    return settings.strength.max_force;
}

bool ConstJoint::collide() const {
    const JointCall call("Joint::collide", *engine_, id_);
    return call.record().collide;
}

float ConstJoint::break_force() const {
    const JointCall call("Joint::break_force", *engine_, id_);
    return call.settings().strength.break_force;
}

float ConstJoint::break_torque() const {
    const JointCall call("Joint::break_torque", *engine_, id_);
    return call.settings().strength.break_torque;
}

float ConstJoint::overload_force() const {
    const JointCall call("Joint::overload_force", *engine_, id_);
    return call.settings().caps.overload_force;
}

float ConstJoint::overload_torque() const {
    const JointCall call("Joint::overload_torque", *engine_, id_);
    return call.settings().caps.overload_torque;
}

std::uint64_t ConstJoint::user_data() const {
    const JointCall call("Joint::user_data", *engine_, id_);
    return call.record().user_data;
}

Float2 ConstJoint::read(Point point) const {
    constexpr std::array names{"Joint::anchor_a", "Joint::anchor_b", "Joint::axis",    "Joint::force",
                               "Joint::velocity", "Joint::wheel_a",  "Joint::wheel_b", "Joint::target"};
    const JointCall call(names[static_cast<std::size_t>(point)], *engine_, id_);
    const Motions& motions = call.state.motions;
    const JointBodies& bodies = call.settings().bodies;
    switch (point) {
    case Point::Target:
        require_field(call, call.record().type, JointField::Target);
        [[fallthrough]];
    case Point::AnchorA:
        return to_float2(world_point(motions, bodies.a, call.settings().anchors.a));
    case Point::AnchorB:
        return to_float2(world_point(motions, bodies.b, call.settings().anchors.b));
    case Point::Axis:
        return to_float2(axis_of(motions, bodies));
    case Point::Force:
        return to_float2(call.reaction().force);
    case Point::Velocity:
        return to_float2(settings_with(call, JointField::Velocity).vectors.first);
    case Point::WheelA:
        return to_float2(settings_with(call, JointField::Wheels).vectors.first);
    default:
        return to_float2(settings_with(call, JointField::Wheels).vectors.second);
    }
}

void ConstJoint::read_frames(JointFrames& frames) const {
    const JointCall call("Joint::frames", *engine_, id_);
    assign(frames.anchor_a, call.settings().anchors.a);
    assign(frames.anchor_b, call.settings().anchors.b);
    frames.angle_a = call.settings().angles.a;
    frames.angle_b = call.settings().angles.b;
}

} // namespace cairn
