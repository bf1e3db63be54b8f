// One-way shapes and the game's hook decide, step by step, whether a contact is solid.
#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

// At the start of a step: has the hooked contacts of awake bodies looked at again.
void reopen_hooked(Engine& engine);

// For a contact with a new manifold, by which it would touch or not.
[[nodiscard]] bool passes_gates(Engine& engine, ContactIndex contact, bool would_touch);

// For a contact with no new manifold: whether it can stop B, which has moved so far as seen from A.
[[nodiscard]] bool may_block(const State& state, ContactIndex contact, Vec travel);

} // namespace cairn::detail
