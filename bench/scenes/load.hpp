// Plays a scene on Cairn. Nothing is kept between calls, so a clone or a restored world can carry on from any step.
#pragma once

#include <vector>

#include <cairn/world.hpp>

#include "scenes/scenes.hpp"

namespace cairn::scenes {

// Creates the bodies that are born at this step, and returns their ids in the scene's order.
std::vector<BodyId> load(World& world, const Scene& scene, int step = 0);

// Pulls and destroys bodies, in a scene that does. `ids` are those of all that have been born.
void edit(World& world, const Scene& scene, int step, std::span<const BodyId> ids);

// The same, for a caller that has kept no ids. It finds them by their user data.
void edit(World& world, const Scene& scene, int step);

// Loads, edits and takes each step from `first` up to `end`.
void play(World& world, const Scene& scene, int first, int end);

} // namespace cairn::scenes
