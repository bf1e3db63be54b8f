#pragma once

#include "world/state.hpp"

namespace cairn::detail {

// Whether two shapes may meet, by all but the game's hook.
[[nodiscard]] bool may_meet(const State& state, ShapeIndex a, ShapeIndex b);

// The part of that which asks only about the shapes' filters, sensors and types of body; and whether those are the
// same.
[[nodiscard]] bool kinds_may_meet(const State& state, ShapeIndex a, ShapeIndex b);
[[nodiscard]] bool are_of_one_kind(const State& state, ShapeIndex a, ShapeIndex b);

} // namespace cairn::detail
