#include "geometry/mass.hpp"

#include <cmath>
#include <numbers>

namespace cairn::detail {
namespace {

// The angle between two unit vectors, from 0 to pi.
double angle_between(WideVec a, WideVec b) {
    double tangent = length(b - a) / (2 + length(b + a)); // Of a quarter of the angle.
    for (int halving = 0; halving < 2; ++halving) tangent /= 1 + std::sqrt(1 + tangent * tangent);
    // atan t = t - t^3/3 + t^5/5 - ..., and t < 0.2.
    double series = 0;
    for (int power = 23; power > 0; power -= 2) series = 1.0 / power - tangent * tangent * series;
    return 16 * tangent * series;
}

// The integrals of 1, p and p.p over a region.
struct Moments {
    double area = 0;
    WideVec first{0, 0};
    double second = 0;

    // Adds a part whose own moments are taken about `origin`.
    void add(WideVec origin, const Moments& part) {
        area += part.area;
        first += part.first + part.area * origin;
        second += part.second + 2 * dot(origin, part.first) + part.area * dot(origin, origin);
    }
};

// About its third corner, which is at the origin.
Moments triangle(WideVec a, WideVec b) {
    const double area = cross(a, b) / 2;
    return {.area = area, .first = area / 3 * (a + b), .second = area / 6 * (dot(a, a) + dot(a, b) + dot(b, b))};
}

// About its centre.
Moments rectangle(double width, double height) {
    const double area = width * height;
    return {.area = area, .second = area * (width * width + height * height) / 12};
}

// About its apex. `chord` runs between the ends of the arc, on the unit circle.
Moments sector(double radius, double angle, WideVec chord) {
    const double square = radius * radius;
    return {
        .area = angle * square / 2, .first = -square * radius / 3 * perp(chord), .second = angle * square * square / 4};
}

// About the first vertex, so that nothing cancels in a small shape far from the origin.
Moments moments_of(Convex convex) {
    const std::size_t count = convex.vertices.size();
    const auto radius = static_cast<double>(convex.radius);
    if (count == 1) return sector(radius, 2 * std::numbers::pi, {0, 0});
    const WideVec origin = widen(convex.vertices.front().point);
    Moments total;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t next = (i + 1) % count;
        const WideVec a = widen(convex.vertices[i].point) - origin;
        const WideVec b = widen(convex.vertices[next].point) - origin;
        total.add({0, 0}, triangle(a, b));
        if (radius == 0) continue;
        const WideVec normal = wide_normal(convex.vertices, i);
        const WideVec next_normal = wide_normal(convex.vertices, next);
        total.add((a + b + radius * normal) / 2.0, rectangle(length(b - a), radius));
        total.add(b, sector(radius, angle_between(normal, next_normal), next_normal - normal));
    }
    return total;
}

} // namespace

Mass mass_of(Convex convex, float density) {
    const Moments moments = moments_of(convex);
    const WideVec origin = widen(convex.vertices.front().point);
    if (moments.area <= 0) return {.center = (origin + widen(convex.vertices.back().point)) / 2.0};
    const WideVec centroid = moments.first / moments.area;
    return {.mass = static_cast<double>(density) * moments.area,
            .center = origin + centroid,
            .inertia = static_cast<double>(density) * (moments.second - dot(centroid, moments.first))};
}

Mass without(const Mass& whole, const Mass& part) {
    if (part.mass == 0) return whole;
    const double mass = whole.mass - part.mass;
    if (mass <= 0) return {};
    const WideVec center = whole.center + (whole.center - part.center) * (part.mass / mass);
    const WideVec apart = part.center - center;
    return {mass, center, whole.inertia - part.inertia - mass * (part.mass / whole.mass) * dot(apart, apart)};
}

Mass combine(const Mass& a, const Mass& b) {
    if (b.mass == 0) return a;
    if (a.mass == 0) return b;
    const double mass = a.mass + b.mass;
    const double share = b.mass / mass;
    const WideVec apart = b.center - a.center;
    return {.mass = mass,
            .center = a.center + share * apart,
            .inertia = a.inertia + b.inertia + a.mass * share * dot(apart, apart)};
}

} // namespace cairn::detail
