// Added inertia for a light body that is squeezed under a far heavier one.
//
// The iterations pass a load through a body in proportion to its mass, so a ratio of R would take about sqrt(R) of
// them, and the least imbalance of that load would shoot the body out. For as long as it bears the load, it is given
// inertia to match, up to a small share of the heaviest body in its island. It keeps its own weight, so the forces in a
// structure at rest stay true. Only an island that rests on something gets any, so a free one keeps its momentum.
#pragma once

#include "solver/passes.hpp"

namespace cairn::detail {

// After the bodies are loaded. False where no island has masses far enough apart.
[[nodiscard]] bool scale_masses(const Passes& passes);

} // namespace cairn::detail
