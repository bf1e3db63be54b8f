// What a world starts with. settings.hpp describes the fields.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/contact.h>
#include <cairn/c/jobs.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef struct cairn_solver_settings {
    uint32_t size;
    int32_t iterations;
    int32_t substeps;
    float baumgarte;
    float warm_start;
    float max_impulse;
    int32_t extra_friction_iterations;
    bool accelerate;
    bool direct_solve;
    float bounce_threshold;
    float impact_speed;
    float slop;
} cairn_solver_settings;
CAIRN_API cairn_status cairn_solver_settings_init(cairn_solver_settings* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_solver_settings)

/// As `cairn_solver_settings_init`, with the textbook recipe.
CAIRN_API cairn_status cairn_solver_settings_init_classic(cairn_solver_settings* result, size_t size);

typedef int32_t cairn_simd;
enum {
    CAIRN_SIMD_SCALAR = 0,
    CAIRN_SIMD_NEON = 1,
    CAIRN_SIMD_SSE4 = 2,
    CAIRN_SIMD_AVX2 = 3,
    CAIRN_SIMD_AVX512 = 4,
    CAIRN_SIMD_WASM = 5,
    CAIRN_SIMD_BEST = 255
};

/// The name holds for ever.
CAIRN_API cairn_status cairn_simd_to_string(cairn_simd simd, const char** result);

typedef struct cairn_world_def {
    uint32_t size;
    cairn_vec2 gravity;
    bool sleep;
    float units_per_meter;
    int32_t threads;
    cairn_simd max_simd;
    bool has_hit_speed;
    float hit_speed;
    CAIRN_NULLABLE const cairn_solver_settings* solver;
    CAIRN_NULLABLE const cairn_job_system* job_system;
    CAIRN_NULLABLE const cairn_allocator* memory;
    CAIRN_NULLABLE const cairn_contact_hooks* hooks;
} cairn_world_def;
CAIRN_API cairn_status cairn_world_def_init(cairn_world_def* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_world_def)

/// The fields of `cairn_world_def` that a save does not hold.
typedef struct cairn_load_options {
    uint32_t size;
    int32_t threads;
    cairn_simd max_simd;
    CAIRN_NULLABLE const cairn_job_system* job_system;
    CAIRN_NULLABLE const cairn_allocator* memory;
    CAIRN_NULLABLE const cairn_contact_hooks* hooks;
} cairn_load_options;
CAIRN_API cairn_status cairn_load_options_init(cairn_load_options* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_load_options)

// NOLINTEND(modernize-*,readability-identifier-naming)
