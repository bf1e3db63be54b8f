#pragma once

#include "game/mover/senses.hpp"

namespace cairn::detail {

// After a move: makes, places or destroys the body that stands for the mover in the world. `velocity` is the world's.
void keep_body(World& world, Mover& mover, const MoverSenses& senses, Vec velocity);

} // namespace cairn::detail
