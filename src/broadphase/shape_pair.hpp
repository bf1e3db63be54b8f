#pragma once

#include <compare>

#include "body/cores.hpp"
#include "core/radix_sort.hpp"

namespace cairn::detail {

struct ShapePair {
    ShapeIndex a{}; // The lower index.
    ShapeIndex b{};

    friend auto operator<=>(const ShapePair&, const ShapePair&) = default;
};

// By `a`, then by `b`. `room` is scratch.
template <class Pair>
void sort_pairs(Array<Pair>& pairs, Array<Pair>& room) {
    radix_sort_by_pair(pairs, room, [](const Pair& pair) { return std::pair(raw(pair.a), raw(pair.b)); });
}

} // namespace cairn::detail
