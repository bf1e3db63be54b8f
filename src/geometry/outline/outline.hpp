// Outlines and chains as convex geometry. The try_ forms give nothing in place of an error, and write what is wrong
// to `problem`, without the call's name. They take the Call for its floating-point mode.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <cairn/geometry.hpp>

#include "core/call.hpp"

namespace cairn::detail {

// At least one piece.
[[nodiscard]] std::vector<Polygon> pieces_of(const Call& call, const Outline& outline);
[[nodiscard]] std::optional<std::vector<Polygon>> try_pieces_of(const Call& call, const Outline& outline,
                                                                std::string& problem);

struct ChainLink {
    Segment segment;
    std::size_t start = 0; // The index of its material in the chain's.
};

// They are in the chain's order, and each starts where the one before ends. None for a bad chain.
[[nodiscard]] std::vector<ChainLink> try_links_of(const Call& call, const Chain& chain, std::string& problem);

} // namespace cairn::detail
