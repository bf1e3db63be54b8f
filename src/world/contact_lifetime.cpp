#include "world/contact_lifetime.hpp"

#include "world/boxes.hpp"
#include "world/contact_events.hpp"
#include "world/filters.hpp"

namespace cairn::detail {

void create_contact(State& state, ShapePair pair) {
    const BodyType type_b = state.type_of(state.cores[pair.b].body);
    if (type_b < state.type_of(state.cores[pair.a].body)) std::swap(pair.a, pair.b);
    apply_materials(state, state.contacts.create({pair.a, pair.b, state.cores[pair.a].body, state.cores[pair.b].body}));
}

void refilter(Editor& editor, ShapeIndex shape) {
    State& state = editor.state;
    destroy_contacts(editor, shape,
                     [&](const Pairing& pairing) { return !may_meet(state, pairing.shape_a, pairing.shape_b); });
    state.broadphase.report_again(shape);
    state.compound_trees.set_changed(state.cores[shape].body);
    state.refiltered.insert(shape);
    state.touch(shape);
}

void withdraw_shape(Editor& editor, ShapeIndex shape) {
    wake_touching(editor, shape);
    destroy_contacts(editor, shape, [](const Pairing& /*pairing*/) { return true; });
    editor.state.refiltered.erase(shape);
    remove_box(editor.state, shape);
}

MixedMaterial mixed_material_of(const State& state, const Pairing& pairing) {
    return mix(state.shapes[pairing.shape_a].surface, state.shapes[pairing.shape_b].surface);
}

void apply_materials(State& state, ContactIndex contact) {
    Contacts& contacts = state.contacts;
    const Pairing& pairing = contacts.pairings[contact];
    const ShapeRecord& a = state.shapes[pairing.shape_a];
    const ShapeRecord& b = state.shapes[pairing.shape_b];
    const bool solid = !a.sensor && !b.sensor;
    Traits& traits = contacts.traits[contact] = {};
    traits.set(Traits::Sensor, !solid);
    traits.set(Traits::OneWay, solid && (a.is_one_way() || b.is_one_way()));
    traits.set(Traits::Hooked, solid && (a.hooked || b.hooked));
    contacts.hooked.set(contact, traits.has(Traits::Hooked));
    contacts.special.set(contact, traits.bits != 0);
    contacts.manifolds[contact].material = mixed_material_of(state, pairing);
    const float radius = std::max(state.cores[pairing.shape_a].radius, state.cores[pairing.shape_b].radius);
    contacts.set_rolling_arm(
        contact,
        radius * std::min(std::max(a.surface.rolling_resistance, b.surface.rolling_resistance), greatest_friction));
}

void destroy_contact(Editor& editor, ContactIndex contact) {
    note_end(editor.state, contact);
    Contacts& contacts = editor.state.contacts;
    const Pairing& pairing = contacts.pairings[contact];
    if (contacts.speculative.contains(contact)) editor.state.coloring.remove(contact, pairing.body_a, pairing.body_b);
    if (contacts.active.contains(contact)) editor.invalidate_graph(pairing.body_a, pairing.body_b);
    contacts.destroy(contact);
}

} // namespace cairn::detail
