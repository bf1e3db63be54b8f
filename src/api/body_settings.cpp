// Body: its type, its mass and its switches.
#include <cairn/body.hpp>

#include "api/access.hpp"
#include "world/joints/winding.hpp"
#include "world/lifetime.hpp"
#include "world/masses.hpp"
#include "world/sleep.hpp"

namespace cairn {

using namespace detail;

namespace {

void restrain(Engine& engine, const BodyCall& call, float Restraints::*field, float value) {
    Restraints restraints = call.restraints();
    if (std::exchange(restraints.*field, value) == value) return;
    call.state.motions.restrain(call.body, restraints);
    call.velocity().linear *= restraints.freedom();
    wake(engine.editor, call.body);
}

} // namespace

void Body::set_type(BodyType type) const {
    const BodyEdit call("Body::set_type", *engine_, id_);
    check(call, type);
    if (type == call.type()) return;
    BodyRecord& record = call.record();
    Mass mass = record.mass;
    if (!record.mass_is_given)
        mass = type == BodyType::Dynamic ? sum_shape_masses(call, call.state, call.body) : Mass{};
    const bool enabled = record.enabled;
    disable_body(engine_->editor, call.body);
    call.state.motions.types[call.body] = type;
    if (type == BodyType::Static) {
        set_spin(call.state, call.body, 0);
        call.velocity() = {};
    }
    record.mass = mass;
    apply_mass(call.state, call.body);
    if (enabled) enable_body(engine_->editor, call.body);
}

void Body::set_enabled(bool enabled) const {
    const BodyEdit call("Body::set_enabled", *engine_, id_);
    if (enabled != call.record().enabled) (enabled ? enable_body : disable_body)(engine_->editor, call.body);
}

void Body::set_mass_properties(const std::optional<MassProperties>& properties) const {
    const BodyEdit call("Body::set_mass_properties", *engine_, id_);
    Mass mass;
    if (properties) {
        mass = checked_mass(call, *properties);
    } else if (call.type() == BodyType::Dynamic) {
        mass = sum_shape_masses(call, call.state, call.body);
    }
    call.record().mass_is_given = properties.has_value();
    change_mass(engine_->editor, call.body, mass);
}

void Body::set_linear_damping(float damping) const {
    const BodyEdit call("Body::set_linear_damping", *engine_, id_);
    call.not_negative("damping", damping);
    call.frame().linear_damping = damping;
}

void Body::set_angular_damping(float damping) const {
    const BodyEdit call("Body::set_angular_damping", *engine_, id_);
    call.not_negative("damping", damping);
    call.frame().angular_damping = damping;
}

void Body::set_gravity_scale(float scale) const {
    const BodyEdit call("Body::set_gravity_scale", *engine_, id_);
    call.finite("scale", scale);
    if (std::exchange(call.applied().gravity_scale, scale) != scale) wake(engine_->editor, call.body);
}

void Body::set_fixed_rotation(bool fixed) const {
    const BodyEdit call("Body::set_fixed_rotation", *engine_, id_);
    if (std::exchange(call.record().fixed_rotation, fixed) == fixed) return;
    set_spin(call.state, call.body, 0);
    apply_mass(call.state, call.body);
    wake(engine_->editor, call.body);
}

void Body::set_fixed_x(bool fixed) const {
    const BodyEdit call("Body::set_fixed_x", *engine_, id_);
    restrain(*engine_, call, &Restraints::locks, Restraints::locks_of(fixed, fixed_y()));
}

void Body::set_fixed_y(bool fixed) const {
    const BodyEdit call("Body::set_fixed_y", *engine_, id_);
    restrain(*engine_, call, &Restraints::locks, Restraints::locks_of(fixed_x(), fixed));
}

void Body::set_max_speed(float speed) const {
    const BodyEdit call("Body::set_max_speed", *engine_, id_);
    check_max_speed(call, speed);
    restrain(*engine_, call, &Restraints::max_speed, speed);
}

void Body::set_sleep_speed(std::optional<float> speed) const {
    const BodyEdit call("Body::set_sleep_speed", *engine_, id_);
    call.not_negative("speed", speed.value_or(0));
    restrain(*engine_, call, &Restraints::sleep_speed, speed.value_or(-1));
}

void Body::set_dominance(int dominance) const {
    const BodyEdit call("Body::set_dominance", *engine_, id_);
    check_dominance(call, dominance);
    restrain(*engine_, call, &Restraints::dominance, static_cast<float>(dominance));
}

void Body::set_can_sleep(bool can_sleep) const {
    const BodyEdit call("Body::set_can_sleep", *engine_, id_);
    call.record().can_sleep = can_sleep;
    if (!can_sleep) wake(engine_->editor, call.body);
}

void Body::set_awake(bool awake) const {
    const BodyEdit call("Body::set_awake", *engine_, id_);
    awake ? wake(engine_->editor, call.body) : try_to_sleep(engine_->editor, call.body);
}

void Body::set_user_data(std::uint64_t user_data) const {
    BodyEdit("Body::set_user_data", *engine_, id_).record().user_data = user_data;
    engine_->editor.awake_list_is_current = false;
}

} // namespace cairn
