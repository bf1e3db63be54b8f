#include "save/model.hpp"
#include "save/rebuild.hpp"
#include "world/joints/lifetime.hpp"
#include "world/joints/settings.hpp"

namespace cairn::detail {
namespace {

// Reads only the fields that the type has.
void read_joint_fields(const Call& call, const SavedJoint& saved, const SavedJointExtras& extras, JointType type,
                       JointSettings& settings) {
    const auto has = [type](JointField field) { return has_field(type, field); };
    const Vec2 first{saved.velocity_or_wheel_a.x, saved.velocity_or_wheel_a.y};
    if (has(JointField::Limits) && has_flag(saved.flags, SavedJoint::HasLimits))
        set_limits(call, type, Limits{saved.lower, saved.upper}, settings);
    if (has(JointField::Motor) && has_flag(saved.flags, SavedJoint::HasMotor))
        set_motor(call, Motor{saved.motor_speed, saved.motor_max_force}, settings);
    if (has(JointField::Spring))
        set_spring(call, spring_of({saved.hertz, saved.damping_ratio, extras.spring_max_force}), settings);
    if (has(JointField::LinearSpring)) {
        set_linear_spring(call,
                          spring_of({saved.linear_hertz, saved.linear_damping_ratio, extras.linear_spring_max_force}),
                          settings);
    }
    call.require(type != JointType::Target || saved.hertz != 0, "a target joint has no spring");
    if (has(JointField::Rest)) call.finite("rest", settings.angles.rest = saved.rest_or_length);
    if (has(JointField::Length)) set_length(call, saved.rest_or_length, settings);
    if (has(JointField::Ratio)) set_ratio(call, type, saved.ratio, settings);
    if (has(JointField::MaxForce)) settings.strength.max_force = checked_force(call, "max_force", saved.max_force);
    if (has(JointField::Velocity)) settings.vectors.first = call.finite("velocity", first);
    if (has(JointField::Wheels)) {
        settings.vectors = {call.finite("wheel_a", first),
                            call.finite("wheel_b", Vec2{saved.wheel_b.x, saved.wheel_b.y})};
    }
}

void read_joint(const Call& call, const SavedJoint& saved, const SavedJointExtras& extras, State& state,
                JointIndex joint) {
    check_flags(call, "a joint's flags", saved.flags, SavedJoint::All);
    const JointType type = checked_enum(call, "a joint's type", saved.type, JointType::Gear);
    call.require(is_live(state.body_slots, saved.body_a) && is_live(state.body_slots, saved.body_b) &&
                     saved.body_a != saved.body_b,
                 "a joint does not join two bodies");
    for (const float angle : {saved.angle_a, saved.angle_b, saved.angle}) call.finite("a joint's angle", angle);
    const auto [first, second] = extras.coupled;
    call.require(extras.coupled == SavedJointExtras{}.coupled ||
                     (type == JointType::Gear && is_live(state.joints.slots, first) &&
                      is_live(state.joints.slots, second) && first != second),
                 "a gear does not couple two joints");
    if (call.has_problem()) return;

    JointSettings settings;
    settings.bodies = {index_at<BodyIndex>(saved.body_a), index_at<BodyIndex>(saved.body_b),
                       rotation_of(saved.angle_a)};
    settings.anchors = {call.finite("anchor_a", Vec2{saved.anchor_a.x, saved.anchor_a.y}),
                        call.finite("anchor_b", Vec2{saved.anchor_b.x, saved.anchor_b.y})};
    settings.angles = {wrap_angle(saved.angle_a), wrap_angle(saved.angle_b)};
    settings.strength = {checked_force(call, "break_force", saved.break_force),
                         checked_force(call, "break_torque", saved.break_torque)};
    settings.caps.overload_force = checked_force(call, "overload_force", extras.overload_force);
    settings.caps.overload_torque = checked_force(call, "overload_torque", extras.overload_torque);
    read_joint_fields(call, saved, extras, type, settings);
    const std::array coupled{index_at<JointIndex>(first), index_at<JointIndex>(second)};
    install_joint(state.joints, joint, {saved.user_data, type, has_flag(saved.flags, SavedJoint::Collide), coupled},
                  settings);
    state.joints.histories[joint].winding.angle = saved.angle;
}

void check_coupling(const Call& call, const Joints& joints, JointIndex gear) {
    const auto fits = [&](JointIndex side, BodyIndex body) {
        const JointBodies& bodies = joints.bodies_of(side);
        return can_be_coupled(joints.records[side].type) && (body == bodies.a || body == bodies.b);
    };
    const auto [a, b] = joints.records[gear].coupled;
    call.require(fits(a, joints.bodies_of(gear).a) && fits(b, joints.bodies_of(gear).b),
                 "a gear's joints are not hinges or sliders of its bodies");
}

} // namespace

void read_joints(const Call& call, const File& file, State& state) {
    Records<SavedJoint> joints = file.records<SavedJoint>();
    Extras<SavedJointExtras> extras(call, file, joints.left(), "each joint must have one record of extras");
    state.joints.slots.for_each([&](JointIndex joint) {
        if (!call.has_problem()) read_joint(call, joints.next(), extras.next(), state, joint);
    });
    state.joints.slots.for_each([&](JointIndex joint) {
        if (!call.has_problem() && state.joints.records[joint].is_coupling()) check_coupling(call, state.joints, joint);
    });
}

} // namespace cairn::detail
