#pragma once

#include <span>

#include "world/state.hpp"

namespace cairn::detail {

// The contacts of some bodies, cut into parts that threads can take.
class ContactsOf {
public:
    explicit ContactsOf(Allocator allocator) : is_chosen_(allocator), listed_(allocator) {}

    // Takes those in `also` too. It adds to that set, which must be left alone until `finish` empties it.
    void choose(const State& state, std::span<const BodyIndex> bodies, IndexSet<ContactIndex>& also);
    void finish();

    [[nodiscard]] std::uint32_t part_count() const;
    [[nodiscard]] std::span<const ContactIndex> part(std::uint32_t number, Array<ContactIndex>& room) const;

private:
    const Contacts* contacts_ = nullptr;
    std::span<const BodyIndex> bodies_;
    IndexSet<ContactIndex>* also_ = nullptr;
    bool scans_ = false;                       // Through every contact, rather than along the bodies' lists.
    Table<BodyIndex, std::uint8_t> is_chosen_; // Where it scans,
    Array<ContactIndex> listed_;               // and where it does not.
};

} // namespace cairn::detail
