// Blasts and fluids. forces.hpp describes the fields and the calls.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/geometry.h>
#include <cairn/c/queries.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_explosion {
    uint32_t size;
    cairn_vec2 center;
    float radius;
    float falloff;
    float impulse_per_length;
    CAIRN_NULLABLE const cairn_query_filter* filter;
} cairn_explosion;
CAIRN_API cairn_status cairn_explosion_init(cairn_explosion* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_explosion)

CAIRN_API cairn_status cairn_explode(cairn_world* world, const cairn_explosion* explosion);

typedef struct cairn_fluid {
    uint32_t size;
    float density;
    float linear_drag;
    float angular_drag;
    cairn_vec2 flow;
    CAIRN_NULLABLE const cairn_geometry* region; ///< A polygon or a box.
    CAIRN_NULLABLE const cairn_query_filter* filter;
} cairn_fluid;
CAIRN_API cairn_status cairn_fluid_init(cairn_fluid* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_fluid)

CAIRN_API cairn_status cairn_apply_fluids(cairn_world* world, const cairn_fluid* fluids, size_t fluid_count, float dt);
CAIRN_API cairn_status cairn_apply_fluid(cairn_world* world, const cairn_fluid* fluid, float dt);

// NOLINTEND(modernize-*,readability-identifier-naming)
