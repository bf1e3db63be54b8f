// Casts, overlaps and distances.
#include "c/marshal/geometry.hpp"
#include "c/marshal/output.hpp"
#include "c/marshal/sized.hpp"

using namespace cairn;
using namespace cairn::capi;

namespace {

QueryFilter read_filter(const Entry& call, const cairn_query_filter* filter) {
    return read_or_default<QueryFilter>(call, "filter", filter);
}

void write_hit(const Entry& call, const std::optional<CastHit>& hit, cairn_cast_hit* result, std::size_t size,
               bool* is_hit) {
    call.need("result", result);
    call.check_size("result", size, sizeof *result);
    call.need("is_hit", is_hit) = hit.has_value();
    if (!hit) return;
    const cairn_cast_hit whole = to_c(*hit);
    std::memcpy(result, &whole, size);
}

} // namespace

cairn_status cairn_world_cast_ray(const cairn_world* world, cairn_vec2 origin, cairn_vec2 translation,
                                  const cairn_query_filter* filter, cairn_cast_hit* result, size_t result_size,
                                  bool* is_hit) {
    return guard(__func__, [&](Entry& call) {
        const auto hit = call.read(world).cast_ray(from_c(origin), from_c(translation), read_filter(call, filter));
        write_hit(call, hit, result, result_size, is_hit);
    });
}

cairn_status cairn_world_cast_ray_any(const cairn_world* world, cairn_vec2 origin, cairn_vec2 translation,
                                      const cairn_query_filter* filter, bool* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) =
            call.read(world).cast_ray_any(from_c(origin), from_c(translation), read_filter(call, filter));
    });
}

cairn_status cairn_world_cast_ray_all(const cairn_world* world, cairn_vec2 origin, cairn_vec2 translation,
                                      const cairn_query_filter* filter, cairn_cast_hit* items, size_t item_size,
                                      size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Output hits(call, items, item_size, capacity, count);
        hits.fill(call.read(world).cast_ray_all(from_c(origin), from_c(translation), read_filter(call, filter)));
    });
}

cairn_status cairn_world_cast_shape(const cairn_world* world, const cairn_geometry* geometry, cairn_vec2 position,
                                    float angle, cairn_vec2 translation, const cairn_query_filter* filter,
                                    cairn_cast_hit* result, size_t result_size, bool* is_hit) {
    return guard(__func__, [&](Entry& call) {
        const auto hit = call.read(world).cast_shape(read_geometry(call, "geometry", geometry), from_c(position), angle,
                                                     from_c(translation), read_filter(call, filter));
        write_hit(call, hit, result, result_size, is_hit);
    });
}

cairn_status cairn_world_cast_shape_all(const cairn_world* world, const cairn_geometry* geometry, cairn_vec2 position,
                                        float angle, cairn_vec2 translation, const cairn_query_filter* filter,
                                        cairn_cast_hit* items, size_t item_size, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Output hits(call, items, item_size, capacity, count);
        hits.fill(call.read(world).cast_shape_all(read_geometry(call, "geometry", geometry), from_c(position), angle,
                                                  from_c(translation), read_filter(call, filter)));
    });
}

cairn_status cairn_world_overlap_point(const cairn_world* world, cairn_vec2 point, const cairn_query_filter* filter,
                                       cairn_shape_id* items, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Output found(call, items, capacity, count);
        found.fill(call.read(world).overlap_point(from_c(point), read_filter(call, filter)));
    });
}

cairn_status cairn_world_overlap_box(const cairn_world* world, cairn_vec2 lower, cairn_vec2 upper,
                                     const cairn_query_filter* filter, cairn_shape_id* items, size_t capacity,
                                     size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Output found(call, items, capacity, count);
        found.fill(call.read(world).overlap_box(from_c(lower), from_c(upper), read_filter(call, filter)));
    });
}

cairn_status cairn_world_overlap_shape(const cairn_world* world, const cairn_geometry* geometry, cairn_vec2 position,
                                       float angle, const cairn_query_filter* filter, cairn_shape_id* items,
                                       size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Output found(call, items, capacity, count);
        found.fill(call.read(world).overlap_shape(read_geometry(call, "geometry", geometry), from_c(position), angle,
                                                  read_filter(call, filter)));
    });
}

cairn_status cairn_world_get_distance(const cairn_world* world, cairn_shape_id a, cairn_shape_id b,
                                      cairn_separation* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = to_c(call.read(world).distance(ShapeId::from_bits(a), ShapeId::from_bits(b)));
    });
}

cairn_status cairn_world_get_point_distance(const cairn_world* world, cairn_vec2 point, cairn_shape_id b,
                                            cairn_separation* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = to_c(call.read(world).distance(from_c(point), ShapeId::from_bits(b)));
    });
}

cairn_status cairn_world_get_geometry_distance(const cairn_world* world, const cairn_geometry* geometry,
                                               cairn_vec2 position, float angle, cairn_shape_id b,
                                               cairn_separation* result) {
    return guard(__func__, [&](Entry& call) {
        const Geometry form = read_geometry(call, "geometry", geometry);
        call.need("result", result) =
            to_c(call.read(world).distance(form, from_c(position), angle, ShapeId::from_bits(b)));
    });
}

cairn_status cairn_world_get_bounds(const cairn_world* world, cairn_shape_id shape, cairn_bounds* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = to_c(call.read(world).bounds(ShapeId::from_bits(shape)));
    });
}
