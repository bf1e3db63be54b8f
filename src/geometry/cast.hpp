#pragma once

#include <optional>

#include "geometry/figure.hpp"

namespace cairn::detail {

struct FigureEntry {
    double fraction = 0;  // Of the translation.
    WideVec normal{0, 0}; // Out of B.
    WideVec on_b{0, 0};
};

// Where A would first touch B if it came from infinitely far along the line of `translation`, which is not zero.
// The fraction is negative where that lies behind A.
[[nodiscard]] std::optional<FigureEntry> entry_along(const Figure& a, const WideVec& translation, const Figure& b);

} // namespace cairn::detail
