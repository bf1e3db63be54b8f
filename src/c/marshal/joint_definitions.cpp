// The fields of the structs that define joints.
#include "c/marshal/sized.hpp"

namespace cairn::capi {
namespace {

// A caller of any release may copy it, so its size stays that of the first.
const cairn_spring& default_suspension() {
    static const cairn_spring suspension = [] {
        cairn_spring spring{};
        spring.size = offsetof(cairn_spring, max_force) + sizeof spring.max_force;
        write_sized(Entry("cairn_wheel_joint_init"), "spring", &spring, *WheelJoint{}.spring);
        return spring;
    }();
    return suspension;
}

} // namespace

void copy_fields(const Copier& copy, cairn_motor& c, Motor& cpp) {
    copy(c.speed, cpp.speed);
    copy(c.max_force, cpp.max_force);
}

void copy_fields(const Copier& copy, cairn_spring& c, Spring& cpp) {
    copy(c.hertz, cpp.hertz);
    copy(c.damping_ratio, cpp.damping_ratio);
    copy(c.max_force, cpp.max_force);
}

void copy_fields(const Copier& copy, cairn_revolute_joint& c, RevoluteJoint& cpp) {
    copy(c.anchor, cpp.anchor);
    copy(c.rest, cpp.rest);
    copy.nested("limits", c.limits, cpp.limits);
    copy.nested("motor", c.motor, cpp.motor);
    copy.nested("spring", c.spring, cpp.spring);
}

void copy_fields(const Copier& copy, cairn_prismatic_joint& c, PrismaticJoint& cpp) {
    copy(c.anchor, cpp.anchor);
    copy(c.axis, cpp.axis);
    copy(c.rest, cpp.rest);
    copy.nested("limits", c.limits, cpp.limits);
    copy.nested("motor", c.motor, cpp.motor);
    copy.nested("spring", c.spring, cpp.spring);
}

void copy_fields(const Copier& copy, cairn_distance_joint& c, DistanceJoint& cpp) {
    copy(c.anchor_a, cpp.anchor_a);
    copy(c.anchor_b, cpp.anchor_b);
    copy(c.has_length, c.length, cpp.length);
    copy.nested("limits", c.limits, cpp.limits);
    copy.nested("motor", c.motor, cpp.motor);
    copy.nested("spring", c.spring, cpp.spring);
}

void copy_fields(const Copier& copy, cairn_weld_joint& c, WeldJoint& cpp) {
    copy(c.anchor, cpp.anchor);
    copy.nested("spring", c.spring, cpp.spring);
    copy.nested("linear_spring", c.linear_spring, cpp.linear_spring);
}

void copy_fields(const Copier& copy, cairn_wheel_joint& c, WheelJoint& cpp) {
    copy(c.anchor, cpp.anchor);
    copy(c.axis, cpp.axis);
    copy(c.rest, cpp.rest);
    copy.nested("limits", c.limits, cpp.limits);
    copy.nested("motor", c.motor, cpp.motor);
    copy.nested("spring", c.spring, cpp.spring);
    if (copy.writes(c.spring)) c.spring = &default_suspension();
}

void copy_fields(const Copier& copy, cairn_target_joint& c, TargetJoint& cpp) {
    copy(c.anchor, cpp.anchor);
    copy(c.max_force, cpp.max_force);
    copy.nested("spring", c.spring, cpp.spring);
}

void copy_fields(const Copier& copy, cairn_motor_joint& c, MotorJoint& cpp) {
    copy(c.velocity, cpp.velocity);
    copy(c.max_force, cpp.max_force);
    copy.nested("motor", c.motor, cpp.motor);
}

void copy_fields(const Copier& copy, cairn_pulley_joint& c, PulleyJoint& cpp) {
    copy(c.anchor_a, cpp.anchor_a);
    copy(c.anchor_b, cpp.anchor_b);
    copy(c.wheel_a, cpp.wheel_a);
    copy(c.wheel_b, cpp.wheel_b);
    copy(c.ratio, cpp.ratio);
    copy(c.has_length, c.length, cpp.length);
}

void copy_fields(const Copier& copy, cairn_gear_joint& c, GearJoint& cpp) {
    copy(c.ratio, cpp.ratio);
}

void copy_fields(const Copier& copy, cairn_joint_def& c, JointDef& cpp) {
    copy(c.collide, cpp.collide);
    copy(c.break_force, cpp.break_force);
    copy(c.break_torque, cpp.break_torque);
    copy(c.overload_force, cpp.overload_force);
    copy(c.overload_torque, cpp.overload_torque);
    copy.nested("frames", c.frames, cpp.frames);
    copy(c.user_data, cpp.user_data);
}

} // namespace cairn::capi
