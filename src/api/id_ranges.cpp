// The steps of an IdRange.
#include <cairn/id.hpp>

#include "api/engine.hpp"

namespace cairn::detail {
namespace {

template <class Index, class IdType>
void advance_by_slot(const Slots<Index>& slots, IdType& id, IdType& next) {
    id = {};
    for (; next && next.index < slots.extent() && !id; ++next.index) {
        if (const auto index = index_at<Index>(next.index); slots.in_use(index))
            id = {next.index, slots.generation(index)};
    }
}

} // namespace

void advance(const Engine& engine, BodyId& id, BodyId& next) {
    advance_by_slot(engine.state.body_slots, id, next);
}

void advance(const Engine& engine, JointId& id, JointId& next) {
    advance_by_slot(engine.state.joints.slots, id, next);
}

void advance(const Engine& engine, ShapeId& id, ShapeId& next) {
    const State& state = engine.state;
    id = {};
    if (!next || next.index >= state.shape_slots.extent()) return;
    // Destroyed shapes still lead on, until their slots are used again.
    auto shape = index_at<ShapeIndex>(next.index);
    if (state.shape_slots.generation(shape) - next.generation > 1) return;
    const BodyIndex body = state.cores[shape].body;
    while (shape != no_index<ShapeIndex> && !state.shape_slots.in_use(shape)) shape = state.shapes[shape].next;
    if (shape == no_index<ShapeIndex> || state.cores[shape].body != body) return;
    id = state.id_of(shape);
    const ShapeIndex following = state.shapes[shape].next;
    next = following == no_index<ShapeIndex> ? ShapeId{} : state.id_of(following);
}

} // namespace cairn::detail
