// Bodies that overflow, or leave the supported range, are taken out so that the rest can go on.
#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

// After the solver: moves those among `bodies` whose motion has overflowed to the list of the lost, and puts them back
// where the step began.
void catch_overflows(Engine& engine, Array<BodyIndex>& bodies);

// Stops and disables the bodies in the workers' lists of the lost, and adds their events.
void remove_lost(Engine& engine);

} // namespace cairn::detail
