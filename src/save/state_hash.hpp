// The hash of all that a save holds. Those of the bodies and shapes are summed, so the static ones need be read only
// once.
#pragma once

#include "world/state.hpp"

namespace cairn::detail {

[[nodiscard]] std::uint64_t hash_of(const State& state);
[[nodiscard]] std::uint64_t hash_of(const State& state, BodyIndex body);
[[nodiscard]] std::uint64_t hash_of(const State& state, ShapeIndex shape);

// After a step: settles the static bodies and shapes that have been made or edited.
void settle_level(State& state);

} // namespace cairn::detail
