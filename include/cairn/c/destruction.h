// Breaks a polygon into pieces. destruction.hpp describes the calls.
//
// They change nothing unless the ids fit. Where those are not wanted, `items` and `count` are both null.
#pragma once

#include <cairn/c/base.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

/// It needs room for 2.
CAIRN_API cairn_status cairn_slice(cairn_world* world, cairn_shape_id shape, cairn_vec2 from, cairn_vec2 to,
                                   cairn_body_id* items, size_t capacity, CAIRN_NULLABLE size_t* count);
/// It needs room for `piece_count`.
CAIRN_API cairn_status cairn_shatter(cairn_world* world, cairn_shape_id shape, cairn_vec2 point, int32_t piece_count,
                                     uint32_t seed, cairn_body_id* items, size_t capacity,
                                     CAIRN_NULLABLE size_t* count);

// NOLINTEND(modernize-*,readability-identifier-naming)
