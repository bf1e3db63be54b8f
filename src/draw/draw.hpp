#pragma once

#include <cairn/draw.hpp>

#include "world/state.hpp"

namespace cairn::detail {

// Debug drawing. It reads only the state, and keeps its lists off the world's memory, which is for one thread.
void draw_world(const State& state, Simd simd, const Aabb& view, const DrawOptions& options, Canvas& canvas);

} // namespace cairn::detail
