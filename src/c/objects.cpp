// Making, destroying and listing what a world holds.
#include "c/marshal/geometry.hpp"
#include "c/marshal/output.hpp"
#include "c/marshal/views.hpp"

using namespace cairn;
using namespace cairn::capi;

namespace {

// C++ gives false here, so it is a status also where there are no exceptions.
void report_missing(Entry& call, bool was_there, const char* problem) {
    if (!was_there) call.decline(CAIRN_ERROR_MISUSE, problem);
}

// The pieces have only the outline's points as corners, and n points make fewer than 2 n triangles.
std::size_t room_for(const Outline& outline, std::size_t capacity) {
    std::size_t points = outline.points.size();
    for (const std::vector<Vec2>& hole : outline.holes) points += hole.size();
    if (capacity >= 2 * points) return 2 * points;
    const auto pieces = try_convex_pieces(outline);
    return pieces ? pieces->size() : 0;
}

std::size_t room_for(const Chain& chain, std::size_t /*capacity*/) {
    return chain.points.size();
}

enum class OldOnes : std::uint8_t { Keep, Replace };

template <class Source>
void add_shapes(Entry& call, cairn_world* handle, cairn_body_id body, const Source& source, const cairn_shape_def* def,
                OldOnes old_ones, cairn_shape_id* items, std::size_t capacity, std::size_t* count) {
    World& world = call.edit(handle);
    const BodyId id = world[BodyId::from_bits(body)].id();
    const auto settings = read_or_default<ShapeDef>(call, "def", def);
    const std::optional<Output> output = optional_output(call, items, capacity, count);
    if (output && !output->has_room(room_for(source, capacity))) return;
    std::string problem;
    const auto shapes = old_ones == OldOnes::Keep ? world.try_create_shapes(id, source, settings, &problem)
                                                  : world.try_replace_shapes(id, source, settings, &problem);
    if (!shapes) return call.decline(CAIRN_ERROR_BAD_DATA, problem);
    if (output) output->fill(*shapes);
}

} // namespace

cairn_status cairn_world_create_body(cairn_world* world, const cairn_body_def* def, cairn_body_id* result) {
    return guard(__func__, [&](Entry& call) {
        write_id(call.edit(world).create_body(read_or_default<BodyDef>(call, "def", def)), result);
    });
}

cairn_status cairn_world_create_shape(cairn_world* world, cairn_body_id body, const cairn_geometry* geometry,
                                      const cairn_shape_def* def, cairn_shape_id* result) {
    return guard(__func__, [&](Entry& call) {
        const Geometry form = read_geometry(call, "geometry", geometry);
        const auto settings = read_or_default<ShapeDef>(call, "def", def);
        write_id(call.edit(world).create_shape(BodyId::from_bits(body), form, settings), result);
    });
}

cairn_status cairn_world_create_outline_shapes(cairn_world* world, cairn_body_id body, const cairn_outline* outline,
                                               const cairn_shape_def* def, cairn_shape_id* items, size_t capacity,
                                               size_t* count) {
    return guard(__func__, [&](Entry& call) {
        add_shapes(call, world, body, read_outline(call, outline), def, OldOnes::Keep, items, capacity, count);
    });
}

cairn_status cairn_world_create_chain_shapes(cairn_world* world, cairn_body_id body, const cairn_chain* chain,
                                             const cairn_shape_def* def, cairn_shape_id* items, size_t capacity,
                                             size_t* count) {
    return guard(__func__, [&](Entry& call) {
        add_shapes(call, world, body, read_chain(call, chain), def, OldOnes::Keep, items, capacity, count);
    });
}

cairn_status cairn_world_replace_outline_shapes(cairn_world* world, cairn_body_id body, const cairn_outline* outline,
                                                const cairn_shape_def* def, cairn_shape_id* items, size_t capacity,
                                                size_t* count) {
    return guard(__func__, [&](Entry& call) {
        add_shapes(call, world, body, read_outline(call, outline), def, OldOnes::Replace, items, capacity, count);
    });
}

cairn_status cairn_world_replace_chain_shapes(cairn_world* world, cairn_body_id body, const cairn_chain* chain,
                                              const cairn_shape_def* def, cairn_shape_id* items, size_t capacity,
                                              size_t* count) {
    return guard(__func__, [&](Entry& call) {
        add_shapes(call, world, body, read_chain(call, chain), def, OldOnes::Replace, items, capacity, count);
    });
}

cairn_status cairn_world_destroy_body(cairn_world* world, cairn_body_id body) {
    return guard(__func__, [&](Entry& call) {
        report_missing(call, call.edit(world).destroy(BodyId::from_bits(body)),
                       "body must be the id of a body that exists");
    });
}

cairn_status cairn_world_contains_body(const cairn_world* world, cairn_body_id body, bool* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = call.read(world).contains(BodyId::from_bits(body));
    });
}

cairn_status cairn_world_get_body_count(const cairn_world* world, size_t* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = call.read(world).body_count(); });
}

cairn_status cairn_world_destroy_shape(cairn_world* world, cairn_shape_id shape) {
    return guard(__func__, [&](Entry& call) {
        report_missing(call, call.edit(world).destroy(ShapeId::from_bits(shape)),
                       "shape must be the id of a shape that exists");
    });
}

cairn_status cairn_world_contains_shape(const cairn_world* world, cairn_shape_id shape, bool* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = call.read(world).contains(ShapeId::from_bits(shape));
    });
}

cairn_status cairn_world_get_shape_count(const cairn_world* world, size_t* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = call.read(world).shape_count(); });
}

cairn_status cairn_world_destroy_joint(cairn_world* world, cairn_joint_id joint) {
    return guard(__func__, [&](Entry& call) {
        report_missing(call, call.edit(world).destroy(JointId::from_bits(joint)),
                       "joint must be the id of a joint that exists");
    });
}

cairn_status cairn_world_contains_joint(const cairn_world* world, cairn_joint_id joint, bool* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = call.read(world).contains(JointId::from_bits(joint));
    });
}

cairn_status cairn_world_get_joint_count(const cairn_world* world, size_t* result) {
    return guard(__func__, [&](Entry& call) { call.need("result", result) = call.read(world).joint_count(); });
}

cairn_status cairn_world_get_bodies(const cairn_world* world, cairn_body_id* items, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) { Output(call, items, capacity, count).fill(call.read(world).bodies()); });
}

cairn_status cairn_world_get_joints(const cairn_world* world, cairn_joint_id* items, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) { Output(call, items, capacity, count).fill(call.read(world).joints()); });
}

cairn_status cairn_world_get_poses(const cairn_world* world, const cairn_body_id* bodies, size_t body_count,
                                   cairn_draw_pose* results) {
    return guard(__func__, [&](Entry& call) {
        const World& source = call.read(world);
        write_poses(call, span_of(call, "bodies", bodies, body_count), results, [&](BodyId id) {
            const ConstBody body = source[id];
            return cairn_draw_pose{to_c(body.position()), body.angle()};
        });
    });
}
