#include "world/joints/lifetime.hpp"

#include <algorithm>
#include <cmath>

#include "world/filters.hpp"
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

JointEvent event_of(const State& state, JointIndex joint) {
    const JointBodies& bodies = state.joints.bodies_of(joint);
    return {state.id_of(joint), state.id_of(bodies.a), state.id_of(bodies.b), state.joints.records[joint].user_data};
}

bool exceeds(const Reaction& reaction, float force, float torque) {
    return std::sqrt(dot(reaction.force, reaction.force)) > force || std::abs(reaction.torque) > torque;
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

JointIndex create_joint(Engine& engine, const JointRecord& record, const JointSettings& settings) {
    const JointIndex joint = engine.state.joints.slots.take();
    install_joint(engine.state.joints, joint, record, settings);
    start_winding(engine.state, joint);
    enter_joint(engine, joint);
    if (!record.collide) refilter_bodies(engine, joint);
    return joint;
}

void destroy_joint(Engine& engine, JointIndex joint) { // NOLINT(misc-no-recursion): nothing couples a coupling
    Joints& joints = engine.state.joints;
    if (!joints.slots.in_use(joint)) return;
    while (joints.couplings.count_of(joint) > 0) { // By index, since that decides the next ids.
        JointIndex first = no_index<JointIndex>;
        joints.couplings.for_each_of(joint, [&](JointIndex gear) { first = std::min(first, gear); });
        destroy_joint(engine, first);
    }
    withdraw_joint(engine, joint);
    if (const JointRecord& record = joints.records[joint]; record.is_coupling())
        joints.couplings.erase(joint, record.coupled[0], record.coupled[1]);
    joints.lists.erase(joint, joints.bodies_of(joint).a, joints.bodies_of(joint).b);
    if (!joints.records[joint].collide) refilter_bodies(engine, joint);
    joints.slots.release(joint);
}

void enter_joint(Engine& engine, JointIndex joint) {
    State& state = engine.state;
    const auto [a, b, axis] = state.joints.bodies_of(joint);
    if (state.joints.working.contains(joint) || !can_work(state, joint)) return;
    wake(engine, a);
    wake(engine, b);
    state.joints.working.insert(joint);
    state.joints.active.insert(joint);
    if (state.joints.records[joint].is_coupling()) {
        state.joint_coloring.add(joint, a, b, state.motions.types, overflow_color);
    } else {
        state.joint_coloring.add(joint, a, b, state.motions.types);
    }
    engine.replan(a, b);
}

void withdraw_joint(Engine& engine, JointIndex joint) {
    State& state = engine.state;
    if (!state.joints.working.contains(joint)) return;
    const auto [a, b, axis] = state.joints.bodies_of(joint);
    wake(engine, a);
    wake(engine, b);
    state.joints.working.erase(joint);
    state.joints.active.erase(joint);
    state.joint_coloring.remove(joint, a, b);
    JointHistory& history = state.joints.histories[joint];
    history.winding = std::exchange(history, {}).winding;
    engine.replan(a, b);
}

// Either body's shapes will do, and the ground's are the most work.
void refilter_bodies(Engine& engine, JointIndex joint) {
    const State& state = engine.state;
    const auto burden = [&](BodyIndex body) {
        return std::pair(!state.is_dynamic(body), state.bodies[body].shape_count);
    };
    const auto [a, b, axis] = state.joints.bodies_of(joint);
    state.for_each_shape(burden(a) < burden(b) ? a : b, [&](ShapeIndex shape) { refilter(engine, shape); });
}

std::span<const JointIndex> joints_of(Engine& engine, BodyIndex body) {
    Array<JointIndex>& list = engine.scratch.joints;
    list.clear();
    engine.state.joints.lists.for_each_of(body, [&](JointIndex joint) {
        list.push_back(joint);
        engine.state.joints.couplings.for_each_of(joint, [&](JointIndex gear) { list.push_back(gear); });
    });
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
    return list;
}

void report_joint_loads(Engine& engine) {
    const State& state = engine.state;
    EventLists& events = engine.events;
    Array<JointIndex>& overloaded = engine.solver.news().overloaded;
    std::ranges::sort(overloaded);
    events.broken.clear();
    events.overloaded.clear();
    for (const JointIndex joint : overloaded) {
        const JointSettings& settings = state.joints.settings[joint];
        const Reaction& reaction = state.joints.histories[joint].reaction;
        if (exceeds(reaction, settings.caps.overload_force, settings.caps.overload_torque))
            events.overloaded.push_back(event_of(state, joint));
        if (exceeds(reaction, settings.strength.break_force, settings.strength.break_torque))
            events.broken.push_back(event_of(state, joint));
    }
    for (const JointEvent& event : events.broken) destroy_joint(engine, index_at<JointIndex>(event.joint.index));
}

} // namespace cairn::detail
