#pragma once

#include <cstdint>

namespace cairn {

/// Which shapes meet, as solids or as sensors. Two do where each one's `category` has a bit of the other's `mask`.
struct Filter {
    std::uint64_t category = 1;
    std::uint64_t mask = ~std::uint64_t{0};
    /// Overrides the bits: shapes of one positive group always meet, and those of one negative group never do.
    std::int32_t group = 0;

    friend bool operator==(const Filter&, const Filter&) = default;
};

} // namespace cairn
