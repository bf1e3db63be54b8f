#pragma once

#include <span>

#include <cairn/settings.hpp>

#include "body/cores.hpp"
#include "geometry/aabb.hpp"

namespace cairn::detail {

// Boxes that hold the shapes all along their bodies' sweeps, from the cached poses on.
// `boxes` is as long as `shapes`, rounded up to whole blocks.
void bound_shapes(Simd simd, const Cores& cores, const Motions& motions, std::span<const ShapeIndex> shapes,
                  std::span<Aabb> boxes);

} // namespace cairn::detail
