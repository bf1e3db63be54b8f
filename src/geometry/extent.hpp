// How large geometry may be.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/call.hpp"

namespace cairn::detail {

// Within this, the square of any distance across a shape fits a float.
inline constexpr float max_extent = 1e18F;
inline constexpr std::string_view extent_rule = "finite and at most 1e+18 in size";

// For an outline with its holes, and for a chain.
inline constexpr std::size_t max_points = 100'000;

// False for a NaN.
[[nodiscard]] inline bool within_extent(Vec point) {
    return std::abs(point.x) <= max_extent && std::abs(point.y) <= max_extent;
}

// Also converts the vector to the library's own type.
[[nodiscard]] inline Vec checked_point(const Call& call, std::string_view field, const Vec2& point) {
    call.finite(field, point);
    call.require(within_extent(to_vec(point)), field, extent_rule, to_vec(point));
    return to_vec(point);
}

[[nodiscard]] inline float checked_radius(const Call& call, std::string_view field, float radius) {
    call.not_negative(field, radius);
    call.require(radius <= max_extent, field, extent_rule, radius);
    return radius;
}

// What is wrong with the first point that is out of range, or an empty string.
[[nodiscard]] inline std::string extent_problem(std::string_view field, std::span<const Vec2> points) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (within_extent(to_vec(points[i]))) continue;
        return std::string(field) + "[" + std::to_string(i) + "] must be " + std::string(extent_rule) + ", but is " +
               text_of(to_vec(points[i]));
    }
    return {};
}

// What is wrong with so many points, or an empty string.
[[nodiscard]] inline std::string count_problem(std::size_t points) {
    if (points <= max_points) return {};
    return "the number of points must be at most " + std::to_string(max_points) + ", but is " + std::to_string(points);
}

} // namespace cairn::detail
