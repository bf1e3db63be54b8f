#pragma once

#include <cstddef>

namespace cairn::test {

// How often this program has called any form of `operator new`.
[[nodiscard]] std::size_t allocation_count();

template <class Action>
[[nodiscard]] std::size_t allocations_in(const Action& action) {
    const std::size_t before = allocation_count();
    action();
    return allocation_count() - before;
}

} // namespace cairn::test
