// A seeded stand-in for a game, which edits its world in every way between uneven steps.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "support/edits.hpp"

namespace cairn::test {

// Hooks for a level, which hold no state.
[[nodiscard]] ContactHooks& level_hooks();

// A room with stacks, loose bodies, a heavy load, a turning paddle, a one-way belt, a hooked shelf, a sensor,
// bodies that drift to sleep, and joints of every type.
[[nodiscard]] World make_level(std::uint64_t seed, const WorldDef& def = {});

// A hash of the ids, poses, velocities, sleep and joints' loads that a game can read. It owes nothing to `state_hash`.
[[nodiscard]] std::uint64_t visible_hash(const World& world);

// The two halves of a frame: a step of some length, which may be 0, and a few edits.
void play_step(World& world, Choices& choices);
void play_edits(World& world, Choices& choices);

// Plays `steps` frames, and gives the hash of its events, `state_hash` and `visible_hash` after each.
// `after_step` sees each step's result before the edits that follow it.
std::vector<std::uint64_t> play(World& world, std::uint64_t seed, int steps,
                                const std::function<void()>& after_step = {});

} // namespace cairn::test
