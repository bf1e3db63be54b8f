#pragma once

#include <memory>

#include "core/call.hpp"

namespace cairn {

class World;

namespace detail {

// What a world keeps for src/game, whose free functions then allocate nothing once they have run. It affects no result.
[[nodiscard]] std::shared_ptr<void>& scratch_slot(const Call& call, World& world);

} // namespace detail
} // namespace cairn
