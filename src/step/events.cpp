#include "step/events.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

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

// Reports only the fastest hit of each contact.
void report_hits(const State& state, Array<Hit>& hits, Array<HitEvent>& events) {
    const Contacts& contacts = state.contacts;
    const auto impulse_of = [&](const Hit& hit) {
        return contacts.histories[hit.contact].applied.first + contacts.histories[hit.contact].applied.second;
    };
    std::ranges::sort(hits, {}, [](const Hit& hit) { return std::tuple(hit.contact, -hit.speed, hit.substep); });
    std::erase_if(hits, [&](const Hit& hit) { return !std::isfinite(impulse_of(hit)); });
    hits.erase(std::ranges::unique(hits, {}, &Hit::contact).begin(), hits.end());

    events.resize(hits.size());
    for (std::size_t i = 0; i < hits.size(); ++i) {
        HitEvent& event = events[i];
        static_cast<ContactEvent&>(event) = event_of(state, hits[i].contact);
        assign(event.point, hits[i].point);
        assign(event.normal, contacts.manifolds[hits[i].contact].axis.normal);
        event.speed = hits[i].speed;
        event.impulse = impulse_of(hits[i]);
    }
}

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

template <class Event>
void hand_over(Array<Event>& waiting, Array<Event>& shown) {
    shown.assign(waiting.begin(), waiting.end());
    waiting.clear();
}

} // namespace

void report_moves(Editor& editor, EventLists& events) {
    if (editor.awake_list_is_current) return;
    events.moved.resize(editor.state.awake.size());
    BodyEvent* next = events.moved.data();
    editor.state.awake.for_each([&](BodyIndex body) { *next++ = event_of(editor.state, body); });
    editor.awake_list_is_current = true;
}

void EventStage::report_touches(State& state, const SolverEvents& solver_events, Array<ContactEvent>& began) {
    flipped_.cover(state.contacts.extent());
    for (const ContactIndex contact : solver_events.flipped) flipped_.insert(contact);
    began.clear();
    if (flipped_.size() > 2 * began.capacity()) began.reserve(flipped_.size());
    flipped_.drain([&](ContactIndex contact) {
        History& history = state.contacts.histories[contact];
        // A shape that rises through a one-way face is flush with it for a moment. Only a load is a landing.
        if (state.contacts.traits[contact].has(Traits::OneWay) && !state.contacts.reported.contains(contact) &&
            history.applied.first + history.applied.second == 0) {
            history.mean_forces.touching = 0;
        }
        if (history.mean_forces.touching == 0) return note_end(state, contact);
        if (state.contacts.reported.insert(contact)) began.push_back(event_of(state, contact));
    });
}

void EventStage::run(Editor& editor, SolverEvents& solver_events, EventLists& events) {
    State& state = editor.state;
    report_joint_loads(editor, solver_events.overloaded, events);
    report_touches(state, solver_events, events.began);
    report_hits(state, solver_events.hits, events.hits);
    report_sleep(state, events);
    hand_over(state.ends, events.ended);
    hand_over(state.exits, events.exited);
}

} // namespace cairn::detail
