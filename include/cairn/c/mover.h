// A character that walks, slides and jumps. mover.hpp describes the fields and the calls.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/queries.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_mover_contact {
    cairn_shape_id shape;
    cairn_body_id body;
    cairn_vec2 point;
    cairn_vec2 normal;
    cairn_vec2 velocity;
} cairn_mover_contact;

typedef int32_t cairn_mover_shape;
enum { CAIRN_MOVER_SHAPE_CAPSULE = 0, CAIRN_MOVER_SHAPE_BOX = 1 };

/// It is a plain value, so a copy is a snapshot. `filter` is read in each move.
typedef struct cairn_mover {
    uint32_t size;
    cairn_mover_shape shape;
    cairn_vec2 position;
    cairn_vec2 velocity;
    float radius;
    float height;
    cairn_vec2 up;
    float gravity_scale;
    float max_slope;
    float step_height;
    float snap_distance;
    float mass;
    float push_force;
    CAIRN_NULLABLE const cairn_query_filter* filter;
    bool drop_through;
    bool has_body;

    // What the last move found.
    bool hit_wall;
    bool hit_ceiling;
    bool crushed;
    bool has_ground;
    cairn_mover_contact ground;
    cairn_vec2 foothold;
    cairn_vec2 last_position;
    cairn_vec2 ground_point;
    cairn_body_id body;
} cairn_mover;
CAIRN_API cairn_status cairn_mover_init(cairn_mover* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_mover)

CAIRN_API cairn_status cairn_mover_move(cairn_mover* mover, cairn_world* world, float dt);
CAIRN_API cairn_status cairn_mover_shift_origin(cairn_mover* mover, cairn_vec2 origin);
/// The `hits` of the last `cairn_mover_move` in this world. A move cannot tell beforehand how much room they need.
CAIRN_API cairn_status cairn_world_get_mover_hits(const cairn_world* world, cairn_mover_contact* items, size_t capacity,
                                                  size_t* count);

// NOLINTEND(modernize-*,readability-identifier-naming)
