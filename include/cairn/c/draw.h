// Debug drawing. draw.hpp describes the fields.
#pragma once

#include <cairn/c/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef int32_t cairn_draw_role;
enum {
    CAIRN_DRAW_ROLE_STATIC_SHAPE = 0,
    CAIRN_DRAW_ROLE_KINEMATIC_SHAPE = 1,
    CAIRN_DRAW_ROLE_DYNAMIC_SHAPE = 2,
    CAIRN_DRAW_ROLE_SLEEPING_SHAPE = 3,
    CAIRN_DRAW_ROLE_SENSOR_SHAPE = 4,
    CAIRN_DRAW_ROLE_SHAPE_DETAIL = 5,
    CAIRN_DRAW_ROLE_BOUNDS = 6,
    CAIRN_DRAW_ROLE_JOINT = 7,
    CAIRN_DRAW_ROLE_JOINT_DETAIL = 8,
    CAIRN_DRAW_ROLE_CONTACT = 9,
    CAIRN_DRAW_ROLE_IMPULSE = 10,
    CAIRN_DRAW_ROLE_CENTER = 11
};

/// It may gain fields.
typedef struct cairn_draw_style {
    cairn_draw_role role;
    uint32_t color;
    cairn_body_id body;
    cairn_shape_id shape;
    cairn_joint_id joint;
} cairn_draw_style;

/// As `cairn::Canvas`. A null function draws nothing. Changing the world from within one is an error.
typedef struct cairn_canvas {
    uint32_t size;
    void* context;
    CAIRN_NULLABLE void (*polygon)(void* context, const cairn_vec2* vertices, size_t vertex_count,
                                   const cairn_draw_style* style);
    CAIRN_NULLABLE void (*circle)(void* context, const cairn_vec2* center, float radius, const cairn_draw_style* style);
    CAIRN_NULLABLE void (*line)(void* context, const cairn_vec2* a, const cairn_vec2* b, const cairn_draw_style* style);
} cairn_canvas;
CAIRN_API cairn_status cairn_canvas_init(cairn_canvas* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_canvas)

typedef struct cairn_draw_options {
    uint32_t size;
    bool shapes;
    bool joints;
    bool contacts;
    bool impulses;
    bool bounds;
    bool centers;
    bool islands;
    bool sleep;
    float mark_size;
    float impulse_scale;
    CAIRN_NULLABLE const cairn_bounds* view;
} cairn_draw_options;
CAIRN_API cairn_status cairn_draw_options_init(cairn_draw_options* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_draw_options)

CAIRN_API cairn_status cairn_world_draw(const cairn_world* world, const cairn_canvas* canvas,
                                        CAIRN_NULLABLE const cairn_draw_options* options);

// NOLINTEND(modernize-*,readability-identifier-naming)
