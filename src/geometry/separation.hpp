#pragma once

#include "geometry/figure.hpp"

namespace cairn::detail {

struct FigureGap {
    double distance = 0;  // Negative in an overlap.
    WideVec normal{0, 1}; // From A to B.
    WideVec on_b{0, 0};
};

[[nodiscard]] FigureGap gap_between(const Figure& a, const Figure& b);

// Touching counts.
[[nodiscard]] bool figures_overlap(const Figure& a, const Figure& b);
[[nodiscard]] bool figure_overlaps_box(const Figure& figure, Vec lower, Vec upper);

} // namespace cairn::detail
