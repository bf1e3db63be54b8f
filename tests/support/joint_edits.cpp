#include "support/edits.hpp"

namespace cairn::test {
namespace {

std::optional<Limits> chosen_limits(Choices& choices, JointType type) {
    if (choices.one_in(2)) return std::nullopt;
    if (type == JointType::Distance) return Limits{choices.number(0, 1), choices.number(2, 5)};
    return Limits{choices.number(-1, 0), choices.number(0, 1)};
}

std::optional<Motor> chosen_motor(Choices& choices) {
    return choices.one_in(2) ? std::optional(Motor{choices.number(-3, 3), choices.number(0, 20)}) : std::nullopt;
}

Spring chosen_spring(Choices& choices) {
    return {choices.number(0.5F, 6), choices.number(0.1F, 1),
            choices.one_in(3) ? choices.number(0, 20) : Spring{}.max_force};
}

std::optional<Spring> perhaps_spring(Choices& choices) {
    return choices.one_in(2) ? std::optional(chosen_spring(choices)) : std::nullopt;
}

JointFrames chosen_frames(Choices& choices) {
    return {choices.point(0.6F), choices.number(-1, 1), choices.point(0.6F), choices.number(-1, 1)};
}

AnyJoint chosen_joint(const Vec2& a, const Vec2& b, JointType type, Choices& choices) {
    const Vec2 middle = (a + b) / 2.0F + choices.point(0.3F);
    const Vec2 axis{choices.number(-1, 1), choices.number(0.1F, 1)};
    switch (type) {
    case JointType::Revolute:
        return RevoluteJoint{middle, chosen_limits(choices, type), chosen_motor(choices), perhaps_spring(choices),
                             choices.number(-1, 1)};
    case JointType::Prismatic:
        return PrismaticJoint{middle, axis, chosen_limits(choices, type), chosen_motor(choices),
                              perhaps_spring(choices)};
    case JointType::Distance:
        return DistanceJoint{
            a, b, std::nullopt, chosen_limits(choices, type), chosen_motor(choices), perhaps_spring(choices)};
    case JointType::Weld:
        return WeldJoint{middle, perhaps_spring(choices), perhaps_spring(choices)};
    case JointType::Wheel:
        return WheelJoint{b, axis, chosen_limits(choices, type), chosen_motor(choices), perhaps_spring(choices)};
    case JointType::Target:
        return TargetJoint{b, chosen_spring(choices), choices.number(1, 100)};
    case JointType::Motor:
        return MotorJoint{choices.point(2), choices.number(0, 20), chosen_motor(choices)};
    case JointType::Pulley:
        return PulleyJoint{a, b, a + Vec2{0, 3}, b + Vec2{0, 3}, choices.number(0.5F, 2)};
    default:
        return GearJoint{choices.number(0.5F, 2)};
    }
}

// Of one that slides or turns.
void edit_drive(const Joint& joint, Choices& choices) {
    switch (choices.index(4)) {
    case 0:
        return joint.set_limits(chosen_limits(choices, joint.type()));
    case 1:
        return joint.set_motor(chosen_motor(choices));
    case 2:
        return joint.set_spring(perhaps_spring(choices));
    default:
        return joint.type() == JointType::Distance ? joint.set_length(choices.number(1, 3))
                                                   : joint.set_rest(choices.number(-1, 1));
    }
}

void edit_own_field(const Joint& joint, Choices& choices) {
    const std::size_t field = choices.index(3);
    switch (joint.type()) {
    case JointType::Weld:
        return field == 0 ? joint.set_spring(perhaps_spring(choices))
                          : joint.set_linear_spring(perhaps_spring(choices));
    case JointType::Target:
        if (field == 0) return joint.set_target(choices.place());
        return field == 1 ? joint.set_spring(chosen_spring(choices)) : joint.set_max_force(choices.number(1, 100));
    case JointType::Motor:
        if (field == 0) return joint.set_velocity(choices.point(2));
        return field == 1 ? joint.set_motor(chosen_motor(choices)) : joint.set_max_force(choices.number(0, 20));
    case JointType::Pulley:
        if (field == 0) return joint.set_wheels(joint.wheel_b(), joint.wheel_a() + choices.point(1));
        return field == 1 ? joint.set_ratio(choices.number(0.5F, 2)) : joint.set_length(choices.number(6, 12));
    case JointType::Gear:
        return joint.set_ratio(choices.number(-2, -0.5F));
    default:
        return edit_drive(joint, choices);
    }
}

bool can_take_a_gear(const Joint& joint) {
    return joint.type() == JointType::Revolute || joint.type() == JointType::Prismatic ||
           joint.type() == JointType::Wheel;
}

void couple_to_another(World& world, JointId id, Choices& choices) {
    std::vector<JointId> others;
    for (const JointId other : world.joints()) {
        if (other != id && can_take_a_gear(world[other])) others.push_back(other);
    }
    if (others.empty() || !can_take_a_gear(world[id])) return;
    const JointId other = choices.pick(others);
    world.create_gear(id, other, {choices.number(0.5F, 2)});
}

} // namespace

void join(World& world, BodyId a, BodyId b, JointType type, Choices& choices) {
    JointDef def{.collide = choices.one_in(3), .user_data = choices.index(1000)};
    if (choices.one_in(8)) def.frames = chosen_frames(choices);
    if (choices.one_in(3)) def.break_force = choices.number(10, 300);
    world.create_joint(a, b, chosen_joint(world[a].center(), world[b].center(), type, choices), def);
}

void edit_joint(World& world, JointId id, Choices& choices) {
    const Joint joint = world[id];
    switch (choices.index(17)) {
    case 0:
        return joint.set_frames(chosen_frames(choices));
    case 1:
        return joint.set_collide(!joint.collide());
    case 2:
        return joint.set_break_force(choices.number(0, 100));
    case 3:
        return joint.set_break_torque(choices.number(0, 20));
    case 4:
        return joint.set_user_data(choices.index(1000));
    case 5:
        world.destroy(id);
        return;
    case 6:
        return joint.set_overload_force(choices.number(0, 20));
    case 7:
        return joint.set_overload_torque(choices.number(0, 5));
    case 8:
    case 9:
    case 10:
        return couple_to_another(world, id, choices);
    default:
        return edit_own_field(joint, choices);
    }
}

} // namespace cairn::test
