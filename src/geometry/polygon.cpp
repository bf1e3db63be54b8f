#include <array>
#include <string>
#include <utility>

#include <cairn/geometry.hpp>

#include "core/call.hpp"
#include "core/trig.hpp"
#include "geometry/extent.hpp"
#include "geometry/hull.hpp"
#include "geometry/polygon_access.hpp"

namespace cairn {
namespace {

using detail::Array;
using detail::Call;
using detail::Vec;

Array<Vec> to_vecs(std::span<const Vec2> points) {
    Array<Vec> converted;
    converted.reserve(points.size());
    for (const Vec2& point : points) converted.push_back(detail::to_vec(point));
    return converted;
}

// Turns, then moves, and rounds once.
void place(const Call& call, std::span<Vec> corners, Vec offset, float angle) {
    call.finite("angle", angle);
    const detail::WideVec turn = detail::widen(detail::rotation_of(angle));
    for (Vec& corner : corners) {
        corner = detail::narrow(detail::rotate(turn, detail::widen(corner)) + detail::widen(offset));
        call.require(detail::within_extent(corner), "every vertex", detail::extent_rule, corner);
    }
}

} // namespace

Polygon Polygon::box(const Vec2& half_extents, const Vec2& center, float angle) {
    const Call call("Polygon::box");
    const Vec half = detail::checked_point(call, "half_extents", half_extents);
    call.require(half.x > 0 && half.y > 0, "half_extents", "positive", half);
    const Vec offset = detail::checked_point(call, "center", center);
    std::array corners{-half, Vec{half.x, -half.y}, half, Vec{-half.x, half.y}};
    place(call, corners, offset, angle);
    if (!detail::is_strictly_convex(corners)) {
        call.fail("a box with half_extents " + detail::text_of(half) + " is too thin for floats to hold at center " +
                  detail::text_of(offset));
    }
    return PolygonAccess::make(corners);
}

Polygon Polygon::hull(std::span<const Vec2> points) {
    const Call call("Polygon::hull");
    if (std::optional<Polygon> polygon = try_hull(points)) return std::move(*polygon);
    if (const std::string problem = detail::extent_problem("points", points); !problem.empty()) call.fail(problem);
    call.require(points.size() >= 3, "the number of points", "at least 3", points.size());
    call.fail("points must enclose an area, but all " + std::to_string(points.size()) + " lie on one line");
}

std::optional<Polygon> Polygon::try_hull(std::span<const Vec2> points) {
    const Call call("Polygon::try_hull");
    if (!detail::extent_problem("points", points).empty()) return std::nullopt;
    const Array<Vec> corners = detail::convex_hull(to_vecs(points));
    if (corners.empty()) return std::nullopt;
    return PolygonAccess::make(corners);
}

Polygon Polygon::transformed(const Vec2& offset, float angle) const {
    const Call call("Polygon::transformed");
    Array<Vec> corners = to_vecs(PolygonAccess::corners(call, *this));
    place(call, corners, detail::checked_point(call, "offset", offset), angle);
    // Rounding can flatten the corners of a fine curve.
    if (!detail::is_strictly_convex(corners)) corners = detail::convex_hull(std::move(corners));
    if (corners.empty()) {
        call.fail("the polygon is too thin for floats to hold at offset " + detail::text_of(detail::to_vec(offset)));
    }
    return PolygonAccess::make(corners, radius_);
}

Polygon Polygon::rounded(float radius) const {
    const Call call("Polygon::rounded");
    return PolygonAccess::make(to_vecs(PolygonAccess::corners(call, *this)),
                               detail::checked_radius(call, "radius", radius));
}

} // namespace cairn
