#include "geometry/outline/snapping.hpp"

#include <algorithm>
#include <limits>

#include "geometry/aabb.hpp"
#include "geometry/predicates.hpp"

namespace cairn::detail {
namespace {

// Of the greatest coordinate: what a scaling and a shift can add up to.
constexpr float snap_share = 4 * std::numeric_limits<float>::epsilon();

// A k-d tree in one array: the middle point of each range parts it, by x and y in turn.
class NearPoints {
public:
    NearPoints(Array<Vec> points, float reach) : points_(std::move(points)), reach_(reach) {
        for (const Vec point : points_) bounds_ = bounds_.united({point, point});
        sort(points_, 0);
    }

    // Lists the points within reach of a segment. It gives up where the search has become far too long.
    void find(Vec from, Vec to, Array<Vec>& found) {
        found.clear();
        search(points_, 0, bounds_, {widen(from), widen(to) - widen(from)}, found);
    }

private:
    struct Line {
        WideVec start;
        WideVec along;
    };

    static void sort(std::span<Vec> points, int axis) { // NOLINT(misc-no-recursion): it halves the points
        if (points.size() < 2) return;
        const std::size_t half = points.size() / 2;
        std::ranges::nth_element(points, points.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis](Vec point) { return std::pair(point[axis], point[1 - axis]); });
        sort(points.first(half), 1 - axis);
        sort(points.subspan(half + 1), 1 - axis);
    }

    // Whether the segment meets the box, grown by the reach: by the separating axes x, y and its own normal.
    [[nodiscard]] bool comes_near(const Line& line, const Aabb& box) const {
        const WideVec half = (widen(box.upper) - widen(box.lower)) / 2.0 + static_cast<double>(reach_);
        const WideVec apart = (widen(box.upper) + widen(box.lower)) / 2.0 - (line.start + line.along / 2.0);
        const WideVec size{std::abs(line.along.x), std::abs(line.along.y)};
        return std::abs(apart.x) <= half.x + size.x / 2 && std::abs(apart.y) <= half.y + size.y / 2 &&
               std::abs(cross(line.along, apart)) <= half.x * size.y + half.y * size.x;
    }

    // NOLINTNEXTLINE(misc-no-recursion): it halves the points
    void search(std::span<const Vec> points, int axis, const Aabb& box, const Line& line, Array<Vec>& found) {
        if (points.empty() || steps_left_ == 0 || !comes_near(line, box)) return;
        --steps_left_;
        const std::size_t half = points.size() / 2;
        const Vec middle = points[half];
        if (comes_near(line, {middle, middle})) found.push_back(middle);
        Aabb low = box;
        Aabb high = box;
        low.upper[axis] = high.lower[axis] = middle[axis];
        search(points.first(half), 1 - axis, low, line, found);
        search(points.subspan(half + 1), 1 - axis, high, line, found);
    }

    Array<Vec> points_;
    float reach_;
    Aabb bounds_;
    std::size_t steps_left_ = 100 * points_.size() + 1'000'000;
};

NearPoints near_points_of(const Rings& rings) {
    Array<Vec> points = sorted_points(rings);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    float size = 0;
    for (const Vec point : points) size = std::max({size, std::abs(point.x), std::abs(point.y)});
    return {std::move(points), snap_share * size};
}

Rings with_near_points_merged(Rings rings) {
    NearPoints near = near_points_of(rings);
    Array<Vec> found;
    for (Ring& ring : rings) {
        for (RingPoint& corner : ring) {
            near.find(corner.point, corner.point, found);
            if (!found.empty()) corner.point = *std::ranges::min_element(found, precedes);
        }
    }
    return rings;
}

} // namespace

Rings snapped(const Rings& rings) {
    const Rings merged = with_near_points_merged(rings);
    NearPoints near = near_points_of(merged);
    Array<Vec> found;
    Rings result;
    for (const Ring& ring : merged) {
        Ring& made = result.emplace_back();
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec from = ring[i].point;
            const Vec to = ring[(i + 1) % ring.size()].point;
            const auto progress = [&](Vec point) { return dot(widen(point) - widen(from), widen(to) - widen(from)); };
            near.find(from, to, found);
            std::ranges::sort(found, {}, [&](Vec point) { return std::tuple(progress(point), point.x, point.y); });
            if (from != to) made.push_back(ring[i]);
            for (const Vec point : found) {
                if (progress(point) > 0 && progress(point) < progress(to)) made.push_back({point, ring[i].index});
            }
        }
    }
    return result;
}

} // namespace cairn::detail
