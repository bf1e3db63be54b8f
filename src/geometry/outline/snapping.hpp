#pragma once

#include "geometry/outline/rings.hpp"

namespace cairn::detail {

// Rings that meet but for rounding, made to meet exactly: near points become one, and an edge gets a corner at each
// point that it nearly passes through.
[[nodiscard]] Rings snapped(const Rings& rings);

} // namespace cairn::detail
