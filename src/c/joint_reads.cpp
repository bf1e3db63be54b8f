// The getters of a joint.
#include "c/marshal/views.hpp"

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_joint_get_type(const cairn_world* world, cairn_joint_id joint, cairn_joint_type* result) {
    return get_field(__func__, world, joint, &ConstJoint::type, result);
}

cairn_status cairn_joint_get_body_a(const cairn_world* world, cairn_joint_id joint, cairn_body_id* result) {
    return get_field(__func__, world, joint, &ConstJoint::body_a, result);
}

cairn_status cairn_joint_get_body_b(const cairn_world* world, cairn_joint_id joint, cairn_body_id* result) {
    return get_field(__func__, world, joint, &ConstJoint::body_b, result);
}

cairn_status cairn_joint_get_joint_a(const cairn_world* world, cairn_joint_id joint, cairn_joint_id* result) {
    return get_field(__func__, world, joint, &ConstJoint::joint_a, result);
}

cairn_status cairn_joint_get_joint_b(const cairn_world* world, cairn_joint_id joint, cairn_joint_id* result) {
    return get_field(__func__, world, joint, &ConstJoint::joint_b, result);
}

cairn_status cairn_joint_get_anchor_a(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_joint(call, world, joint).anchor_a()); });
}

cairn_status cairn_joint_get_anchor_b(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_joint(call, world, joint).anchor_b()); });
}

cairn_status cairn_joint_get_axis(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_joint(call, world, joint).axis()); });
}

cairn_status cairn_joint_get_angle(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::angle, result);
}

cairn_status cairn_joint_get_travel(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::travel, result);
}

cairn_status cairn_joint_get_angular_speed(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::angular_speed, result);
}

cairn_status cairn_joint_get_linear_speed(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::linear_speed, result);
}

cairn_status cairn_joint_get_angular_separation(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::angular_separation, result);
}

cairn_status cairn_joint_get_linear_separation(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::linear_separation, result);
}

cairn_status cairn_joint_get_force(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_joint(call, world, joint).force()); });
}

cairn_status cairn_joint_get_torque(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::torque, result);
}

cairn_status cairn_joint_get_motor_force(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::motor_force, result);
}

cairn_status cairn_joint_get_wheel_a(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_joint(call, world, joint).wheel_a()); });
}

cairn_status cairn_joint_get_wheel_b(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_joint(call, world, joint).wheel_b()); });
}

cairn_status cairn_joint_get_rest(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::rest, result);
}

cairn_status cairn_joint_get_length(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::length, result);
}

cairn_status cairn_joint_get_ratio(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::ratio, result);
}

cairn_status cairn_joint_get_max_force(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::max_force, result);
}

cairn_status cairn_joint_get_velocity(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_joint(call, world, joint).velocity()); });
}

cairn_status cairn_joint_get_target(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_joint(call, world, joint).target()); });
}

cairn_status cairn_joint_get_collide(const cairn_world* world, cairn_joint_id joint, bool* result) {
    return get_field(__func__, world, joint, &ConstJoint::collide, result);
}

cairn_status cairn_joint_get_break_force(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::break_force, result);
}

cairn_status cairn_joint_get_break_torque(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::break_torque, result);
}

cairn_status cairn_joint_get_overload_force(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::overload_force, result);
}

cairn_status cairn_joint_get_overload_torque(const cairn_world* world, cairn_joint_id joint, float* result) {
    return get_field(__func__, world, joint, &ConstJoint::overload_torque, result);
}

cairn_status cairn_joint_get_user_data(const cairn_world* world, cairn_joint_id joint, uint64_t* result) {
    return get_field(__func__, world, joint, &ConstJoint::user_data, result);
}

cairn_status cairn_joint_get_frames(const cairn_world* world, cairn_joint_id joint, cairn_joint_frames* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_joint(call, world, joint).frames()); });
}

cairn_status cairn_joint_get_limits(const cairn_world* world, cairn_joint_id joint, cairn_limits* result,
                                    bool* is_set) {
    return guard(__func__,
                 [&](Entry& call) { write_optional(call, read_joint(call, world, joint).limits(), result, is_set); });
}

cairn_status cairn_joint_get_motor(const cairn_world* world, cairn_joint_id joint, cairn_motor* result, bool* is_set) {
    return guard(__func__,
                 [&](Entry& call) { write_optional(call, read_joint(call, world, joint).motor(), result, is_set); });
}

cairn_status cairn_joint_get_spring(const cairn_world* world, cairn_joint_id joint, cairn_spring* result,
                                    bool* is_set) {
    return guard(__func__,
                 [&](Entry& call) { write_optional(call, read_joint(call, world, joint).spring(), result, is_set); });
}

cairn_status cairn_joint_get_linear_spring(const cairn_world* world, cairn_joint_id joint, cairn_spring* result,
                                           bool* is_set) {
    return guard(__func__, [&](Entry& call) {
        write_optional(call, read_joint(call, world, joint).linear_spring(), result, is_set);
    });
}
