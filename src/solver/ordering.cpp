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

    // The last node that a search reaches is at an end of its part of the graph, which is the best place to start.
    positions_.assign(node_count, node_count);
    queue_.clear();
    std::size_t parts = 0;
    for (std::uint32_t node = 0; node < node_count; ++node) {
        if (positions_[node] != node_count) continue;
        const std::size_t known = queue_.size();
        search_from(node);
        const std::uint32_t end = queue_.back();
        for (const std::uint32_t reached : std::span(queue_).subspan(known)) positions_[reached] = node_count;
        queue_.resize(known);
        search_from(end);
        ++parts;
    }
    find_first_neighbours(links);
    if (links.size() + parts != node_count || work() <= 4 * std::uint64_t{node_count}) return;
    number_by_branches();
    find_first_neighbours(links);
}

void Ordering::find_first_neighbours(std::span<const Link> links) {
    first_neighbours_.resize(positions_.size());
    std::iota(first_neighbours_.begin(), first_neighbours_.end(), 0U);
    for (const Link& link : links) {
        const auto [low, high] = std::minmax(positions_[link.a], positions_[link.b]);
        first_neighbours_[high] = std::min(first_neighbours_[high], low);
    }
}

// Breadth first, giving out positions from the last down.
void Ordering::search_from(std::uint32_t start) {
    const std::uint32_t count = size32(positions_);
    const auto reach = [&](std::uint32_t node) {
        if (positions_[node] != count) return;
        queue_.push_back(node);
        positions_[node] = count - size32(queue_);
    };
    std::size_t next = queue_.size();
    for (reach(start); next < queue_.size(); ++next) {
        for (const std::uint32_t node : neighbours_of(queue_[next])) reach(node);
    }
}

// Each node comes right after its branches, of which the largest comes first: so its row spans only the small ones.
// The queue has parents before their children, and a child's branch is smaller than its parent's.
void Ordering::number_by_branches() {
    const std::uint32_t count = size32(positions_);
    sizes_.assign(count, 0);
    for (std::size_t place = queue_.size(); place-- > 0;) {
        const std::uint32_t node = queue_[place];
        std::uint32_t size = 1;
        for (const std::uint32_t other : neighbours_of(node)) size += sizes_[other];
        sizes_[node] = size;
    }

    positions_.assign(count, count);
    std::uint32_t roots_end = 0;
    for (const std::uint32_t node : queue_) {
        if (positions_[node] == count) positions_[node] = (roots_end += sizes_[node]) - 1;
        const auto size_below = [&](std::uint32_t other) { return sizes_[other] < sizes_[node] ? sizes_[other] : 0; };
        std::uint32_t end = positions_[node] + 1 - sizes_[node];
        const auto place = [&](std::uint32_t child) {
            if (positions_[child] == count) positions_[child] = (end += sizes_[child]) - 1;
        };
        if (sizes_[node] > 1) place(std::ranges::max(neighbours_of(node), {}, size_below));
        for (const std::uint32_t child : neighbours_of(node)) place(child);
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
