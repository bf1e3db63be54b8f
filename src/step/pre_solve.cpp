#include "step/pre_solve.hpp"

#include <algorithm>

#include "world/contact_lifetime.hpp"
#include "world/contact_report.hpp"
#include "world/one_way.hpp"

namespace cairn::detail {
namespace {

bool hook_holds(ContactHooks* hooks, State& state, ContactIndex index) {
    MixedMaterial& material = state.contacts.manifolds[index].material;
    material = mixed_material_of(state, state.contacts.pairings[index]);
    if (hooks == nullptr) return true;

    Contact contact;
    report_contact(state, index, state.contacts.pairings[index].body_b, contact);
    ContactSettings settings{true, material.friction, material.static_friction, material.restitution,
                             material.surface_speed};
    const bool same_frictions = material.friction == material.static_friction;
    hooks->before_solve(contact, settings);
    if (same_frictions && settings.static_friction == material.static_friction)
        settings.static_friction = settings.friction;

    const Call call("ContactHooks::before_solve");
    call.not_negative("friction", settings.friction);
    call.not_negative("static_friction", settings.static_friction);
    const bool is_bumper = settings.restitution > 1 && settings.restitution <= material.restitution;
    if (!is_bumper) call.fraction("restitution", settings.restitution);
    call.finite("surface_speed", settings.surface_speed);
    material = {std::min(settings.friction, greatest_friction),
                std::min(std::max(settings.friction, settings.static_friction), greatest_friction),
                settings.restitution, settings.surface_speed};
    return settings.enabled;
}

} // namespace

void reopen_hooked(State& state, IndexSet<BodyIndex>& bodies) {
    bodies.cover(state.body_slots.extent());
    state.contacts.hooked.for_each([&](ContactIndex contact) {
        if (const BodyIndex body = state.contacts.pairings[contact].body_b; state.awake.contains(body))
            bodies.insert(body);
    });
    // Seams are judged among all of a body's contacts at once.
    bodies.drain([&](BodyIndex body) {
        state.for_each_contact(body, [&](ContactIndex contact) { state.contacts.stale.insert(contact); });
    });
}

bool pre_solve_keeps(ContactHooks* hooks, State& state, const Table<BodyIndex, PoseChange>& moves, ContactIndex contact,
                     bool would_touch) {
    Traits& traits = state.contacts.traits[contact];
    if (!would_touch) traits.set(Traits::Dropping, false);
    const bool solid = would_touch && (!traits.has(Traits::OneWay) || one_way_holds(state, moves, contact)) &&
                       (!traits.has(Traits::Hooked) || hook_holds(hooks, state, contact));
    traits.set(Traits::Passing, would_touch && !solid);
    return solid;
}

bool may_block(const State& state, ContactIndex contact, Vec travel) {
    const Traits traits = state.contacts.traits[contact];
    if (traits.has(Traits::Sensor) || traits.has(Traits::Passing)) return false;
    return state.contacts.speculative.contains(contact) ||
           one_ways_face(state, state.contacts.pairings[contact], -travel);
}

} // namespace cairn::detail
