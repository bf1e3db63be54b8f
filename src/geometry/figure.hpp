// Queries work in doubles, in the world's frame, so they are as exact far from the origin as near it.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>

#include "geometry/convex.hpp"

namespace cairn::detail {

struct WideBox {
    WideVec lower{0, 0};
    WideVec upper{0, 0};

    void cover(WideVec point) {
        lower = {point.x < lower.x ? point.x : lower.x, point.y < lower.y ? point.y : lower.y};
        upper = {point.x > upper.x ? point.x : upper.x, point.y > upper.y ? point.y : upper.y};
    }
};

// A view of a rounded convex core at a place in the world.
struct Figure {
    const void* points = nullptr; // Counter-clockwise. Each record starts with its x and y, as floats.
    std::uint32_t stride = 0;     // The size of a record.
    std::uint32_t count = 0;
    double radius = 0;
    WideVec position{0, 0};
    WideVec rotation{1, 0};

    [[nodiscard]] WideVec local(std::uint32_t index) const {
        std::array<float, 2> point{};
        std::memcpy(point.data(), static_cast<const std::byte*>(points) + std::size_t{index} * stride, sizeof point);
        return widen({point[0], point[1]});
    }

    [[nodiscard]] WideVec operator[](std::uint32_t index) const { return position + rotate(rotation, local(index)); }

    [[nodiscard]] std::uint32_t after(std::uint32_t index) const { return index + 1 == count ? 0 : index + 1; }
};

[[nodiscard]] inline Figure figure_of(Vec point) {
    static constexpr std::array<float, 2> origin{};
    return {.points = origin.data(), .count = 1, .position = widen(point)};
}

[[nodiscard]] WideBox bounds_of(const Figure& figure);

// A query's geometry, checked. It allocates nothing, and must not outlive the geometry.
class Probe {
public:
    Probe(const Call& call, const Geometry& geometry, const Vec2& position, float angle);
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;

    [[nodiscard]] const Figure& figure() const { return figure_; }

private:
    void take(const Call& call, const Circle& circle);
    void take(const Call& call, const Polygon& polygon);
    void take(const Call& call, const Capsule& capsule);
    void take(const Call& call, const Segment& segment);
    void take_line(Vec a, Vec b, float radius);

    std::array<Vec, 2> ends_{};
    Figure figure_;
};

} // namespace cairn::detail
