#pragma once

#include "draw/pen.hpp"
#include "world/state.hpp"

namespace cairn::detail {

// Draws a symbol for each joint that may reach into the view, by index.
void draw_joints(const State& state, const Aabb& view, Pen& pen);

} // namespace cairn::detail
