// Making and changing joints.
#include "c/marshal/views.hpp"

using namespace cairn;
using namespace cairn::capi;

namespace {

void join(Entry& call, cairn_world* world, cairn_body_id a, cairn_body_id b, const AnyJoint& joint,
          const cairn_joint_def* def, cairn_joint_id* result) {
    const auto settings = read_or_default<JointDef>(call, "def", def);
    write_id(call.edit(world).create_joint(BodyId::from_bits(a), BodyId::from_bits(b), joint, settings), result);
}

} // namespace

cairn_status cairn_world_create_revolute_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                               const cairn_revolute_joint* joint, const cairn_joint_def* def,
                                               cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        join(call, world, a, b, read_sized<RevoluteJoint>(call, "joint", joint), def, result);
    });
}

cairn_status cairn_world_create_prismatic_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                const cairn_prismatic_joint* joint, const cairn_joint_def* def,
                                                cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        join(call, world, a, b, read_sized<PrismaticJoint>(call, "joint", joint), def, result);
    });
}

cairn_status cairn_world_create_distance_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                               const cairn_distance_joint* joint, const cairn_joint_def* def,
                                               cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        join(call, world, a, b, read_sized<DistanceJoint>(call, "joint", joint), def, result);
    });
}

cairn_status cairn_world_create_weld_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                           const cairn_weld_joint* joint, const cairn_joint_def* def,
                                           cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        join(call, world, a, b, read_sized<WeldJoint>(call, "joint", joint), def, result);
    });
}

cairn_status cairn_world_create_wheel_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                            const cairn_wheel_joint* joint, const cairn_joint_def* def,
                                            cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        join(call, world, a, b, read_sized<WheelJoint>(call, "joint", joint), def, result);
    });
}

cairn_status cairn_world_create_target_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                             const cairn_target_joint* joint, const cairn_joint_def* def,
                                             cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        join(call, world, a, b, read_sized<TargetJoint>(call, "joint", joint), def, result);
    });
}

cairn_status cairn_world_create_motor_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                            const cairn_motor_joint* joint, const cairn_joint_def* def,
                                            cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        join(call, world, a, b, read_sized<MotorJoint>(call, "joint", joint), def, result);
    });
}

cairn_status cairn_world_create_pulley_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                             const cairn_pulley_joint* joint, const cairn_joint_def* def,
                                             cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        join(call, world, a, b, read_sized<PulleyJoint>(call, "joint", joint), def, result);
    });
}

cairn_status cairn_world_create_gear_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                           const cairn_gear_joint* joint, const cairn_joint_def* def,
                                           cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        join(call, world, a, b, read_sized<GearJoint>(call, "joint", joint), def, result);
    });
}

cairn_status cairn_world_create_gear(cairn_world* world, cairn_joint_id a, cairn_joint_id b,
                                     const cairn_gear_joint* gear, const cairn_joint_def* def, cairn_joint_id* result) {
    return guard(__func__, [&](Entry& call) {
        const auto coupling = read_or_default<GearJoint>(call, "gear", gear);
        const auto settings = read_or_default<JointDef>(call, "def", def);
        write_id(call.edit(world).create_gear(JointId::from_bits(a), JointId::from_bits(b), coupling, settings),
                 result);
    });
}

cairn_status cairn_joint_set_limits(cairn_world* world, cairn_joint_id joint, const cairn_limits* limits) {
    return guard(__func__, [&](Entry& call) { edit_joint(call, world, joint).set_limits(optional_of(limits)); });
}

cairn_status cairn_joint_set_motor(cairn_world* world, cairn_joint_id joint, const cairn_motor* motor) {
    return guard(__func__, [&](Entry& call) {
        edit_joint(call, world, joint).set_motor(read_optional<Motor>(call, "motor", motor));
    });
}

cairn_status cairn_joint_set_spring(cairn_world* world, cairn_joint_id joint, const cairn_spring* spring) {
    return guard(__func__, [&](Entry& call) {
        edit_joint(call, world, joint).set_spring(read_optional<Spring>(call, "spring", spring));
    });
}

cairn_status cairn_joint_set_linear_spring(cairn_world* world, cairn_joint_id joint, const cairn_spring* spring) {
    return guard(__func__, [&](Entry& call) {
        edit_joint(call, world, joint).set_linear_spring(read_optional<Spring>(call, "spring", spring));
    });
}

cairn_status cairn_joint_set_wheels(cairn_world* world, cairn_joint_id joint, cairn_vec2 wheel_a, cairn_vec2 wheel_b) {
    return guard(__func__,
                 [&](Entry& call) { edit_joint(call, world, joint).set_wheels(from_c(wheel_a), from_c(wheel_b)); });
}

cairn_status cairn_joint_set_frames(cairn_world* world, cairn_joint_id joint, const cairn_joint_frames* frames) {
    return guard(__func__,
                 [&](Entry& call) { edit_joint(call, world, joint).set_frames(from_c(call.need("frames", frames))); });
}

cairn_status cairn_joint_set_rest(cairn_world* world, cairn_joint_id joint, float rest) {
    return set_field(__func__, world, joint, &Joint::set_rest, rest);
}

cairn_status cairn_joint_set_length(cairn_world* world, cairn_joint_id joint, float length) {
    return set_field(__func__, world, joint, &Joint::set_length, length);
}

cairn_status cairn_joint_set_ratio(cairn_world* world, cairn_joint_id joint, float ratio) {
    return set_field(__func__, world, joint, &Joint::set_ratio, ratio);
}

cairn_status cairn_joint_set_max_force(cairn_world* world, cairn_joint_id joint, float max_force) {
    return set_field(__func__, world, joint, &Joint::set_max_force, max_force);
}

cairn_status cairn_joint_set_velocity(cairn_world* world, cairn_joint_id joint, cairn_vec2 velocity) {
    return guard(__func__, [&](Entry& call) { edit_joint(call, world, joint).set_velocity(from_c(velocity)); });
}

cairn_status cairn_joint_set_target(cairn_world* world, cairn_joint_id joint, cairn_vec2 target) {
    return guard(__func__, [&](Entry& call) { edit_joint(call, world, joint).set_target(from_c(target)); });
}

cairn_status cairn_joint_set_collide(cairn_world* world, cairn_joint_id joint, bool collide) {
    return set_field(__func__, world, joint, &Joint::set_collide, collide);
}

cairn_status cairn_joint_set_break_force(cairn_world* world, cairn_joint_id joint, float force) {
    return set_field(__func__, world, joint, &Joint::set_break_force, force);
}

cairn_status cairn_joint_set_break_torque(cairn_world* world, cairn_joint_id joint, float torque) {
    return set_field(__func__, world, joint, &Joint::set_break_torque, torque);
}

cairn_status cairn_joint_set_overload_force(cairn_world* world, cairn_joint_id joint, float force) {
    return set_field(__func__, world, joint, &Joint::set_overload_force, force);
}

cairn_status cairn_joint_set_overload_torque(cairn_world* world, cairn_joint_id joint, float torque) {
    return set_field(__func__, world, joint, &Joint::set_overload_torque, torque);
}

cairn_status cairn_joint_set_user_data(cairn_world* world, cairn_joint_id joint, uint64_t user_data) {
    return set_field(__func__, world, joint, &Joint::set_user_data, user_data);
}
