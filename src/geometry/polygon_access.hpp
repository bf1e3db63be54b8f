#pragma once

#include <span>

#include <cairn/geometry.hpp>

#include "core/call.hpp"

namespace cairn {

// The library's own way to a Polygon, for corners that are known to be strictly convex and counter-clockwise.
struct PolygonAccess {
    template <class Corners>
    [[nodiscard]] static Polygon make(const Corners& corners, float radius = 0) {
        Polygon polygon;
        polygon.vertices_.reserve(corners.size());
        for (const detail::Vec corner : corners) polygon.vertices_.emplace_back(corner.x, corner.y);
        polygon.radius_ = radius;
        return polygon;
    }

    // Error where the polygon has been moved from.
    [[nodiscard]] static std::span<const Vec2> corners(const detail::Call& call, const Polygon& polygon) {
        if (polygon.vertices_.empty()) call.fail("the polygon has no vertices, as it has been moved from");
        return polygon.vertices_;
    }
};

} // namespace cairn
