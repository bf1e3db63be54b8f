#include "game/support.hpp"

#include "game/placed_shape.hpp"

namespace cairn::detail {
namespace {

void add_contact(const Contact& contact, WideVec center, double dt, Shove& sum) {
    const WideVec normal = wide_of(contact.normal);
    const WideVec whole = wide_of(contact.impulse) / dt;
    const WideVec second = normal * (static_cast<double>(contact.points[1].impulse) / dt);
    sum.add_at(wide_of(contact.points[0].point) - center, whole - second);
    sum.add_at(wide_of(contact.points[1].point) - center, second);
}

// A joint reports what it puts on B. A gets the opposite, but from a pulley or a gear.
void add_joint(const ConstJoint& joint, WideVec center, Shove& sum) {
    const bool is_b = joint.body_b() == sum.body;
    const WideVec force = wide_of(joint.force());
    const auto torque = static_cast<double>(joint.torque());
    if (!is_b && joint.type() == JointType::Pulley) {
        const WideVec rope = wide_of(joint.wheel_a()) - wide_of(joint.anchor_a());
        const double tension = length(force) / static_cast<double>(joint.ratio());
        if (length(rope) > 0) sum.add_at(wide_of(joint.anchor_a()) - center, unit_of(rope) * tension);
    } else if (!is_b && joint.type() == JointType::Gear) {
        sum.angular += torque / static_cast<double>(joint.ratio());
    } else {
        sum.add_at(wide_of(joint.anchor_b()) - center, is_b ? force : -force);
        sum.angular += is_b ? torque : -torque;
    }
}

} // namespace

Shove support_of(const World& world, const ConstBody& body, float dt, ForceScratch& scratch) {
    body.contacts(scratch.contacts);
    body.joints(scratch.joints);
    Shove sum{.body = body.id()};
    const WideVec center = wide_of(body.center());
    for (const Contact& contact : scratch.contacts) add_contact(contact, center, static_cast<double>(dt), sum);
    for (const JointId joint : scratch.joints) add_joint(world[joint], center, sum);
    return sum;
}

} // namespace cairn::detail
