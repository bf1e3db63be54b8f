#pragma once

#include <array>
#include <cstdint>

namespace cairn::testbed {

using Color = std::uint32_t; // 0xRRGGBB

namespace colors {

inline constexpr Color background = 0x1B1F27;
inline constexpr Color white = 0xDDE3EC;
inline constexpr Color amber = 0xE9A23B;
inline constexpr Color red = 0xE5707E;
inline constexpr Color green = 0x5CC8A8;
inline constexpr Color blue = 0x6C9BEA;
inline constexpr Color violet = 0xB98BE0;
inline constexpr Color lime = 0xC7D35A;
inline constexpr Color cyan = 0x58C2DC;
inline constexpr std::array assorted{amber, green, red, blue, lime, violet, cyan};

} // namespace colors

// Goes `share` 256ths of the way from one colour to the other.
[[nodiscard]] constexpr Color blend(Color from, Color to, std::uint32_t share) {
    const auto channels = [&](Color mask) {
        return ((from & mask) * (256 - share) + (to & mask) * share) >> 8U & mask;
    };
    return channels(0xFF00FFU) | channels(0x00FF00U);
}

} // namespace cairn::testbed
