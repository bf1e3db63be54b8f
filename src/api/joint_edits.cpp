// Joint: changing a joint.
#include <array>
#include <bit>

#include "api/access.hpp"
#include "geometry/extent.hpp"
#include "world/joints/lifetime.hpp"
#include "world/joints/settings.hpp"
#include "world/joints/winding.hpp"
#include "world/pose.hpp"
#include "world/sleep.hpp"

namespace cairn {

using namespace detail;

namespace {

// Changes a copy, so that an error loses nothing. A game that sets the same motor in every frame lets its bodies sleep.
template <class Change>
void edit_joint(Engine& engine, const JointEdit& call, std::optional<JointField> field, Change change) {
    if (field) require_field(call, call.record().type, *field);
    JointSettings settings = call.settings();
    change(settings);
    using Bytes = std::array<std::byte, sizeof settings>;
    if (std::bit_cast<Bytes>(settings) == std::bit_cast<Bytes>(call.settings())) return;
    call.settings() = settings;
    wake(engine.editor, settings.bodies.a);
    wake(engine.editor, settings.bodies.b);
}

} // namespace

void Joint::set_limits(const std::optional<Limits>& limits) const {
    const JointEdit call("Joint::set_limits", *engine_, id_);
    edit_joint(*engine_, call, JointField::Limits,
               [&](JointSettings& settings) { detail::set_limits(call, call.record().type, limits, settings); });
}

void Joint::set_motor(const std::optional<Motor>& motor) const {
    const JointEdit call("Joint::set_motor", *engine_, id_);
    edit_joint(*engine_, call, JointField::Motor,
               [&](JointSettings& settings) { detail::set_motor(call, motor, settings); });
}

void Joint::set_spring(const std::optional<Spring>& spring) const {
    const JointEdit call("Joint::set_spring", *engine_, id_);
    edit_joint(*engine_, call, JointField::Spring, [&](JointSettings& settings) {
        if (!spring && call.record().type == JointType::Target) call.fail("a target joint needs a spring");
        detail::set_spring(call, spring, settings);
    });
}

void Joint::set_linear_spring(const std::optional<Spring>& spring) const {
    const JointEdit call("Joint::set_linear_spring", *engine_, id_);
    edit_joint(*engine_, call, JointField::LinearSpring,
               [&](JointSettings& settings) { detail::set_linear_spring(call, spring, settings); });
}

void Joint::set_rest(float rest) const {
    const JointEdit call("Joint::set_rest", *engine_, id_);
    edit_joint(*engine_, call, JointField::Rest,
               [&](JointSettings& settings) { call.finite("rest", settings.angles.rest = rest); });
}

void Joint::set_length(float length) const {
    const JointEdit call("Joint::set_length", *engine_, id_);
    edit_joint(*engine_, call, JointField::Length,
               [&](JointSettings& settings) { detail::set_length(call, length, settings); });
}

void Joint::set_ratio(float ratio) const {
    const JointEdit call("Joint::set_ratio", *engine_, id_);
    edit_joint(*engine_, call, JointField::Ratio,
               [&](JointSettings& settings) { detail::set_ratio(call, call.record().type, ratio, settings); });
}

void Joint::set_max_force(float max_force) const {
    const JointEdit call("Joint::set_max_force", *engine_, id_);
    edit_joint(*engine_, call, JointField::MaxForce, [&](JointSettings& settings) {
        settings.strength.max_force = checked_force(call, "max_force", max_force);
    });
}

void Joint::set_velocity(const Vec2& velocity) const {
    const JointEdit call("Joint::set_velocity", *engine_, id_);
    edit_joint(*engine_, call, JointField::Velocity,
               [&](JointSettings& settings) { settings.vectors.first = call.finite("velocity", velocity); });
}

void Joint::set_wheels(const Vec2& wheel_a, const Vec2& wheel_b) const {
    const JointEdit call("Joint::set_wheels", *engine_, id_);
    edit_joint(*engine_, call, JointField::Wheels, [&](JointSettings& settings) {
        settings.vectors = {checked_point(call, "wheel_a", wheel_a), checked_point(call, "wheel_b", wheel_b)};
    });
}

void Joint::set_target(const Vec2& target) const {
    const JointEdit call("Joint::set_target", *engine_, id_);
    edit_joint(*engine_, call, JointField::Target, [&](JointSettings& settings) {
        settings.anchors.a = local_point(call.state.motions, settings.bodies.a, checked_point(call, "target", target));
    });
}

void Joint::set_frames(const JointFrames& frames) const {
    const JointEdit call("Joint::set_frames", *engine_, id_);
    edit_joint(*engine_, call, std::nullopt,
               [&](JointSettings& settings) { detail::set_frames(call, frames, settings); });
    remesh(call.state.joints, call.joint);
}

void Joint::set_break_force(float force) const {
    const JointEdit call("Joint::set_break_force", *engine_, id_);
    edit_joint(*engine_, call, std::nullopt,
               [&](JointSettings& settings) { settings.strength.break_force = checked_force(call, "force", force); });
}

void Joint::set_break_torque(float torque) const {
    const JointEdit call("Joint::set_break_torque", *engine_, id_);
    edit_joint(*engine_, call, std::nullopt, [&](JointSettings& settings) {
        settings.strength.break_torque = checked_force(call, "torque", torque);
    });
}

void Joint::set_overload_force(float force) const {
    const JointEdit call("Joint::set_overload_force", *engine_, id_);
    edit_joint(*engine_, call, std::nullopt,
               [&](JointSettings& settings) { settings.caps.overload_force = checked_force(call, "force", force); });
}

void Joint::set_overload_torque(float torque) const {
    const JointEdit call("Joint::set_overload_torque", *engine_, id_);
    edit_joint(*engine_, call, std::nullopt,
               [&](JointSettings& settings) { settings.caps.overload_torque = checked_force(call, "torque", torque); });
}

void Joint::set_collide(bool collide) const {
    const JointEdit call("Joint::set_collide", *engine_, id_);
    if (std::exchange(call.record().collide, collide) != collide) refilter_bodies(engine_->editor, call.joint);
}

void Joint::set_user_data(std::uint64_t user_data) const {
    JointEdit("Joint::set_user_data", *engine_, id_).record().user_data = user_data;
}

} // namespace cairn
