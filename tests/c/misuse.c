// Calls every function of the C API with each null pointer, stale id, NaN and wrong size that it can be given. Each
// must give an error with a message, and leave the world as it was.
#include "misuse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void must(cairn_status status) {
    if (status == CAIRN_OK) return;
    fprintf(stderr, "The sample is wrong: %s\n", cairn_last_error());
    exit(EXIT_FAILURE);
}

void sample_parallel_for(void* context, int32_t count, cairn_job* job) {
    (void)context;
    for (int32_t index = 0; index < count; ++index) must(cairn_job_run(job, index));
}

// C99 has no aligned allocation. The byte before a block says how far it is from the start of what malloc gave.
void* sample_allocate(void* context, size_t bytes, size_t alignment) {
    (void)context;
    uint8_t* start = malloc(bytes + alignment);
    const size_t skipped = alignment - (uintptr_t)start % alignment;
    start[skipped - 1] = (uint8_t)skipped;
    return start + skipped;
}

void sample_deallocate(void* context, void* block, size_t bytes, size_t alignment) {
    (void)context, (void)bytes, (void)alignment;
    free((uint8_t*)block - ((uint8_t*)block)[-1]);
}

static cairn_body_id add_crate(cairn_world* world, float x, cairn_shape_id* shape) {
    cairn_body_def def = cairn_body_def_default();
    def.position.x = x;
    const cairn_geometry box = cairn_geometry_box(1, 1);
    cairn_body_id body = 0;
    must(cairn_world_create_body(world, &def, &body));
    must(cairn_world_create_shape(world, body, &box, NULL, shape));
    return body;
}

// The variants are the types of joint, and last a gear between two joints.
static void add_joint(struct Sample* sample, int variant) {
#define JOIN(type)                                                                                                     \
    must(cairn_world_create_##type##_joint(sample->world, sample->body, sample->other_body, &(type), NULL,             \
                                           &sample->joint))
    const cairn_revolute_joint revolute = cairn_revolute_joint_default();
    const cairn_prismatic_joint prismatic = cairn_prismatic_joint_default();
    const cairn_distance_joint distance = {sizeof distance, {0, 0}, {3, 0}, false, 0, NULL, NULL, NULL};
    const cairn_weld_joint weld = cairn_weld_joint_default();
    const cairn_wheel_joint wheel = cairn_wheel_joint_default();
    const cairn_target_joint target = cairn_target_joint_default();
    const cairn_motor_joint motor = cairn_motor_joint_default();
    const cairn_pulley_joint pulley = {sizeof pulley, {0, 0}, {3, 0}, {0, 5}, {3, 5}, 1, false, 0};
    const cairn_gear_joint gear = cairn_gear_joint_default();
    switch (variant) {
    case CAIRN_JOINT_TYPE_REVOLUTE:
        JOIN(revolute);
        break;
    case CAIRN_JOINT_TYPE_PRISMATIC:
        JOIN(prismatic);
        break;
    case CAIRN_JOINT_TYPE_DISTANCE:
        JOIN(distance);
        break;
    case CAIRN_JOINT_TYPE_WELD:
        JOIN(weld);
        break;
    case CAIRN_JOINT_TYPE_WHEEL:
        JOIN(wheel);
        break;
    case CAIRN_JOINT_TYPE_TARGET:
        JOIN(target);
        break;
    case CAIRN_JOINT_TYPE_MOTOR:
        JOIN(motor);
        break;
    case CAIRN_JOINT_TYPE_PULLEY:
        JOIN(pulley);
        break;
    case CAIRN_JOINT_TYPE_GEAR:
        JOIN(gear);
        break;
    default:
        must(cairn_world_create_gear(sample->world, sample->hinge, sample->other_hinge, NULL, NULL, &sample->joint));
    }
}

static void open_sample(struct Sample* sample, int variant) {
    memset(sample, 0, sizeof *sample);
    must(cairn_world_create(NULL, &sample->world));
    cairn_world* world = sample->world;
    const cairn_revolute_joint hinge = cairn_revolute_joint_default();
    const cairn_body_id base = add_crate(world, -3, NULL);
    sample->stale_body = add_crate(world, 9, &sample->stale_shape);
    must(cairn_world_create_revolute_joint(world, base, sample->stale_body, &hinge, NULL, &sample->stale_joint));
    must(cairn_world_destroy_body(world, sample->stale_body)); // What comes next takes the same slots.
    sample->body = add_crate(world, 0, &sample->shape);
    sample->other_body = add_crate(world, 3, &sample->other_shape);
    must(cairn_world_create_revolute_joint(world, base, sample->body, &hinge, NULL, &sample->hinge));
    must(cairn_world_create_revolute_joint(world, base, sample->other_body, &hinge, NULL, &sample->other_hinge));
    add_joint(sample, variant);
    must(cairn_shape_set_sensor(world, sample->shape, variant == 1));
    if (variant == 2) must(cairn_body_set_type(world, sample->body, CAIRN_BODY_TYPE_KINEMATIC));
    must(cairn_world_clone(world, &sample->snapshot));
    must(cairn_game_loop_create(world, NULL, &sample->loop));
    must(cairn_game_loop_advance(sample->loop, 0.02, NULL, NULL, NULL, NULL));
    must(cairn_world_save(world, sample->save, sizeof sample->save, &sample->save_size));
}

static void close_sample(struct Sample* sample) {
    if (sample->loop) must(cairn_game_loop_destroy(sample->loop));
    if (sample->made_loop) must(cairn_game_loop_destroy(sample->made_loop));
    if (sample->world) must(cairn_world_destroy(sample->world));
    if (sample->made_world) must(cairn_world_destroy(sample->made_world));
    must(cairn_world_destroy(sample->snapshot));
}

static struct Sample sample;
static int refusals;
static int failures;

static void fail(const struct Call* call, const char* what, const char* problem) {
    fprintf(stderr, "%s, %s: %s\n", call->name, what, problem);
    ++failures;
}

static bool is_unchanged(void) {
    static uint8_t now[sizeof sample.save];
    size_t size = 0;
    must(cairn_world_save(sample.world, now, sizeof now, &size));
    if (size != sample.save_size || sample.made_world || sample.made_loop) return false;
    return memcmp(now, sample.save, size) == 0;
}

static void try_faults(const struct Call* call, int variant) {
    const char* what = "";
    open_sample(&sample, variant);
    for (int fault = 1;; ++fault) {
        const cairn_status status = call->run(&sample, fault, &what);
        if (status == NO_MORE_FAULTS) break;
        if (status != CAIRN_ERROR_MISUSE && status != CAIRN_ERROR_BAD_DATA) {
            fail(call, what, "it was not refused");
            close_sample(&sample);
            open_sample(&sample, variant);
            continue;
        }
        if (strncmp(cairn_last_error(), call->name, strlen(call->name)) != 0) fail(call, what, cairn_last_error());
        ++refusals;
    }
    if (!is_unchanged()) fail(call, "refused", "the world has changed");
    close_sample(&sample);
}

// A refusal counts only where the same call succeeds without the fault.
static bool succeeds(const struct Call* call, int variant) {
    const char* what = "";
    open_sample(&sample, variant);
    const bool is_ok = call->run(&sample, 0, &what) == CAIRN_OK;
    close_sample(&sample);
    return is_ok;
}

int main(void) {
    for (const struct Call* call = calls; call < calls + call_count; ++call) {
        const bool needs_each = strstr(call->name, "cairn_joint_set") != NULL;
        bool has_run = false;
        for (int variant = 0; variant < VARIANTS && (needs_each || !has_run); ++variant) {
            if (!succeeds(call, variant)) continue;
            try_faults(call, variant);
            has_run = true;
        }
        if (!has_run) fail(call, "with good arguments", cairn_last_error());
    }
    printf("%d functions refused %d bad calls\n", (int)call_count, refusals);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
