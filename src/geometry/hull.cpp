#include "geometry/hull.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "geometry/predicates.hpp"
#include "geometry/thinning.hpp"

namespace cairn::detail {
namespace {

// Andrew's monotone chain.
Array<Vec> exact_hull(Array<Vec> points) {
    // Stable, since 0 and -0 tie.
    std::stable_sort(points.begin(), points.end(), precedes);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    Array<Vec> hull;
    if (points.size() < 3) return hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Vec point : points) {
            while (hull.size() >= start + 2 && orientation(hull[hull.size() - 2], hull.back(), point) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

// How far rounding may have moved a point, along each axis: a float's step at the hull's place, and at its size.
WideVec resolution_of(std::span<const Vec> hull) {
    WideVec low = widen(hull.front());
    WideVec high = low;
    for (const Vec corner : hull) {
        const WideVec point = widen(corner);
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    const WideVec reach{std::max(-low.x, high.x), std::max(-low.y, high.y)};
    return static_cast<double>(std::numeric_limits<float>::epsilon()) * (reach + length(high - low));
}

// The distance of `corner` from the segment between its neighbours, in units of the resolution.
double prominence(Vec before, Vec corner, Vec after, WideVec resolution) {
    const WideVec chord = (widen(after) - widen(before)) / resolution;
    const WideVec offset = (widen(corner) - widen(before)) / resolution;
    return length(offset - std::clamp(dot(offset, chord) / dot(chord, chord), 0.0, 1.0) * chord);
}

} // namespace

Array<Vec> convex_hull(Array<Vec> points) {
    const Array<Vec> hull = exact_hull(std::move(points));
    if (hull.size() < 3) return {};
    const WideVec resolution = resolution_of(hull);
    Array<Vec> corners = thinned(hull, [&](Vec a, Vec b, Vec c) { return prominence(a, b, c, resolution); });
    std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end(), precedes), corners.end());
    return corners;
}

bool is_strictly_convex(std::span<const Vec> ring) {
    int leftmost_corners = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec before = ring[i];
        const Vec corner = ring[(i + 1) % ring.size()];
        const Vec after = ring[(i + 2) % ring.size()];
        if (orientation(before, corner, after) <= 0) return false;
        if (precedes(corner, before) && precedes(corner, after)) ++leftmost_corners;
    }
    return leftmost_corners == 1;
}

} // namespace cairn::detail
