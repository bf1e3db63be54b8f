// Dynamic bodies that touch, or are jointed, form an island, which is awake or asleep as a whole.
#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

// Visits the bodies that this one touches or is jointed to.
template <class Visit>
void for_each_neighbour(const State& state, BodyIndex body, Visit visit) {
    state.for_each_contact(body, [&](ContactIndex contact) {
        if (state.contacts.touching.contains(contact)) visit(state.contacts.pairings[contact].other(body));
    });
    state.joints.lists.for_each_of(body, [&](JointIndex joint) {
        if (state.joints.working.contains(joint)) visit(state.joints.bodies_of(joint).other(body));
    });
}

// Wakes a dynamic body's island, and starts its wait for sleep again. Does nothing to other bodies.
void wake(Engine& engine, BodyIndex body);

void wake_all(Engine& engine);

// Wakes the bodies of a contact, if it touches.
void wake_both(Engine& engine, ContactIndex contact);

// Wakes every dynamic body that touches the shape, its own included.
void wake_touching(Engine& engine, ShapeIndex shape);

// Wakes all that touches the body, or is jointed to it.
void wake_neighbours(Engine& engine, BodyIndex body);

// Follows a change of velocity, type or being enabled: a kinematic body is awake while it has a velocity.
void stir(Engine& engine, BodyIndex body);

// Takes the body alone out of the step.
void set_aside(Engine& engine, BodyIndex body);

// Puts a dynamic body's island to sleep, unless something in it cannot sleep.
void try_to_sleep(Engine& engine, BodyIndex body);

// Puts to sleep the planned islands that have been still for long enough.
void sleep_still_islands(Engine& engine);

} // namespace cairn::detail
