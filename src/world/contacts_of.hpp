#pragma once

#include <span>

#include "world/engine.hpp"

namespace cairn::detail {

// Adds every contact of these bodies to `found`.
void find_contacts_of(Engine& engine, std::span<const BodyIndex> bodies, IndexSet<ContactIndex>& found);

} // namespace cairn::detail
