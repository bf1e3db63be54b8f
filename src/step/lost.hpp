// Bodies that overflow, or leave the supported range, are taken out so that the rest can go on.
#pragma once

#include "world/editor.hpp"

namespace cairn::detail {

// After the solver: moves those among `bodies` whose motion has overflowed to `lost`, and puts them back
// where the step began.
void catch_overflows(State& state, Array<BodyIndex>& bodies, Array<BodyIndex>& lost);

// Stops and disables the bodies in `lost`, adds their events, and empties it.
void remove_lost(Editor& editor, Array<BodyIndex>& lost, Array<BodyEvent>& events);

} // namespace cairn::detail
