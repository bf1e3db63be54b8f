// Making polygons.
#include "c/marshal/geometry.hpp"
#include "c/marshal/output.hpp"

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_polygon_box(cairn_vec2 half_extents, cairn_vec2 center, float angle, cairn_vec2* items,
                               size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Polygon box = Polygon::box(from_c(half_extents), from_c(center), angle);
        Output(call, items, capacity, count).fill(box.vertices());
    });
}

cairn_status cairn_polygon_hull(const cairn_vec2* points, size_t point_count, cairn_vec2* items, size_t capacity,
                                size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Output corners(call, items, capacity, count);
        if (const auto hull = Polygon::try_hull(read_points(call, "points", points, point_count))) {
            corners.fill(hull->vertices());
        } else {
            call.decline(CAIRN_ERROR_BAD_DATA, "points must be finite, be at most 1e18 in size, and enclose an area");
        }
    });
}

cairn_status cairn_polygon_transformed(const cairn_vec2* points, size_t point_count, cairn_vec2 offset, float angle,
                                       cairn_vec2* items, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Polygon hull = Polygon::hull(read_points(call, "points", points, point_count));
        Output(call, items, capacity, count).fill(hull.transformed(from_c(offset), angle).vertices());
    });
}

cairn_status cairn_convex_pieces(const cairn_outline* outline, cairn_vec2* items, size_t capacity, size_t* count,
                                 size_t* sizes, size_t piece_capacity, size_t* piece_count) {
    return guard(__func__, [&](Entry& call) {
        const Output corner_room(call, items, capacity, count);
        if (piece_capacity > 0) call.need("sizes", sizes);
        call.need("piece_count", piece_count);
        std::string problem;
        const auto pieces = try_convex_pieces(read_outline(call, outline), &problem);
        if (!pieces) return call.decline(CAIRN_ERROR_BAD_DATA, problem);

        std::size_t total = 0;
        for (const Polygon& piece : *pieces) total += piece.vertices().size();
        *count = total;
        *piece_count = pieces->size();
        if (!corner_room.has_room(total)) return;
        if (pieces->size() > piece_capacity)
            return call.decline(CAIRN_ERROR_CAPACITY, "piece_capacity must be at least the number of pieces");
        for (const Polygon& piece : *pieces) {
            *sizes++ = piece.vertices().size();
            for (const Vec2& corner : piece.vertices()) *items++ = to_c(corner);
        }
    });
}
