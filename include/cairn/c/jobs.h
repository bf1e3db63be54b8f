// A game's own threads and memory. A world copies these structs. `context` must outlive the world and its clones.
#pragma once

#include <cairn/c/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

/// A share of a step. It holds until `parallel_for` returns.
typedef struct cairn_job cairn_job;

/// Error unless `index` is from 0 to `count - 1`.
CAIRN_API cairn_status cairn_job_run(cairn_job* job, int32_t index);

/// As `cairn::JobSystem`.
typedef struct cairn_job_system {
    uint32_t size;
    bool takes_many_calls;
    void* context;
    /// Calls `cairn_job_run(job, i)` once for each i below `count`, and returns when all of those have returned.
    void (*parallel_for)(void* context, int32_t count, cairn_job* job);
} cairn_job_system;
CAIRN_API cairn_status cairn_job_system_init(cairn_job_system* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_job_system)

/// As `cairn::WorldDef::memory`. Its functions must not call the world.
typedef struct cairn_allocator {
    uint32_t size;
    void* context;
    /// `alignment` is a power of two. Null makes the world's call return `CAIRN_ERROR_OUT_OF_MEMORY`.
    void* (*allocate)(void* context, size_t bytes, size_t alignment);
    void (*deallocate)(void* context, void* block, size_t bytes, size_t alignment);
} cairn_allocator;
CAIRN_API cairn_status cairn_allocator_init(cairn_allocator* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_allocator)

// NOLINTEND(modernize-*,readability-identifier-naming)
