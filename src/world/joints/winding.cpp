#include "world/joints/winding.hpp"

#include <algorithm>
#include <cmath>

#include "core/finite.hpp"

namespace cairn::detail {
namespace {

// Floats beyond this are a radian apart. Only a body that was lost to an overflow leaves such a count, or a NaN.
constexpr float greatest_angle = 1e7F;

float angle_between_ends(const State& state, JointIndex joint) {
    const JointSettings& settings = state.joints.settings[joint];
    return (state.motions.angle_of(settings.bodies.b) + settings.angles.b) -
           (state.motions.angle_of(settings.bodies.a) + settings.angles.a);
}

// Whole turns are forgotten where their count has overflowed.
float nearest_winding(float angle, float expected) {
    const float wound = angle + 2 * pi * std::floor((expected - angle) / (2 * pi) + 0.5F);
    return is_finite(wound) ? wound : angle;
}

float last_turn(const State& state, BodyIndex body) {
    return state.motions.velocities[body].angular * state.last_substep;
}

// Takes the bodies' spins back from the present angle and slip.
void set_winding(State& state, JointIndex joint, float angle, float slip) {
    const JointSettings& settings = state.joints.settings[joint];
    const float turn_a = last_turn(state, settings.bodies.a);
    const float turn_b = last_turn(state, settings.bodies.b);
    state.joints.histories[joint].winding = {
        angle - (turn_b - turn_a), slip - (turn_a + settings.angles.ratio * turn_b),
        state.motions.angle_of(settings.bodies.a) - turn_a, state.motions.angle_of(settings.bodies.b) - turn_b};
}

// Bodies are teleported one at a time, which can add a turn that the joint does not allow and would wrench back.
float likely_angle(const State& state, JointIndex joint) {
    const JointType type = state.joints.records[joint].type;
    if (type == JointType::Weld || type == JointType::Prismatic) return 0;
    const float counted = joint_angle(state, joint);
    const float angle = std::abs(counted) < greatest_angle ? counted : 0;
    if (type != JointType::Revolute) return angle;
    const JointDrive& drive = state.joints.settings[joint].drive;
    if (drive.upper - drive.lower <= 2 * pi) return (drive.lower + drive.upper) / 2;
    const float margin = 0.9F * pi; // So that an angle which is just past a limit stays there.
    return std::clamp(angle, drive.lower + margin, drive.upper - margin);
}

} // namespace

float joint_angle(const State& state, JointIndex joint) {
    const JointBodies& bodies = state.joints.bodies_of(joint);
    const float turn = last_turn(state, bodies.b) - last_turn(state, bodies.a);
    return nearest_winding(angle_between_ends(state, joint), state.joints.histories[joint].winding.angle + turn);
}

float gear_slip(const State& state, JointIndex joint) {
    const JointRecord& record = state.joints.records[joint];
    if (record.type != JointType::Gear || record.is_coupling()) return 0;
    const JointSettings& settings = state.joints.settings[joint];
    const Winding& winding = state.joints.histories[joint].winding;
    const auto turn = [&](BodyIndex body, float from) {
        return nearest_winding(state.motions.angle_of(body) - from, last_turn(state, body));
    };
    return winding.phase +
           (turn(settings.bodies.a, winding.of_a) + settings.angles.ratio * turn(settings.bodies.b, winding.of_b));
}

void start_winding(State& state, JointIndex joint) {
    const float expected = state.joints.histories[joint].winding.angle;
    set_winding(state, joint, nearest_winding(angle_between_ends(state, joint), expected), 0);
}

void rewind(State& state, JointIndex joint) {
    set_winding(state, joint, nearest_winding(angle_between_ends(state, joint), likely_angle(state, joint)), 0);
    remesh(state.joints, joint);
}

void remesh(Joints& joints, JointIndex joint) {
    joints.couplings.for_each_of(joint, [&](JointIndex gear) { joints.histories[gear].meshing = {}; });
}

void set_spin(State& state, BodyIndex body, float spin) {
    float& present = state.motions.velocities[body].angular;
    const float before = present;
    if (spin != before) {
        state.joints.lists.for_each_of(body, [&](JointIndex joint) {
            present = before;
            const float angle = joint_angle(state, joint);
            const float slip = gear_slip(state, joint);
            present = spin;
            set_winding(state, joint, angle, slip);
        });
    }
    present = spin;
}

} // namespace cairn::detail
