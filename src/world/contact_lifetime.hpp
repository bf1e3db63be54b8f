// Creating and destroying contacts. There is one for each pair of shapes whose boxes overlap, and that may meet.
#pragma once

#include <algorithm>

#include "world/sleep.hpp"

namespace cairn::detail {

void create_contact(State& state, ShapePair pair);
void destroy_contact(Editor& editor, ContactIndex contact);

// Destroys those of a shape's contacts that `doomed` picks, in the order of their indices, and wakes what they held.
template <class Test>
void destroy_contacts(Editor& editor, ShapeIndex shape, Test doomed) {
    const Contacts& contacts = editor.state.contacts;
    Array<ContactIndex>& list = editor.doomed_contacts;
    list.clear();
    contacts.for_each_of(shape, [&](ContactIndex contact) { list.push_back(contact); });
    std::ranges::sort(list);
    for (const ContactIndex contact : list) {
        if (!doomed(contacts.pairings[contact])) continue;
        wake_both(editor, contact);
        destroy_contact(editor, contact);
    }
}

// Takes a shape out of the broadphase, with its contacts, and wakes what it touched.
void withdraw_shape(Editor& editor, ShapeIndex shape);

// After a change of what the shape may meet: ends the contacts that are ruled out, and has the next step look for more.
void refilter(Editor& editor, ShapeIndex shape);

[[nodiscard]] MixedMaterial mixed_material_of(const State& state, const Pairing& pairing);

// Gives a contact what follows from its shapes' materials and switches.
void apply_materials(State& state, ContactIndex contact);

} // namespace cairn::detail
