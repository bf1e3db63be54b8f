#include "world/events.hpp"

#include <algorithm>
#include <tuple>

namespace cairn::detail {
namespace {

ContactEvent event_of(const State& state, ShapeIndex a, ShapeIndex b) {
    const BodyIndex body_a = state.cores[a].body;
    const BodyIndex body_b = state.cores[b].body;
    return {state.id_of(body_a),
            state.id_of(body_b),
            state.id_of(a),
            state.id_of(b),
            state.bodies[body_a].user_data,
            state.bodies[body_b].user_data,
            state.shapes[a].user_data,
            state.shapes[b].user_data};
}

ContactEvent event_of(const State& state, ContactIndex contact) {
    return event_of(state, state.contacts.pairings[contact].shape_a, state.contacts.pairings[contact].shape_b);
}

BodyEvent event_of(const State& state, BodyIndex body) {
    return {state.id_of(body), state.bodies[body].user_data};
}

// A level's first step begins all its contacts at once. That list and the solver's rows take turns in the same memory.
bool is_a_whole_level(const State& state, std::size_t begins) {
    return begins > 4096 && begins > state.contacts.touching.size() / 2;
}

void report_touches(Engine& engine) {
    State& state = engine.state;
    IndexSet<ContactIndex>& flipped = engine.scratch.suspects;
    flipped.cover(state.contacts.extent());
    for (const ContactIndex contact : engine.solver.news().flipped) flipped.insert(contact);
    engine.events.began.clear();
    if (is_a_whole_level(state, flipped.size())) engine.solver.release_rows();
    if (flipped.size() > 2 * engine.events.began.capacity()) engine.events.began.reserve(flipped.size());
    flipped.drain([&](ContactIndex contact) {
        History& history = state.contacts.histories[contact];
        // A shape that rises through a one-way face is flush with it for a moment. Only a load is a landing.
        if (state.contacts.traits[contact].has(Traits::OneWay) && !state.contacts.begun.contains(contact) &&
            history.applied.first + history.applied.second == 0) {
            history.mean_forces.pressing = 0;
        }
        if (history.mean_forces.pressing == 0) return note_end(state, contact);
        if (state.contacts.begun.insert(contact)) engine.events.began.push_back(event_of(state, contact));
    });
}

// The hardest of each contact's.
void report_hits(Engine& engine) {
    const Contacts& contacts = engine.state.contacts;
    Array<Hit>& hits = engine.solver.news().hits;
    std::ranges::sort(hits, {}, [](const Hit& hit) { return std::tuple(hit.contact, -hit.speed, hit.substep); });
    std::erase_if(hits, [&](const Hit& hit) {
        return !std::isfinite(contacts.histories[hit.contact].applied.first +
                              contacts.histories[hit.contact].applied.second);
    });
    hits.erase(std::ranges::unique(hits, {}, &Hit::contact).begin(), hits.end());

    engine.events.hits.resize(hits.size());
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const ContactIndex contact = hits[i].contact;
        HitEvent& event = engine.events.hits[i];
        static_cast<ContactEvent&>(event) = event_of(engine.state, contact);
        assign(event.point, hits[i].point);
        assign(event.normal, contacts.manifolds[contact].axis.normal);
        event.speed = hits[i].speed;
        event.impulse = contacts.histories[contact].applied.first + contacts.histories[contact].applied.second;
    }
}

void report_sleep(State& state, EventLists& events) {
    events.slept.clear();
    events.woke.clear();
    state.stirred.drain([&](BodyIndex body) {
        state.motions.loads[body] = {.gravity_scale = state.motions.loads[body].gravity_scale}; // A sleeper's lapses.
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

void note_end(State& state, ContactIndex contact) {
    if (!state.contacts.begun.erase(contact)) return;
    if (state.contacts.traits[contact].has(Traits::Sensor)) {
        state.exits.push_back(sensor_event(state, contact));
    } else {
        state.ends.push_back(event_of(state, contact));
    }
}

SensorEvent sensor_event(const State& state, ContactIndex contact) {
    const Pairing& pairing = state.contacts.pairings[contact];
    const ContactEvent pair = state.shapes[pairing.shape_a].sensor ? event_of(state, contact)
                                                                   : event_of(state, pairing.shape_b, pairing.shape_a);
    return {pair.body_a,      pair.body_b,      pair.shape_a,      pair.shape_b,
            pair.body_data_a, pair.body_data_b, pair.shape_data_a, pair.shape_data_b};
}

void drop_events(Engine& engine) {
    engine.events.lost.clear();
    if (is_a_whole_level(engine.state, engine.events.began.size())) release_if_large(engine.events.began);
}

void report_moves(Engine& engine) {
    EventLists& events = engine.events;
    if (events.moved_is_current) return;
    events.moved.resize(engine.state.awake.size());
    BodyEvent* next = events.moved.data();
    engine.state.awake.for_each([&](BodyIndex body) { *next++ = event_of(engine.state, body); });
    events.moved_is_current = true;
}

void report_events(Engine& engine) {
    report_touches(engine);
    report_hits(engine);
    report_sleep(engine.state, engine.events);
    hand_over(engine.state.ends, engine.events.ended);
    hand_over(engine.state.exits, engine.events.exited);
    engine.events.shown = true;
}

Events show(const EventLists& lists) {
    if (!lists.shown) return {};
    return {lists.began, lists.ended, lists.hits,   lists.entered, lists.exited,    lists.moved,
            lists.slept, lists.woke,  lists.broken, lists.lost,    lists.overloaded};
}

} // namespace cairn::detail
