// Where the last step's time went. profile.hpp describes the fields.
#pragma once

#include <cairn/c/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_profile {
    uint32_t size;
    double broadphase_ms;
    double contacts_ms;
    double islands_ms;
    double solve_ms;
    double integrate_ms;
    double continuous_ms;
    double events_ms;
    double total_ms;
    uint64_t bodies;
    uint64_t awake_bodies;
    uint64_t shapes;
    uint64_t joints;
    uint64_t pairs;
    uint64_t contacts;
    uint64_t islands;
    uint64_t direct_islands;
    uint64_t bytes;
    uint64_t extra_solves;
    uint64_t most_iterations;
} cairn_profile;
CAIRN_API cairn_status cairn_profile_init(cairn_profile* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_profile)

CAIRN_API cairn_status cairn_world_get_profile(const cairn_world* world, cairn_profile* result);

// NOLINTEND(modernize-*,readability-identifier-naming)
