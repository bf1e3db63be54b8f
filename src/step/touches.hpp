#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

[[nodiscard]] Narrowphase narrowphase_of(const Engine& engine, const StepContext& step);

// Renews the stale manifolds, and those of the moved bodies. One thread first moves the boxes in the broadphase's
// trees, which threads cannot share. Gives the milliseconds that this added.
double renew_manifolds(Engine& engine, const StepContext& step, std::span<const BodyIndex> moved);

// Makes the manifolds of new pairs, and follows those that begin or cease to touch: colours, islands, waking.
void update_touches(Engine& engine, const StepContext& step);

} // namespace cairn::detail
