#pragma once

#include <box2d/box2d.h>

#include "scenes/scenes.hpp"

namespace cairn::bench {

// Creates the bodies and joints that are born at this step, makes its edits, and takes it with 4 substeps.
void take_step(b2WorldId world, const scenes::Scene& scene, int step, std::vector<b2BodyId>& bodies);

} // namespace cairn::bench
