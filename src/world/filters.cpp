#include "world/filters.hpp"

#include <algorithm>

namespace cairn::detail {

namespace {

bool may_collide(const State& state, BodyIndex a, BodyIndex b) {
    return !state.joints.lists.any_between(a, b, [&](JointIndex joint) {
        const JointBodies& bodies = state.joints.bodies_of(joint);
        return std::minmax(bodies.a, bodies.b) == std::minmax(a, b) && !state.joints.records[joint].collide;
    });
}

} // namespace

bool kinds_may_meet(const State& state, ShapeIndex a, ShapeIndex b) {
    const ShapeRecord& one = state.shapes[a];
    const ShapeRecord& other = state.shapes[b];
    if (one.sensor || other.sensor ? !one.sees(other) && !other.sees(one)
                                   : !state.is_dynamic(state.cores[a].body) && !state.is_dynamic(state.cores[b].body))
        return false;
    if (one.group != 0 && one.group == other.group) return one.group > 0;
    return (one.category & other.mask) != 0 && (other.category & one.mask) != 0;
}

bool are_of_one_kind(const State& state, ShapeIndex a, ShapeIndex b) {
    const auto kind_of = [&](ShapeIndex shape) {
        const ShapeRecord& record = state.shapes[shape];
        return std::tuple(record.category, record.mask, record.group, record.sensor, record.sees_sensors,
                          state.type_of(state.cores[shape].body));
    };
    return kind_of(a) == kind_of(b);
}

bool may_meet(const State& state, ShapeIndex a, ShapeIndex b) {
    const BodyIndex body_a = state.cores[a].body;
    const BodyIndex body_b = state.cores[b].body;
    if (body_a == body_b || !kinds_may_meet(state, a, b)) return false;
    return state.shapes[a].sensor || state.shapes[b].sensor || may_collide(state, body_a, body_b);
}

} // namespace cairn::detail
