// For the few tests that must see behind the public API.
#pragma once

#include "api/engine.hpp"

namespace cairn {

struct WorldAccess {
    static const detail::Engine& engine_of(const World& world) { return *world.engine_; }
};

} // namespace cairn
