// The lists of a world's last step.
#include "c/marshal/output.hpp"

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_world_events_contacts_began(const cairn_world* world, cairn_contact_event* items, size_t item_size,
                                               size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().contacts_began);
    });
}

cairn_status cairn_world_events_contacts_ended(const cairn_world* world, cairn_contact_event* items, size_t item_size,
                                               size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().contacts_ended);
    });
}

cairn_status cairn_world_events_hits(const cairn_world* world, cairn_hit_event* items, size_t item_size,
                                     size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().hits);
    });
}

cairn_status cairn_world_events_sensors_entered(const cairn_world* world, cairn_sensor_event* items, size_t item_size,
                                                size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().sensors_entered);
    });
}

cairn_status cairn_world_events_sensors_exited(const cairn_world* world, cairn_sensor_event* items, size_t item_size,
                                               size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().sensors_exited);
    });
}

cairn_status cairn_world_events_bodies_moved(const cairn_world* world, cairn_body_event* items, size_t item_size,
                                             size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().bodies_moved);
    });
}

cairn_status cairn_world_events_bodies_slept(const cairn_world* world, cairn_body_event* items, size_t item_size,
                                             size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().bodies_slept);
    });
}

cairn_status cairn_world_events_bodies_woke(const cairn_world* world, cairn_body_event* items, size_t item_size,
                                            size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().bodies_woke);
    });
}

cairn_status cairn_world_events_bodies_lost(const cairn_world* world, cairn_body_event* items, size_t item_size,
                                            size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().bodies_lost);
    });
}

cairn_status cairn_world_events_joints_broken(const cairn_world* world, cairn_joint_event* items, size_t item_size,
                                              size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().joints_broken);
    });
}

cairn_status cairn_world_events_joints_overloaded(const cairn_world* world, cairn_joint_event* items, size_t item_size,
                                                  size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(call.read(world).events().joints_overloaded);
    });
}

cairn_status cairn_world_get_moved_bodies(const cairn_world* world, cairn_moved_body* items, size_t item_size,
                                          size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        std::vector<MovedBody> moved;
        call.read(world).moved_bodies(moved);
        Output(call, items, item_size, capacity, count).fill(moved);
    });
}
