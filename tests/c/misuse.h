// What the calls that write_misuse.py generates share with the program that runs them.
#pragma once

#include <cairn/cairn.h>

#define VARIANTS 10
#define NO_MORE_FAULTS (-1)

// Good arguments for any call, and stale ids.
struct Sample {
    cairn_world* world;
    cairn_world* snapshot;
    cairn_game_loop* loop;
    cairn_body_id body, other_body, stale_body;
    cairn_shape_id shape, other_shape, stale_shape;
    cairn_joint_id joint, hinge, other_hinge, stale_joint;
    uint8_t save[1 << 16];
    size_t save_size;
    cairn_world* made_world;
    cairn_game_loop* made_loop;
};

// Fault 0 is the call with good arguments. Each other one spoils one argument or field, and says which.
struct Call {
    const char* name;
    cairn_status (*run)(struct Sample* sample, int fault, const char** what);
};

extern const struct Call calls[];
extern const size_t call_count;

void sample_parallel_for(void* context, int32_t count, cairn_job* job);
void* sample_allocate(void* context, size_t bytes, size_t alignment);
void sample_deallocate(void* context, void* block, size_t bytes, size_t alignment);
