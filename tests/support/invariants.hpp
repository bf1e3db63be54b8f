// What must hold inside a world between any two calls.
#pragma once

#include <string>

#include <cairn/world.hpp>

namespace cairn::test {

// The first rule that the world's stores break, or an empty string. Numbers that have overflowed break none.
[[nodiscard]] std::string broken_invariant(const World& world);

} // namespace cairn::test
