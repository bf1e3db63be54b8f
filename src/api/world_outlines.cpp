// World: many shapes at once, from an outline or a chain.
#include <iterator>

#include <cairn/world.hpp>

#include "api/engine.hpp"
#include "geometry/outline/outline.hpp"
#include "world/checks.hpp"
#include "world/lifetime.hpp"

namespace cairn {

using namespace detail;

namespace {

auto try_pieces(const Call& call, const Outline& outline, std::string& problem) {
    return try_pieces_of(call, outline, problem);
}

auto try_pieces(const Call& call, const Chain& chain, std::string& problem) {
    return try_segments_of(call, chain, problem);
}

template <class Source>
std::optional<std::vector<ShapeId>> try_add(const Call& call, Engine& engine, BodyId id, const Source& source,
                                            const ShapeDef& def, OldShapes old_shapes, std::string* problem) {
    const BodyIndex body = checked(call, engine.state, id);
    check(call, def);
    std::string why;
    auto pieces = try_pieces(call, source, why);
    if (problem != nullptr) *problem = why;
    if (!pieces) return std::nullopt;
    const std::vector<Geometry> geometry(std::move_iterator(pieces->begin()), std::move_iterator(pieces->end()));
    return create_shapes(call, engine.editor, body, geometry, def, old_shapes);
}

template <class Source>
std::vector<ShapeId> add(const Call& call, Engine& engine, BodyId id, const Source& source, const ShapeDef& def,
                         OldShapes old_shapes) {
    std::string problem;
    auto shapes = try_add(call, engine, id, source, def, old_shapes, &problem);
    if (!shapes) call.fail(problem);
    return *std::move(shapes);
}

} // namespace

std::vector<ShapeId> World::create_shapes(BodyId body, const Outline& outline, const ShapeDef& def) {
    const Call call("World::create_shapes");
    return add(call, engine_to_edit(call), body, outline, def, OldShapes::Keep);
}

std::optional<std::vector<ShapeId>> World::try_create_shapes(BodyId body, const Outline& outline, const ShapeDef& def,
                                                             std::string* problem) {
    const Call call("World::try_create_shapes");
    return try_add(call, engine_to_edit(call), body, outline, def, OldShapes::Keep, problem);
}

std::vector<ShapeId> World::create_shapes(BodyId body, const Chain& chain, const ShapeDef& def) {
    const Call call("World::create_shapes");
    return add(call, engine_to_edit(call), body, chain, def, OldShapes::Keep);
}

std::optional<std::vector<ShapeId>> World::try_create_shapes(BodyId body, const Chain& chain, const ShapeDef& def,
                                                             std::string* problem) {
    const Call call("World::try_create_shapes");
    return try_add(call, engine_to_edit(call), body, chain, def, OldShapes::Keep, problem);
}

std::vector<ShapeId> World::replace_shapes(BodyId body, const Outline& outline, const ShapeDef& def) {
    const Call call("World::replace_shapes");
    return add(call, engine_to_edit(call), body, outline, def, OldShapes::Replace);
}

std::optional<std::vector<ShapeId>> World::try_replace_shapes(BodyId body, const Outline& outline, const ShapeDef& def,
                                                              std::string* problem) {
    const Call call("World::try_replace_shapes");
    return try_add(call, engine_to_edit(call), body, outline, def, OldShapes::Replace, problem);
}

std::vector<ShapeId> World::replace_shapes(BodyId body, const Chain& chain, const ShapeDef& def) {
    const Call call("World::replace_shapes");
    return add(call, engine_to_edit(call), body, chain, def, OldShapes::Replace);
}

std::optional<std::vector<ShapeId>> World::try_replace_shapes(BodyId body, const Chain& chain, const ShapeDef& def,
                                                              std::string* problem) {
    const Call call("World::try_replace_shapes");
    return try_add(call, engine_to_edit(call), body, chain, def, OldShapes::Replace, problem);
}

} // namespace cairn
