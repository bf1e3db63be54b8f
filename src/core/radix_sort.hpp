#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "core/table.hpp"

namespace cairn::detail {

// A stable sort by 32-bit keys below the greatest, without the branches that a general sort would mispredict. It takes
// a byte at a time, and skips those that no key uses. `room` is scratch, as long as the items.
template <class T, class Key>
void radix_sort(std::span<T> items, std::span<T> room, Key key) {
    if (items.size() < 2) return;
    if (items.size() <= block_width) {
        // An item's place is the number that come before it, which a compiler counts in lanes.
        std::array<std::uint32_t, block_width> keys{};
        std::array<std::uint32_t, block_width> places{};
        for (std::uint32_t i = 0; i < items.size(); ++i) keys[i] = key(room[i] = items[i]);
        for (std::uint32_t other = 0; other < items.size(); ++other) {
            for (std::uint32_t i = 0; i < block_width; ++i)
                places[i] += static_cast<std::uint32_t>(keys[other] < keys[i] + static_cast<std::uint32_t>(other < i));
        }
        for (std::uint32_t i = 0; i < items.size(); ++i) items[places[i]] = room[i];
        return;
    }
    std::uint32_t used_bits = 0;
    for (const T& item : items) used_bits |= key(item);
    for (std::uint32_t shift = 0; shift < 32 && used_bits >> shift != 0; shift += 8) {
        const auto digit = [&](const T& item) { return (key(item) >> shift) % 256; };
        std::array<std::uint32_t, 256> starts{};
        for (const T& item : items) ++starts[digit(item)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        std::ranges::copy(items, room.begin());
        for (const T& item : room.first(items.size())) items[starts[digit(item)]++] = item;
    }
}

template <class Items, class T, class Key>
void radix_sort(Items& items, Array<T>& room, Key key) {
    grow(room, items.size());
    radix_sort(std::span<T>(items), std::span<T>(room), key);
}

// By the first of a pair of keys, then by the second.
template <class T, class Keys>
void radix_sort_by_pair(Array<T>& items, Array<T>& room, Keys keys) {
    radix_sort(items, room, [&](const T& item) { return keys(item).second; });
    radix_sort(items, room, [&](const T& item) { return keys(item).first; });
}

} // namespace cairn::detail
