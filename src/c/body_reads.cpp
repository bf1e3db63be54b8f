// The getters of a body.
#include "c/marshal/output.hpp"
#include "c/marshal/views.hpp"

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_body_get_position(const cairn_world* world, cairn_body_id body, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_body(call, world, body).position()); });
}

cairn_status cairn_body_get_angle(const cairn_world* world, cairn_body_id body, float* result) {
    return get_field(__func__, world, body, &ConstBody::angle, result);
}

cairn_status cairn_body_get_center(const cairn_world* world, cairn_body_id body, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_body(call, world, body).center()); });
}

cairn_status cairn_body_get_mass(const cairn_world* world, cairn_body_id body, float* result) {
    return get_field(__func__, world, body, &ConstBody::mass, result);
}

cairn_status cairn_body_get_inertia(const cairn_world* world, cairn_body_id body, float* result) {
    return get_field(__func__, world, body, &ConstBody::inertia, result);
}

cairn_status cairn_body_get_type(const cairn_world* world, cairn_body_id body, cairn_body_type* result) {
    return get_field(__func__, world, body, &ConstBody::type, result);
}

cairn_status cairn_body_get_velocity(const cairn_world* world, cairn_body_id body, cairn_vec2* result) {
    return guard(__func__,
                 [&](Entry& call) { call.need("result", result) = to_c(read_body(call, world, body).velocity()); });
}

cairn_status cairn_body_get_angular_velocity(const cairn_world* world, cairn_body_id body, float* result) {
    return get_field(__func__, world, body, &ConstBody::angular_velocity, result);
}

cairn_status cairn_body_get_linear_damping(const cairn_world* world, cairn_body_id body, float* result) {
    return get_field(__func__, world, body, &ConstBody::linear_damping, result);
}

cairn_status cairn_body_get_angular_damping(const cairn_world* world, cairn_body_id body, float* result) {
    return get_field(__func__, world, body, &ConstBody::angular_damping, result);
}

cairn_status cairn_body_get_gravity_scale(const cairn_world* world, cairn_body_id body, float* result) {
    return get_field(__func__, world, body, &ConstBody::gravity_scale, result);
}

cairn_status cairn_body_get_fixed_rotation(const cairn_world* world, cairn_body_id body, bool* result) {
    return get_field(__func__, world, body, &ConstBody::fixed_rotation, result);
}

cairn_status cairn_body_get_fixed_x(const cairn_world* world, cairn_body_id body, bool* result) {
    return get_field(__func__, world, body, &ConstBody::fixed_x, result);
}

cairn_status cairn_body_get_fixed_y(const cairn_world* world, cairn_body_id body, bool* result) {
    return get_field(__func__, world, body, &ConstBody::fixed_y, result);
}

cairn_status cairn_body_get_max_speed(const cairn_world* world, cairn_body_id body, float* result) {
    return get_field(__func__, world, body, &ConstBody::max_speed, result);
}

cairn_status cairn_body_get_dominance(const cairn_world* world, cairn_body_id body, int32_t* result) {
    return get_field(__func__, world, body, &ConstBody::dominance, result);
}

cairn_status cairn_body_get_can_sleep(const cairn_world* world, cairn_body_id body, bool* result) {
    return get_field(__func__, world, body, &ConstBody::can_sleep, result);
}

cairn_status cairn_body_get_awake(const cairn_world* world, cairn_body_id body, bool* result) {
    return get_field(__func__, world, body, &ConstBody::awake, result);
}

cairn_status cairn_body_get_enabled(const cairn_world* world, cairn_body_id body, bool* result) {
    return get_field(__func__, world, body, &ConstBody::enabled, result);
}

cairn_status cairn_body_get_user_data(const cairn_world* world, cairn_body_id body, uint64_t* result) {
    return get_field(__func__, world, body, &ConstBody::user_data, result);
}

cairn_status cairn_body_get_world_point(const cairn_world* world, cairn_body_id body, cairn_vec2 local,
                                        cairn_vec2* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = to_c(read_body(call, world, body).world_point(from_c(local)));
    });
}

cairn_status cairn_body_get_local_point(const cairn_world* world, cairn_body_id body, cairn_vec2 point,
                                        cairn_vec2* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = to_c(read_body(call, world, body).local_point(from_c(point)));
    });
}

cairn_status cairn_body_get_world_vector(const cairn_world* world, cairn_body_id body, cairn_vec2 local,
                                         cairn_vec2* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = to_c(read_body(call, world, body).world_vector(from_c(local)));
    });
}

cairn_status cairn_body_get_local_vector(const cairn_world* world, cairn_body_id body, cairn_vec2 vector,
                                         cairn_vec2* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = to_c(read_body(call, world, body).local_vector(from_c(vector)));
    });
}

cairn_status cairn_body_get_velocity_at(const cairn_world* world, cairn_body_id body, cairn_vec2 point,
                                        cairn_vec2* result) {
    return guard(__func__, [&](Entry& call) {
        call.need("result", result) = to_c(read_body(call, world, body).velocity_at(from_c(point)));
    });
}

cairn_status cairn_body_get_mass_properties(const cairn_world* world, cairn_body_id body, cairn_mass_properties* result,
                                            bool* is_set) {
    return guard(__func__, [&](Entry& call) {
        write_optional(call, read_body(call, world, body).mass_properties(), result, is_set);
    });
}

cairn_status cairn_body_get_sleep_speed(const cairn_world* world, cairn_body_id body, float* result, bool* is_set) {
    return guard(__func__, [&](Entry& call) {
        write_optional(call, read_body(call, world, body).sleep_speed(), result, is_set);
    });
}

cairn_status cairn_body_get_shapes(const cairn_world* world, cairn_body_id body, cairn_shape_id* items, size_t capacity,
                                   size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, capacity, count).fill(read_body(call, world, body).shapes());
    });
}

cairn_status cairn_body_get_joints(const cairn_world* world, cairn_body_id body, cairn_joint_id* items, size_t capacity,
                                   size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, capacity, count).fill(read_body(call, world, body).joints());
    });
}

cairn_status cairn_body_get_contacts(const cairn_world* world, cairn_body_id body, cairn_contact* items,
                                     size_t item_size, size_t capacity, size_t* count) {
    return guard(__func__, [&](Entry& call) {
        Output(call, items, item_size, capacity, count).fill(read_body(call, world, body).contacts());
    });
}
