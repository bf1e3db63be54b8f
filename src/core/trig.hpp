// Trigonometry from adds and multiplies alone, since libm's differs between platforms.
#pragma once

#include <array>
#include <numbers>

#include "core/vec.hpp"

namespace cairn::detail {

inline constexpr float pi = std::numbers::pi_v<float>;

// pi / 2 in two parts. The first has few bits, so that its small multiples are exact.
inline constexpr float quarter_turn_high = 1.5703125F;
inline constexpr float quarter_turn_low = static_cast<float>(std::numbers::pi / 2 - 1.5703125);

// Taylor series in x^2, the highest power first. On [-pi/4, pi/4] they are good to a float's last bit.
inline constexpr std::array<float, 4> sine_terms{1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6};
inline constexpr std::array<float, 4> cosine_terms{1.0F / 40320, -1.0F / 720, 1.0F / 24, -1.0F / 2};

[[nodiscard]] float wrap_large_angle(float angle);

// The same direction, in (-pi, pi].
[[nodiscard]] inline float wrap_angle(float angle) {
    return angle > -std::numbers::pi_v<float> && angle <= std::numbers::pi_v<float> ? angle : wrap_large_angle(angle);
}

// (cos, sin) of any finite angle.
[[nodiscard]] Vec rotation_of(float angle);

// The inverse of turn_of, for a direction of any length.
[[nodiscard]] float angle_of(Vec direction);

// x^(1/n), for x in [0, 1].
[[nodiscard]] float nth_root(float x, int n);

} // namespace cairn::detail
