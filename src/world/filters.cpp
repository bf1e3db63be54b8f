#include "world/filters.hpp"

#include <algorithm>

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

} // namespace cairn::detail
