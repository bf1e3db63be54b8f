#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

// `dt` is positive.
void step(Engine& engine, float dt);

} // namespace cairn::detail
