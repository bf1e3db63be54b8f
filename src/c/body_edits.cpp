// The setters of a body, and its forces.
#include "c/marshal/views.hpp"

using namespace cairn;
using namespace cairn::capi;

namespace {

Wake wake_of(bool wake) {
    return wake ? Wake::Yes : Wake::No;
}

} // namespace

cairn_status cairn_body_set_transform(cairn_world* world, cairn_body_id body, cairn_vec2 position, float angle,
                                      bool wake) {
    return guard(__func__, [&](Entry& call) {
        edit_body(call, world, body).set_transform(from_c(position), angle, wake_of(wake));
    });
}

cairn_status cairn_body_apply_force(cairn_world* world, cairn_body_id body, cairn_vec2 force, bool wake) {
    return guard(__func__,
                 [&](Entry& call) { edit_body(call, world, body).apply_force(from_c(force), wake_of(wake)); });
}

cairn_status cairn_body_apply_force_at(cairn_world* world, cairn_body_id body, cairn_vec2 force, cairn_vec2 point,
                                       bool wake) {
    return guard(__func__, [&](Entry& call) {
        edit_body(call, world, body).apply_force(from_c(force), from_c(point), wake_of(wake));
    });
}

cairn_status cairn_body_apply_torque(cairn_world* world, cairn_body_id body, float torque, bool wake) {
    return guard(__func__, [&](Entry& call) { edit_body(call, world, body).apply_torque(torque, wake_of(wake)); });
}

cairn_status cairn_body_apply_impulse(cairn_world* world, cairn_body_id body, cairn_vec2 impulse, bool wake) {
    return guard(__func__,
                 [&](Entry& call) { edit_body(call, world, body).apply_impulse(from_c(impulse), wake_of(wake)); });
}

cairn_status cairn_body_apply_impulse_at(cairn_world* world, cairn_body_id body, cairn_vec2 impulse, cairn_vec2 point,
                                         bool wake) {
    return guard(__func__, [&](Entry& call) {
        edit_body(call, world, body).apply_impulse(from_c(impulse), from_c(point), wake_of(wake));
    });
}

cairn_status cairn_body_apply_angular_impulse(cairn_world* world, cairn_body_id body, float impulse, bool wake) {
    return guard(__func__,
                 [&](Entry& call) { edit_body(call, world, body).apply_angular_impulse(impulse, wake_of(wake)); });
}

cairn_status cairn_body_drive_to(cairn_world* world, cairn_body_id body, cairn_vec2 position, float angle, float dt) {
    return guard(__func__, [&](Entry& call) { edit_body(call, world, body).drive_to(from_c(position), angle, dt); });
}

cairn_status cairn_body_carry(cairn_world* world, cairn_body_id body, float mass, cairn_vec2 point) {
    return guard(__func__, [&](Entry& call) { edit_body(call, world, body).carry(mass, from_c(point)); });
}

cairn_status cairn_body_drop_through(cairn_world* world, cairn_body_id body) {
    return guard(__func__, [&](Entry& call) { edit_body(call, world, body).drop_through(); });
}

cairn_status cairn_body_set_mass_properties(cairn_world* world, cairn_body_id body,
                                            const cairn_mass_properties* properties) {
    return guard(__func__,
                 [&](Entry& call) { edit_body(call, world, body).set_mass_properties(optional_of(properties)); });
}

cairn_status cairn_body_set_sleep_speed(cairn_world* world, cairn_body_id body, const float* speed) {
    return guard(__func__, [&](Entry& call) { edit_body(call, world, body).set_sleep_speed(optional_of(speed)); });
}

cairn_status cairn_body_set_type(cairn_world* world, cairn_body_id body, cairn_body_type type) {
    return guard(__func__,
                 [&](Entry& call) { edit_body(call, world, body).set_type(enum_of<BodyType>(call, "type", type)); });
}

cairn_status cairn_body_set_velocity(cairn_world* world, cairn_body_id body, cairn_vec2 velocity) {
    return guard(__func__, [&](Entry& call) { edit_body(call, world, body).set_velocity(from_c(velocity)); });
}

cairn_status cairn_body_set_angular_velocity(cairn_world* world, cairn_body_id body, float angular_velocity) {
    return set_field(__func__, world, body, &Body::set_angular_velocity, angular_velocity);
}

cairn_status cairn_body_set_linear_damping(cairn_world* world, cairn_body_id body, float damping) {
    return set_field(__func__, world, body, &Body::set_linear_damping, damping);
}

cairn_status cairn_body_set_angular_damping(cairn_world* world, cairn_body_id body, float damping) {
    return set_field(__func__, world, body, &Body::set_angular_damping, damping);
}

cairn_status cairn_body_set_gravity_scale(cairn_world* world, cairn_body_id body, float scale) {
    return set_field(__func__, world, body, &Body::set_gravity_scale, scale);
}

cairn_status cairn_body_set_fixed_rotation(cairn_world* world, cairn_body_id body, bool fixed) {
    return set_field(__func__, world, body, &Body::set_fixed_rotation, fixed);
}

cairn_status cairn_body_set_fixed_x(cairn_world* world, cairn_body_id body, bool fixed) {
    return set_field(__func__, world, body, &Body::set_fixed_x, fixed);
}

cairn_status cairn_body_set_fixed_y(cairn_world* world, cairn_body_id body, bool fixed) {
    return set_field(__func__, world, body, &Body::set_fixed_y, fixed);
}

cairn_status cairn_body_set_max_speed(cairn_world* world, cairn_body_id body, float speed) {
    return set_field(__func__, world, body, &Body::set_max_speed, speed);
}

cairn_status cairn_body_set_dominance(cairn_world* world, cairn_body_id body, int32_t dominance) {
    return set_field(__func__, world, body, &Body::set_dominance, dominance);
}

cairn_status cairn_body_set_can_sleep(cairn_world* world, cairn_body_id body, bool can_sleep) {
    return set_field(__func__, world, body, &Body::set_can_sleep, can_sleep);
}

cairn_status cairn_body_set_awake(cairn_world* world, cairn_body_id body, bool awake) {
    return set_field(__func__, world, body, &Body::set_awake, awake);
}

cairn_status cairn_body_set_enabled(cairn_world* world, cairn_body_id body, bool enabled) {
    return set_field(__func__, world, body, &Body::set_enabled, enabled);
}

cairn_status cairn_body_set_user_data(cairn_world* world, cairn_body_id body, uint64_t user_data) {
    return set_field(__func__, world, body, &Body::set_user_data, user_data);
}
