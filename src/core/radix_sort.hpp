#pragma once

#include <algorithm>
#include <array>
#include <numeric>

#include "core/table.hpp"

namespace cairn::detail {

// A stable sort by 32-bit keys, a byte at a time, which skips the bytes that no key uses. `room` is scratch.
template <class T, class Key>
void radix_sort(Array<T>& items, Array<T>& room, Key key) {
    std::uint32_t used_bits = 0;
    for (const T& item : items) used_bits |= key(item);
    for (std::uint32_t shift = 0; shift < 32 && used_bits >> shift != 0; shift += 8) {
        const auto digit = [&](const T& item) { return (key(item) >> shift) % 256; };
        std::array<std::uint32_t, 256> starts{};
        for (const T& item : items) ++starts[digit(item)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        room.assign(items.begin(), items.end());
        for (const T& item : room) items[starts[digit(item)]++] = item;
    }
}

} // namespace cairn::detail
