// Filtering without a branch on the test, for tests whose answers a CPU cannot predict.
#pragma once

#include <span>

#include "core/table.hpp"

namespace cairn::detail {

// || and && without their branches.
[[nodiscard]] inline bool either(bool a, bool b) {
    return (static_cast<unsigned>(a) | static_cast<unsigned>(b)) != 0;
}

[[nodiscard]] inline bool both(bool a, bool b) {
    return (static_cast<unsigned>(a) & static_cast<unsigned>(b)) != 0;
}

template <class T>
struct Partitioned {
    std::span<const T> passed;
    std::span<const T> failed;
};

// A stable partition of the items, made in `room`.
template <class Items, class T, class Test>
[[nodiscard]] Partitioned<T> partition(const Items& items, Array<T>& room, Test test) {
    grow(room, 2 * items.size());
    T* passed = room.data();
    T* failed = passed + items.size();
    for (std::uint32_t position = 0; position < items.size(); ++position) {
        const T item = items[position];
        const bool passes = test(item);
        *passed = *failed = item;
        passed += static_cast<std::size_t>(passes);
        failed += static_cast<std::size_t>(!passes);
    }
    return {{room.data(), passed}, {room.data() + items.size(), failed}};
}

} // namespace cairn::detail
