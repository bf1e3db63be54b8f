#include "world/sleep.hpp"

#include <algorithm>

#include "body/placement.hpp"
#include "world/boxes.hpp"
#include "world/flood.hpp"
#include "world/pose.hpp"

namespace cairn::detail {
namespace {

void set_constraints_active(State& state, BodyIndex body, bool active) {
    state.for_each_contact(body, [&](ContactIndex contact) {
        state.contacts.active.set(contact, active && state.contacts.speculative.contains(contact));
    });
    state.joints.lists.for_each_of(body, [&](JointIndex joint) {
        state.joints.active.set(joint, active && state.joints.working.contains(joint));
    });
}

// False where the body was so already.
bool set_awake(Editor& editor, BodyIndex body, bool awake) {
    if (!editor.state.awake.set(body, awake)) return false;
    editor.state.sleep_changed.insert(body);
    editor.awake_list_is_current = false;
    editor.invalidate_graph(body, body);
    return true;
}

void put_to_sleep(Editor& editor, std::span<const BodyIndex> island) {
    State& state = editor.state;
    for (const BodyIndex body : island) {
        deactivate(editor, body);
        state.motions.velocities[body] = {};
        set_constraints_active(state, body, false);
    }
}

} // namespace

void wake(Editor& editor, BodyIndex body) {
    State& state = editor.state;
    if (!state.is_dynamic(body) || !state.bodies[body].enabled) return;
    state.motions.velocities[body].still_time = 0;
    if (!set_awake(editor, body, true)) return;

    editor.island.assign(1, body);
    flood(state, Links::ContactsAndJoints, editor.island, 0,
          [&](BodyIndex other) { return state.is_dynamic(other) && set_awake(editor, other, true); });
    for (const BodyIndex woken : editor.island) set_constraints_active(state, woken, true);
}

void wake_all(Editor& editor) {
    editor.state.body_slots.for_each([&](BodyIndex body) { wake(editor, body); });
}

void wake_both(Editor& editor, ContactIndex contact) {
    const Contacts& contacts = editor.state.contacts;
    if (!contacts.speculative.contains(contact)) return;
    wake(editor, contacts.pairings[contact].body_a);
    wake(editor, contacts.pairings[contact].body_b);
}

void wake_touching(Editor& editor, ShapeIndex shape) {
    const State& state = editor.state;
    state.contacts.for_each_of(shape, [&](ContactIndex contact) { wake_both(editor, contact); });

    // A body that fell asleep since the last step may rest here with no contact yet.
    if (!state.has_unpaired_sleepers) return;
    const BodyIndex body = state.cores[shape].body;
    if (!state.bodies[body].enabled) return;
    const Aabb box =
        state.has_proxy(shape)
            ? state.broadphase.box(shape)
            : Placement::cached(state.motions, body).to_world(local_box(state, shape)).grown(state.tolerances().margin);
    const auto is_unpaired = [&](ShapeIndex each) {
        return state.has_proxy(each) ? state.broadphase.changed().contains(each)
                                     : state.compound_trees.find(state.cores[each].body)->changed;
    };
    Array<ShapeIndex>& near = editor.nearby_shapes;
    near.clear();
    state.broadphase.moving_tree().query(editor.simd, box, near);
    for (const CompoundTrees::Compound& compound : state.compound_trees.all()) {
        if (compound.body == body || state.awake.contains(compound.body)) continue;
        const Aabb local =
            Placement::cached(state.motions, compound.body).to_local(box.grown(state.tolerances().margin));
        state.compound_trees.tree().query(editor.simd, compound.root, local, near);
    }
    for (const ShapeIndex other : near) {
        if ((is_unpaired(shape) || is_unpaired(other)) && !state.awake.contains(state.cores[other].body))
            wake(editor, state.cores[other].body);
    }
}

void wake_neighbours(Editor& editor, BodyIndex body) {
    const State& state = editor.state;
    const auto wake_near = [&](ShapeIndex shape) { wake_touching(editor, shape); };
    state.has_unpaired_sleepers ? state.for_each_shape(body, wake_near) : state.for_each_proxy(body, wake_near);
    state.joints.lists.for_each_of(body,
                                   [&](JointIndex joint) { wake(editor, state.joints.bodies_of(joint).other(body)); });
}

void update_awake(Editor& editor, BodyIndex body) {
    State& state = editor.state;
    if (state.type_of(body) != BodyType::Kinematic || !state.bodies[body].enabled) return wake(editor, body);

    // One that has stopped is set aside by the next step, once its cached pose has caught up with it.
    if (!state.motions.velocities[body].is_zero() && set_awake(editor, body, true)) {
        wake_neighbours(editor, body);
    }
}

void deactivate(Editor& editor, BodyIndex body) {
    State& state = editor.state;
    set_awake(editor, body, false);
    state.motions.sweeps[body] = {};
    state.motions.forces[body] = {.gravity_scale = state.motions.forces[body].gravity_scale};
}

void try_to_sleep(Editor& editor, BodyIndex body) {
    State& state = editor.state;
    if (!state.sleep || !state.is_dynamic(body) || !state.awake.contains(body)) return;

    Array<BodyIndex>& island = editor.island;
    island.assign(1, body);
    editor.in_island.cover(state.body_slots.extent());
    editor.in_island.clear();
    editor.in_island.insert(body);
    bool can_sleep = state.bodies[body].can_sleep;
    flood(state, Links::ContactsAndJoints, island, 0, [&](BodyIndex other) {
        can_sleep =
            can_sleep && (state.is_dynamic(other) ? state.bodies[other].can_sleep : !state.awake.contains(other));
        return state.is_dynamic(other) && editor.in_island.insert(other);
    });
    if (!can_sleep) return;
    for (const BodyIndex member : island) refresh_cached_pose(editor, member);
    put_to_sleep(editor, island);
    state.has_unpaired_sleepers = true;
}

void sleep_still_islands(Editor& editor, const ConstraintGraph& graph) {
    State& state = editor.state;
    for (const BodyIndex body : graph.kinematic) {
        if (state.motions.velocities[body].is_zero()) deactivate(editor, body);
    }
    if (!state.sleep) return;

    for (std::size_t i = 0; i < graph.kinematic_copies.size(); ++i) {
        if (state.awake.contains(graph.kinematic_copies[i])) state.motions.velocities[graph.riders[i]].still_time = 0;
    }
    const auto is_drowsy = [&](BodyIndex body) {
        return state.motions.velocities[body].still_time >= tuning::time_to_sleep && state.bodies[body].can_sleep;
    };
    for (const Island& island : graph.islands) {
        if (std::ranges::all_of(island.bodies.of(graph.bodies), is_drowsy))
            put_to_sleep(editor, island.bodies.of(graph.bodies));
    }
}

} // namespace cairn::detail
