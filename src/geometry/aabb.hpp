#pragma once

#include <algorithm>
#include <limits>

#include "core/vec.hpp"

namespace cairn::detail {

// An axis-aligned box. The default one is empty: it overlaps nothing, and a union ignores it.
struct alignas(16) Aabb {
    static constexpr float huge = std::numeric_limits<float>::max();

    Vec lower{huge, huge};
    Vec upper{-huge, -huge};

    [[nodiscard]] float half_perimeter() const { return (upper.x - lower.x) + (upper.y - lower.y); }

    [[nodiscard]] bool overlaps(const Aabb& other) const {
        // Without branches, which would be mispredicted.
        return static_cast<bool>(
            static_cast<int>(lower.x <= other.upper.x) & static_cast<int>(other.lower.x <= upper.x) &
            static_cast<int>(lower.y <= other.upper.y) & static_cast<int>(other.lower.y <= upper.y));
    }

    [[nodiscard]] bool contains(const Aabb& other) const {
        return lower.x <= other.lower.x && lower.y <= other.lower.y && other.upper.x <= upper.x &&
               other.upper.y <= upper.y;
    }

    [[nodiscard]] Aabb united(const Aabb& other) const {
        return {{std::min(lower.x, other.lower.x), std::min(lower.y, other.lower.y)},
                {std::max(upper.x, other.upper.x), std::max(upper.y, other.upper.y)}};
    }

    // The part that the two have in common.
    [[nodiscard]] Aabb within(const Aabb& other) const {
        return {{std::max(lower.x, other.lower.x), std::max(lower.y, other.lower.y)},
                {std::min(upper.x, other.upper.x), std::min(upper.y, other.upper.y)}};
    }

    [[nodiscard]] Aabb grown(float margin) const { return {lower - margin, upper + margin}; }

    friend bool operator==(const Aabb& a, const Aabb& b) { return a.contains(b) && b.contains(a); }
};

} // namespace cairn::detail
