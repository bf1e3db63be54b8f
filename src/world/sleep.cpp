#include "world/sleep.hpp"

#include <algorithm>

#include "world/pose.hpp"

namespace cairn::detail {
namespace {

constexpr float time_to_sleep = 0.5F; // Seconds.

void set_constraints_active(State& state, BodyIndex body, bool active) {
    state.for_each_contact(body, [&](ContactIndex contact) {
        state.contacts.active.set(contact, active && state.contacts.touching.contains(contact));
    });
    state.joints.lists.for_each_of(body, [&](JointIndex joint) {
        state.joints.active.set(joint, active && state.joints.working.contains(joint));
    });
}

// False where the body was so already.
bool set_awake(Engine& engine, BodyIndex body, bool awake) {
    if (!engine.state.awake.set(body, awake)) return false;
    engine.state.stirred.insert(body);
    engine.events.moved_is_current = false;
    engine.replan(body, body);
    return true;
}

void put_to_sleep(Engine& engine, std::span<const BodyIndex> island) {
    State& state = engine.state;
    for (const BodyIndex body : island) {
        set_aside(engine, body);
        state.motions.velocities[body] = {};
        set_constraints_active(state, body, false);
    }
}

} // namespace

void wake(Engine& engine, BodyIndex body) {
    State& state = engine.state;
    if (!state.is_dynamic(body) || !state.bodies[body].enabled) return;
    state.motions.velocities[body].still_time = 0;
    if (!set_awake(engine, body, true)) return;

    Array<BodyIndex>& pending = engine.scratch.island;
    pending.assign(1, body);
    while (!pending.empty()) {
        const BodyIndex woken = pending.back();
        pending.pop_back();
        set_constraints_active(state, woken, true);
        for_each_neighbour(state, woken, [&](BodyIndex other) {
            if (state.is_dynamic(other) && set_awake(engine, other, true)) pending.push_back(other);
        });
    }
}

void wake_all(Engine& engine) {
    engine.state.body_slots.for_each([&](BodyIndex body) { wake(engine, body); });
}

void wake_both(Engine& engine, ContactIndex contact) {
    const Contacts& contacts = engine.state.contacts;
    if (!contacts.touching.contains(contact)) return;
    wake(engine, contacts.pairings[contact].body_a);
    wake(engine, contacts.pairings[contact].body_b);
}

void wake_touching(Engine& engine, ShapeIndex shape) {
    const State& state = engine.state;
    state.contacts.for_each_of(shape, [&](ContactIndex contact) { wake_both(engine, contact); });

    // A body that fell asleep since the last step may rest here with no contact yet.
    if (!state.has_unpaired_sleepers) return;
    Array<ShapeIndex>& near = engine.scratch.shapes;
    near.clear();
    state.broadphase.moving_tree().query(engine.simd, state.broadphase.box(shape), near);
    for (const ShapeIndex other : near) {
        const bool unpaired = state.broadphase.changed().contains(shape) || state.broadphase.changed().contains(other);
        if (unpaired && !state.awake.contains(state.cores[other].body)) wake(engine, state.cores[other].body);
    }
}

void wake_neighbours(Engine& engine, BodyIndex body) {
    const State& state = engine.state;
    state.for_each_shape(body, [&](ShapeIndex shape) { wake_touching(engine, shape); });
    state.joints.lists.for_each_of(body,
                                   [&](JointIndex joint) { wake(engine, state.joints.bodies_of(joint).other(body)); });
}

void stir(Engine& engine, BodyIndex body) {
    State& state = engine.state;
    if (state.type_of(body) != BodyType::Kinematic || !state.bodies[body].enabled) return wake(engine, body);

    // One that has stopped is set aside by the next step, once its anchor has caught up with it.
    if (!state.motions.velocities[body].is_zero() && set_awake(engine, body, true)) {
        wake_neighbours(engine, body);
    }
}

void set_aside(Engine& engine, BodyIndex body) {
    State& state = engine.state;
    set_awake(engine, body, false);
    state.motions.sweeps[body] = {};
    state.motions.loads[body] = {.gravity_scale = state.motions.loads[body].gravity_scale};
}

void try_to_sleep(Engine& engine, BodyIndex body) {
    State& state = engine.state;
    if (!state.sleep || !state.is_dynamic(body) || !state.awake.contains(body)) return;

    Array<BodyIndex>& island = engine.scratch.island;
    IndexSet<BodyIndex>& found = engine.scratch.marked;
    found.cover(state.body_slots.extent());
    island.assign(1, body);
    found.insert(body);
    bool can_sleep = true;
    for (std::size_t next = 0; next < island.size(); ++next) { // NOLINT(modernize-loop-convert): the list grows
        can_sleep = can_sleep && state.bodies[island[next]].can_sleep;
        for_each_neighbour(state, island[next], [&](BodyIndex other) {
            if (!state.is_dynamic(other)) {
                can_sleep = can_sleep && !state.awake.contains(other);
            } else if (found.insert(other)) {
                island.push_back(other);
            }
        });
    }
    found.clear();
    if (!can_sleep) return;
    for (const BodyIndex member : island) catch_up(engine, member);
    put_to_sleep(engine, island);
    state.has_unpaired_sleepers = true;
}

void sleep_still_islands(Engine& engine) {
    State& state = engine.state;
    const Plan& plan = engine.plan;
    for (const BodyIndex body : plan.kinematic) {
        if (state.motions.velocities[body].is_zero()) set_aside(engine, body);
    }
    if (!state.sleep) return;

    for (std::size_t i = 0; i < plan.carriers.size(); ++i) {
        if (state.awake.contains(plan.carriers[i])) state.motions.velocities[plan.riders[i]].still_time = 0;
    }
    const auto is_drowsy = [&](BodyIndex body) {
        return state.motions.velocities[body].still_time >= time_to_sleep && state.bodies[body].can_sleep;
    };
    for (const Island& island : plan.islands) {
        if (std::ranges::all_of(island.bodies.of(plan.bodies), is_drowsy))
            put_to_sleep(engine, island.bodies.of(plan.bodies));
    }
}

} // namespace cairn::detail
