// Body: poses, velocities, forces and impulses.
#include <cairn/body.hpp>

#include "api/access.hpp"
#include "geometry/extent.hpp"
#include "world/joints/winding.hpp"
#include "world/masses.hpp"
#include "world/pose.hpp"
#include "world/sleep.hpp"

namespace cairn {

using namespace detail;

namespace {

bool takes_forces(const BodyCall& call) {
    return call.type() == BodyType::Dynamic && call.record().enabled;
}

void check_result(const Call& call, std::string_view field, Vec linear, float angular) {
    call.require(detail::is_finite(linear.x) && detail::is_finite(linear.y), field, "finite", linear);
    call.finite(field, angular);
}

void add_load(Engine& engine, const BodyCall& call, Vec force, float torque, Wake waking) {
    if (!takes_forces(call) || (force == Vec{0, 0} && torque == 0)) return;
    const AppliedForce sum{call.applied().force + force, call.applied().torque + torque, call.applied().gravity_scale};
    check_result(call, "the resulting acceleration", sum.force * call.mass_data().inverse_mass,
                 sum.torque * call.mass_data().inverse_inertia);
    call.applied() = sum;
    if (waking != Wake::No) {
        wake(engine.editor, call.body);
    } else if (!call.state.awake.contains(call.body)) {
        call.state.sleep_changed.insert(call.body);
    }
}

void change_velocity(Engine& engine, const BodyCall& call, Vec linear, float angular, Wake waking = Wake::Yes) {
    check_result(call, "the resulting velocity", linear, angular);
    Velocity& velocity = call.velocity();
    linear *= call.restraints().freedom();
    if (linear == velocity.linear && angular == velocity.angular) return;
    velocity.linear = linear;
    set_spin(call.state, call.body, angular);
    if (waking != Wake::No) update_awake(engine.editor, call.body);
}

void add_impulse(Engine& engine, const BodyCall& call, Vec linear, float angular, Wake waking) {
    if (!takes_forces(call) || (waking == Wake::No && !call.state.awake.contains(call.body))) return;
    change_velocity(engine, call, call.velocity().linear + linear * call.mass_data().inverse_mass,
                    call.velocity().angular + angular * call.mass_data().inverse_inertia, waking);
}

float moment_of(const BodyCall& call, Vec push, const Vec2& point) {
    return cross(arm_to(call.state.motions, call.body, call.finite("point", point)), push);
}

} // namespace

void Body::set_transform(const Vec2& position, float angle) const {
    set_transform(position, angle, Wake::Yes);
}

void Body::set_transform(const Vec2& position, float angle, Wake wake) const {
    const BodyEdit call("Body::set_transform", *engine_, id_);
    const Vec origin = checked_point(call, "position", position);
    call.finite("angle", angle);
    const Motions& motions = call.state.motions;
    if (wrap_angle(angle) == motions.angle_of(call.body) && origin == detail::world_point(motions, call.body, {0, 0}))
        return;
    if (wake == Wake::No) {
        call.state.has_unpaired_sleepers = true;
    } else {
        detail::wake(engine_->editor, call.body);
        wake_neighbours(engine_->editor, call.body);
    }
    place(engine_->editor, call.body, origin, angle);
    call.state.joints.lists.for_each_of(call.body, [&](JointIndex joint) { rewind(call.state, joint); });
}

void Body::set_velocity(const Vec2& velocity) const {
    const BodyEdit call("Body::set_velocity", *engine_, id_);
    check_velocity(call, call.type(), call.restraints().freedom(), velocity);
    change_velocity(*engine_, call, to_vec(velocity), call.velocity().angular);
}

void Body::set_angular_velocity(float angular_velocity) const {
    const BodyEdit call("Body::set_angular_velocity", *engine_, id_);
    check_angular_velocity(call, call.type(), call.record().fixed_rotation, angular_velocity);
    change_velocity(*engine_, call, call.velocity().linear, angular_velocity);
}

void Body::drive_to(const Vec2& position, float angle, float dt) const {
    const BodyEdit call("Body::drive_to", *engine_, id_);
    const Vec goal = checked_point(call, "position", position);
    call.finite("angle", angle);
    call.positive("dt", dt);
    if (call.type() != BodyType::Kinematic)
        call.fail("type", "Kinematic", call.type() == BodyType::Static ? "Static" : "Dynamic");

    // A body that reads as being at the goal has arrived, whatever is left below a float's precision.
    const Motions& motions = call.state.motions;
    const Vec travel = goal == motions.center_of(call.body) ? Vec{0, 0} : arm_to(motions, call.body, goal);
    const float turn = call.record().fixed_rotation ? 0 : wrap_angle(wrap_angle(angle) - motions.angle_of(call.body));
    change_velocity(*engine_, call, travel / dt, turn / dt);
}

void Body::carry(float mass, const Vec2& point) const {
    const BodyEdit call("Body::carry", *engine_, id_);
    call.not_negative("mass", mass);
    const Vec arm = arm_to(call.state.motions, call.body, checked_point(call, "point", point));
    if (!takes_forces(call) || mass == 0) return;
    const float carried_mass = call.record().carried_mass + mass;
    const float carried_inertia = call.record().carried_inertia + mass * dot(arm, arm);
    check_load(call, carried_mass, carried_inertia);

    // Gravity gives the added mass its weight, but not that weight's torque.
    const float torque = cross(arm, call.state.gravity * (call.applied().gravity_scale * mass));
    add_load(*engine_, call, {0, 0}, torque, Wake::Yes);
    set_load(call.state, call.body, carried_mass, carried_inertia);
    wake(engine_->editor, call.body);
}

void Body::drop_through() const {
    const BodyEdit call("Body::drop_through", *engine_, id_);
    Contacts& contacts = call.state.contacts;
    call.state.for_each_contact(call.body, [&](ContactIndex contact) {
        const Pairing& pairing = contacts.pairings[contact];
        const ShapeIndex other = pairing.body_a == call.body ? pairing.shape_b : pairing.shape_a;
        if (!call.state.shapes[other].is_one_way() || !contacts.speculative.contains(contact)) return;
        contacts.traits[contact].set(Traits::Dropping, true);
        contacts.stale.insert(contact);
        wake(engine_->editor, call.body);
    });
}

void Body::apply_force(const Vec2& force, Wake wake) const {
    const BodyEdit call("Body::apply_force", *engine_, id_);
    add_load(*engine_, call, call.finite("force", force), 0, wake);
}

void Body::apply_force(const Vec2& force, const Vec2& point, Wake wake) const {
    const BodyEdit call("Body::apply_force", *engine_, id_);
    const Vec push = call.finite("force", force);
    add_load(*engine_, call, push, moment_of(call, push, point), wake);
}

void Body::apply_torque(float torque, Wake wake) const {
    const BodyEdit call("Body::apply_torque", *engine_, id_);
    call.finite("torque", torque);
    add_load(*engine_, call, {0, 0}, torque, wake);
}

void Body::apply_impulse(const Vec2& impulse, Wake wake) const {
    const BodyEdit call("Body::apply_impulse", *engine_, id_);
    add_impulse(*engine_, call, call.finite("impulse", impulse), 0, wake);
}

void Body::apply_impulse(const Vec2& impulse, const Vec2& point, Wake wake) const {
    const BodyEdit call("Body::apply_impulse", *engine_, id_);
    const Vec push = call.finite("impulse", impulse);
    add_impulse(*engine_, call, push, moment_of(call, push, point), wake);
}

void Body::apply_angular_impulse(float impulse, Wake wake) const {
    const BodyEdit call("Body::apply_angular_impulse", *engine_, id_);
    call.finite("impulse", impulse);
    add_impulse(*engine_, call, {0, 0}, impulse, wake);
}

} // namespace cairn
