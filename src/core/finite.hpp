// These stand in for std::isfinite and std::isnan. Without optimisation the linker may take those from a game that is
// built with -ffast-math, where they find nothing.
#pragma once

#include <bit>
#include <cstdint>

namespace cairn::detail {

[[nodiscard]] inline bool is_finite(float value) {
    constexpr std::uint32_t exponent = 0xFFU << 23U;
    return (std::bit_cast<std::uint32_t>(value) & exponent) != exponent;
}

[[nodiscard]] inline bool is_finite(double value) {
    constexpr std::uint64_t exponent = std::uint64_t{0x7FF} << 52U;
    return (std::bit_cast<std::uint64_t>(value) & exponent) != exponent;
}

// A NaN has every bit of its exponent set, and some of its fraction.
[[nodiscard]] inline bool is_nan(float value) {
    return std::bit_cast<std::uint32_t>(value) << 1U > 0xFFU << 24U;
}

[[nodiscard]] inline bool is_nan(double value) {
    return std::bit_cast<std::uint64_t>(value) << 1U > std::uint64_t{0x7FF} << 53U;
}

} // namespace cairn::detail
