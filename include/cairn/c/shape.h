// Shapes. shape.hpp and world.hpp describe the fields and the calls.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/geometry.h>
#include <cairn/c/material.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_shape_def {
    uint32_t size;
    float density;
    cairn_vec2 one_way;
    bool sensor;
    bool sees_sensors;
    bool solid_ends;
    bool hooked;
    CAIRN_NULLABLE const cairn_material* material;
    CAIRN_NULLABLE const cairn_filter* filter;
    uint64_t user_data;
} cairn_shape_def;
CAIRN_API cairn_status cairn_shape_def_init(cairn_shape_def* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_shape_def)

CAIRN_API cairn_status cairn_world_create_shape(cairn_world* world, cairn_body_id body, const cairn_geometry* geometry,
                                                CAIRN_NULLABLE const cairn_shape_def* def,
                                                CAIRN_NULLABLE cairn_shape_id* result);
/// Error for a stale or null id, where C++ gives false.
CAIRN_API cairn_status cairn_world_destroy_shape(cairn_world* world, cairn_shape_id shape);
/// False for a stale or null id.
CAIRN_API cairn_status cairn_world_contains_shape(const cairn_world* world, cairn_shape_id shape, bool* result);
CAIRN_API cairn_status cairn_world_get_shape_count(const cairn_world* world, size_t* result);

/// These change nothing unless the ids fit. Room for twice an outline's points, with its holes', always suffices, and
/// spares counting the pieces first. A chain needs room for its `point_count`. Where the ids are not wanted, `items`
/// and `count` are both null. `CAIRN_ERROR_BAD_DATA` for a bad outline or chain.
CAIRN_API cairn_status cairn_world_create_outline_shapes(cairn_world* world, cairn_body_id body,
                                                         const cairn_outline* outline,
                                                         CAIRN_NULLABLE const cairn_shape_def* def,
                                                         cairn_shape_id* items, size_t capacity,
                                                         CAIRN_NULLABLE size_t* count);
CAIRN_API cairn_status cairn_world_create_chain_shapes(cairn_world* world, cairn_body_id body, const cairn_chain* chain,
                                                       CAIRN_NULLABLE const cairn_shape_def* def, cairn_shape_id* items,
                                                       size_t capacity, CAIRN_NULLABLE size_t* count);
CAIRN_API cairn_status cairn_world_replace_outline_shapes(cairn_world* world, cairn_body_id body,
                                                          const cairn_outline* outline,
                                                          CAIRN_NULLABLE const cairn_shape_def* def,
                                                          cairn_shape_id* items, size_t capacity,
                                                          CAIRN_NULLABLE size_t* count);
CAIRN_API cairn_status cairn_world_replace_chain_shapes(cairn_world* world, cairn_body_id body,
                                                        const cairn_chain* chain,
                                                        CAIRN_NULLABLE const cairn_shape_def* def,
                                                        cairn_shape_id* items, size_t capacity,
                                                        CAIRN_NULLABLE size_t* count);

CAIRN_API cairn_status cairn_shape_get_body(const cairn_world* world, cairn_shape_id shape, cairn_body_id* result);
CAIRN_API cairn_status cairn_shape_get_radius(const cairn_world* world, cairn_shape_id shape, float* result);
CAIRN_API cairn_status cairn_shape_get_points(const cairn_world* world, cairn_shape_id shape, cairn_vec2* items,
                                              size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_shape_get_visitors(const cairn_world* world, cairn_shape_id shape, cairn_shape_id* items,
                                                size_t capacity, size_t* count);

/// A polygon's corners go into `items`, to which `result` then points. Other types need no room.
CAIRN_API cairn_status cairn_shape_get_geometry(const cairn_world* world, cairn_shape_id shape, cairn_geometry* result,
                                                cairn_vec2* items, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_shape_set_geometry(cairn_world* world, cairn_shape_id shape,
                                                const cairn_geometry* geometry);
CAIRN_API cairn_status cairn_shape_get_material(const cairn_world* world, cairn_shape_id shape, cairn_material* result);
CAIRN_API cairn_status cairn_shape_set_material(cairn_world* world, cairn_shape_id shape,
                                                const cairn_material* material);
CAIRN_API cairn_status cairn_shape_get_filter(const cairn_world* world, cairn_shape_id shape, cairn_filter* result);
CAIRN_API cairn_status cairn_shape_set_filter(cairn_world* world, cairn_shape_id shape, const cairn_filter* filter);
CAIRN_API cairn_status cairn_shape_get_density(const cairn_world* world, cairn_shape_id shape, float* result);
CAIRN_API cairn_status cairn_shape_set_density(cairn_world* world, cairn_shape_id shape, float density);
CAIRN_API cairn_status cairn_shape_get_sensor(const cairn_world* world, cairn_shape_id shape, bool* result);
CAIRN_API cairn_status cairn_shape_set_sensor(cairn_world* world, cairn_shape_id shape, bool sensor);
CAIRN_API cairn_status cairn_shape_get_sees_sensors(const cairn_world* world, cairn_shape_id shape, bool* result);
CAIRN_API cairn_status cairn_shape_set_sees_sensors(cairn_world* world, cairn_shape_id shape, bool sees);
CAIRN_API cairn_status cairn_shape_get_one_way(const cairn_world* world, cairn_shape_id shape, cairn_vec2* result);
CAIRN_API cairn_status cairn_shape_set_one_way(cairn_world* world, cairn_shape_id shape, cairn_vec2 normal);
CAIRN_API cairn_status cairn_shape_get_solid_ends(const cairn_world* world, cairn_shape_id shape, bool* result);
CAIRN_API cairn_status cairn_shape_set_solid_ends(cairn_world* world, cairn_shape_id shape, bool solid);
CAIRN_API cairn_status cairn_shape_get_hooked(const cairn_world* world, cairn_shape_id shape, bool* result);
CAIRN_API cairn_status cairn_shape_set_hooked(cairn_world* world, cairn_shape_id shape, bool hooked);
CAIRN_API cairn_status cairn_shape_get_user_data(const cairn_world* world, cairn_shape_id shape, uint64_t* result);
CAIRN_API cairn_status cairn_shape_set_user_data(cairn_world* world, cairn_shape_id shape, uint64_t user_data);

// NOLINTEND(modernize-*,readability-identifier-naming)
