#pragma once

#include <box2d/box2d.h>

#include "scenes/scenes.hpp"

namespace cairn::bench {

// Creates the bodies and pins that are born at this step, and takes it with 4 substeps.
void take_step(b2WorldId world, const scenes::Scene& scene, int step);

} // namespace cairn::bench
