#pragma once

#include <vector>

#include <cairn/world.hpp>

#include "core/vec.hpp"

namespace cairn::detail {

// A shape along the world's axes, as seen from its body's centre of mass: all that is within `radius` of a convex core.
struct PlacedShape {
    void read(const ConstBody& body, const ConstShape& shape);

    std::vector<WideVec> core; // A point, a line's ends, or counter-clockwise corners.
    double radius = 0;
    std::vector<Vec2> local_points; // Scratch.
};

[[nodiscard]] inline WideVec wide_of(const Vec2& v) {
    return widen(to_vec(v));
}

[[nodiscard]] inline WideVec unit_of(WideVec v) {
    return v / length(v);
}

} // namespace cairn::detail
