#include "world/joints/measures.hpp"

#include <algorithm>
#include <cmath>

#include "world/joints/settings.hpp"
#include "world/joints/winding.hpp"
#include "world/pose.hpp"

namespace cairn::detail {
namespace {

struct MovingPoint {
    WideVec place;
    Vec velocity;
};

MovingPoint moving_point(const Motions& motions, BodyIndex body, Vec local) {
    const Vec arm = rotate(rotation_of(motions.angle_of(body)), local - motions.frames[body].local_center);
    const Velocity& velocity = motions.velocities[body];
    return {wide_world_point(motions, body, local), velocity.linear + velocity.angular * perp(arm)};
}

// The rate of the distance between two points.
float parting_speed(const MovingPoint& a, const MovingPoint& b) {
    const Vec gap = narrow(b.place - a.place);
    return length(gap) > 0 ? dot(b.velocity - a.velocity, gap) / length(gap) : 0;
}

Vec gap_of(const Motions& motions, const JointSettings& settings) {
    return narrow(wide_world_point(motions, settings.bodies.b, settings.anchors.b) -
                  wide_world_point(motions, settings.bodies.a, settings.anchors.a));
}

float beyond_limits(float value, const JointDrive& drive) {
    return std::abs(value - std::clamp(value, drive.lower, drive.upper));
}

bool slides(const State& state, JointIndex joint) {
    return state.joints.records[joint].type == JointType::Prismatic;
}

// In the angle or travel of its first joint.
float coupling_slip(const State& state, JointIndex gear) {
    const Meshing& meshing = state.joints.histories[gear].meshing;
    if (meshing.known == 0) return 0;
    const auto moved = [&](JointIndex side, float from) {
        const JointSettings& settings = state.joints.settings[side];
        if (slides(state, side)) return travel_of(state.motions, JointType::Prismatic, settings) - from;
        return wrap_angle(state.motions.angle_of(settings.bodies.b) - state.motions.angle_of(settings.bodies.a) - from);
    };
    const auto [a, b] = state.joints.records[gear].coupled;
    return meshing.slip + moved(a, meshing.a) + state.joints.settings[gear].angles.ratio * moved(b, meshing.b);
}

} // namespace

float angular_speed(const State& state, JointIndex joint) {
    const JointBodies& bodies = state.joints.bodies_of(joint);
    return state.motions.velocities[bodies.b].angular - state.motions.velocities[bodies.a].angular;
}

float linear_speed(const State& state, JointIndex joint) {
    const Motions& motions = state.motions;
    const JointSettings& settings = state.joints.settings[joint];
    const MovingPoint a = moving_point(motions, settings.bodies.a, settings.anchors.a);
    const MovingPoint b = moving_point(motions, settings.bodies.b, settings.anchors.b);
    switch (state.joints.records[joint].type) {
    case JointType::Prismatic:
    case JointType::Wheel: {
        const Vec axis = axis_of(motions, settings.bodies);
        return dot(axis, b.velocity - a.velocity) +
               motions.velocities[settings.bodies.a].angular * cross(axis, gap_of(motions, settings));
    }
    case JointType::Pulley:
        return parting_speed({widen(settings.vectors.first), {0, 0}}, a) +
               settings.angles.ratio * parting_speed({widen(settings.vectors.second), {0, 0}}, b);
    default:
        return parting_speed(a, b);
    }
}

float angular_separation(const State& state, JointIndex joint) {
    const JointRecord& record = state.joints.records[joint];
    const JointSettings& settings = state.joints.settings[joint];
    switch (record.type) {
    case JointType::Revolute:
        return beyond_limits(joint_angle(state, joint), settings.drive);
    case JointType::Prismatic:
        return std::abs(joint_angle(state, joint));
    case JointType::Weld:
        return settings.springs.hertz > 0 ? 0 : std::abs(joint_angle(state, joint));
    case JointType::Gear:
        if (!record.is_coupling()) return std::abs(gear_slip(state, joint));
        return slides(state, record.coupled[0]) ? 0 : std::abs(coupling_slip(state, joint));
    default:
        return 0;
    }
}

float linear_separation(const State& state, JointIndex joint) {
    const JointRecord& record = state.joints.records[joint];
    const JointSettings& settings = state.joints.settings[joint];
    const float travel = travel_of(state.motions, record.type, settings);
    switch (record.type) {
    case JointType::Revolute:
        return travel;
    case JointType::Weld:
        return settings.springs.linear_hertz > 0 ? 0 : travel;
    case JointType::Prismatic:
    case JointType::Wheel:
        return length(Vec{cross(axis_of(state.motions, settings.bodies), gap_of(state.motions, settings)),
                          beyond_limits(travel, settings.drive)});
    case JointType::Distance: {
        const bool is_rod = settings.springs.hertz == 0 && settings.drive.max_force < 0 && !limits_of(settings);
        return is_rod ? std::abs(travel - settings.angles.rest) : beyond_limits(travel, settings.drive);
    }
    case JointType::Pulley:
        return std::max(travel - settings.angles.rest, 0.0F);
    default:
        return record.is_coupling() && slides(state, record.coupled[0]) ? std::abs(coupling_slip(state, joint)) : 0;
    }
}

} // namespace cairn::detail
