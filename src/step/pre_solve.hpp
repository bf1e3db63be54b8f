// One-way shapes and the game's hook decide, step by step, whether a contact is solid.
#pragma once

#include <cairn/contact.hpp>

#include "world/state.hpp"

namespace cairn::detail {

// At the start of a step: has the hooked contacts of awake bodies looked at again. `bodies` is scratch.
void reopen_hooked(State& state, IndexSet<BodyIndex>& bodies);

// Decides whether a contact with a new manifold is solid.
[[nodiscard]] bool pre_solve_keeps(ContactHooks* hooks, State& state, const Table<BodyIndex, PoseChange>& moves,
                                   ContactIndex contact, bool would_touch);

// For a contact with no new manifold: whether it can stop B, which has moved so far as seen from A.
[[nodiscard]] bool may_block(const State& state, ContactIndex contact, Vec travel);

} // namespace cairn::detail
