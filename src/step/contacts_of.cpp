#include "step/contacts_of.hpp"

#include "contact/narrowphase.hpp"

namespace cairn::detail {
namespace {

// Following one body's lists takes as long as reading about this many contacts in a row.
constexpr std::size_t contacts_per_walk = 64;

constexpr std::uint32_t contacts_per_part = Narrowphase::group_size;
constexpr std::uint32_t words_per_part = contacts_per_part / 64;
static_assert(contacts_per_part % 64 == 0, "a part is whole words of an IndexSet");

} // namespace

ContactsOf::ContactsOf(Engine& engine, std::span<const BodyIndex> bodies, IndexSet<ContactIndex>& also)
    : engine_(engine), bodies_(bodies), also_(also),
      scans_(bodies.size() * contacts_per_walk > engine.state.contacts.count()) {
    const State& state = engine.state;
    also.cover(state.contacts.extent());
    if (scans_) {
        grow(engine.scratch.wanted, state.body_slots.extent());
        for (const BodyIndex body : bodies) engine.scratch.wanted[body] = 1;
        return;
    }
    for (const BodyIndex body : bodies)
        state.for_each_contact(body, [&](ContactIndex contact) { also.insert(contact); });
    also.copy_to(engine.scratch.contacts);
}

ContactsOf::~ContactsOf() {
    also_.clear();
    if (!scans_) return;
    for (const BodyIndex body : bodies_) engine_.scratch.wanted[body] = 0;
}

std::uint32_t ContactsOf::part_count() const {
    return ((scans_ ? engine_.state.contacts.extent() : also_.size()) + contacts_per_part - 1) / contacts_per_part;
}

std::span<const ContactIndex> ContactsOf::part(std::uint32_t number, WorkerScratch& worker) const {
    if (!scans_)
        return Range{number * contacts_per_part, std::min((number + 1) * contacts_per_part, also_.size())}.of(
            engine_.scratch.contacts);
    const Contacts& contacts = engine_.state.contacts;
    const Range words{number * words_per_part, std::min((number + 1) * words_per_part, (contacts.extent() + 63) / 64)};
    const auto is_wanted = [&, &wanted = engine_.scratch.wanted](ContactIndex contact) {
        return (wanted[contacts.pairings[contact].body_a] | wanted[contacts.pairings[contact].body_b]) != 0;
    };
    contacts.live.list_where(words, is_wanted, also_, worker.contacts);
    return worker.contacts;
}

} // namespace cairn::detail
