#include "geometry/outline/rings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "geometry/predicates.hpp"
#include "geometry/thinning.hpp"

namespace cairn::detail {
namespace {

constexpr double prominent = std::numeric_limits<double>::max();

// Rounding puts three points of a line up to sqrt(2) float steps out of line.
constexpr double rounding_error = 1.5 * static_cast<double>(std::numeric_limits<float>::epsilon());

// A corner that is higher than this, for its length, is meant, however coarse the floats are there.
constexpr double steepest_error = 1e-3;

Ring ring_of(std::span<const Vec2> points) {
    Ring ring;
    ring.reserve(points.size());
    for (const Vec2& point : points) ring.push_back({.point = to_vec(point), .index = size32(ring)});
    return thinned(ring, [](RingPoint a, RingPoint b, RingPoint c) {
        return orientation(a.point, b.point, c.point) == 0 ? 0 : prominent;
    });
}

// Along each axis. Neither is zero in a ring that has a corner.
WideVec resolution_of(const Ring& ring) {
    Vec reach{0, 0};
    for (const RingPoint& corner : ring) {
        reach = {std::max(reach.x, std::abs(corner.point.x)), std::max(reach.y, std::abs(corner.point.y))};
    }
    return rounding_error * widen(reach);
}

double longest_side(WideVec u, WideVec v) {
    return std::sqrt(std::max({dot(u, u), dot(v, v), dot(v - u, v - u)}));
}

// The least height of the triangle, in units of the resolution. It is small for a flat corner and for a spike.
double ring_prominence(Vec a, Vec b, Vec c, WideVec resolution) {
    const WideVec u = widen(a) - widen(b);
    const WideVec v = widen(c) - widen(b);
    const double side = longest_side(u, v);
    if (std::abs(cross(u, v)) > steepest_error * side * side) return prominent;
    return std::abs(cross(u / resolution, v / resolution)) / longest_side(u / resolution, v / resolution);
}

bool is_tip(Vec a, Vec b, Vec c) {
    return dot(widen(a) - widen(b), widen(c) - widen(b)) > 0;
}

Rings smoothed_once(const Rings& rings) {
    const Array<Vec> points = sorted_points(rings);
    const auto is_shared = [&](Vec point) {
        const auto second = std::lower_bound(points.begin(), points.end(), point, precedes) + 1;
        return second != points.end() && *second == point;
    };
    Rings smooth;
    for (const Ring& ring : rings) {
        const WideVec resolution = resolution_of(ring);
        smooth.push_back(thinned(ring, [&](RingPoint a, RingPoint b, RingPoint c) {
            if (orientation(a.point, b.point, c.point) == 0) return 0.0;
            const double height = ring_prominence(a.point, b.point, c.point, resolution);
            // Moving an edge off a point where rings meet would leave a sliver between them.
            return height <= 1 && (is_tip(a.point, b.point, c.point) || !is_shared(b.point)) ? height : prominent;
        }));
    }
    return smooth;
}

} // namespace

Rings rings_of(const Outline& outline) {
    Rings rings{ring_of(outline.points)};
    for (const std::vector<Vec2>& hole : outline.holes) rings.push_back(ring_of(hole));
    return rings;
}

Rings smoothed(const Rings& rings) {
    // Twice, since a spike shares points with itself until it is gone.
    return smoothed_once(smoothed_once(rings));
}

Array<Vec> sorted_points(const Rings& rings) {
    Array<Vec> points;
    for (const Ring& ring : rings) {
        for (const RingPoint& corner : ring) points.push_back(corner.point);
    }
    // Stable, since 0 and -0 tie.
    std::stable_sort(points.begin(), points.end(), precedes);
    return points;
}

int direction_of(const Ring& ring) {
    double area = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        area += precise_twice_area(ring[0].point, ring[i - 1].point, ring[i].point);
    }
    return area >= 0 ? 1 : -1;
}

} // namespace cairn::detail
