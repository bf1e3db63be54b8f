// Keeps the broadphase in step with the shapes, and a contact for each pair of them whose boxes overlap.
#pragma once

#include <algorithm>
#include <span>

#include "world/sleep.hpp"

namespace cairn::detail {

// Puts a shape of an enabled body into the broadphase.
void enter_shape(Engine& engine, ShapeIndex shape);

// Takes it out, with its contacts, and wakes what it touched.
void withdraw_shape(Engine& engine, ShapeIndex shape);

// After an edit of its geometry or pose: renews its box, and makes its manifolds stale.
void refresh_shape(Engine& engine, ShapeIndex shape);

enum class Refit : std::uint8_t {
    Freely,
    GrowOnly, // So that no pair ends.
};

// Fits boxes to the sweeps of the bodies' shapes. Threads may do so at once, and one then takes them all.
void refit_bodies(State& state, Simd simd, std::span<const BodyIndex> bodies, Refit refit, WorkerScratch& worker);
void take_new_boxes(Engine& engine);

// Creates the contacts of boxes that have begun to overlap.
void create_new_pairs(Engine& engine);

[[nodiscard]] Grip grip_of(const State& state, const Pairing& pairing);

// Gives a contact what follows from its shapes' materials and switches.
void dress_contact(State& state, ContactIndex contact);

void destroy_contact(Engine& engine, ContactIndex contact);

// Destroys those of a shape's contacts that `doomed` picks, in the order of their indices, and wakes what they held.
template <class Test>
void destroy_contacts(Engine& engine, ShapeIndex shape, Test doomed) {
    const Contacts& contacts = engine.state.contacts;
    Array<ContactIndex>& list = engine.scratch.contacts;
    list.clear();
    contacts.for_each_of(shape, [&](ContactIndex contact) { list.push_back(contact); });
    std::ranges::sort(list);
    for (const ContactIndex contact : list) {
        if (!doomed(contacts.pairings[contact])) continue;
        wake_both(engine, contact);
        destroy_contact(engine, contact);
    }
}

} // namespace cairn::detail
