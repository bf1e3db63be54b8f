// Plain formulas in double, as oracles for the geometry tests.
#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <cairn/error.hpp>
#include <cairn/geometry.hpp>

namespace cairn::test::plane {

using Point = glm::dvec2;
using Points = std::vector<Vec2>;

inline constexpr double pi = std::numbers::pi;

inline auto fails_with(const std::string& text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
}

inline Points corners_of(const Polygon& polygon) {
    return {polygon.vertices().begin(), polygon.vertices().end()};
}

// Twice the signed area of the triangle.
inline double side(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

inline bool cross_properly(Point a, Point b, Point c, Point d) {
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

template <class Visit>
void for_each_edge(std::span<const Vec2> ring, Visit visit) {
    for (std::size_t i = 0; i < ring.size(); ++i) visit(Point(ring[i]), Point(ring[(i + 1) % ring.size()]));
}

inline int winding_number(std::span<const Vec2> ring, Point point) {
    int winding = 0;
    for_each_edge(ring, [&](Point a, Point b) {
        if (a.y <= point.y && point.y < b.y && side(a, b, point) > 0) ++winding;
        if (b.y <= point.y && point.y < a.y && side(a, b, point) < 0) --winding;
    });
    return winding;
}

// The shoelace sums about `origin`.
struct Sums {
    Point origin{0, 0};
    double area = 0;
    Point first{0, 0};
    double second = 0;

    void add(std::span<const Vec2> ring, double weight = 1) {
        for_each_edge(ring, [&](Point from, Point to) {
            const Point a = from - origin;
            const Point b = to - origin;
            const double twice = weight * (a.x * b.y - a.y * b.x);
            area += twice / 2;
            first += twice / 6 * (a + b);
            second += twice / 12 * (a.x * a.x + a.x * b.x + b.x * b.x + a.y * a.y + a.y * b.y + b.y * b.y);
        });
    }
    [[nodiscard]] Point centroid() const { return origin + first / area; }
    [[nodiscard]] double inertia() const { return second - (first.x * first.x + first.y * first.y) / area; }
};

inline double signed_area(std::span<const Vec2> ring) {
    if (ring.empty()) return 0;
    Sums sums{.origin = Point(ring.front())};
    sums.add(ring);
    return sums.area;
}

inline bool turns_left_throughout(std::span<const Vec2> ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point after(ring[(i + 2) % ring.size()]);
        if (side(Point(ring[i]), Point(ring[(i + 1) % ring.size()]), after) <= 0) return false;
    }
    return ring.size() >= 3;
}

inline Vec2 polar(double radius, double angle, Point center = {0, 0}) {
    return {center.x + radius * std::cos(angle), center.y + radius * std::sin(angle)};
}

inline Points regular_polygon(int count, double radius, Point center = {0, 0}) {
    Points points(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) points[static_cast<std::size_t>(i)] = polar(radius, 2 * pi * i / count, center);
    return points;
}

inline Points rectangle(float left, float bottom, float right, float top) {
    return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}

// Cuts every edge into parts. The new points are rounded, so they are only nearly in line.
inline Points subdivided(std::span<const Vec2> ring, int parts) {
    Points points;
    for_each_edge(ring, [&](Point a, Point b) {
        for (int i = 0; i < parts; ++i) points.emplace_back(a + (b - a) * (static_cast<double>(i) / parts));
    });
    return points;
}

} // namespace cairn::test::plane
