// The rings of an outline, cleaned of what editors leave in them.
#pragma once

#include <cstdint>
#include <span>

#include <cairn/geometry.hpp>

#include "core/table.hpp"
#include "core/vec.hpp"

namespace cairn::detail {

struct RingPoint {
    Vec point{0, 0};
    std::uint32_t index = 0; // In the user's list.
};

// Empty where it has no area.
using Ring = Array<RingPoint>;

// The outer ring, then one for each hole.
using Rings = Array<Ring>;

// Without repeated points, and without points exactly in line with their neighbours, such as the tips of spikes.
[[nodiscard]] Rings rings_of(const Outline& outline);

// Also without points that are in line but for rounding error, except where rings meet.
[[nodiscard]] Rings smoothed(const Rings& rings);

// The points of all rings, with repeats, by x and then y.
[[nodiscard]] Array<Vec> sorted_points(const Rings& rings);

// 1 where the ring runs counter-clockwise on the whole, and otherwise -1.
[[nodiscard]] int direction_of(const Ring& ring);

} // namespace cairn::detail
