#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/table.hpp"

namespace cairn::detail {

// Lists, for each node of a graph, the links that it has: a shape's contacts, or a body's joints.
// Their order is that of past edits, so no result may depend on it.
template <TypedIndex Node, TypedIndex Link>
class LinkLists {
public:
    explicit LinkLists(Allocator allocator) : heads_(allocator), neighbours_(allocator) {}

    void cover_nodes(std::size_t count) { grow(heads_, count); }

    [[nodiscard]] std::uint32_t count_of(Node node) const { return heads_[node].count; }

    void reserve(std::size_t links) { neighbours_.reserve(2 * links); }

    void insert(Link link, Node a, Node b) {
        grow(neighbours_, 2 * std::size_t{raw(link)} + 2);
        for (const auto& [end, node] : ends_of(link, a, b)) {
            const End next = std::exchange(heads_[node].first, end);
            neighbours_[end] = {no_index<End>, next};
            ++heads_[node].count;
            if (next != no_index<End>) neighbours_[next].previous = end;
        }
    }

    void erase(Link link, Node a, Node b) {
        for (const auto& [end, node] : ends_of(link, a, b)) {
            const auto [previous, next] = neighbours_[end];
            --heads_[node].count;
            (previous == no_index<End> ? heads_[node].first : neighbours_[previous].next) = next;
            if (next != no_index<End>) neighbours_[next].previous = previous;
        }
    }

    // `visit` may erase the link that it is given.
    template <class Visit>
    void for_each_of(Node node, Visit visit) const {
        for (End end = heads_[node].first; end != no_index<End>;) {
            visit(link_of(std::exchange(end, neighbours_[end].next)));
        }
    }

    // For a test that only a link between the two nodes can pass. It takes as long as the shorter of their lists.
    template <class Test>
    [[nodiscard]] bool any_between(Node a, Node b, Test test) const {
        for (End end = heads_[count_of(a) < count_of(b) ? a : b].first; end != no_index<End>;
             end = neighbours_[end].next) {
            if (test(link_of(end))) return true;
        }
        return false;
    }

    static auto fields(auto& self) { return std::tie(self.heads_, self.neighbours_); }

private:
    // 2 * link, plus 1 at its second node.
    enum class End : std::uint32_t {};

    struct Head {
        End first = no_index<End>;
        std::uint32_t count = 0;
    };

    struct Neighbours {
        End previous = no_index<End>;
        End next = no_index<End>;
    };

    [[nodiscard]] static Link link_of(End end) { return index_at<Link>(raw(end) / 2); }
    [[nodiscard]] static std::array<std::pair<End, Node>, 2> ends_of(Link link, Node a, Node b) {
        return {{{index_at<End>(2 * raw(link)), a}, {index_at<End>(2 * raw(link) + 1), b}}};
    }

    Table<Node, Head> heads_;
    Table<End, Neighbours> neighbours_;
};

} // namespace cairn::detail
