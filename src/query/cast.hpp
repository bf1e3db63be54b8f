// Rays, and geometry that is moved along a line.
#pragma once

#include <vector>

#include "query/shapes.hpp"

namespace cairn::detail {

[[nodiscard]] bool cast_first(const Query& query, const Figure& figure, Vec translation, CastHit& hit);
[[nodiscard]] bool cast_any(const Query& query, const Figure& figure, Vec translation);

// The nearest first.
void cast_all(const Query& query, const Figure& figure, Vec translation, std::vector<CastHit>& hits);

} // namespace cairn::detail
