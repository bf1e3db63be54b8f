// The getters and setters of a shape.
#include "c/marshal/geometry.hpp"
#include "c/marshal/output.hpp"
#include "c/marshal/views.hpp"

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_shape_get_body(const cairn_world* world, cairn_shape_id shape, cairn_body_id* result) {
    return get_field(__func__, world, shape, &ConstShape::body, result);
}

cairn_status cairn_shape_get_radius(const cairn_world* world, cairn_shape_id shape, float* result) {
    return get_field(__func__, world, shape, &ConstShape::radius, result);
}

cairn_status cairn_shape_get_density(const cairn_world* world, cairn_shape_id shape, float* result) {
    return get_field(__func__, world, shape, &ConstShape::density, result);
}

cairn_status cairn_shape_get_sensor(const cairn_world* world, cairn_shape_id shape, bool* result) {
    return get_field(__func__, world, shape, &ConstShape::sensor, result);
}

cairn_status cairn_shape_get_sees_sensors(const cairn_world* world, cairn_shape_id shape, bool* result) {
    return get_field(__func__, world, shape, &ConstShape::sees_sensors, result);
}

cairn_status cairn_shape_get_one_way(const cairn_world* world, cairn_shape_id shape, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_shape(call, world, shape).one_way()); });
}

cairn_status cairn_shape_get_solid_ends(const cairn_world* world, cairn_shape_id shape, bool* result) {
    return get_field(__func__, world, shape, &ConstShape::solid_ends, result);
}

cairn_status cairn_shape_get_hooked(const cairn_world* world, cairn_shape_id shape, bool* result) {
    return get_field(__func__, world, shape, &ConstShape::hooked, result);
}

cairn_status cairn_shape_get_user_data(const cairn_world* world, cairn_shape_id shape, uint64_t* result) {
    return get_field(__func__, world, shape, &ConstShape::user_data, result);
}

cairn_status cairn_shape_get_material(const cairn_world* world, cairn_shape_id shape, cairn_material* result) {
    return guard(__func__,
                 [&](Entry& call) { write_sized(call, "result", result, read_shape(call, world, shape).material()); });
}

cairn_status cairn_shape_get_filter(const cairn_world* world, cairn_shape_id shape, cairn_filter* result) {
    return guard(__func__,
                 [&](Entry& call) { write_sized(call, "result", result, read_shape(call, world, shape).filter()); });
}

cairn_status cairn_shape_get_visitors(const cairn_world* world, cairn_shape_id shape, cairn_shape_id* items,
                                      size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, capacity, count).fill(read_shape(call, world, shape).visitors());
    });
}

cairn_status cairn_shape_get_points(const cairn_world* world, cairn_shape_id shape, cairn_vec2* items, size_t capacity,
                                    size_t* count) {
    return guard(__func__, [&](Entry& call) {
        std::vector<Vec2> points;
        read_shape(call, world, shape).points(points);
        Output(call, items, capacity, count).fill(points);
    });
}

cairn_status cairn_shape_get_geometry(const cairn_world* world, cairn_shape_id shape, cairn_geometry* result,
                                      cairn_vec2* items, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        const Output corners(call, items, capacity, count);
        static_cast<void>(read_plain(call, "result", result));
        const Geometry geometry = read_shape(call, world, shape).geometry();
        const auto* polygon = std::get_if<Polygon>(&geometry);
        corners.fill(polygon != nullptr ? polygon->vertices() : std::span<const Vec2>());
        if (call.status() == CAIRN_OK) write_plain(call, "result", result, describe(geometry, items));
    });
}

cairn_status cairn_shape_set_geometry(cairn_world* world, cairn_shape_id shape, const cairn_geometry* geometry) {
    return guard(__func__, [&](Entry& call) {
        edit_shape(call, world, shape).set_geometry(read_geometry(call, "geometry", geometry));
    });
}

cairn_status cairn_shape_set_material(cairn_world* world, cairn_shape_id shape, const cairn_material* material) {
    return guard(__func__, [&](Entry& call) {
        edit_shape(call, world, shape).set_material(read_sized<Material>(call, "material", material));
    });
}

cairn_status cairn_shape_set_filter(cairn_world* world, cairn_shape_id shape, const cairn_filter* filter) {
    return guard(__func__, [&](Entry& call) {
        edit_shape(call, world, shape).set_filter(read_sized<Filter>(call, "filter", filter));
    });
}

cairn_status cairn_shape_set_density(cairn_world* world, cairn_shape_id shape, float density) {
    return set_field(__func__, world, shape, &Shape::set_density, density);
}

cairn_status cairn_shape_set_sensor(cairn_world* world, cairn_shape_id shape, bool sensor) {
    return set_field(__func__, world, shape, &Shape::set_sensor, sensor);
}

cairn_status cairn_shape_set_sees_sensors(cairn_world* world, cairn_shape_id shape, bool sees) {
    return set_field(__func__, world, shape, &Shape::set_sees_sensors, sees);
}

cairn_status cairn_shape_set_one_way(cairn_world* world, cairn_shape_id shape, cairn_vec2 normal) {
    return guard(__func__, [&](Entry& call) { edit_shape(call, world, shape).set_one_way(from_c(normal)); });
}

cairn_status cairn_shape_set_solid_ends(cairn_world* world, cairn_shape_id shape, bool solid) {
    return set_field(__func__, world, shape, &Shape::set_solid_ends, solid);
}

cairn_status cairn_shape_set_hooked(cairn_world* world, cairn_shape_id shape, bool hooked) {
    return set_field(__func__, world, shape, &Shape::set_hooked, hooked);
}

cairn_status cairn_shape_set_user_data(cairn_world* world, cairn_shape_id shape, uint64_t user_data) {
    return set_field(__func__, world, shape, &Shape::set_user_data, user_data);
}
