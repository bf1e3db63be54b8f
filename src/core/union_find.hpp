#pragma once

#include <atomic>

#include "core/table.hpp"

namespace cairn::detail {

// Disjoint sets of the numbers from 0. A set's root is its lowest member, whatever the order of uniting.
class UnionFind {
public:
    explicit UnionFind(Allocator allocator) : parents_(allocator) {}

    void reset(std::size_t count) {
        grow(parents_, count);
        for (std::uint32_t member = 0; member < count; ++member) set_parent(member, member);
    }

    // False where they were in one set already. Threads may call it at once.
    // Rem's algorithm: climbs from both members at once, and splices each path into the other on the way. Only a
    // root's new parent must be checked against other threads (Patwary, Refsnes and Manne, 2012).
    bool unite(std::uint32_t a, std::uint32_t b) {
        while (true) {
            const std::uint32_t above_a = parent_of(a);
            const std::uint32_t above_b = parent_of(b);
            if (above_a == above_b) return false;
            const bool a_is_lower = above_a < above_b;
            const std::uint32_t high = a_is_lower ? b : a;
            const std::uint32_t above_low = a_is_lower ? above_a : above_b;
            b = a_is_lower ? a : b;
            a = a_is_lower ? above_b : above_a;
            if (a != high) {
                set_parent(high, above_low);
            } else if (parents_[high].compare_exchange_strong(a, above_low, std::memory_order_relaxed)) {
                return true;
            }
        }
    }

    // A lower member of the same set, or the root itself.
    [[nodiscard]] std::uint32_t parent_of(std::uint32_t member) const {
        return parents_[member].load(std::memory_order_relaxed);
    }

    // After the last `unite`: makes the root the parent of each of the first so many members.
    void flatten(std::size_t count) {
        for (std::uint32_t member = 0; member < count; ++member) set_parent(member, parent_of(parent_of(member)));
    }

private:
    // `reset` follows every growth, so a copy need not keep its value.
    struct Parent : std::atomic<std::uint32_t> {
        Parent() = default;
        Parent(const Parent& /*other*/) : std::atomic<std::uint32_t>(0) {}
        Parent& operator=(const Parent& /*other*/) { return *this; }
        ~Parent() = default;
    };

    void set_parent(std::uint32_t member, std::uint32_t parent) {
        parents_[member].store(parent, std::memory_order_relaxed);
    }

    Array<Parent> parents_;
};

} // namespace cairn::detail
