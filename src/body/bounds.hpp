#pragma once

#include <span>

#include <cairn/settings.hpp>

#include "body/cores.hpp"
#include "geometry/aabb.hpp"

namespace cairn::detail {

struct BoundsInput {
    Simd simd;
    const Cores& cores;
    const Motions& motions;
    const Table<ShapeIndex, Aabb>& padded_boxes;
    float margin;  // It is added on every side.
    float loosest; // A padded box may be so many times as large as it need be.
};

// Makes boxes that hold the shapes all along their bodies' sweeps, from the cached poses on. Appends the shapes whose
// padded boxes no longer fit. A shape whose box would not be finite keeps the one that it has.
void bound_shapes(const BoundsInput& input, std::span<const ShapeIndex> shapes, Table<ShapeIndex, Aabb>& swept_boxes,
                  Array<ShapeIndex>& misfits);

} // namespace cairn::detail
