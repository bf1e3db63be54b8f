// Plays a scene on Cairn. Nothing is kept between calls, so a clone or a restored world can carry on from any step.
#pragma once

#include <vector>

#include <cairn/world.hpp>

#include "scenes/scenes.hpp"

namespace cairn::scenes {

// Creates the bodies that are born at this step, and returns their ids in the scene's order.
std::vector<BodyId> load(World& world, const Scene& scene, int step = 0);

// Loads and takes each step from `first` up to `end`.
void play(World& world, const Scene& scene, int first, int end);

} // namespace cairn::scenes
