// Contacts, and a game's say in them. contact.hpp describes the fields.
#pragma once

#include <cairn/c/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_contact_point {
    cairn_vec2 point;
    float gap;
    float impulse;
} cairn_contact_point;

/// It may gain fields.
typedef struct cairn_contact {
    cairn_vec2 normal;
    cairn_vec2 impulse;
    int32_t point_count;
    cairn_contact_point points[2];
    cairn_body_id body_a;
    cairn_body_id body_b;
    cairn_shape_id shape_a;
    cairn_shape_id shape_b;
} cairn_contact;

/// It may gain fields.
typedef struct cairn_contact_settings {
    bool enabled;
    float friction;
    float static_friction;
    float restitution;
    float surface_speed;
} cairn_contact_settings;

/// As `cairn::ContactHooks`. A world copies this struct. `context` must outlive the world and its clones.
typedef struct cairn_contact_hooks {
    uint32_t size;
    void* context;
    CAIRN_NULLABLE bool (*should_meet)(void* context, cairn_shape_id a, cairn_shape_id b);
    CAIRN_NULLABLE void (*before_solve)(void* context, const cairn_contact* contact, cairn_contact_settings* settings);
} cairn_contact_hooks;
CAIRN_API cairn_status cairn_contact_hooks_init(cairn_contact_hooks* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_contact_hooks)

// NOLINTEND(modernize-*,readability-identifier-naming)
