// Joints. joints.hpp and world.hpp describe the fields and the calls. Null limits, motors and springs are unset.
#pragma once

#include <cairn/c/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_limits {
    float lower;
    float upper;
} cairn_limits;

typedef struct cairn_motor {
    uint32_t size;
    float speed;
    float max_force;
} cairn_motor;
CAIRN_API cairn_status cairn_motor_init(cairn_motor* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_motor)

typedef struct cairn_spring {
    uint32_t size;
    float hertz;
    float damping_ratio;
    float max_force;
} cairn_spring;
CAIRN_API cairn_status cairn_spring_init(cairn_spring* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_spring)

typedef struct cairn_revolute_joint {
    uint32_t size;
    cairn_vec2 anchor;
    float rest;
    CAIRN_NULLABLE const cairn_limits* limits;
    CAIRN_NULLABLE const cairn_motor* motor;
    CAIRN_NULLABLE const cairn_spring* spring;
} cairn_revolute_joint;
CAIRN_API cairn_status cairn_revolute_joint_init(cairn_revolute_joint* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_revolute_joint)

typedef struct cairn_prismatic_joint {
    uint32_t size;
    cairn_vec2 anchor;
    cairn_vec2 axis;
    float rest;
    CAIRN_NULLABLE const cairn_limits* limits;
    CAIRN_NULLABLE const cairn_motor* motor;
    CAIRN_NULLABLE const cairn_spring* spring;
} cairn_prismatic_joint;
CAIRN_API cairn_status cairn_prismatic_joint_init(cairn_prismatic_joint* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_prismatic_joint)

typedef struct cairn_distance_joint {
    uint32_t size;
    cairn_vec2 anchor_a;
    cairn_vec2 anchor_b;
    bool has_length;
    float length;
    CAIRN_NULLABLE const cairn_limits* limits;
    CAIRN_NULLABLE const cairn_motor* motor;
    CAIRN_NULLABLE const cairn_spring* spring;
} cairn_distance_joint;
CAIRN_API cairn_status cairn_distance_joint_init(cairn_distance_joint* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_distance_joint)

typedef struct cairn_weld_joint {
    uint32_t size;
    cairn_vec2 anchor;
    CAIRN_NULLABLE const cairn_spring* spring;
    CAIRN_NULLABLE const cairn_spring* linear_spring;
} cairn_weld_joint;
CAIRN_API cairn_status cairn_weld_joint_init(cairn_weld_joint* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_weld_joint)

typedef struct cairn_wheel_joint {
    uint32_t size;
    cairn_vec2 anchor;
    cairn_vec2 axis;
    float rest;
    CAIRN_NULLABLE const cairn_limits* limits;
    CAIRN_NULLABLE const cairn_motor* motor;
    CAIRN_NULLABLE const cairn_spring* spring; ///< By default it points to a constant of the library's.
} cairn_wheel_joint;
CAIRN_API cairn_status cairn_wheel_joint_init(cairn_wheel_joint* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_wheel_joint)

typedef struct cairn_target_joint {
    uint32_t size;
    cairn_vec2 anchor;
    float max_force;
    CAIRN_NULLABLE const cairn_spring* spring; ///< Null for the default of `cairn::TargetJoint`.
} cairn_target_joint;
CAIRN_API cairn_status cairn_target_joint_init(cairn_target_joint* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_target_joint)

typedef struct cairn_motor_joint {
    uint32_t size;
    cairn_vec2 velocity;
    float max_force;
    CAIRN_NULLABLE const cairn_motor* motor;
} cairn_motor_joint;
CAIRN_API cairn_status cairn_motor_joint_init(cairn_motor_joint* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_motor_joint)

typedef struct cairn_pulley_joint {
    uint32_t size;
    cairn_vec2 anchor_a;
    cairn_vec2 anchor_b;
    cairn_vec2 wheel_a;
    cairn_vec2 wheel_b;
    float ratio;
    bool has_length;
    float length;
} cairn_pulley_joint;
CAIRN_API cairn_status cairn_pulley_joint_init(cairn_pulley_joint* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_pulley_joint)

typedef struct cairn_gear_joint {
    uint32_t size;
    float ratio;
} cairn_gear_joint;
CAIRN_API cairn_status cairn_gear_joint_init(cairn_gear_joint* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_gear_joint)

typedef int32_t cairn_joint_type;
enum {
    CAIRN_JOINT_TYPE_REVOLUTE = 0,
    CAIRN_JOINT_TYPE_PRISMATIC = 1,
    CAIRN_JOINT_TYPE_DISTANCE = 2,
    CAIRN_JOINT_TYPE_WELD = 3,
    CAIRN_JOINT_TYPE_WHEEL = 4,
    CAIRN_JOINT_TYPE_TARGET = 5,
    CAIRN_JOINT_TYPE_MOTOR = 6,
    CAIRN_JOINT_TYPE_PULLEY = 7,
    CAIRN_JOINT_TYPE_GEAR = 8
};

typedef struct cairn_joint_frames {
    cairn_vec2 anchor_a;
    float angle_a;
    cairn_vec2 anchor_b;
    float angle_b;
} cairn_joint_frames;

typedef struct cairn_joint_def {
    uint32_t size;
    bool collide;
    float break_force;
    float break_torque;
    float overload_force;
    float overload_torque;
    CAIRN_NULLABLE const cairn_joint_frames* frames;
    uint64_t user_data;
} cairn_joint_def;
CAIRN_API cairn_status cairn_joint_def_init(cairn_joint_def* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_joint_def)

/// `World::create_joint`, for each type.
CAIRN_API cairn_status cairn_world_create_revolute_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                         const cairn_revolute_joint* joint,
                                                         CAIRN_NULLABLE const cairn_joint_def* def,
                                                         CAIRN_NULLABLE cairn_joint_id* result);
CAIRN_API cairn_status cairn_world_create_prismatic_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                          const cairn_prismatic_joint* joint,
                                                          CAIRN_NULLABLE const cairn_joint_def* def,
                                                          CAIRN_NULLABLE cairn_joint_id* result);
CAIRN_API cairn_status cairn_world_create_distance_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                         const cairn_distance_joint* joint,
                                                         CAIRN_NULLABLE const cairn_joint_def* def,
                                                         CAIRN_NULLABLE cairn_joint_id* result);
CAIRN_API cairn_status cairn_world_create_weld_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                     const cairn_weld_joint* joint,
                                                     CAIRN_NULLABLE const cairn_joint_def* def,
                                                     CAIRN_NULLABLE cairn_joint_id* result);
CAIRN_API cairn_status cairn_world_create_wheel_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                      const cairn_wheel_joint* joint,
                                                      CAIRN_NULLABLE const cairn_joint_def* def,
                                                      CAIRN_NULLABLE cairn_joint_id* result);
CAIRN_API cairn_status cairn_world_create_target_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                       const cairn_target_joint* joint,
                                                       CAIRN_NULLABLE const cairn_joint_def* def,
                                                       CAIRN_NULLABLE cairn_joint_id* result);
CAIRN_API cairn_status cairn_world_create_motor_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                      const cairn_motor_joint* joint,
                                                      CAIRN_NULLABLE const cairn_joint_def* def,
                                                      CAIRN_NULLABLE cairn_joint_id* result);
CAIRN_API cairn_status cairn_world_create_pulley_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                       const cairn_pulley_joint* joint,
                                                       CAIRN_NULLABLE const cairn_joint_def* def,
                                                       CAIRN_NULLABLE cairn_joint_id* result);
CAIRN_API cairn_status cairn_world_create_gear_joint(cairn_world* world, cairn_body_id a, cairn_body_id b,
                                                     const cairn_gear_joint* joint,
                                                     CAIRN_NULLABLE const cairn_joint_def* def,
                                                     CAIRN_NULLABLE cairn_joint_id* result);
/// Couples two joints, where `cairn_world_create_gear_joint` ties two bodies.
CAIRN_API cairn_status cairn_world_create_gear(cairn_world* world, cairn_joint_id a, cairn_joint_id b,
                                               CAIRN_NULLABLE const cairn_gear_joint* gear,
                                               CAIRN_NULLABLE const cairn_joint_def* def,
                                               CAIRN_NULLABLE cairn_joint_id* result);
/// Error for a stale or null id, where C++ gives false.
CAIRN_API cairn_status cairn_world_destroy_joint(cairn_world* world, cairn_joint_id joint);
/// False for a stale or null id.
CAIRN_API cairn_status cairn_world_contains_joint(const cairn_world* world, cairn_joint_id joint, bool* result);
CAIRN_API cairn_status cairn_world_get_joint_count(const cairn_world* world, size_t* result);
CAIRN_API cairn_status cairn_world_get_joints(const cairn_world* world, cairn_joint_id* items, size_t capacity,
                                              size_t* count);

CAIRN_API cairn_status cairn_joint_get_type(const cairn_world* world, cairn_joint_id joint, cairn_joint_type* result);
CAIRN_API cairn_status cairn_joint_get_body_a(const cairn_world* world, cairn_joint_id joint, cairn_body_id* result);
CAIRN_API cairn_status cairn_joint_get_body_b(const cairn_world* world, cairn_joint_id joint, cairn_body_id* result);
CAIRN_API cairn_status cairn_joint_get_joint_a(const cairn_world* world, cairn_joint_id joint, cairn_joint_id* result);
CAIRN_API cairn_status cairn_joint_get_joint_b(const cairn_world* world, cairn_joint_id joint, cairn_joint_id* result);
CAIRN_API cairn_status cairn_joint_get_anchor_a(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result);
CAIRN_API cairn_status cairn_joint_get_anchor_b(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result);
CAIRN_API cairn_status cairn_joint_get_axis(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result);
CAIRN_API cairn_status cairn_joint_get_angle(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_get_travel(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_get_angular_speed(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_get_linear_speed(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_get_angular_separation(const cairn_world* world, cairn_joint_id joint,
                                                          float* result);
CAIRN_API cairn_status cairn_joint_get_linear_separation(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_get_force(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result);
CAIRN_API cairn_status cairn_joint_get_torque(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_get_motor_force(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_get_wheel_a(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result);
CAIRN_API cairn_status cairn_joint_get_wheel_b(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result);

/// A getter with `is_set` writes `result` only where there is a value. A null pointer unsets it.
CAIRN_API cairn_status cairn_joint_get_limits(const cairn_world* world, cairn_joint_id joint, cairn_limits* result,
                                              bool* is_set);
CAIRN_API cairn_status cairn_joint_set_limits(cairn_world* world, cairn_joint_id joint,
                                              CAIRN_NULLABLE const cairn_limits* limits);
CAIRN_API cairn_status cairn_joint_get_motor(const cairn_world* world, cairn_joint_id joint, cairn_motor* result,
                                             bool* is_set);
CAIRN_API cairn_status cairn_joint_set_motor(cairn_world* world, cairn_joint_id joint,
                                             CAIRN_NULLABLE const cairn_motor* motor);
CAIRN_API cairn_status cairn_joint_get_spring(const cairn_world* world, cairn_joint_id joint, cairn_spring* result,
                                              bool* is_set);
CAIRN_API cairn_status cairn_joint_set_spring(cairn_world* world, cairn_joint_id joint,
                                              CAIRN_NULLABLE const cairn_spring* spring);
CAIRN_API cairn_status cairn_joint_get_linear_spring(const cairn_world* world, cairn_joint_id joint,
                                                     cairn_spring* result, bool* is_set);
CAIRN_API cairn_status cairn_joint_set_linear_spring(cairn_world* world, cairn_joint_id joint,
                                                     CAIRN_NULLABLE const cairn_spring* spring);

CAIRN_API cairn_status cairn_joint_set_wheels(cairn_world* world, cairn_joint_id joint, cairn_vec2 wheel_a,
                                              cairn_vec2 wheel_b);
CAIRN_API cairn_status cairn_joint_get_frames(const cairn_world* world, cairn_joint_id joint,
                                              cairn_joint_frames* result);
CAIRN_API cairn_status cairn_joint_set_frames(cairn_world* world, cairn_joint_id joint,
                                              const cairn_joint_frames* frames);
CAIRN_API cairn_status cairn_joint_get_rest(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_set_rest(cairn_world* world, cairn_joint_id joint, float rest);
CAIRN_API cairn_status cairn_joint_get_length(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_set_length(cairn_world* world, cairn_joint_id joint, float length);
CAIRN_API cairn_status cairn_joint_get_ratio(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_set_ratio(cairn_world* world, cairn_joint_id joint, float ratio);
CAIRN_API cairn_status cairn_joint_get_max_force(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_set_max_force(cairn_world* world, cairn_joint_id joint, float max_force);
CAIRN_API cairn_status cairn_joint_get_velocity(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result);
CAIRN_API cairn_status cairn_joint_set_velocity(cairn_world* world, cairn_joint_id joint, cairn_vec2 velocity);
CAIRN_API cairn_status cairn_joint_get_target(const cairn_world* world, cairn_joint_id joint, cairn_vec2* result);
CAIRN_API cairn_status cairn_joint_set_target(cairn_world* world, cairn_joint_id joint, cairn_vec2 target);
CAIRN_API cairn_status cairn_joint_get_collide(const cairn_world* world, cairn_joint_id joint, bool* result);
CAIRN_API cairn_status cairn_joint_set_collide(cairn_world* world, cairn_joint_id joint, bool collide);
CAIRN_API cairn_status cairn_joint_get_break_force(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_set_break_force(cairn_world* world, cairn_joint_id joint, float force);
CAIRN_API cairn_status cairn_joint_get_break_torque(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_set_break_torque(cairn_world* world, cairn_joint_id joint, float torque);
CAIRN_API cairn_status cairn_joint_get_overload_force(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_set_overload_force(cairn_world* world, cairn_joint_id joint, float force);
CAIRN_API cairn_status cairn_joint_get_overload_torque(const cairn_world* world, cairn_joint_id joint, float* result);
CAIRN_API cairn_status cairn_joint_set_overload_torque(cairn_world* world, cairn_joint_id joint, float torque);
CAIRN_API cairn_status cairn_joint_get_user_data(const cairn_world* world, cairn_joint_id joint, uint64_t* result);
CAIRN_API cairn_status cairn_joint_set_user_data(cairn_world* world, cairn_joint_id joint, uint64_t user_data);

// NOLINTEND(modernize-*,readability-identifier-naming)
