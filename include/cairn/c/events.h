// What the last step did. events.hpp describes the lists and the fields. Each struct here may gain fields.
#pragma once

#include <cairn/c/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_contact_event {
    cairn_body_id body_a;
    cairn_body_id body_b;
    cairn_shape_id shape_a;
    cairn_shape_id shape_b;
    uint64_t body_data_a;
    uint64_t body_data_b;
    uint64_t shape_data_a;
    uint64_t shape_data_b;
} cairn_contact_event;

typedef struct cairn_hit_event {
    cairn_body_id body_a;
    cairn_body_id body_b;
    cairn_shape_id shape_a;
    cairn_shape_id shape_b;
    uint64_t body_data_a;
    uint64_t body_data_b;
    uint64_t shape_data_a;
    uint64_t shape_data_b;
    cairn_vec2 point;
    cairn_vec2 normal;
    float speed;
    float impulse;
} cairn_hit_event;

typedef struct cairn_sensor_event {
    cairn_body_id sensor_body;
    cairn_body_id visitor_body;
    cairn_shape_id sensor_shape;
    cairn_shape_id visitor_shape;
    uint64_t sensor_body_data;
    uint64_t visitor_body_data;
    uint64_t sensor_shape_data;
    uint64_t visitor_shape_data;
} cairn_sensor_event;

typedef struct cairn_body_event {
    cairn_body_id body;
    uint64_t user_data;
} cairn_body_event;

typedef struct cairn_joint_event {
    cairn_joint_id joint;
    cairn_body_id body_a;
    cairn_body_id body_b;
    uint64_t user_data;
} cairn_joint_event;

typedef struct cairn_moved_body {
    cairn_body_id body;
    cairn_vec2 position;
    float angle;
    uint64_t user_data;
} cairn_moved_body;

/// Each copies one list of `World::events`.
CAIRN_API cairn_status cairn_world_events_contacts_began(const cairn_world* world, cairn_contact_event* items,
                                                         size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_contacts_ended(const cairn_world* world, cairn_contact_event* items,
                                                         size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_hits(const cairn_world* world, cairn_hit_event* items, size_t item_size,
                                               size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_sensors_entered(const cairn_world* world, cairn_sensor_event* items,
                                                          size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_sensors_exited(const cairn_world* world, cairn_sensor_event* items,
                                                         size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_bodies_moved(const cairn_world* world, cairn_body_event* items,
                                                       size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_bodies_slept(const cairn_world* world, cairn_body_event* items,
                                                       size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_bodies_woke(const cairn_world* world, cairn_body_event* items,
                                                      size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_bodies_lost(const cairn_world* world, cairn_body_event* items,
                                                      size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_joints_broken(const cairn_world* world, cairn_joint_event* items,
                                                        size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_events_joints_overloaded(const cairn_world* world, cairn_joint_event* items,
                                                            size_t item_size, size_t capacity, size_t* count);

/// The present poses of the bodies that moved and still exist: all that a game needs to update its sprites.
CAIRN_API cairn_status cairn_world_get_moved_bodies(const cairn_world* world, cairn_moved_body* items, size_t item_size,
                                                    size_t capacity, size_t* count);

// NOLINTEND(modernize-*,readability-identifier-naming)
