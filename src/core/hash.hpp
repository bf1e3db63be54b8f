#pragma once

#include <cstdint>

namespace cairn::detail {

// A bijection in each argument, so a change of one word always shows.
[[nodiscard]] constexpr std::uint64_t hash_with(std::uint64_t hash, std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 32U)) * 0xD6E8FEB86659FD93U;
    return hash ^ (hash >> 29U);
}

} // namespace cairn::detail
