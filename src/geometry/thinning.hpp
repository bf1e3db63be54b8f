#pragma once

#include <cstdint>
#include <set>
#include <utility>

#include "core/table.hpp"

namespace cairn::detail {

// The ring without the corners whose `prominence(before, corner, after)` is at most 1; empty if under three are left.
// The flattest go first, so that a fine curve is thinned evenly and a true corner outlasts its near copies.
template <class Corner, class Prominence>
[[nodiscard]] Array<Corner> thinned(const Array<Corner>& ring, Prominence prominence) {
    struct Link {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        double prominence = 0;
    };
    const std::uint32_t count = size32(ring);
    if (count < 3) return {};
    Array<Link> links(count);
    std::set<std::pair<double, std::uint32_t>> flat;
    const auto measure = [&](std::uint32_t i) {
        Link& link = links[i];
        flat.erase({link.prominence, i});
        link.prominence = prominence(ring[link.before], ring[i], ring[link.after]);
        if (link.prominence <= 1) flat.emplace(link.prominence, i);
    };
    for (std::uint32_t i = 0; i < count; ++i) {
        links[i] = {.before = (i + count - 1) % count, .after = (i + 1) % count};
        measure(i);
    }
    for (std::uint32_t left = count; !flat.empty(); --left) {
        if (left == 3) return {};
        const Link dropped = links[flat.begin()->second];
        flat.erase(flat.begin());
        links[dropped.before].after = dropped.after;
        links[dropped.after].before = dropped.before;
        measure(dropped.before);
        measure(dropped.after);
    }
    Array<Corner> kept;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (links[i].prominence > 1) kept.push_back(ring[i]);
    }
    return kept;
}

} // namespace cairn::detail
