#pragma once

#include "game/pushes.hpp"

namespace cairn::detail {

// The force and torque of a body's contacts and joints, in the last step in which it was awake, if that was `dt` long.
[[nodiscard]] Shove support_of(const World& world, const ConstBody& body, float dt, ForceScratch& scratch);

} // namespace cairn::detail
