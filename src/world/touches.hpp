#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

[[nodiscard]] Narrowphase narrowphase_of(const Engine& engine, const StepContext& step);

// Renews the stale manifolds, and follows those that begin or cease to touch: colours, islands, waking.
void update_contacts(Engine& engine, const StepContext& step);

} // namespace cairn::detail
