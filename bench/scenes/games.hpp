// Scenes of the kinds that games have. Each lasts for as long as things move in it.
#pragma once

#include <cairn/queries.hpp>

#include "scenes/scenes.hpp"

namespace cairn::scenes {

struct Game {
    const char* name;
    const char* description;
    int steps;
    Bounds view; // Where the action is.
    Scene (*build)();
};

// Loose bodies: piles, debris, crowds and bullets.
[[nodiscard]] std::span<const Game, 13> pile_games();

// Jointed ones.
[[nodiscard]] std::span<const Game, 4> machine_games();

} // namespace cairn::scenes
