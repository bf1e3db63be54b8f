#pragma once

#include <cstdint>
#include <span>

#include "core/table.hpp"

namespace cairn::detail {

// Numbers the nodes of a graph so that neighbours are near each other: reverse Cuthill-McKee. That keeps a matrix's
// envelope narrow, for a tower or a wall as for a plank under many boxes. A bushy tree is numbered branch by branch.
class Ordering {
public:
    struct Link {
        std::uint32_t a = 0;
        std::uint32_t b = 0;
    };

    void make(std::uint32_t node_count, std::span<const Link> links);

    [[nodiscard]] std::uint32_t position_of(std::uint32_t node) const { return positions_[node]; }

    // For each position, the lowest position among that node and its neighbours.
    [[nodiscard]] std::span<const std::uint32_t> first_neighbours() const { return first_neighbours_; }

    // The cost of factoring, in products of blocks.
    [[nodiscard]] std::uint64_t work() const;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(starts_, neighbours_, queue_, sizes_, positions_, first_neighbours_);
    }

private:
    void search_from(std::uint32_t start);
    void number_by_branches();
    void find_first_neighbours(std::span<const Link> links);
    [[nodiscard]] std::span<const std::uint32_t> neighbours_of(std::uint32_t node) const {
        return Range{starts_[node], starts_[node + 1]}.of(neighbours_);
    }

    Array<std::uint32_t> starts_; // Of each node's `neighbours_`.
    Array<std::uint32_t> neighbours_;
    Array<std::uint32_t> queue_;
    Array<std::uint32_t> sizes_; // Of each node's branch.
    Array<std::uint32_t> positions_;
    Array<std::uint32_t> first_neighbours_;
};

} // namespace cairn::detail
