// Scalar arithmetic on a body's three freedoms.
#pragma once

#include <glm/vec3.hpp>

#include "solver/workspace.hpp"

namespace cairn::detail {

// x, y and angle: of a velocity, an impulse or an inverse mass.
template <class T>
using TwistOf = glm::vec<3, T, glm::packed_mediump>;

template <class T>
[[nodiscard]] T dot(const TwistOf<T>& a, const TwistOf<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

[[nodiscard]] inline TwistOf<float> twist_of(const Mover& mover) {
    return {mover.linear, mover.angular};
}

[[nodiscard]] inline TwistOf<float> inverse_mass_of(const Workspace& work, Slot slot) {
    return {work.movers[slot].inverse_mass, work.movers[slot].inverse_mass, work.shifts[slot].inverse_inertia};
}

inline void add_to(Mover& mover, const TwistOf<float>& change) {
    mover.linear += Vec{change.x, change.y};
    mover.angular += change.z;
}

} // namespace cairn::detail
