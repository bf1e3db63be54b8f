// Which shapes may meet.
#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

// By all but the game's hook.
[[nodiscard]] bool may_meet(const State& state, ShapeIndex a, ShapeIndex b);

[[nodiscard]] bool hook_lets_meet(const Engine& engine, ShapeIndex a, ShapeIndex b);

// After a change of what the shape may meet: ends the contacts that are ruled out, and has the next step look for more.
void refilter(Engine& engine, ShapeIndex shape);

// At the start of a step: asks the hook again about the contacts of refiltered shapes.
void review_refiltered(Engine& engine);

// Whether the pair has a contact already, as one of a refiltered shape may.
[[nodiscard]] bool is_known(const State& state, ShapePair pair);

} // namespace cairn::detail
