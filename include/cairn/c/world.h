// A world: its life, its step, its settings, its snapshots and its saves. world.hpp describes the calls.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/settings.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

CAIRN_API cairn_status cairn_world_create(CAIRN_NULLABLE const cairn_world_def* def, cairn_world** result);
/// Error from within one of the world's own callbacks. Its game loops can then only be destroyed.
CAIRN_API cairn_status cairn_world_destroy(cairn_world* world);

CAIRN_API cairn_status cairn_world_step(cairn_world* world, float dt);
CAIRN_API cairn_status cairn_world_shift_origin(cairn_world* world, cairn_vec2 origin);

CAIRN_API cairn_status cairn_world_get_gravity(const cairn_world* world, cairn_vec2* result);
CAIRN_API cairn_status cairn_world_set_gravity(cairn_world* world, cairn_vec2 gravity);
CAIRN_API cairn_status cairn_world_get_sleep(const cairn_world* world, bool* result);
CAIRN_API cairn_status cairn_world_set_sleep(cairn_world* world, bool sleep);
CAIRN_API cairn_status cairn_world_get_units_per_meter(const cairn_world* world, float* result);
CAIRN_API cairn_status cairn_world_set_units_per_meter(cairn_world* world, float units_per_meter);
CAIRN_API cairn_status cairn_world_get_threads(const cairn_world* world, int32_t* result);
CAIRN_API cairn_status cairn_world_set_threads(cairn_world* world, int32_t threads);
CAIRN_API cairn_status cairn_world_get_max_simd(const cairn_world* world, cairn_simd* result);
CAIRN_API cairn_status cairn_world_set_max_simd(cairn_world* world, cairn_simd max_simd);

/// The target that the world picked.
CAIRN_API cairn_status cairn_world_get_simd(const cairn_world* world, cairn_simd* result);
CAIRN_API cairn_status cairn_world_get_solver(const cairn_world* world, cairn_solver_settings* result);
CAIRN_API cairn_status cairn_world_set_solver(cairn_world* world, const cairn_solver_settings* solver);

/// A getter with `is_set` writes `result` only where there is a value. A null pointer unsets it.
CAIRN_API cairn_status cairn_world_get_hit_speed(const cairn_world* world, float* result, bool* is_set);
CAIRN_API cairn_status cairn_world_set_hit_speed(cairn_world* world, CAIRN_NULLABLE const float* speed);
CAIRN_API cairn_status cairn_world_get_job_system(const cairn_world* world, cairn_job_system* result, bool* is_set);
CAIRN_API cairn_status cairn_world_set_job_system(cairn_world* world,
                                                  CAIRN_NULLABLE const cairn_job_system* job_system);
CAIRN_API cairn_status cairn_world_get_hooks(const cairn_world* world, cairn_contact_hooks* result, bool* is_set);
CAIRN_API cairn_status cairn_world_set_hooks(cairn_world* world, CAIRN_NULLABLE const cairn_contact_hooks* hooks);
CAIRN_API cairn_status cairn_world_get_memory(const cairn_world* world, cairn_allocator* result, bool* is_set);

/// The copy is the caller's to destroy. The two may be destroyed in either order.
CAIRN_API cairn_status cairn_world_clone(const cairn_world* world, cairn_world** result);
CAIRN_API cairn_status cairn_world_restore(cairn_world* world, const cairn_world* snapshot);
CAIRN_API cairn_status cairn_world_get_state_hash(const cairn_world* world, uint64_t* result);

/// Each call makes the whole save, so keep the array from one to the next.
CAIRN_API cairn_status cairn_world_save(const cairn_world* world, uint8_t* items, size_t capacity, size_t* count);
/// `CAIRN_ERROR_BAD_DATA` where the bytes are truncated, corrupt, not a save, or of a newer format.
CAIRN_API cairn_status cairn_world_load(const uint8_t* bytes, size_t byte_count,
                                        CAIRN_NULLABLE const cairn_load_options* options, cairn_world** result);

// NOLINTEND(modernize-*,readability-identifier-naming)
