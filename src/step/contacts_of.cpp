#include "step/contacts_of.hpp"

#include <algorithm>

#include "contact/narrowphase.hpp"
#include "core/partition.hpp"

namespace cairn::detail {
namespace {

// Following one body's lists takes as long as reading about this many contacts in a row.
constexpr std::size_t contacts_per_walk = 64;

constexpr std::uint32_t contacts_per_part = Narrowphase::group_size;

struct ConsecutiveContacts : Range {
    [[nodiscard]] ContactIndex operator[](std::uint32_t position) const {
        return index_at<ContactIndex>(begin + position);
    }
};

} // namespace

void ContactsOf::choose(const State& state, std::span<const BodyIndex> bodies, IndexSet<ContactIndex>& also) {
    contacts_ = &state.contacts;
    bodies_ = bodies;
    also_ = &also;
    scans_ = bodies.size() * contacts_per_walk > state.contacts.count();
    also.cover(state.contacts.extent());
    if (scans_) {
        grow(is_chosen_, state.body_slots.extent());
        for (const BodyIndex body : bodies) is_chosen_[body] = 1;
        return;
    }
    for (const BodyIndex body : bodies)
        state.for_each_contact(body, [&](ContactIndex contact) { also.insert(contact); });
    also.copy_to(listed_);
}

void ContactsOf::finish() {
    also_->clear();
    if (!scans_) return;
    for (const BodyIndex body : bodies_) is_chosen_[body] = 0;
}

std::uint32_t ContactsOf::part_count() const {
    return ((scans_ ? contacts_->extent() : size32(listed_)) + contacts_per_part - 1) / contacts_per_part;
}

std::span<const ContactIndex> ContactsOf::part(std::uint32_t number, Array<ContactIndex>& room) const {
    const std::uint32_t count = scans_ ? contacts_->extent() : size32(listed_);
    const Range range{number * contacts_per_part, std::min((number + 1) * contacts_per_part, count)};
    if (!scans_) return range.of(listed_);
    const auto is_wanted = [&](ContactIndex contact) {
        const Pairing& pairing = contacts_->pairings[contact];
        const bool has_chosen_body = (is_chosen_[pairing.body_a] | is_chosen_[pairing.body_b]) != 0;
        return both(contacts_->live.contains(contact), either(has_chosen_body, also_->contains(contact)));
    };
    return partition(ConsecutiveContacts{range}, room, is_wanted).passed;
}

} // namespace cairn::detail
