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

void enter_shape(Editor& editor, ShapeIndex shape) {
    State& state = editor.state;
    const BodyIndex body = state.cores[shape].body;
    if (!state.bodies[body].enabled) return;
    const bool is_static = state.type_of(body) == BodyType::Static;
    state.broadphase.add(shape, is_static ? Broadphase::Layer::Static : Broadphase::Layer::Moving,
                         fitted(editor, shape));
}

void refresh_shape(Editor& editor, ShapeIndex shape) {
    State& state = editor.state;
    if (!state.bodies[state.cores[shape].body].enabled) return;
    if (const Aabb box = fitted(editor, shape); box != state.broadphase.box(shape)) {
        state.broadphase.move(shape, box);
        state.broadphase.update_trees();
    }
    make_stale(state.contacts, shape);
}

void BoxFitter::fit(State& state, Simd simd, std::span<const BodyIndex> bodies, Refit refit) {
    shapes_.clear();
    for (const BodyIndex body : bodies) state.for_each_shape(body, [&](ShapeIndex shape) { shapes_.push_back(shape); });
    find_misfits(state, simd, shapes_, refit, misfits_);
    for (const ShapeIndex shape : misfits_) {
        new_boxes_.push_back({refit == Refit::Freely ? padded(state, shape)
                                                     : state.broadphase.box(shape).united(state.swept_boxes[shape]),
                              shape});
    }
}

void BoxFitter::apply_to(Broadphase& broadphase) {
    for (const NewBox& moved : new_boxes_) broadphase.move(moved.shape, moved.box);
    new_boxes_.clear();
}

} // namespace cairn::detail
