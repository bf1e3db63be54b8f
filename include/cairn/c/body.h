// Bodies. body.hpp and world.hpp describe the fields and the calls.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/contact.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef int32_t cairn_body_type;
enum { CAIRN_BODY_TYPE_STATIC = 0, CAIRN_BODY_TYPE_KINEMATIC = 1, CAIRN_BODY_TYPE_DYNAMIC = 2 };

typedef struct cairn_mass_properties {
    float mass;
    cairn_vec2 center;
    float inertia;
} cairn_mass_properties;

typedef struct cairn_body_def {
    uint32_t size;
    cairn_body_type type;
    cairn_vec2 position;
    float angle;
    cairn_vec2 velocity;
    float angular_velocity;
    float linear_damping;
    float angular_damping;
    float gravity_scale;
    float max_speed;
    int32_t dominance;
    bool fixed_rotation;
    bool fixed_x;
    bool fixed_y;
    bool can_sleep;
    bool awake;
    bool enabled;
    bool has_sleep_speed;
    float sleep_speed;
    CAIRN_NULLABLE const cairn_mass_properties* mass_properties;
    uint64_t user_data;
} cairn_body_def;
CAIRN_API cairn_status cairn_body_def_init(cairn_body_def* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_body_def)

CAIRN_API cairn_status cairn_world_create_body(cairn_world* world, CAIRN_NULLABLE const cairn_body_def* def,
                                               CAIRN_NULLABLE cairn_body_id* result);
/// Error for a stale or null id, where C++ gives false.
CAIRN_API cairn_status cairn_world_destroy_body(cairn_world* world, cairn_body_id body);
/// False for a stale or null id.
CAIRN_API cairn_status cairn_world_contains_body(const cairn_world* world, cairn_body_id body, bool* result);
CAIRN_API cairn_status cairn_world_get_body_count(const cairn_world* world, size_t* result);
CAIRN_API cairn_status cairn_world_get_bodies(const cairn_world* world, cairn_body_id* items, size_t capacity,
                                              size_t* count);
/// Writes one pose for each of `bodies`.
CAIRN_API cairn_status cairn_world_get_poses(const cairn_world* world, const cairn_body_id* bodies, size_t body_count,
                                             cairn_draw_pose* results);

CAIRN_API cairn_status cairn_body_get_position(const cairn_world* world, cairn_body_id body, cairn_vec2* result);
CAIRN_API cairn_status cairn_body_get_angle(const cairn_world* world, cairn_body_id body, float* result);
CAIRN_API cairn_status cairn_body_get_center(const cairn_world* world, cairn_body_id body, cairn_vec2* result);
CAIRN_API cairn_status cairn_body_get_mass(const cairn_world* world, cairn_body_id body, float* result);
CAIRN_API cairn_status cairn_body_get_inertia(const cairn_world* world, cairn_body_id body, float* result);
CAIRN_API cairn_status cairn_body_get_world_point(const cairn_world* world, cairn_body_id body, cairn_vec2 local,
                                                  cairn_vec2* result);
CAIRN_API cairn_status cairn_body_get_local_point(const cairn_world* world, cairn_body_id body, cairn_vec2 point,
                                                  cairn_vec2* result);
CAIRN_API cairn_status cairn_body_get_world_vector(const cairn_world* world, cairn_body_id body, cairn_vec2 local,
                                                   cairn_vec2* result);
CAIRN_API cairn_status cairn_body_get_local_vector(const cairn_world* world, cairn_body_id body, cairn_vec2 vector,
                                                   cairn_vec2* result);
CAIRN_API cairn_status cairn_body_get_velocity_at(const cairn_world* world, cairn_body_id body, cairn_vec2 point,
                                                  cairn_vec2* result);
CAIRN_API cairn_status cairn_body_get_shapes(const cairn_world* world, cairn_body_id body, cairn_shape_id* items,
                                             size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_body_get_joints(const cairn_world* world, cairn_body_id body, cairn_joint_id* items,
                                             size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_body_get_contacts(const cairn_world* world, cairn_body_id body, cairn_contact* items,
                                               size_t item_size, size_t capacity, size_t* count);

/// `wake` is true for `cairn::Wake::Yes`, which is the default in C++.
CAIRN_API cairn_status cairn_body_set_transform(cairn_world* world, cairn_body_id body, cairn_vec2 position,
                                                float angle, bool wake);
CAIRN_API cairn_status cairn_body_apply_force(cairn_world* world, cairn_body_id body, cairn_vec2 force, bool wake);
CAIRN_API cairn_status cairn_body_apply_force_at(cairn_world* world, cairn_body_id body, cairn_vec2 force,
                                                 cairn_vec2 point, bool wake);
CAIRN_API cairn_status cairn_body_apply_torque(cairn_world* world, cairn_body_id body, float torque, bool wake);
CAIRN_API cairn_status cairn_body_apply_impulse(cairn_world* world, cairn_body_id body, cairn_vec2 impulse, bool wake);
CAIRN_API cairn_status cairn_body_apply_impulse_at(cairn_world* world, cairn_body_id body, cairn_vec2 impulse,
                                                   cairn_vec2 point, bool wake);
CAIRN_API cairn_status cairn_body_apply_angular_impulse(cairn_world* world, cairn_body_id body, float impulse,
                                                        bool wake);
CAIRN_API cairn_status cairn_body_drive_to(cairn_world* world, cairn_body_id body, cairn_vec2 position, float angle,
                                           float dt);
CAIRN_API cairn_status cairn_body_carry(cairn_world* world, cairn_body_id body, float mass, cairn_vec2 point);
CAIRN_API cairn_status cairn_body_drop_through(cairn_world* world, cairn_body_id body);

CAIRN_API cairn_status cairn_body_get_type(const cairn_world* world, cairn_body_id body, cairn_body_type* result);
CAIRN_API cairn_status cairn_body_set_type(cairn_world* world, cairn_body_id body, cairn_body_type type);
CAIRN_API cairn_status cairn_body_get_velocity(const cairn_world* world, cairn_body_id body, cairn_vec2* result);
CAIRN_API cairn_status cairn_body_set_velocity(cairn_world* world, cairn_body_id body, cairn_vec2 velocity);
CAIRN_API cairn_status cairn_body_get_angular_velocity(const cairn_world* world, cairn_body_id body, float* result);
CAIRN_API cairn_status cairn_body_set_angular_velocity(cairn_world* world, cairn_body_id body, float angular_velocity);
CAIRN_API cairn_status cairn_body_get_linear_damping(const cairn_world* world, cairn_body_id body, float* result);
CAIRN_API cairn_status cairn_body_set_linear_damping(cairn_world* world, cairn_body_id body, float damping);
CAIRN_API cairn_status cairn_body_get_angular_damping(const cairn_world* world, cairn_body_id body, float* result);
CAIRN_API cairn_status cairn_body_set_angular_damping(cairn_world* world, cairn_body_id body, float damping);
CAIRN_API cairn_status cairn_body_get_gravity_scale(const cairn_world* world, cairn_body_id body, float* result);
CAIRN_API cairn_status cairn_body_set_gravity_scale(cairn_world* world, cairn_body_id body, float scale);
CAIRN_API cairn_status cairn_body_get_fixed_rotation(const cairn_world* world, cairn_body_id body, bool* result);
CAIRN_API cairn_status cairn_body_set_fixed_rotation(cairn_world* world, cairn_body_id body, bool fixed);
CAIRN_API cairn_status cairn_body_get_fixed_x(const cairn_world* world, cairn_body_id body, bool* result);
CAIRN_API cairn_status cairn_body_set_fixed_x(cairn_world* world, cairn_body_id body, bool fixed);
CAIRN_API cairn_status cairn_body_get_fixed_y(const cairn_world* world, cairn_body_id body, bool* result);
CAIRN_API cairn_status cairn_body_set_fixed_y(cairn_world* world, cairn_body_id body, bool fixed);
CAIRN_API cairn_status cairn_body_get_max_speed(const cairn_world* world, cairn_body_id body, float* result);
CAIRN_API cairn_status cairn_body_set_max_speed(cairn_world* world, cairn_body_id body, float speed);
CAIRN_API cairn_status cairn_body_get_dominance(const cairn_world* world, cairn_body_id body, int32_t* result);
CAIRN_API cairn_status cairn_body_set_dominance(cairn_world* world, cairn_body_id body, int32_t dominance);
CAIRN_API cairn_status cairn_body_get_can_sleep(const cairn_world* world, cairn_body_id body, bool* result);
CAIRN_API cairn_status cairn_body_set_can_sleep(cairn_world* world, cairn_body_id body, bool can_sleep);
CAIRN_API cairn_status cairn_body_get_awake(const cairn_world* world, cairn_body_id body, bool* result);
CAIRN_API cairn_status cairn_body_set_awake(cairn_world* world, cairn_body_id body, bool awake);
CAIRN_API cairn_status cairn_body_get_enabled(const cairn_world* world, cairn_body_id body, bool* result);
CAIRN_API cairn_status cairn_body_set_enabled(cairn_world* world, cairn_body_id body, bool enabled);
CAIRN_API cairn_status cairn_body_get_user_data(const cairn_world* world, cairn_body_id body, uint64_t* result);
CAIRN_API cairn_status cairn_body_set_user_data(cairn_world* world, cairn_body_id body, uint64_t user_data);

/// A getter with `is_set` writes `result` only where there is a value. A null pointer unsets it.
CAIRN_API cairn_status cairn_body_get_mass_properties(const cairn_world* world, cairn_body_id body,
                                                      cairn_mass_properties* result, bool* is_set);
CAIRN_API cairn_status cairn_body_set_mass_properties(cairn_world* world, cairn_body_id body,
                                                      CAIRN_NULLABLE const cairn_mass_properties* properties);
CAIRN_API cairn_status cairn_body_get_sleep_speed(const cairn_world* world, cairn_body_id body, float* result,
                                                  bool* is_set);
CAIRN_API cairn_status cairn_body_set_sleep_speed(cairn_world* world, cairn_body_id body,
                                                  CAIRN_NULLABLE const float* speed);

// NOLINTEND(modernize-*,readability-identifier-naming)
