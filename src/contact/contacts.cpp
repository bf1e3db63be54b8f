#include "contact/contacts.hpp"

#include <algorithm>

namespace cairn::detail {

void Contacts::reserve(std::size_t more) {
    if (count() + more <= pairings.capacity()) return;
    const std::size_t room = std::max((count() + more) * 9 / 8, 2 * pairings.capacity());
    lists_.reserve(room);
    pairings.reserve(room);
    manifolds.reserve(room);
    histories.reserve(room);
}

ContactIndex Contacts::create(const Pairing& pairing) {
    const ContactIndex contact = free_.empty() ? index_at<ContactIndex>(extent()) : free_.first();
    create_at(contact, pairing);
    return contact;
}

void Contacts::create_at(ContactIndex contact, const Pairing& pairing) {
    const std::uint32_t old_extent = extent();
    reset_rows(contact, pairings, manifolds, histories, traits);
    if (!rollings.empty()) reset_rows(contact, rollings);
    if ((extent() + 63) / 64 > (old_extent + 63) / 64) {
        for (IndexSet<ContactIndex>* set : {&free_, &live, &stale, &speculative, &active, &reported, &hooked, &special})
            set->cover(extent());
        drifts.resize(std::size_t{extent() + 63} / 64 * 64);
    }
    for (std::uint32_t skipped = old_extent; skipped < raw(contact); ++skipped)
        free_.insert(index_at<ContactIndex>(skipped));
    pairings[contact] = pairing;
    drifts[contact] = 0;
    free_.erase(contact);
    live.insert(contact);
    stale.insert(contact);

    lists_.insert(contact, pairing.shape_a, pairing.shape_b);
}

void Contacts::destroy(ContactIndex contact) {
    lists_.erase(contact, pairings[contact].shape_a, pairings[contact].shape_b);
    for (IndexSet<ContactIndex>* set : {&live, &stale, &speculative, &active, &reported, &hooked, &special})
        set->erase(contact);
    free_.insert(contact);
}

bool Contacts::joins(ShapeIndex one, ShapeIndex other) const {
    return lists_.any_between(one, other, [&](ContactIndex contact) {
        return std::minmax(pairings[contact].shape_a, pairings[contact].shape_b) == std::minmax(one, other);
    });
}

void Contacts::set_rolling_arm(ContactIndex contact, float arm) {
    if (arm == 0 && rollings.empty()) return;
    grow(rollings, extent());
    rollings[contact] = {.arm = arm};
}

} // namespace cairn::detail
