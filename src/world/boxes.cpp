#include "world/boxes.hpp"

#include <algorithm>

#include "body/bounds.hpp"

namespace cairn::detail {
namespace {

// A box for the broadphase, which will go on holding a moving shape for some steps.
Aabb padded(const State& state, ShapeIndex shape) {
    const Aabb& box = state.swept_boxes[shape];
    if (state.type_of(state.cores[shape].body) == BodyType::Static) return box;
    return box.grown(
        std::min(tuning::greatest_padding * state.units_per_meter, tuning::padding_share * box.half_perimeter()));
}

// Renews the swept boxes, and lists the shapes that need another box in the broadphase.
void find_misfits(State& state, Simd simd, std::span<const ShapeIndex> shapes, Refit refit,
                  Array<ShapeIndex>& misfits) {
    misfits.clear();
    const float loosest = refit == Refit::Freely ? tuning::loosest_box : Aabb::huge;
    bound_shapes({simd, state.cores, state.motions, state.broadphase.boxes(), state.tolerances().margin / 2, loosest},
                 shapes, state.swept_boxes, misfits);
}

Aabb fitted(Editor& editor, ShapeIndex shape) {
    State& state = editor.state;
    find_misfits(state, editor.simd, {&shape, 1}, Refit::Freely, editor.misfits);
    return editor.misfits.empty() ? state.broadphase.box(shape) : padded(state, shape);
}

void make_stale(Contacts& contacts, ShapeIndex shape) {
    contacts.for_each_of(shape, [&](ContactIndex contact) { contacts.stale.insert(contact); });
}

} // namespace

Aabb local_box(const State& state, ShapeIndex shape) {
    Aabb box;
    for (const Vertex& vertex : state.cores.convex(shape).vertices) box = box.united({vertex.point, vertex.point});
    return box.grown(state.cores[shape].radius);
}

void add_to_tree(State& state, ShapeIndex shape) {
    const BodyIndex body = state.cores[shape].body;
    state.compound_trees.add(body, shape, local_box(state, shape));
    if (state.has_proxy(shape)) state.compound_trees.note_proxy(body, shape);
}

void enter_shape(Editor& editor, ShapeIndex shape) {
    State& state = editor.state;
    const BodyIndex body = state.cores[shape].body;
    state.touch(shape);
    if (!state.bodies[body].enabled) return;
    const bool has_tree = state.compound_trees.find(body) != nullptr;
    const bool is_large =
        state.type_of(body) != BodyType::Static && state.bodies[body].shape_count >= tuning::fewest_for_a_tree;
    if (!has_tree && !is_large) return add_proxy(editor, shape);
    if (!has_tree) {
        state.for_each_shape(body, [&](ShapeIndex other) {
            if (state.has_proxy(other)) add_to_tree(state, other);
        });
    }
    add_to_tree(state, shape);
}

void remove_box(State& state, ShapeIndex shape) {
    const BodyIndex body = state.cores[shape].body;
    state.touch(shape);
    remove_proxy(state, shape);
    if (state.compound_trees.find(body) != nullptr) state.compound_trees.remove(body, shape);
}

void add_proxy(Editor& editor, ShapeIndex shape) {
    State& state = editor.state;
    const BodyIndex body = state.cores[shape].body;
    const bool is_static = state.type_of(body) == BodyType::Static;
    state.broadphase.add(shape, is_static ? Broadphase::Layer::Static : Broadphase::Layer::Moving,
                         fitted(editor, shape));
    if (state.compound_trees.find(body) != nullptr) state.compound_trees.note_proxy(body, shape);
}

void remove_proxy(State& state, ShapeIndex shape) {
    const BodyIndex body = state.cores[shape].body;
    if (state.has_proxy(shape) && state.compound_trees.find(body) != nullptr)
        state.compound_trees.forget_proxy(body, shape);
    state.broadphase.remove(shape);
    state.swept_boxes[shape] = {};
}

void refresh_shape(Editor& editor, ShapeIndex shape) {
    State& state = editor.state;
    const BodyIndex body = state.cores[shape].body;
    if (state.compound_trees.find(body) != nullptr) state.compound_trees.move(body, shape, local_box(state, shape));
    state.touch(shape);
    if (!state.has_proxy(shape)) return;
    if (const Aabb box = fitted(editor, shape); box != state.broadphase.box(shape)) {
        state.broadphase.note_move(shape, state.broadphase.set_box(shape, box));
        state.broadphase.update_trees();
    }
    make_stale(state.contacts, shape);
}

void BoxFitter::fit(State& state, Simd simd, std::span<const BodyIndex> bodies, Refit refit) {
    shapes_.clear();
    for (const BodyIndex body : bodies) {
        state.for_each_proxy(body, [&](ShapeIndex shape) { shapes_.push_back(shape); });
        state.compound_trees.set_changed(body);
    }
    find_misfits(state, simd, shapes_, refit, misfits_);
    for (const ShapeIndex shape : misfits_) {
        const Aabb box = refit == Refit::Freely ? padded(state, shape)
                                                : state.broadphase.box(shape).united(state.swept_boxes[shape]);
        moves_.push_back({shape, state.broadphase.set_box(shape, box)});
    }
}

void BoxFitter::apply_to(Broadphase& broadphase) {
    for (const Move& move : moves_) broadphase.note_move(move.shape, move.in_its_leaf);
    moves_.clear();
}

} // namespace cairn::detail
