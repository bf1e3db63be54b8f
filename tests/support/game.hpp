// A seeded stand-in for a game, which edits its world in every way between uneven steps.
#pragma once

#include <cstdint>
#include <vector>

#include <cairn/cairn.hpp>

namespace cairn::test {

// A room with stacks, loose bodies, a heavy load and a turning paddle.
[[nodiscard]] World make_level(std::uint64_t seed, const WorldDef& def = {});

// A hash of the ids, poses, velocities and sleep that a game can read. It owes nothing to `state_hash`.
[[nodiscard]] std::uint64_t visible_hash(const World& world);

// Plays `steps` frames, and gives `state_hash` and `visible_hash` after each.
std::vector<std::uint64_t> play(World& world, std::uint64_t seed, int steps);

} // namespace cairn::test
