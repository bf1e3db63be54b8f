#pragma once

#include <algorithm>
#include <span>

#include "world/engine.hpp"

namespace cairn::detail {

// The contacts of some bodies, and those in a set, cut into parts for a team. The set is empty afterward.
class ContactsOf {
public:
    ContactsOf(Engine& engine, std::span<const BodyIndex> bodies, IndexSet<ContactIndex>& also);
    ContactsOf(const ContactsOf&) = delete;
    ContactsOf& operator=(const ContactsOf&) = delete;
    ~ContactsOf();

    [[nodiscard]] std::uint32_t part_count() const;
    [[nodiscard]] std::span<const ContactIndex> part(std::uint32_t number, WorkerScratch& worker) const;

private:
    Engine& engine_;
    std::span<const BodyIndex> bodies_;
    IndexSet<ContactIndex>& also_;
    bool scans_; // Through every contact, rather than along the bodies' lists.
};

} // namespace cairn::detail
