// Geometry, in its body's frame. geometry.hpp has the rules. A call keeps no pointer to the caller's points.
#pragma once

#include <cairn/c/base.h>
#include <cairn/c/material.h>

// NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C.

typedef int32_t cairn_geometry_type;
enum {
    CAIRN_GEOMETRY_TYPE_CIRCLE = 0,  ///< Has `center` and `radius`.
    CAIRN_GEOMETRY_TYPE_POLYGON = 1, ///< The convex hull of `points`, rounded by `radius`.
    CAIRN_GEOMETRY_TYPE_CAPSULE = 2, ///< Has `a`, `b` and `radius`.
    CAIRN_GEOMETRY_TYPE_SEGMENT = 3, ///< Has `a` and `b`.
    /// Has `half_extents`, `center` and `angle`, and is rounded by `radius`. A shape gives it back as a polygon.
    CAIRN_GEOMETRY_TYPE_BOX = 4
};

/// What a shape can be. The fields that its `type` does not have are ignored. All are 0 by default.
typedef struct cairn_geometry {
    uint32_t size;
    cairn_geometry_type type;
    float radius;
    cairn_vec2 center;
    cairn_vec2 a;
    cairn_vec2 b;
    cairn_vec2 half_extents;
    float angle;
    const cairn_vec2* points;
    size_t point_count;
} cairn_geometry;
CAIRN_API cairn_status cairn_geometry_init(cairn_geometry* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_geometry)

/// Shorthands, about the body's origin.
static inline cairn_geometry cairn_geometry_circle(float radius) {
    cairn_geometry circle = cairn_geometry_default();
    circle.type = CAIRN_GEOMETRY_TYPE_CIRCLE;
    circle.radius = radius;
    return circle;
}

static inline cairn_geometry cairn_geometry_box(float half_width, float half_height) {
    cairn_geometry box = cairn_geometry_default();
    box.type = CAIRN_GEOMETRY_TYPE_BOX;
    box.half_extents.x = half_width;
    box.half_extents.y = half_height;
    return box;
}

/// The four corners of a box, counter-clockwise where y points up.
CAIRN_API cairn_status cairn_polygon_box(cairn_vec2 half_extents, cairn_vec2 center, float angle, cairn_vec2* items,
                                         size_t capacity, size_t* count);
/// The corners of the points' hull. `CAIRN_ERROR_BAD_DATA` where they have none.
CAIRN_API cairn_status cairn_polygon_hull(const cairn_vec2* points, size_t point_count, cairn_vec2* items,
                                          size_t capacity, size_t* count);
/// The corners of the points' hull, turned by `angle` and then moved by `offset`.
CAIRN_API cairn_status cairn_polygon_transformed(const cairn_vec2* points, size_t point_count, cairn_vec2 offset,
                                                 float angle, cairn_vec2* items, size_t capacity, size_t* count);

/// A hole of an outline.
typedef struct cairn_ring {
    const cairn_vec2* points;
    size_t point_count;
} cairn_ring;

/// A solid that may be concave and have holes.
typedef struct cairn_outline {
    uint32_t size;
    const cairn_vec2* points;
    size_t point_count;
    const cairn_ring* holes;
    size_t hole_count;
} cairn_outline;
CAIRN_API cairn_status cairn_outline_init(cairn_outline* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_outline)

typedef int32_t cairn_side;
enum { CAIRN_SIDE_BOTH = 0, CAIRN_SIDE_LEFT = 1, CAIRN_SIDE_RIGHT = 2 };

/// Segments from each point to the next.
typedef struct cairn_chain {
    uint32_t size;
    bool loop;
    cairn_side solid;
    const cairn_vec2* points;
    size_t point_count;
    const cairn_material* materials;
    size_t material_count;
} cairn_chain;
CAIRN_API cairn_status cairn_chain_init(cairn_chain* result, size_t size);
CAIRN_DEFINE_DEFAULT(cairn_chain)

/// Convex polygons that fill the outline: `items` gets their corners end to end, and `sizes` how many each has.
/// `CAIRN_ERROR_CAPACITY` sets both counts. `CAIRN_ERROR_BAD_DATA` for a bad outline.
CAIRN_API cairn_status cairn_convex_pieces(const cairn_outline* outline, cairn_vec2* items, size_t capacity,
                                           size_t* count, size_t* sizes, size_t piece_capacity, size_t* piece_count);

// NOLINTEND(modernize-*,readability-identifier-naming)
