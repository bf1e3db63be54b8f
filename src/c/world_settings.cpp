// The getters and setters of a world's settings.
#include <utility>

#include "c/marshal/callbacks.hpp"
#include "c/marshal/handles.hpp"
#include "c/marshal/views.hpp"

using namespace cairn;
using namespace cairn::capi;

namespace {

template <class Adapter, class C>
void write_table(const Entry& call, const std::shared_ptr<Adapter>& adapter, C* result, bool* is_set) {
    static_cast<void>(read_plain(call, "result", result));
    call.need("is_set", is_set) = adapter != nullptr;
    if (adapter) write_plain(call, "result", result, adapter->table);
}

bool are_same(const cairn_contact_hooks& a, const cairn_contact_hooks& b) {
    return a.context == b.context && a.should_meet == b.should_meet && a.before_solve == b.before_solve;
}

} // namespace

cairn_status cairn_world_get_gravity(const cairn_world* world, cairn_vec2* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = to_c(call.read(world).gravity()); });
}

cairn_status cairn_world_set_gravity(cairn_world* world, cairn_vec2 gravity) {
    return guard(__func__, [&](Entry& call) { call.edit(world).set_gravity(from_c(gravity)); });
}

cairn_status cairn_world_get_sleep(const cairn_world* world, bool* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = call.read(world).sleep(); });
}

cairn_status cairn_world_set_sleep(cairn_world* world, bool sleep) {
    return guard(__func__, [&](Entry& call) { call.edit(world).set_sleep(sleep); });
}

cairn_status cairn_world_get_units_per_meter(const cairn_world* world, float* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = call.read(world).units_per_meter(); });
}

cairn_status cairn_world_set_units_per_meter(cairn_world* world, float units_per_meter) {
    return guard(__func__, [&](Entry& call) { call.edit(world).set_units_per_meter(units_per_meter); });
}

cairn_status cairn_world_get_threads(const cairn_world* world, int32_t* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = call.read(world).threads(); });
}

cairn_status cairn_world_set_threads(cairn_world* world, int32_t threads) {
    return guard(__func__, [&](Entry& call) { call.edit(world).set_threads(threads); });
}

cairn_status cairn_world_get_max_simd(const cairn_world* world, cairn_simd* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = to_c(call.read(world).max_simd()); });
}

cairn_status cairn_world_set_max_simd(cairn_world* world, cairn_simd max_simd) {
    return guard(__func__,
                 [&](Entry& call) { call.edit(world).set_max_simd(enum_of<Simd>(call, "max_simd", max_simd)); });
}

cairn_status cairn_world_get_simd(const cairn_world* world, cairn_simd* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = to_c(call.read(world).simd()); });
}

cairn_status cairn_world_get_solver(const cairn_world* world, cairn_solver_settings* result) {
    return guard(__func__, [&](Entry& call) { write_sized(call, "result", result, call.read(world).solver()); });
}

cairn_status cairn_world_set_solver(cairn_world* world, const cairn_solver_settings* solver) {
    return guard(__func__,
                 [&](Entry& call) { call.edit(world).set_solver(read_sized<SolverSettings>(call, "solver", solver)); });
}

cairn_status cairn_world_get_hit_speed(const cairn_world* world, float* result, bool* is_set) {
    return guard(__func__, [&](Entry& call) { write_optional(call, call.read(world).hit_speed(), result, is_set); });
}

cairn_status cairn_world_set_hit_speed(cairn_world* world, const float* speed) {
    return guard(__func__, [&](Entry& call) { call.edit(world).set_hit_speed(optional_of(speed)); });
}

cairn_status cairn_world_get_memory(const cairn_world* world, cairn_allocator* result, bool* is_set) {
    return guard(__func__,
                 [&](Entry& call) { write_table(call, call.need("world", world).callbacks.memory, result, is_set); });
}

cairn_status cairn_world_get_job_system(const cairn_world* world, cairn_job_system* result, bool* is_set) {
    return guard(__func__, [&](Entry& call) {
        write_table(call, call.need("world", world).callbacks.job_system, result, is_set);
    });
}

cairn_status cairn_world_set_job_system(cairn_world* world, const cairn_job_system* job_system) {
    return guard(__func__, [&](Entry& call) {
        auto adapter = adapt(call, job_system);
        call.edit(world).set_job_system(adapter.get());
        world->callbacks.job_system = std::move(adapter);
    });
}

cairn_status cairn_world_get_hooks(const cairn_world* world, cairn_contact_hooks* result, bool* is_set) {
    return guard(__func__,
                 [&](Entry& call) { write_table(call, call.need("world", world).callbacks.hooks, result, is_set); });
}

cairn_status cairn_world_set_hooks(cairn_world* world, const cairn_contact_hooks* hooks) {
    return guard(__func__, [&](Entry& call) {
        World& target = call.edit(world);
        std::shared_ptr<HooksAdapter>& held = world->callbacks.hooks;
        auto adapter = adapt(call, hooks);
        // A world takes a new address for new hooks, which changes its state.
        if (adapter && held && are_same(adapter->table, held->table)) adapter = held;
        target.set_hooks(adapter.get());
        held = std::move(adapter);
    });
}
