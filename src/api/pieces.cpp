#include "api/pieces.hpp"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "core/hash.hpp"
#include "world/lifetime.hpp"
#include "world/masses.hpp"

namespace cairn::detail {
namespace {

// The same whichever vertex comes first.
std::uint64_t hash_of_corners(Convex convex) {
    std::uint64_t sum = 0;
    for (const Vertex& vertex : convex.vertices)
        sum += hash_with(1, std::bit_cast<std::uint64_t>(vertex.point + Vec{0, 0}));
    return sum;
}

// A polygon may start from any corner. A segment's direction counts.
bool has_the_same_corners(Convex one, Convex other) {
    const std::size_t count = one.vertices.size();
    if (count != other.vertices.size() || one.radius != other.radius) return false;
    const auto start =
        std::ranges::find(other.vertices, one.vertices[0].point, &Vertex::point) - other.vertices.begin();
    for (std::size_t i = 0; i < count; ++i) {
        if (one.vertices[i].point !=
            other.vertices[(i + (count > 2 ? static_cast<std::size_t>(start) : 0)) % count].point)
            return false;
    }
    return true;
}

bool is_piece(const State& state, ShapeIndex shape, const Piece& piece, Convex convex) {
    ShapeRecord wanted = record_of(static_cast<GeometryKind>(piece.geometry.index()), piece.def);
    wanted.previous = state.shapes[shape].previous;
    wanted.next = state.shapes[shape].next;
    return wanted == state.shapes[shape] && has_the_same_corners(convex, state.cores.convex(shape));
}

// Gives each piece the id of an old shape that is the same, and destroys the others. Says whether there were any.
bool keep_equal_shapes(const Call& call, Editor& editor, BodyIndex body, std::span<const Piece> pieces,
                       std::span<ShapeId> ids) {
    State& state = editor.state;
    std::unordered_map<std::uint64_t, std::vector<std::size_t>> by_corners;
    for (std::size_t i = pieces.size(); i-- > 0;)
        by_corners[hash_of_corners(to_convex(call, pieces[i].geometry, editor.new_vertices))].push_back(i);
    bool any_destroyed = false;
    state.for_each_shape(body, [&](ShapeIndex shape) {
        const auto found = by_corners.find(hash_of_corners(state.cores.convex(shape)));
        if (found != by_corners.end() && !found->second.empty()) {
            const std::size_t i = found->second.back();
            if (is_piece(state, shape, pieces[i], to_convex(call, pieces[i].geometry, editor.new_vertices))) {
                ids[i] = state.id_of(shape);
                return found->second.pop_back();
            }
        }
        detach_shape(editor, shape);
        any_destroyed = true;
    });
    return any_destroyed;
}

} // namespace

std::vector<ShapeId> create_shapes(const Call& call, Editor& editor, BodyIndex body, std::span<const Piece> pieces,
                                   OldShapes old_shapes) {
    State& state = editor.state;
    const bool replace = old_shapes == OldShapes::Replace;
    Mass mass = replace && takes_mass_from_shapes(state, body) ? Mass{} : state.bodies[body].mass;
    for (const Piece& piece : pieces)
        mass = with_shape(call, state, body, mass, to_convex(call, piece.geometry, editor.new_vertices), piece.def);

    std::vector<ShapeId> ids(pieces.size());
    bool has_changed = replace && keep_equal_shapes(call, editor, body, pieces, ids);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (ids[i]) continue;
        const auto& [geometry, def] = pieces[i];
        ids[i] = state.id_of(
            attach_shape(editor, body, geometry.index(), to_convex(call, geometry, editor.new_vertices), def));
        has_changed = true;
    }
    if (has_changed) change_mass(editor, body, mass, unless_new(state, body));
    return ids;
}

} // namespace cairn::detail
