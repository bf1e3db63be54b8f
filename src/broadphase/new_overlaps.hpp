#pragma once

#include <cairn/settings.hpp>

#include "broadphase/shape_pair.hpp"
#include "geometry/aabb.hpp"

namespace cairn::detail {

// Appends each pair of one of `shapes` and one of `others`, in that order, that overlaps now and did not before.
void find_new_overlaps(Simd simd, const Table<ShapeIndex, Aabb>& now, const Table<ShapeIndex, Aabb>& before,
                       std::span<const ShapeIndex> shapes, std::span<const ShapeIndex> others, Array<ShapePair>& pairs);

} // namespace cairn::detail
