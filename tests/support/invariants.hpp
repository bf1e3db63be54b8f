// What must hold inside a world between any two calls.
#pragma once

#include <string>

#include <cairn/world.hpp>

namespace cairn::test {

// The first rule that the world's stores break, or an empty string. Numbers that have overflowed break none.
[[nodiscard]] std::string broken_invariant(const World& world);

// Whether every body is, and stays for a second, within so many units of the origin, and turns by less than that.
[[nodiscard]] bool is_within(const World& world, float range);

} // namespace cairn::test
