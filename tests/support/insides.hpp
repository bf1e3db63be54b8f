// For the few tests that must see behind the public API.
#pragma once

#include <cairn/world.hpp>

#include "api/engine.hpp"

namespace cairn {

struct WorldAccess {
    static const detail::Engine& engine_of(const World& world) {
        world.engine_->snapshots.open();
        return *world.engine_;
    }
    static bool is_packed(const World& world) { return world.engine_->snapshots.is_packed(); }
    static std::size_t own_bytes(const World& world) { return world.engine_->memory.bytes(); }
};

} // namespace cairn
