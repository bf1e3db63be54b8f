// Filters that do not branch on their test, for tests whose answers a CPU cannot predict.
#pragma once

#include <span>
#include <utility>

#include "core/table.hpp"

namespace cairn::detail {

// || and && without their branches.
[[nodiscard]] inline bool either(bool a, bool b) {
    return (static_cast<unsigned>(a) | static_cast<unsigned>(b)) != 0;
}

[[nodiscard]] inline bool both(bool a, bool b) {
    return (static_cast<unsigned>(a) & static_cast<unsigned>(b)) != 0;
}

template <class Items, class T, class Test>
void append_where(const Items& items, Array<T>& list, Test test) {
    std::size_t count = list.size();
    list.resize(count + items.size());
    for (const T& item : items) {
        list[count] = item;
        count += static_cast<std::size_t>(test(item));
    }
    list.resize(count);
}

template <class T>
class Sieve {
public:
    // Those that pass and those that fail, each in their order. They last until the next call.
    template <class Test>
    std::pair<std::span<const T>, std::span<const T>> split(std::span<const T> items, Test test) {
        grow(room_, 2 * items.size());
        T* passed = room_.data();
        T* failed = passed + items.size();
        for (const T& item : items) {
            const bool passes = test(item);
            *passed = *failed = item;
            passed += static_cast<std::size_t>(passes);
            failed += static_cast<std::size_t>(!passes);
        }
        return {{room_.data(), passed}, {room_.data() + items.size(), failed}};
    }

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(room_);
    }

private:
    Array<T> room_;
};

} // namespace cairn::detail
