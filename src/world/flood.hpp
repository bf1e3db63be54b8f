#pragma once

#include "world/state.hpp"

namespace cairn::detail {

enum class Links : std::uint8_t { ContactsAndJoints, Joints };

// Grows a list of bodies into their island, breadth first, from position `first` on. `enter` is shown each body that is
// linked to a member, and says whether to add it. It must say so at most once for each.
template <class Bodies, class Enter>
void flood(const State& state, Links links, Bodies& island, std::size_t first, Enter enter) {
    const auto offer = [&](BodyIndex other) {
        if (enter(other)) island.push_back(other);
    };
    for (std::size_t next = first; next < island.size(); ++next) {
        const BodyIndex body = island[next];
        state.joints.lists.for_each_of(body, [&](JointIndex joint) {
            if (state.joints.working.contains(joint)) offer(state.joints.bodies_of(joint).other(body));
        });
        if (links == Links::Joints) continue;
        state.for_each_contact(body, [&](ContactIndex contact) {
            if (state.contacts.speculative.contains(contact)) offer(state.contacts.pairings[contact].other(body));
        });
    }
}

} // namespace cairn::detail
