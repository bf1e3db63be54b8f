#include "world/joints/lifetime.hpp"

#include <algorithm>
#include <cmath>

#include "world/contact_lifetime.hpp"
#include "world/joints/winding.hpp"
#include "world/sleep.hpp"

namespace cairn::detail {
namespace {

// The solver reaches a coupling's other bodies only where they are in its island.
bool lets_couple(const State& state, JointIndex side, const JointBodies& gear) {
    const auto [a, b, axis] = state.joints.bodies_of(side);
    const auto is_in_reach = [&](BodyIndex body, BodyIndex other) {
        return state.bodies[body].enabled &&
               (!state.is_dynamic(body) || body == gear.a || body == gear.b || state.is_dynamic(other));
    };
    return is_in_reach(a, b) && is_in_reach(b, a);
}

} // namespace

void install_joint(Joints& joints, JointIndex joint, const JointRecord& record, const JointSettings& settings) {
    reset_rows(joint, joints.records, joints.settings, joints.histories);
    joints.working.cover(joints.slots.extent());
    joints.active.cover(joints.slots.extent());
    joints.records[joint] = record;
    joints.settings[joint] = settings;
    joints.lists.insert(joint, settings.bodies.a, settings.bodies.b);
    joints.couplings.cover_nodes(joints.slots.extent());
    if (record.is_coupling()) joints.couplings.insert(joint, record.coupled[0], record.coupled[1]);
}

bool can_work(const State& state, JointIndex joint) {
    const JointBodies& bodies = state.joints.bodies_of(joint);
    const JointRecord& record = state.joints.records[joint];
    if (record.is_coupling() &&
        !(lets_couple(state, record.coupled[0], bodies) && lets_couple(state, record.coupled[1], bodies)))
        return false;
    return state.bodies[bodies.a].enabled && state.bodies[bodies.b].enabled &&
           (state.is_dynamic(bodies.a) || state.is_dynamic(bodies.b));
}

JointIndex create_joint(Editor& editor, const JointRecord& record, const JointSettings& settings) {
    const JointIndex joint = editor.state.joints.slots.take();
    install_joint(editor.state.joints, joint, record, settings);
    for (const BodyIndex body : {settings.bodies.a, settings.bodies.b}) editor.state.touch(body);
    start_winding(editor.state, joint);
    enter_joint(editor, joint);
    if (!record.collide) refilter_bodies(editor, joint);
    return joint;
}

void destroy_joint(Editor& editor, JointIndex joint) { // NOLINT(misc-no-recursion): nothing couples a coupling
    Joints& joints = editor.state.joints;
    if (!joints.slots.in_use(joint)) return;
    while (joints.couplings.count_of(joint) > 0) { // By index, since that decides the next ids.
        JointIndex first = no_index<JointIndex>;
        joints.couplings.for_each_of(joint, [&](JointIndex gear) { first = std::min(first, gear); });
        destroy_joint(editor, first);
    }
    withdraw_joint(editor, joint);
    if (const JointRecord& record = joints.records[joint]; record.is_coupling())
        joints.couplings.erase(joint, record.coupled[0], record.coupled[1]);
    for (const BodyIndex body : {joints.bodies_of(joint).a, joints.bodies_of(joint).b}) editor.state.touch(body);
    joints.lists.erase(joint, joints.bodies_of(joint).a, joints.bodies_of(joint).b);
    if (!joints.records[joint].collide) refilter_bodies(editor, joint);
    joints.slots.release(joint);
}

void enter_joint(Editor& editor, JointIndex joint) {
    State& state = editor.state;
    const auto [a, b, axis] = state.joints.bodies_of(joint);
    if (state.joints.working.contains(joint) || !can_work(state, joint)) return;
    wake(editor, a);
    wake(editor, b);
    state.joints.working.insert(joint);
    state.joints.active.insert(joint);
    if (state.joints.records[joint].is_coupling()) {
        state.joint_coloring.add(joint, a, b, state.motions.types, overflow_color);
    } else {
        state.joint_coloring.add(joint, a, b, state.motions.types);
    }
    editor.invalidate_graph(a, b);
}

void withdraw_joint(Editor& editor, JointIndex joint) {
    State& state = editor.state;
    if (!state.joints.working.contains(joint)) return;
    const auto [a, b, axis] = state.joints.bodies_of(joint);
    wake(editor, a);
    wake(editor, b);
    state.joints.working.erase(joint);
    state.joints.active.erase(joint);
    state.joint_coloring.remove(joint, a, b);
    JointHistory& history = state.joints.histories[joint];
    history.winding = std::exchange(history, {}).winding;
    editor.invalidate_graph(a, b);
}

// Either body's shapes will do, and the ground's are the most work.
void refilter_bodies(Editor& editor, JointIndex joint) {
    const State& state = editor.state;
    const auto burden = [&](BodyIndex body) {
        return std::pair(!state.is_dynamic(body), state.bodies[body].shape_count);
    };
    const auto [a, b, axis] = state.joints.bodies_of(joint);
    state.for_each_shape(burden(a) < burden(b) ? a : b, [&](ShapeIndex shape) { refilter(editor, shape); });
}

std::span<const JointIndex> joints_of(Editor& editor, BodyIndex body) {
    Array<JointIndex>& list = editor.joints_of_body;
    list.clear();
    editor.state.joints.lists.for_each_of(body, [&](JointIndex joint) {
        list.push_back(joint);
        editor.state.joints.couplings.for_each_of(joint, [&](JointIndex gear) { list.push_back(gear); });
    });
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
    return list;
}

} // namespace cairn::detail
