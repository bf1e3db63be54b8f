// Whether a one-way shape is solid to another shape, the visitor.
#pragma once

#include "world/state.hpp"

namespace cairn::detail {

// For a contact with a new manifold, within the margin. `moves` are those of the step before.
[[nodiscard]] bool one_way_holds(State& state, const Table<BodyIndex, PoseChange>& moves, ContactIndex contact);

// Whether each one-way shape of the pair faces the other, along a direction from A to B.
[[nodiscard]] bool one_ways_face(const State& state, const Pairing& pairing, Vec direction);

} // namespace cairn::detail
