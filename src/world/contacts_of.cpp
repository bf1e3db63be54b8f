#include "world/contacts_of.hpp"

namespace cairn::detail {
namespace {

// Following one body's lists takes as long as reading about this many contacts in a row.
constexpr std::size_t contacts_per_walk = 64;

} // namespace

void find_contacts_of(Engine& engine, std::span<const BodyIndex> bodies, IndexSet<ContactIndex>& found) {
    const State& state = engine.state;
    found.cover(state.contacts.extent());
    if (bodies.size() * contacts_per_walk < state.contacts.count()) {
        for (const BodyIndex body : bodies) {
            state.for_each_contact(body, [&](ContactIndex contact) { found.insert(contact); });
        }
        return;
    }
    Table<BodyIndex, std::uint8_t>& wanted = engine.scratch.wanted;
    grow(wanted, state.body_slots.extent());
    for (const BodyIndex body : bodies) wanted[body] = 1;
    found.insert_where(state.contacts.live, [&](ContactIndex contact) {
        const Pairing& pairing = state.contacts.pairings[contact];
        return (wanted[pairing.body_a] | wanted[pairing.body_b]) != 0;
    });
    for (const BodyIndex body : bodies) wanted[body] = 0;
}

} // namespace cairn::detail
