#include "world/filters.hpp"

#include "world/pairs.hpp"

namespace cairn::detail {

namespace {

bool may_collide(const State& state, BodyIndex a, BodyIndex b) {
    if (!state.is_dynamic(a) && !state.is_dynamic(b)) return false;
    return !state.joints.lists.any_between(a, b, [&](JointIndex joint) {
        const JointBodies& bodies = state.joints.bodies_of(joint);
        return std::minmax(bodies.a, bodies.b) == std::minmax(a, b) && !state.joints.records[joint].collide;
    });
}

} // namespace

bool may_meet(const State& state, ShapeIndex a, ShapeIndex b) {
    const BodyIndex body_a = state.cores[a].body;
    const BodyIndex body_b = state.cores[b].body;
    const ShapeRecord& one = state.shapes[a];
    const ShapeRecord& other = state.shapes[b];
    if (body_a == body_b || (one.sensor && other.sensor)) return false;
    if (!one.sensor && !other.sensor && !may_collide(state, body_a, body_b)) return false;
    if (one.group != 0 && one.group == other.group) return one.group > 0;
    return (one.category & other.mask) != 0 && (other.category & one.mask) != 0;
}

bool hook_lets_meet(const Engine& engine, ShapeIndex a, ShapeIndex b) {
    return engine.hooks == nullptr || engine.hooks->should_meet(engine.state.id_of(a), engine.state.id_of(b));
}

void refilter(Engine& engine, ShapeIndex shape) {
    State& state = engine.state;
    destroy_contacts(engine, shape,
                     [&](const Pairing& pairing) { return !may_meet(state, pairing.shape_a, pairing.shape_b); });
    state.broadphase.report_again(shape);
    state.refiltered.insert(shape);
}

void review_refiltered(Engine& engine) {
    if (engine.hooks == nullptr) return;
    engine.state.refiltered.for_each([&](ShapeIndex shape) {
        destroy_contacts(engine, shape, [&](const Pairing& pairing) {
            return !hook_lets_meet(engine, pairing.shape_a, pairing.shape_b);
        });
    });
}

bool is_known(const State& state, ShapePair pair) {
    return (state.refiltered.contains(pair.a) || state.refiltered.contains(pair.b)) &&
           state.contacts.joins(pair.a, pair.b);
}

} // namespace cairn::detail
