#pragma once

#include "world/state.hpp"

namespace cairn::detail {

// Whether two shapes may meet, by all but the game's hook.
[[nodiscard]] bool may_meet(const State& state, ShapeIndex a, ShapeIndex b);

} // namespace cairn::detail
