// A stack of crates that a ball knocks over, through the C API. stack.cpp and stack.py print the same hash.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

// [program]
#include <cairn/cairn.h>

static void check(cairn_status status) {
    if (status == CAIRN_OK) return;
    fprintf(stderr, "%s\n", cairn_last_error());
    exit(EXIT_FAILURE);
}

static cairn_body_id add(cairn_world* world, cairn_body_type type, float x, float y, cairn_geometry geometry) {
    cairn_body_def def = cairn_body_def_default();
    def.type = type;
    def.position = (cairn_vec2){x, y};
    cairn_body_id body = 0;
    check(cairn_world_create_body(world, &def, &body));
    check(cairn_world_create_shape(world, body, &geometry, NULL, NULL));
    return body;
}

int main(void) {
    cairn_world* world = NULL;
    check(cairn_world_create(NULL, &world));
    add(world, CAIRN_BODY_TYPE_STATIC, 0, -1, cairn_geometry_box(50, 1));
    for (int row = 0; row < 8; ++row)
        add(world, CAIRN_BODY_TYPE_DYNAMIC, 0, 0.5F + (float)row, cairn_geometry_box(0.5F, 0.5F));
    const cairn_body_id ball = add(world, CAIRN_BODY_TYPE_DYNAMIC, -5, 3, cairn_geometry_circle(0.75F));
    check(cairn_body_set_velocity(world, ball, (cairn_vec2){20, 0}));

    size_t hit_count = 0;
    for (int frame = 0; frame < 180; ++frame) {
        check(cairn_world_step(world, 1.0F / 60));
        cairn_hit_event hits[64];
        size_t count = 0;
        check(cairn_world_events_hits(world, hits, sizeof *hits, 64, &count));
        hit_count += count;
    }

    uint64_t hash = 0;
    check(cairn_world_get_state_hash(world, &hash));
    printf("%d hits, hash %016" PRIx64 "\n", (int)hit_count, hash);
    check(cairn_world_destroy(world));
    return 0;
}
// [/program]
