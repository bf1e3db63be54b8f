#include "solver/ordering.hpp"

#include <algorithm>
#include <numeric>

namespace cairn::detail {

void Ordering::make(std::uint32_t node_count, std::span<const Link> links) {
    starts_.assign(node_count + std::size_t{1}, 0);
    for (const Link& link : links) {
        ++starts_[link.a];
        ++starts_[link.b];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    neighbours_.resize(2 * links.size());
    for (const Link& link : links) {
        neighbours_[--starts_[link.a]] = link.b;
        neighbours_[--starts_[link.b]] = link.a;
    }

    // The last node that a search reaches is at an end of the graph, which is the best place to start.
    search_from(0);
    search_from(queue_.back());

    first_neighbours_.resize(node_count);
    std::iota(first_neighbours_.begin(), first_neighbours_.end(), 0U);
    for (const Link& link : links) {
        const auto [low, high] = std::minmax(positions_[link.a], positions_[link.b]);
        first_neighbours_[high] = std::min(first_neighbours_[high], low);
    }
}

// Breadth first, giving out positions from the last down.
void Ordering::search_from(std::uint32_t start) {
    const std::uint32_t count = size32(starts_) - 1;
    positions_.assign(count, count);
    queue_.clear();
    const auto reach = [&](std::uint32_t node) {
        if (positions_[node] != count) return;
        queue_.push_back(node);
        positions_[node] = count - size32(queue_);
    };
    reach(start);
    for (std::size_t next = 0; next < queue_.size(); ++next) { // NOLINT(modernize-loop-convert): the queue grows
        for (const std::uint32_t node : Range{starts_[queue_[next]], starts_[queue_[next] + 1]}.of(neighbours_))
            reach(node);
    }
}

std::uint64_t Ordering::work() const {
    std::uint64_t work = 0;
    for (std::uint32_t row = 0; row < first_neighbours_.size(); ++row) {
        for (std::uint32_t column = first_neighbours_[row]; column <= row; ++column) {
            work += 1 + column - std::max(first_neighbours_[row], first_neighbours_[column]);
        }
    }
    return work;
}

} // namespace cairn::detail
