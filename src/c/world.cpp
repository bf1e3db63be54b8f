// A world's life, its step, its snapshots and its saves.
#include <utility>

#include "c/marshal/callbacks.hpp"
#include "c/marshal/handles.hpp"
#include "c/marshal/output.hpp"
#include "c/marshal/sized.hpp"

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_world_create(const cairn_world_def* def, cairn_world** result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result);
        auto setup = read_or_default<WorldSetup>(call, "def", def);
        World world(setup);
        *result = new cairn_world{std::move(setup.callbacks), std::move(world)};
    });
}

cairn_status cairn_world_destroy(cairn_world* world) {
    return guard(__func__, [&](Entry& call) {
        static_cast<void>(call.edit(world));
        if (world->running > 0) call.fail("world", "cannot be destroyed during its own step or frame");
        if (world->address) *world->address = nullptr;
        delete world;
    });
}

cairn_status cairn_world_step(cairn_world* world, float dt) {
    return guard(__func__, [&](Entry& call) {
        // It leaves no mark on this thread, since a job system with fibers may end it on another.
        call.check_free(world);
        const InUse running(world->running);
        world->world.step(dt);
    });
}

cairn_status cairn_world_shift_origin(cairn_world* world, cairn_vec2 origin) {
    return guard(__func__, [&](Entry& call) { call.edit(world).shift_origin(from_c(origin)); });
}

cairn_status cairn_world_get_profile(const cairn_world* world, cairn_profile* result) {
    return guard(__func__, [&](Entry& call) { write_sized(call, "result", result, call.read(world).profile()); });
}

cairn_status cairn_world_clone(const cairn_world* world, cairn_world** result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result);
        World copy = call.read(world).clone();
        *result = new cairn_world{world->callbacks, std::move(copy)};
    });
}

cairn_status cairn_world_restore(cairn_world* world, const cairn_world* snapshot) {
    return guard(__func__, [&](Entry& call) { call.edit(world).restore(call.read(snapshot, "snapshot")); });
}

cairn_status cairn_world_get_state_hash(const cairn_world* world, uint64_t* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = call.read(world).state_hash(); });
}

cairn_status cairn_world_save(const cairn_world* world, uint8_t* items, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Output room(call, items, capacity, count);
        const std::vector<std::byte> bytes = call.read(world).save();
        if (!room.has_room(bytes.size())) return;
        std::memcpy(items, bytes.data(), bytes.size());
        *count = bytes.size();
    });
}

cairn_status cairn_world_load(const uint8_t* bytes, size_t byte_count, const cairn_load_options* options,
                              cairn_world** result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result);
        auto setup = read_or_default<LoadSetup>(call, "options", options);
        std::string problem;
        auto world = World::try_load(std::as_bytes(span_of(call, "bytes", bytes, byte_count)), setup, &problem);
        if (!world) return call.decline(CAIRN_ERROR_BAD_DATA, problem);
        *result = new cairn_world{std::move(setup.callbacks), std::move(*world)};
    });
}
