// Surfaces and filters. material.hpp and filter.hpp describe the fields.
#pragma once

#include <cairn/c/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef int32_t cairn_mix;
enum {
    CAIRN_MIX_DEFAULT = 0,
    CAIRN_MIX_GEOMETRIC_MEAN = 1,
    CAIRN_MIX_AVERAGE = 2,
    CAIRN_MIX_LARGER = 3,
    CAIRN_MIX_MULTIPLY = 4,
    CAIRN_MIX_SMALLER = 5
};

typedef struct cairn_material {
    uint32_t size;
    float friction;
    bool has_static_friction;
    float static_friction;
    float restitution;
    cairn_mix friction_mix;
    cairn_mix restitution_mix;
    float surface_speed;
    float rolling_resistance;
    uint32_t user_id;
    float boost;
} cairn_material;
CAIRN_API cairn_status cairn_material_init(cairn_material* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_material)

/// As `cairn_material_init`, with the values of `cairn::materials`.
CAIRN_API cairn_status cairn_material_init_rubber(cairn_material* result, size_t size);
CAIRN_API cairn_status cairn_material_init_steel(cairn_material* result, size_t size);
CAIRN_API cairn_status cairn_material_init_wood(cairn_material* result, size_t size);
CAIRN_API cairn_status cairn_material_init_ice(cairn_material* result, size_t size);
CAIRN_API cairn_status cairn_material_init_clay(cairn_material* result, size_t size);

typedef struct cairn_filter {
    uint32_t size;
    int32_t group;
    uint64_t category;
    uint64_t mask;
} cairn_filter;
CAIRN_API cairn_status cairn_filter_init(cairn_filter* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_filter)

// NOLINTEND(modernize-*,readability-identifier-naming)
