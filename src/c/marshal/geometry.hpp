// Conversions of geometry.
#pragma once

#include <cairn/geometry.hpp>

#include "c/marshal/entry.hpp"

namespace cairn::capi {

[[nodiscard]] std::vector<Vec2> read_points(const Entry& call, const char* argument, const cairn_vec2* points,
                                            std::size_t count);
[[nodiscard]] Geometry read_geometry(const Entry& call, const char* argument, const cairn_geometry* geometry);
// Error for another type.
[[nodiscard]] Polygon read_polygon(const Entry& call, const char* argument, const cairn_geometry* geometry);
[[nodiscard]] Outline read_outline(const Entry& call, const cairn_outline* outline);
[[nodiscard]] Chain read_chain(const Entry& call, const cairn_chain* chain);

// `corners` is where a polygon's have been written.
[[nodiscard]] cairn_geometry describe(const Geometry& geometry, const cairn_vec2* corners);

} // namespace cairn::capi
