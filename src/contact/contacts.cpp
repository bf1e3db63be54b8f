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

ContactIndex Contacts::create(const Pairing& pairing, const Grip& grip) {
    const ContactIndex contact = slots_.take();
    reset_rows(contact, neighbours_, pairings, manifolds, histories);
    if (raw(contact) % 64 == 0) {
        for (IndexSet<ContactIndex>* set : {&live, &stale, &touching, &active}) set->cover(slots_.extent());
    }
    pairings[contact] = pairing;
    manifolds[contact].grip = grip;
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
    for (IndexSet<ContactIndex>* set : {&live, &stale, &touching, &active}) set->erase(contact);
    slots_.release(contact);
}

} // namespace cairn::detail
