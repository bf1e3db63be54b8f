// ConstBody: reading a body.
#include <algorithm>

#include <cairn/body.hpp>

#include "api/access.hpp"
#include "world/contact_report.hpp"
#include "world/pose.hpp"

namespace cairn {

using namespace detail;

BodyType ConstBody::type() const {
    return BodyGet("Body::type", *engine_, id_).type();
}

float ConstBody::angular_velocity() const {
    return BodyGet("Body::angular_velocity", *engine_, id_).velocity().angular;
}

float ConstBody::linear_damping() const {
    return BodyGet("Body::linear_damping", *engine_, id_).frame().linear_damping;
}

float ConstBody::angular_damping() const {
    return BodyGet("Body::angular_damping", *engine_, id_).frame().angular_damping;
}

float ConstBody::gravity_scale() const {
    return BodyGet("Body::gravity_scale", *engine_, id_).applied().gravity_scale;
}

bool ConstBody::fixed_rotation() const {
    return BodyGet("Body::fixed_rotation", *engine_, id_).record().fixed_rotation;
}

bool ConstBody::fixed_x() const {
    return BodyCall("Body::fixed_x", *engine_, id_).restraints().freedom().x == 0;
}

bool ConstBody::fixed_y() const {
    return BodyCall("Body::fixed_y", *engine_, id_).restraints().freedom().y == 0;
}

float ConstBody::max_speed() const {
    return BodyGet("Body::max_speed", *engine_, id_).restraints().max_speed;
}

std::optional<float> ConstBody::sleep_speed() const {
    const BodyCall call("Body::sleep_speed", *engine_, id_);
    return call.restraints().sleep_speed < 0 ? std::nullopt : std::optional(call.restraints().sleep_speed);
}

int ConstBody::dominance() const {
    return static_cast<int>(BodyCall("Body::dominance", *engine_, id_).restraints().dominance);
}

bool ConstBody::can_sleep() const {
    return BodyGet("Body::can_sleep", *engine_, id_).record().can_sleep;
}

bool ConstBody::enabled() const {
    return BodyGet("Body::enabled", *engine_, id_).record().enabled;
}

std::uint64_t ConstBody::user_data() const {
    return BodyGet("Body::user_data", *engine_, id_).record().user_data;
}

Float2 ConstBody::read_position() const {
    const BodyCall call("Body::position", *engine_, id_);
    return to_float2(detail::world_point(call.state.motions, call.body, {0, 0}));
}

float ConstBody::angle() const {
    const BodyCall call("Body::angle", *engine_, id_);
    return call.state.motions.angle_of(call.body);
}

Float2 ConstBody::read_center() const {
    const BodyCall call("Body::center", *engine_, id_);
    return to_float2(call.state.motions.center_of(call.body));
}

Float2 ConstBody::read_world_point(const Vec2& local) const {
    const BodyCall call("Body::world_point", *engine_, id_);
    return to_float2(detail::world_point(call.state.motions, call.body, call.finite("local", local)));
}

Float2 ConstBody::read_local_point(const Vec2& point) const {
    const BodyCall call("Body::local_point", *engine_, id_);
    return to_float2(detail::local_point(call.state.motions, call.body, call.finite("point", point)));
}

Float2 ConstBody::read_world_vector(const Vec2& local) const {
    const BodyCall call("Body::world_vector", *engine_, id_);
    return to_float2(narrow(rotate(wide_rotation(call.state.motions, call.body), widen(call.finite("local", local)))));
}

Float2 ConstBody::read_local_vector(const Vec2& vector) const {
    const BodyCall call("Body::local_vector", *engine_, id_);
    return to_float2(
        narrow(unrotate(wide_rotation(call.state.motions, call.body), widen(call.finite("vector", vector)))));
}

Float2 ConstBody::read_velocity() const {
    return to_float2(BodyGet("Body::velocity", *engine_, id_).velocity().linear);
}

Float2 ConstBody::read_velocity_at(const Vec2& point) const {
    const BodyCall call("Body::velocity_at", *engine_, id_);
    const Vec arm = arm_to(call.state.motions, call.body, call.finite("point", point));
    return to_float2(call.velocity().linear + call.velocity().angular * perp(arm));
}

float ConstBody::mass() const {
    const BodyCall call("Body::mass", *engine_, id_);
    if (call.type() != BodyType::Dynamic) return 0;
    return call.record().mass.mass > 0 ? static_cast<float>(call.record().mass.mass) : 1;
}

float ConstBody::inertia() const {
    const BodyCall call("Body::inertia", *engine_, id_);
    return call.mass_data().inverse_inertia > 0 ? static_cast<float>(call.record().mass.inertia) : 0;
}

bool ConstBody::read_mass_properties(MassProperties& properties) const {
    const BodyCall call("Body::mass_properties", *engine_, id_);
    const Mass& mass = call.record().mass;
    properties.mass = static_cast<float>(mass.mass);
    properties.center.x = static_cast<float>(mass.center.x);
    properties.center.y = static_cast<float>(mass.center.y);
    properties.inertia = static_cast<float>(mass.inertia);
    return call.record().mass_is_given;
}

bool ConstBody::awake() const {
    const BodyCall call("Body::awake", *engine_, id_);
    return call.state.awake.contains(call.body) && (call.type() == BodyType::Dynamic || !call.velocity().is_zero());
}

IdRange<ShapeId> ConstBody::shapes() const {
    const BodyCall call("Body::shapes", *engine_, id_);
    return {*engine_, call.record().shape_count > 0 ? call.state.id_of(call.record().first_shape) : ShapeId{}};
}

std::vector<JointId> ConstBody::joints() const {
    std::vector<JointId> list;
    joints(list);
    return list;
}

void ConstBody::joints(std::vector<JointId>& list) const {
    const BodyCall call("Body::joints", *engine_, id_);
    list.clear();
    call.state.joints.lists.for_each_of(call.body, [&](JointIndex joint) { list.push_back(call.state.id_of(joint)); });
    std::ranges::sort(list);
}

std::size_t ConstBody::read_contacts(std::span<Contact> room) const {
    const BodyCall call("Body::contacts", *engine_, id_);
    const Contacts& contacts = call.state.contacts;
    std::size_t count = 0;
    call.state.for_each_contact(call.body, [&](ContactIndex contact) {
        if (!contacts.reported.contains(contact) || contacts.traits[contact].has(Traits::Sensor)) return;
        if (count < room.size()) report_contact(call.state, contact, call.body, room[count]);
        ++count;
    });
    std::ranges::sort(room, {}, [](const Contact& contact) { return std::pair(contact.shape_a, contact.shape_b); });
    return count;
}

} // namespace cairn
