// The mover, forces and destruction.
#include "c/marshal/handles.hpp"
#include "c/marshal/output.hpp"
#include "c/marshal/sized.hpp"

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_mover_move(cairn_mover* mover, cairn_world* world, float dt) {
    return guard(__func__, [&](Entry& call) {
        World& target = call.edit(world);
        auto value = read_sized<Mover>(call, "mover", mover);
        value.move(target, dt, &world->mover_hits);
        write_sized(call, "mover", mover, value);
    });
}

cairn_status cairn_mover_shift_origin(cairn_mover* mover, cairn_vec2 origin) {
    return guard(__func__, [&](Entry& call) {
        auto value = read_sized<Mover>(call, "mover", mover);
        value.shift_origin(from_c(origin));
        write_sized(call, "mover", mover, value);
    });
}

cairn_status cairn_world_get_mover_hits(const cairn_world* world, cairn_mover_contact* items, size_t capacity,
                                        size_t* count) {
    return guard(__func__,
                 [&](Entry& call) { Output(call, items, capacity, count).fill(call.need("world", world).mover_hits); });
}

cairn_status cairn_explode(cairn_world* world, const cairn_explosion* explosion) {
    return guard(__func__,
                 [&](Entry& call) { explode(call.edit(world), read_sized<Explosion>(call, "explosion", explosion)); });
}

cairn_status cairn_apply_fluids(cairn_world* world, const cairn_fluid* fluids, size_t fluid_count, float dt) {
    return guard(__func__, [&](Entry& call) {
        apply_fluids(call.edit(world), read_sized_array<Fluid>(call, "fluids", fluids, fluid_count), dt);
    });
}

cairn_status cairn_apply_fluid(cairn_world* world, const cairn_fluid* fluid, float dt) {
    return guard(__func__,
                 [&](Entry& call) { apply_fluid(call.edit(world), read_sized<Fluid>(call, "fluid", fluid), dt); });
}

cairn_status cairn_slice(cairn_world* world, cairn_shape_id shape, cairn_vec2 from, cairn_vec2 to, cairn_body_id* items,
                         size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        World& target = call.edit(world);
        const std::optional<Output> output = optional_output(call, items, capacity, count);
        if (output && !output->has_room(2)) return;
        const std::vector<BodyId> pieces = slice(target, ShapeId::from_bits(shape), from_c(from), from_c(to));
        if (output) output->fill(pieces);
    });
}

cairn_status cairn_shatter(cairn_world* world, cairn_shape_id shape, cairn_vec2 point, int32_t piece_count,
                           uint32_t seed, cairn_body_id* items, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        World& target = call.edit(world);
        const std::optional<Output> output = optional_output(call, items, capacity, count);
        if (output && piece_count > 0 && !output->has_room(static_cast<std::size_t>(piece_count))) return;
        const std::vector<BodyId> pieces = shatter(target, ShapeId::from_bits(shape), from_c(point), piece_count, seed);
        if (output) output->fill(pieces);
    });
}
