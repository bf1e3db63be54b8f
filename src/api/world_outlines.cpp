// World: many shapes at once, from an outline or a chain.
#include <cairn/world.hpp>

#include "api/engine.hpp"
#include "api/pieces.hpp"
#include "geometry/outline/outline.hpp"
#include "world/checks.hpp"

namespace cairn {

using namespace detail;

namespace {

// These two give none, with a problem, for bad data.
std::vector<Piece> try_pieces(const Call& call, const Outline& outline, const ShapeDef& def, std::string& problem) {
    std::vector<Piece> pieces;
    if (std::optional<std::vector<Polygon>> polygons = try_pieces_of(call, outline, problem)) {
        for (Polygon& polygon : *polygons) pieces.push_back({std::move(polygon), def});
    }
    return pieces;
}

std::vector<Piece> try_pieces(const Call& call, const Chain& chain, const ShapeDef& def, std::string& problem) {
    const Call lenient("Chain", problem);
    lenient.require(chain.solid <= Side::Right, "solid", "a Side", static_cast<int>(chain.solid));
    for (const Material& material : chain.materials) check(lenient, material);
    std::vector<Piece> pieces;
    if (lenient.has_problem()) return pieces;
    for (const auto& [segment, start] : try_links_of(call, chain, problem)) {
        ShapeDef& own = pieces.emplace_back(Piece{segment, def}).def;
        if (!chain.materials.empty()) own.material = chain.materials[start];
        if (chain.solid == Side::Both) continue;
        assign(own.one_way, perp(to_vec(segment.b) - to_vec(segment.a)) * (chain.solid == Side::Left ? 1.0F : -1.0F));
        own.solid_ends = true;
    }
    return pieces;
}

template <class Source>
std::optional<std::vector<ShapeId>> try_add(const Call& call, Engine& engine, BodyId id, const Source& source,
                                            const ShapeDef& def, OldShapes old_shapes, std::string* problem) {
    const BodyIndex body = checked(call, engine.state, id);
    check(call, def);
    std::string why;
    const std::vector<Piece> pieces = try_pieces(call, source, def, why);
    if (problem != nullptr) *problem = why;
    if (pieces.empty()) return std::nullopt;
    return create_shapes(call, engine.editor, body, pieces, old_shapes);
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
