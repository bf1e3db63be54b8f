#include "world/boxes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "body/bounds.hpp"

namespace cairn::detail {
namespace {

// A box for the broadphase, which will go on holding a moving shape for some steps.
Aabb padded(const State& state, BodyIndex body, const Aabb& box) {
    if (state.type_of(body) == BodyType::Static) return box;
    return box.grown(
        std::min(tuning::greatest_padding * state.units_per_meter, tuning::padding_share * box.half_perimeter()));
}

// The box that the broadphase should have for a shape that sweeps `swept`, or nothing where its own will do.
std::optional<Aabb> fitted(State& state, ShapeIndex shape, const Aabb& swept, Refit refit) {
    const Aabb& current = state.broadphase.box(shape);
    const Aabb needed = swept.grown(state.tolerances().margin / 2);
    if (!std::isfinite(needed.half_perimeter())) return std::nullopt;
    state.swept_boxes[shape] = needed;
    if (refit == Refit::GrowOnly)
        return current.contains(needed) ? std::nullopt : std::optional(current.united(needed));
    if (current.contains(needed) && current.half_perimeter() < tuning::loosest_box * needed.half_perimeter())
        return std::nullopt;
    return padded(state, state.cores[shape].body, needed);
}

Aabb fitted(Editor& editor, ShapeIndex shape) {
    std::array<Aabb, block_width> boxes;
    bound_shapes(editor.simd, editor.state.cores, editor.state.motions, {&shape, 1}, boxes);
    return fitted(editor.state, shape, boxes[0], Refit::Freely).value_or(editor.state.broadphase.box(shape));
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
    grow(swept_boxes_, shapes_.size() + block_width);
    bound_shapes(simd, state.cores, state.motions, shapes_, swept_boxes_);
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
        if (const std::optional<Aabb> box = fitted(state, shapes_[i], swept_boxes_[i], refit))
            new_boxes_.push_back({*box, shapes_[i]});
    }
}

void BoxFitter::apply_to(Broadphase& broadphase) {
    for (const NewBox& moved : new_boxes_) broadphase.move(moved.shape, moved.box);
    new_boxes_.clear();
}

} // namespace cairn::detail
