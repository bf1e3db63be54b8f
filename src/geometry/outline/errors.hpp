// Says what is wrong with an outline, in terms of the user's own indices.
#pragma once

#include <cstdint>
#include <string>

#include "geometry/outline/rings.hpp"

namespace cairn::detail {

// From a corner of a ring to the next.
struct RingEdge {
    std::uint32_t ring = 0;
    std::uint32_t corner = 0;
};

// A place where the rings wind round the plane in a way that no solid with holes does.
struct RingOverlap {
    Vec from{0, 0}; // The region lies just above the line from here...
    Vec to{0, 0};   // ...to here.
    Vec at{0, 0};   // The point of a ring to report.
};

// "points", or "holes[2]".
[[nodiscard]] std::string ring_name(std::size_t ring);

[[nodiscard]] std::string describe_crossing(const Rings& rings, RingEdge first, RingEdge second);
[[nodiscard]] std::string describe_overlap(const Rings& rings, const RingOverlap& overlap);

} // namespace cairn::detail
