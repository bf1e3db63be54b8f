#include "step/contacts.hpp"

#include <algorithm>

#include "world/contact_events.hpp"
#include "world/contact_lifetime.hpp"

namespace cairn::detail {
namespace {

void end_contact(Editor& editor, ContactIndex contact) {
    Contacts& contacts = editor.state.contacts;
    if (!contacts.speculative.erase(contact)) return;
    const Pairing& pairing = contacts.pairings[contact];
    editor.state.coloring.remove(contact, pairing.body_a, pairing.body_b);
    if (contacts.active.erase(contact)) editor.invalidate_graph(pairing.body_a, pairing.body_b);
    contacts.histories[contact] = {};
    if (!contacts.rollings.empty()) contacts.rollings[contact].torque = 0;
    note_end(editor.state, contact);
}

} // namespace

// Whether the body lies inside many others, each deeper than its own middle.
bool ContactStage::is_buried(const State& state, BodyIndex body) {
    if (!examined_.insert(body)) return buried_.contains(body);
    std::uint32_t depth = 0;
    state.for_each_contact(body, [&](ContactIndex contact) {
        depth += static_cast<std::uint32_t>(state.contacts.manifolds[contact].gaps.first <
                                            -state.motions.mass_data[body].thickness);
    });
    buried_.set(body, depth >= tuning::least_burial);
    return depth >= tuning::least_burial;
}

// Where n bodies are born on one spot, all n^2 / 2 pairs overlap. Where both are buried and no colour is left, a pair
// waits until they have come out of some of the others.
bool ContactStage::must_wait(const State& state, ContactIndex contact) {
    const Pairing& pairing = state.contacts.pairings[contact];
    return state.coloring.taken(pairing.body_a, pairing.body_b) == UINT32_MAX && state.is_dynamic(pairing.body_a) &&
           state.contacts.manifolds[contact].gaps.first < 0 && is_buried(state, pairing.body_a) &&
           is_buried(state, pairing.body_b);
}

// Bodies that were made asleep stay so when they are found to touch, unless they overlap.
void ContactStage::begin_contact(Editor& editor, ContactIndex contact) {
    State& state = editor.state;
    Contacts& contacts = state.contacts;
    const Pairing& pairing = contacts.pairings[contact];
    if (!contacts.speculative.contains(contact) && must_wait(state, contact)) return;
    if (contacts.speculative.insert(contact))
        state.coloring.add(contact, pairing.body_a, pairing.body_b, state.motions.types);
    const float gap = std::min(contacts.manifolds[contact].gaps.first, contacts.manifolds[contact].gaps.second);
    const bool overlapping = gap < -(state.solver.slop * state.units_per_meter + state.tolerances().flush);
    if (!overlapping && !state.awake.contains(pairing.body_a) && !state.awake.contains(pairing.body_b)) return;
    if (contacts.active.insert(contact)) editor.invalidate_graph(pairing.body_a, pairing.body_b);
    for (const BodyIndex body : {pairing.body_a, pairing.body_b}) {
        if (!state.awake.contains(body)) wake(editor, body);
    }
}

// Ends come first, as they free colours.
void ContactStage::run(Editor& editor, ContactChanges& changes) {
    changes.ended.drain([&](ContactIndex contact) {
        changes.began.erase(contact);
        end_contact(editor, contact);
    });
    changes.parted.drain([&](ContactIndex contact) { destroy_contact(editor, contact); });

    // In the order of their shapes, so that an island's colours owe nothing to the other islands.
    began_.clear();
    changes.began.drain([&](ContactIndex contact) {
        const Pairing& pairing = editor.state.contacts.pairings[contact];
        const auto [low, high] = std::minmax(pairing.shape_a, pairing.shape_b);
        began_.push_back({{low, high}, contact});
    });
    sort_pairs(began_, unsorted_);
    examined_.cover(editor.state.body_slots.extent());
    buried_.cover(editor.state.body_slots.extent());
    for (const NamedContact& began : began_) begin_contact(editor, began.contact);
    examined_.clear();
}

} // namespace cairn::detail
