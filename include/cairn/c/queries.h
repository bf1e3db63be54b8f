// Casts, overlaps and distances. queries.hpp and world.hpp describe the fields and the calls.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/geometry.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_query_filter {
    uint32_t size;
    bool sensors;
    bool two_sided;
    void* context;
    /// Has the last word. Changing the world from within it is an error.
    CAIRN_NULLABLE bool (*accept)(void* context, cairn_shape_id shape);
    uint64_t category;
    uint64_t mask;
    cairn_body_id ignore;
} cairn_query_filter;
CAIRN_API cairn_status cairn_query_filter_init(cairn_query_filter* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_query_filter)

/// It may gain fields.
typedef struct cairn_cast_hit {
    cairn_vec2 point;
    cairn_vec2 normal;
    float fraction;
    cairn_shape_id shape;
    cairn_body_id body;
} cairn_cast_hit;

typedef struct cairn_separation {
    float distance;
    cairn_vec2 point_a;
    cairn_vec2 point_b;
    cairn_vec2 normal;
} cairn_separation;

/// `result_size` is `sizeof *result`, which is written only where there is a hit.
CAIRN_API cairn_status cairn_world_cast_ray(const cairn_world* world, cairn_vec2 origin, cairn_vec2 translation,
                                            CAIRN_NULLABLE const cairn_query_filter* filter, cairn_cast_hit* result,
                                            size_t result_size, bool* is_hit);
CAIRN_API cairn_status cairn_world_cast_ray_any(const cairn_world* world, cairn_vec2 origin, cairn_vec2 translation,
                                                CAIRN_NULLABLE const cairn_query_filter* filter, bool* result);
CAIRN_API cairn_status cairn_world_cast_ray_all(const cairn_world* world, cairn_vec2 origin, cairn_vec2 translation,
                                                CAIRN_NULLABLE const cairn_query_filter* filter, cairn_cast_hit* items,
                                                size_t item_size, size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_cast_shape(const cairn_world* world, const cairn_geometry* geometry,
                                              cairn_vec2 position, float angle, cairn_vec2 translation,
                                              CAIRN_NULLABLE const cairn_query_filter* filter, cairn_cast_hit* result,
                                              size_t result_size, bool* is_hit);
CAIRN_API cairn_status cairn_world_cast_shape_all(const cairn_world* world, const cairn_geometry* geometry,
                                                  cairn_vec2 position, float angle, cairn_vec2 translation,
                                                  CAIRN_NULLABLE const cairn_query_filter* filter,
                                                  cairn_cast_hit* items, size_t item_size, size_t capacity,
                                                  size_t* count);

CAIRN_API cairn_status cairn_world_overlap_point(const cairn_world* world, cairn_vec2 point,
                                                 CAIRN_NULLABLE const cairn_query_filter* filter, cairn_shape_id* items,
                                                 size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_overlap_box(const cairn_world* world, cairn_vec2 lower, cairn_vec2 upper,
                                               CAIRN_NULLABLE const cairn_query_filter* filter, cairn_shape_id* items,
                                               size_t capacity, size_t* count);
CAIRN_API cairn_status cairn_world_overlap_shape(const cairn_world* world, const cairn_geometry* geometry,
                                                 cairn_vec2 position, float angle,
                                                 CAIRN_NULLABLE const cairn_query_filter* filter, cairn_shape_id* items,
                                                 size_t capacity, size_t* count);

/// From a shape, a point or a geometry to the shape `b`.
CAIRN_API cairn_status cairn_world_get_distance(const cairn_world* world, cairn_shape_id a, cairn_shape_id b,
                                                cairn_separation* result);
CAIRN_API cairn_status cairn_world_get_point_distance(const cairn_world* world, cairn_vec2 point, cairn_shape_id b,
                                                      cairn_separation* result);
CAIRN_API cairn_status cairn_world_get_geometry_distance(const cairn_world* world, const cairn_geometry* geometry,
                                                         cairn_vec2 position, float angle, cairn_shape_id b,
                                                         cairn_separation* result);
CAIRN_API cairn_status cairn_world_get_bounds(const cairn_world* world, cairn_shape_id shape, cairn_bounds* result);

// NOLINTEND(modernize-*,readability-identifier-naming)
