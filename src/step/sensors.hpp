#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

// Once the bodies have moved: looks at the sensors' pairs that the step has noted, and lists entries and exits.
void update_sensors(Engine& engine, const StepContext& step);

} // namespace cairn::detail
