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

[[nodiscard]] inline TwistOf<float> twist_of(const BodyVelocity& velocity) {
    return {velocity.linear, velocity.angular};
}

[[nodiscard]] inline TwistOf<float> inverse_mass_of(const BatchView& view, Slot slot) {
    const Vec freedom = view.has_restraints ? view.work.restraints[slot].freedom() : Vec{1, 1};
    return {freedom * view.work.velocities[slot].inverse_mass, view.work.delta_poses[slot].inverse_inertia};
}

inline void add_to(BodyVelocity& velocity, const TwistOf<float>& change) {
    velocity.linear += Vec{change.x, change.y};
    velocity.angular += change.z;
}

} // namespace cairn::detail
