#include "world/contact_events.hpp"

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

} // namespace

ContactEvent event_of(const State& state, ContactIndex contact) {
    return event_of(state, state.contacts.pairings[contact].shape_a, state.contacts.pairings[contact].shape_b);
}

void note_end(State& state, ContactIndex contact) {
    if (!state.contacts.reported.erase(contact)) return;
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

} // namespace cairn::detail
