// Steps a world at a fixed rate. loop.hpp describes the fields and the calls.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/events.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_game_loop cairn_game_loop;

typedef struct cairn_game_loop_def {
    uint32_t size;
    float dt;
    int32_t max_steps;
} cairn_game_loop_def;
CAIRN_API cairn_status cairn_game_loop_def_init(cairn_game_loop_def* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_game_loop_def)

/// What a loop calls before or after each step. It may change the world.
typedef void (*cairn_step_callback)(void* context, float dt);

/// The loop and its world may be destroyed in either order. Without the world, every other call is an error.
CAIRN_API cairn_status cairn_game_loop_create(cairn_world* world, CAIRN_NULLABLE const cairn_game_loop_def* def,
                                              cairn_game_loop** result);
/// Error from within `cairn_game_loop_advance`.
CAIRN_API cairn_status cairn_game_loop_destroy(cairn_game_loop* loop);

/// `result` is the number of steps. After an error in one step, those before it have been taken.
CAIRN_API cairn_status cairn_game_loop_advance(cairn_game_loop* loop, double seconds,
                                               CAIRN_NULLABLE cairn_step_callback before_step,
                                               CAIRN_NULLABLE cairn_step_callback after_step,
                                               CAIRN_NULLABLE void* context, CAIRN_NULLABLE int32_t* result);

CAIRN_API cairn_status cairn_game_loop_get_pose(const cairn_game_loop* loop, cairn_body_id body,
                                                cairn_draw_pose* result);
/// Writes one pose for each of `bodies`.
CAIRN_API cairn_status cairn_game_loop_get_poses(const cairn_game_loop* loop, const cairn_body_id* bodies,
                                                 size_t body_count, cairn_draw_pose* results);
CAIRN_API cairn_status cairn_game_loop_get_fraction(const cairn_game_loop* loop, float* result);
CAIRN_API cairn_status cairn_game_loop_get_dt(const cairn_game_loop* loop, float* result);
CAIRN_API cairn_status cairn_game_loop_set_dt(cairn_game_loop* loop, float dt);
CAIRN_API cairn_status cairn_game_loop_get_max_steps(const cairn_game_loop* loop, int32_t* result);
CAIRN_API cairn_status cairn_game_loop_set_max_steps(cairn_game_loop* loop, int32_t max_steps);

/// How many steps `GameLoop::events` holds.
CAIRN_API cairn_status cairn_game_loop_get_step_count(const cairn_game_loop* loop, int32_t* result);
/// Each copies one list of one of those steps, which count from 0.
CAIRN_API cairn_status cairn_game_loop_events_contacts_began(const cairn_game_loop* loop, int32_t step,
                                                             cairn_contact_event* items, size_t item_size,
                                                             size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_contacts_ended(const cairn_game_loop* loop, int32_t step,
                                                             cairn_contact_event* items, size_t item_size,
                                                             size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_hits(const cairn_game_loop* loop, int32_t step, cairn_hit_event* items,
                                                   size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_sensors_entered(const cairn_game_loop* loop, int32_t step,
                                                              cairn_sensor_event* items, size_t item_size,
                                                              size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_sensors_exited(const cairn_game_loop* loop, int32_t step,
                                                             cairn_sensor_event* items, size_t item_size,
                                                             size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_bodies_moved(const cairn_game_loop* loop, int32_t step,
                                                           cairn_body_event* items, size_t item_size, size_t capacity,
                                                           size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_bodies_slept(const cairn_game_loop* loop, int32_t step,
                                                           cairn_body_event* items, size_t item_size, size_t capacity,
                                                           size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_bodies_woke(const cairn_game_loop* loop, int32_t step,
                                                          cairn_body_event* items, size_t item_size, size_t capacity,
                                                          size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_bodies_lost(const cairn_game_loop* loop, int32_t step,
                                                          cairn_body_event* items, size_t item_size, size_t capacity,
                                                          size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_joints_broken(const cairn_game_loop* loop, int32_t step,
                                                            cairn_joint_event* items, size_t item_size, size_t capacity,
                                                            size_t* count);
CAIRN_API cairn_status cairn_game_loop_events_joints_overloaded(const cairn_game_loop* loop, int32_t step,
                                                                cairn_joint_event* items, size_t item_size,
                                                                size_t capacity, size_t* count);

// NOLINTEND(modernize-*,readability-identifier-naming)
