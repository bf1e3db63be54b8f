#include "contact/contacts.hpp"

namespace cairn::detail {

void Contacts::reserve(std::size_t more) {
    if (count() + more <= pairings.capacity()) return;
    const std::size_t room = (count() + more) * 3 / 2;
    neighbours_.reserve(room);
    pairings.reserve(room);
    manifolds.reserve(room);
    histories.reserve(room);
}

ContactIndex Contacts::create(const Pairing& pairing) {
    const ContactIndex contact = free_.empty() ? index_at<ContactIndex>(extent()) : free_.first();
    reset_rows(contact, neighbours_, pairings, manifolds, histories, traits);
    if (!rollings.empty()) reset_rows(contact, rollings);
    if (raw(contact) % 64 == 0) {
        for (IndexSet<ContactIndex>* set : {&free_, &live, &stale, &touching, &active, &begun, &hooked})
            set->cover(extent());
    }
    pairings[contact] = pairing;
    free_.erase(contact);
    live.insert(contact);
    stale.insert(contact);

    for (const ShapeIndex shape : {pairing.shape_a, pairing.shape_b}) {
        const ContactIndex next = first_of_shape_[shape];
        neighbours(contact, shape).next = next;
        if (next != no_index<ContactIndex>) neighbours(next, shape).previous = contact;
        first_of_shape_[shape] = contact;
    }
    return contact;
}

void Contacts::destroy(ContactIndex contact) {
    for (const ShapeIndex shape : {pairings[contact].shape_a, pairings[contact].shape_b}) {
        const auto [previous, next] = neighbours(contact, shape);
        (previous == no_index<ContactIndex> ? first_of_shape_[shape] : neighbours(previous, shape).next) = next;
        if (next != no_index<ContactIndex>) neighbours(next, shape).previous = previous;
    }
    for (IndexSet<ContactIndex>* set : {&live, &stale, &touching, &active, &begun, &hooked}) set->erase(contact);
    free_.insert(contact);
}

bool Contacts::joins(ShapeIndex one, ShapeIndex other) const {
    std::array cursors{first_of_shape_[one], first_of_shape_[other]};
    for (; cursors[0] != no_index<ContactIndex>; std::swap(one, other), std::swap(cursors[0], cursors[1])) {
        if (pairings[cursors[0]].shape_a == other || pairings[cursors[0]].shape_b == other) return true;
        cursors[0] = neighbours_[cursors[0]][side_of(cursors[0], one)].next;
    }
    return false;
}

void Contacts::set_rolling_arm(ContactIndex contact, float arm) {
    if (arm == 0 && rollings.empty()) return;
    grow(rollings, extent());
    rollings[contact] = {.arm = arm};
}

} // namespace cairn::detail
