#include "geometry/figure.hpp"

#include <variant>

#include "core/trig.hpp"
#include "geometry/extent.hpp"
#include "geometry/polygon_access.hpp"

namespace cairn::detail {

WideBox bounds_of(const Figure& figure) {
    WideBox box{figure[0], figure[0]};
    for (std::uint32_t i = 1; i < figure.count; ++i) box.cover(figure[i]);
    return {box.lower - figure.radius, box.upper + figure.radius};
}

Probe::Probe(const Call& call, const Geometry& geometry, const Vec2& position, float angle) {
    if (geometry.valueless_by_exception()) call.fail("the geometry holds no value");
    std::visit([this, &call](const auto& shape) { this->take(call, shape); }, geometry);
    figure_.position = widen(checked_point(call, "position", position));
    call.finite("angle", angle);
    if (angle != 0) figure_.rotation = widen(rotation_of(angle));
}

void Probe::take(const Call& call, const Circle& circle) {
    const Vec center = checked_point(call, "Circle::center", circle.center);
    call.positive("Circle::radius", circle.radius);
    take_line(center, center, checked_radius(call, "Circle::radius", circle.radius));
}

void Probe::take(const Call& call, const Polygon& polygon) {
    const std::span<const Vec2> corners = PolygonAccess::corners(call, polygon);
    figure_ = {corners.data(), sizeof(Vec2), size32(corners), static_cast<double>(polygon.radius())};
}

void Probe::take(const Call& call, const Capsule& capsule) {
    const Vec a = checked_point(call, "Capsule::a", capsule.a);
    const Vec b = checked_point(call, "Capsule::b", capsule.b);
    call.positive("Capsule::radius", capsule.radius);
    take_line(a, b, checked_radius(call, "Capsule::radius", capsule.radius));
}

void Probe::take(const Call& call, const Segment& segment) {
    const Vec a = checked_point(call, "Segment::a", segment.a);
    const Vec b = checked_point(call, "Segment::b", segment.b);
    call.require(a != b, "Segment::b", "different from Segment::a", b);
    take_line(a, b, 0);
}

void Probe::take_line(Vec a, Vec b, float radius) {
    ends_ = {a, b};
    figure_ = {ends_.data(), sizeof(Vec), a == b ? 1U : 2U, static_cast<double>(radius)};
}

} // namespace cairn::detail
