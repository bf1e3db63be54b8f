// The passes that `Impacts` is made of. Those that take blocks and change bodies take one colour.
#pragma once

#include "solver/workspace.hpp"

namespace cairn::detail {

// Sets each body on the path that it would follow with no impact.
void start_paths(const BatchView& view, Range slots);

// Finds when each closing contact meets, and each body's earliest such time.
void time_impacts(const BatchView& view, Range blocks);

// Collides the pairs that are due in this pass.
void collide_due(const BatchView& view, std::uint32_t pass, Range blocks);

// Sets the targets of the contacts around the impacts, for the iterations.
void retarget_contacts(const BatchView& view, Range blocks);

// Adds the impacts' changes to the velocities that the iterations start from.
void apply_impacts(const BatchView& view, Range slots);

// After the iterations. A body has its final velocity only from its last impact on.
void follow_paths(const BatchView& view, Range slots);

} // namespace cairn::detail
