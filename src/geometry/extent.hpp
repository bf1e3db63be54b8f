// How large geometry may be.
#pragma once

#include <cmath>
#include <span>
#include <string>
#include <string_view>

#include "core/call.hpp"

namespace cairn::detail {

// Within this, the square of any distance across a shape fits a float.
inline constexpr float max_extent = 1e18F;
inline constexpr std::string_view extent_rule = "finite and at most 1e+18 in size";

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

} // namespace cairn::detail
