#include "step/events.hpp"

#include <algorithm>
#include <cmath>

#include "core/finite.hpp"
#include "core/radix_sort.hpp"
#include "world/contact_events.hpp"
#include "world/joints/lifetime.hpp"

namespace cairn::detail {
namespace {

BodyEvent event_of(const State& state, BodyIndex body) {
    return {state.id_of(body), state.bodies[body].user_data};
}

JointEvent event_of(const State& state, JointIndex joint) {
    const JointBodies& bodies = state.joints.bodies_of(joint);
    return {state.id_of(joint), state.id_of(bodies.a), state.id_of(bodies.b), state.joints.records[joint].user_data};
}

bool exceeds(const Reaction& reaction, float force, float torque) {
    return std::sqrt(dot(reaction.force, reaction.force)) > force || std::abs(reaction.torque) > torque;
}

void report_joint_loads(Editor& editor, Array<JointIndex>& overloaded, EventLists& events) {
    const State& state = editor.state;
    std::ranges::sort(overloaded);
    events.broken.clear();
    events.overloaded.clear();
    for (const JointIndex joint : overloaded) {
        const JointSettings& settings = state.joints.settings[joint];
        const Reaction& reaction = state.joints.histories[joint].reaction;
        if (exceeds(reaction, settings.caps.overload_force, settings.caps.overload_torque))
            events.overloaded.push_back(event_of(state, joint));
        if (exceeds(reaction, settings.strength.break_force, settings.strength.break_torque))
            events.broken.push_back(event_of(state, joint));
    }
    for (const JointEvent& event : events.broken) destroy_joint(editor, index_at<JointIndex>(event.joint.index));
}

// Appends an event for each item.
template <class Item, class Event, class Describe>
void append_events(Workers& workers, const Array<Item>& items, Array<Event>& events, Describe describe) {
    const std::size_t first = events.size();
    events.resize(first + items.size());
    workers.share(size32(items), 128, [&](Range part, Worker /*worker*/) {
        for (std::uint32_t i = part.begin; i < part.end; ++i) events[first + i] = describe(items[i]);
    });
}

template <class Event>
void hand_over(Array<Event>& waiting, Array<Event>& shown) {
    shown.assign(waiting.begin(), waiting.end());
    waiting.clear();
}

} // namespace

void report_sleep(State& state, EventLists& events) {
    events.slept.clear();
    events.woke.clear();
    state.sleep_changed.drain([&](BodyIndex body) {
        // A force on a sleeping body lapses.
        state.motions.forces[body] = {.gravity_scale = state.motions.forces[body].gravity_scale};
        if (!state.is_dynamic(body) || !state.bodies[body].enabled) return;
        const bool asleep = !state.awake.contains(body);
        if (state.known_asleep.set(body, asleep))
            (asleep ? events.slept : events.woke).push_back(event_of(state, body));
    });
}

void EventStage::report_moves(Editor& editor, Workers& workers, Array<BodyEvent>& moved) {
    if (std::exchange(editor.awake_list_is_current, true)) return;
    editor.state.awake.copy_to(awake_);
    moved.clear();
    append_events(workers, awake_, moved, [&](BodyIndex body) { return event_of(editor.state, body); });
}

void EventStage::report_touches(State& state, Workers& workers, const SolverEvents& solver_events,
                                Array<ContactEvent>& began) {
    Contacts& contacts = state.contacts;
    flipped_.cover(contacts.extent());
    for (const ContactIndex contact : solver_events.flipped) flipped_.insert(contact);
    began_.clear();
    ended_.clear();
    flipped_.drain([&](ContactIndex contact) {
        History& history = contacts.histories[contact];
        // A shape that rises through a one-way face is flush with it for a moment. Only a load is a landing.
        if (contacts.traits[contact].has(Traits::OneWay) && !contacts.reported.contains(contact) &&
            history.applied.first + history.applied.second == 0) {
            history.mean_forces.touching = 0;
        }
        const bool touching = history.mean_forces.touching != 0;
        if (contacts.reported.set(contact, touching)) (touching ? began_ : ended_).push_back(contact);
    });
    const auto describe = [&](ContactIndex contact) { return event_of(state, contact); };
    began.clear();
    append_events(workers, began_, began, describe);
    append_events(workers, ended_, state.ends, describe);
}

// Reports only the fastest hit of each contact, and of equal ones the first.
void EventStage::report_hits(const State& state, Workers& workers, Array<Hit>& hits, Array<HitEvent>& events) {
    const Contacts& contacts = state.contacts;
    const auto impulse_of = [&](const Hit& hit) {
        return contacts.histories[hit.contact].applied.first + contacts.histories[hit.contact].applied.second;
    };
    radix_sort(hits, unsorted_hits_, [](const Hit& hit) { return raw(hit.contact); });
    std::size_t count = 0;
    for (const Hit& hit : hits) {
        if (count > 0 && hits[count - 1].contact == hit.contact) {
            if (hit.speed > hits[count - 1].speed) hits[count - 1] = hit;
        } else if (is_finite(impulse_of(hit))) {
            hits[count++] = hit;
        }
    }
    hits.resize(count);

    events.clear();
    append_events(workers, hits, events, [&](const Hit& hit) {
        HitEvent event;
        static_cast<ContactEvent&>(event) = event_of(state, hit.contact);
        assign(event.point, hit.point);
        assign(event.normal, contacts.manifolds[hit.contact].axis.normal);
        event.speed = hit.speed;
        event.impulse = impulse_of(hit);
        return event;
    });
}

void EventStage::run(Editor& editor, Workers& workers, SolverEvents& solver_events, EventLists& events) {
    State& state = editor.state;
    report_joint_loads(editor, solver_events.overloaded, events);
    report_touches(state, workers, solver_events, events.began);
    report_hits(state, workers, solver_events.hits, events.hits);
    hand_over(state.ends, events.ended);
    hand_over(state.exits, events.exited);
}

} // namespace cairn::detail
