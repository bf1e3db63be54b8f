// The game loop.
#include <utility>

#include "c/marshal/handles.hpp"
#include "c/marshal/output.hpp"
#include "c/marshal/sized.hpp"

using namespace cairn;
using namespace cairn::capi;

namespace {

cairn_world& world_of(const Entry& call, const cairn_game_loop* loop) {
    cairn_world* world = *call.need("loop", loop).world;
    if (world == nullptr) call.fail("loop", "has outlived its world");
    return *world;
}

const GameLoop& read_loop(Entry& call, const cairn_game_loop* loop) {
    static_cast<void>(call.read(&world_of(call, loop)));
    return loop->loop;
}

GameLoop& edit_loop(const Entry& call, cairn_game_loop* loop) {
    static_cast<void>(world_of(call, loop));
    return loop->loop;
}

const Events& events_of(Entry& call, const cairn_game_loop* loop, std::int32_t step) {
    const std::span<const Events> steps = read_loop(call, loop).events();
    if (step < 0 || std::cmp_greater_equal(step, steps.size()))
        call.fail("step", "one of the last frame's steps", step);
    return steps[static_cast<std::size_t>(step)];
}

} // namespace

cairn_status cairn_game_loop_create(cairn_world* world, const cairn_game_loop_def* def, cairn_game_loop** result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result);
        GameLoop loop(call.edit(world), read_or_default<GameLoopDef>(call, "def", def));
        if (!world->address) world->address = std::make_shared<cairn_world*>(world);
        *result = new cairn_game_loop{world->address, std::move(loop)};
    });
}

cairn_status cairn_game_loop_destroy(cairn_game_loop* loop) {
    return guard(__func__, [&](Entry& call) {
        if (call.need("loop", loop).running > 0) call.fail("loop", "cannot be destroyed during its own frame");
        delete loop;
    });
}

cairn_status cairn_game_loop_advance(cairn_game_loop* loop, double seconds, cairn_step_callback before_step,
                                     cairn_step_callback after_step, void* context, int32_t* result) {
    return guard(__func__, [&](Entry& call) {
        cairn_world& world = world_of(call, loop);
        call.check_free(&world);
        const InUse world_runs(world.running);
        const InUse loop_runs(loop->running);
        const auto calling = [context](cairn_step_callback callback) {
            return [context, callback](float dt) {
                if (callback != nullptr) callback(context, dt);
            };
        };
        const int steps = loop->loop.advance(seconds, calling(before_step), calling(after_step));
        if (result != nullptr) *result = steps;
    });
}

cairn_status cairn_game_loop_get_pose(const cairn_game_loop* loop, cairn_body_id body, cairn_draw_pose* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = to_c(read_loop(call, loop).pose(BodyId::from_bits(body)));
    });
}

cairn_status cairn_game_loop_get_poses(const cairn_game_loop* loop, const cairn_body_id* bodies, size_t body_count,
                                       cairn_draw_pose* results) {
    return guard(__func__, [&](Entry& call) {
        const GameLoop& source = read_loop(call, loop);
        write_poses(call, span_of(call, "bodies", bodies, body_count), results,
                    [&](BodyId body) { return to_c(source.pose(body)); });
    });
}

cairn_status cairn_game_loop_get_fraction(const cairn_game_loop* loop, float* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = read_loop(call, loop).fraction(); });
}

cairn_status cairn_game_loop_get_dt(const cairn_game_loop* loop, float* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = read_loop(call, loop).dt(); });
}

cairn_status cairn_game_loop_set_dt(cairn_game_loop* loop, float dt) {
    return guard(__func__, [&](Entry& call) { edit_loop(call, loop).set_dt(dt); });
}

cairn_status cairn_game_loop_get_max_steps(const cairn_game_loop* loop, int32_t* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = read_loop(call, loop).max_steps(); });
}

cairn_status cairn_game_loop_set_max_steps(cairn_game_loop* loop, int32_t max_steps) {
    return guard(__func__, [&](Entry& call) { edit_loop(call, loop).set_max_steps(max_steps); });
}

cairn_status cairn_game_loop_get_step_count(const cairn_game_loop* loop, int32_t* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = static_cast<std::int32_t>(read_loop(call, loop).events().size());
    });
}

cairn_status cairn_game_loop_events_contacts_began(const cairn_game_loop* loop, int32_t step,
                                                   cairn_contact_event* items, size_t item_size, size_t capacity,
                                                   size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).contacts_began);
    });
}

cairn_status cairn_game_loop_events_contacts_ended(const cairn_game_loop* loop, int32_t step,
                                                   cairn_contact_event* items, size_t item_size, size_t capacity,
                                                   size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).contacts_ended);
    });
}

cairn_status cairn_game_loop_events_hits(const cairn_game_loop* loop, int32_t step, cairn_hit_event* items,
                                         size_t item_size, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).hits);
    });
}

cairn_status cairn_game_loop_events_sensors_entered(const cairn_game_loop* loop, int32_t step,
                                                    cairn_sensor_event* items, size_t item_size, size_t capacity,
                                                    size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).sensors_entered);
    });
}

cairn_status cairn_game_loop_events_sensors_exited(const cairn_game_loop* loop, int32_t step, cairn_sensor_event* items,
                                                   size_t item_size, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).sensors_exited);
    });
}

cairn_status cairn_game_loop_events_bodies_moved(const cairn_game_loop* loop, int32_t step, cairn_body_event* items,
                                                 size_t item_size, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).bodies_moved);
    });
}

cairn_status cairn_game_loop_events_bodies_slept(const cairn_game_loop* loop, int32_t step, cairn_body_event* items,
                                                 size_t item_size, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).bodies_slept);
    });
}

cairn_status cairn_game_loop_events_bodies_woke(const cairn_game_loop* loop, int32_t step, cairn_body_event* items,
                                                size_t item_size, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).bodies_woke);
    });
}

cairn_status cairn_game_loop_events_bodies_lost(const cairn_game_loop* loop, int32_t step, cairn_body_event* items,
                                                size_t item_size, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).bodies_lost);
    });
}

cairn_status cairn_game_loop_events_joints_broken(const cairn_game_loop* loop, int32_t step, cairn_joint_event* items,
                                                  size_t item_size, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).joints_broken);
    });
}

cairn_status cairn_game_loop_events_joints_overloaded(const cairn_game_loop* loop, int32_t step,
                                                      cairn_joint_event* items, size_t item_size, size_t capacity,
                                                      size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(events_of(call, loop, step).joints_overloaded);
    });
}
