#include "geometry/hull.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <set>
#include <utility>

#include "geometry/predicates.hpp"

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

// The flattest go first, so that a fine curve is thinned evenly and a true corner outlasts its near copies.
Array<Vec> without_flat_corners(std::span<const Vec> hull) {
    struct Corner {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        double prominence = 0;
    };
    const WideVec resolution = resolution_of(hull);
    const std::uint32_t count = size32(hull);
    Array<Corner> corners(count);
    std::set<std::pair<double, std::uint32_t>> flat;
    const auto measure = [&](std::uint32_t i) {
        Corner& corner = corners[i];
        flat.erase({corner.prominence, i});
        corner.prominence = prominence(hull[corner.before], hull[i], hull[corner.after], resolution);
        if (corner.prominence <= 1) flat.emplace(corner.prominence, i);
    };
    for (std::uint32_t i = 0; i < count; ++i) {
        corners[i] = {.before = (i + count - 1) % count, .after = (i + 1) % count};
        measure(i);
    }
    for (std::uint32_t left = count; !flat.empty(); --left) {
        if (left == 3) return {};
        const Corner dropped = corners[flat.begin()->second];
        flat.erase(flat.begin());
        corners[dropped.before].after = dropped.after;
        corners[dropped.after].before = dropped.before;
        measure(dropped.before);
        measure(dropped.after);
    }
    Array<Vec> kept;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (corners[i].prominence > 1) kept.push_back(hull[i]);
    }
    std::rotate(kept.begin(), std::min_element(kept.begin(), kept.end(), precedes), kept.end());
    return kept;
}

} // namespace

Array<Vec> convex_hull(Array<Vec> points) {
    const Array<Vec> hull = exact_hull(std::move(points));
    return hull.size() < 3 ? Array<Vec>{} : without_flat_corners(hull);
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
