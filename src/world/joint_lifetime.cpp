#include "world/joint_lifetime.hpp"

#include <algorithm>

#include "world/filters.hpp"
#include "world/joint_winding.hpp"
#include "world/sleep.hpp"

namespace cairn::detail {

void install_joint(Joints& joints, JointIndex joint, const JointRecord& record, const JointSettings& settings) {
    reset_rows(joint, joints.records, joints.settings, joints.histories);
    joints.working.cover(joints.slots.extent());
    joints.active.cover(joints.slots.extent());
    joints.records[joint] = record;
    joints.settings[joint] = settings;
    joints.lists.insert(joint, settings.bodies.a, settings.bodies.b);
}

bool can_work(const State& state, JointIndex joint) {
    const auto [a, b, axis] = state.joints.bodies_of(joint);
    return state.bodies[a].enabled && state.bodies[b].enabled && (state.is_dynamic(a) || state.is_dynamic(b));
}

JointIndex create_joint(Engine& engine, const JointRecord& record, const JointSettings& settings) {
    const JointIndex joint = engine.state.joints.slots.take();
    install_joint(engine.state.joints, joint, record, settings);
    start_winding(engine.state, joint);
    enter_joint(engine, joint);
    if (!record.collide) refilter_bodies(engine, joint);
    return joint;
}

void destroy_joint(Engine& engine, JointIndex joint) {
    Joints& joints = engine.state.joints;
    withdraw_joint(engine, joint);
    joints.lists.erase(joint, joints.bodies_of(joint).a, joints.bodies_of(joint).b);
    if (!joints.records[joint].collide) refilter_bodies(engine, joint);
    joints.slots.release(joint);
}

void enter_joint(Engine& engine, JointIndex joint) {
    State& state = engine.state;
    const auto [a, b, axis] = state.joints.bodies_of(joint);
    if (!can_work(state, joint)) return;
    wake(engine, a);
    wake(engine, b);
    state.joints.working.insert(joint);
    state.joints.active.insert(joint);
    state.joint_coloring.add(joint, a, b, state.motions.types);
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
    engine.state.joints.lists.for_each_of(body, [&](JointIndex joint) { list.push_back(joint); });
    std::ranges::sort(list);
    return list;
}

void break_joints(Engine& engine) {
    const State& state = engine.state;
    Array<JointIndex>& broken = engine.solver.news().broken;
    std::ranges::sort(broken);
    engine.events.broken.clear();
    for (const JointIndex joint : broken) {
        if (!state.joints.slots.in_use(joint)) continue; // Several substeps have listed it.
        const JointBodies& bodies = state.joints.bodies_of(joint);
        engine.events.broken.push_back(
            {state.id_of(joint), state.id_of(bodies.a), state.id_of(bodies.b), state.joints.records[joint].user_data});
        destroy_joint(engine, joint);
    }
}

} // namespace cairn::detail
