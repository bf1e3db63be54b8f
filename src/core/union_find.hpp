#pragma once

#include <numeric>
#include <utility>

#include "core/table.hpp"

namespace cairn::detail {

// Disjoint sets of the numbers from 0. A set's root is its lowest member.
class UnionFind {
public:
    explicit UnionFind(Allocator allocator) : parents_(allocator) {}

    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    // False where they were in one set already.
    // Rem's algorithm: climbs from both members at once, and splices each path into the other on the way.
    bool unite(std::uint32_t a, std::uint32_t b) {
        while (parents_[a] != parents_[b]) {
            const bool a_is_lower = parents_[a] < parents_[b];
            const std::uint32_t low = a_is_lower ? a : b;
            const std::uint32_t high = a_is_lower ? b : a;
            a = std::exchange(parents_[high], parents_[low]);
            if (a == high) return true;
            b = low;
        }
        return false;
    }

    // After the last `unite`: each member's root.
    [[nodiscard]] std::span<const std::uint32_t> roots() {
        for (std::uint32_t& parent : parents_) parent = parents_[parent];
        return parents_;
    }

private:
    Array<std::uint32_t> parents_; // Never above the member itself.
};

} // namespace cairn::detail
