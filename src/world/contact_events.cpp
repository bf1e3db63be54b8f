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
        append_sensor_events(state, contact, state.exits);
    } else {
        state.ends.push_back(event_of(state, contact));
    }
}

void append_sensor_events(const State& state, ContactIndex contact, Array<SensorEvent>& events) {
    const Pairing& pairing = state.contacts.pairings[contact];
    for (const auto& [sensor, visitor] :
         {std::pair(pairing.shape_a, pairing.shape_b), std::pair(pairing.shape_b, pairing.shape_a)}) {
        if (!state.shapes[sensor].sees(state.shapes[visitor])) continue;
        const ContactEvent pair = event_of(state, sensor, visitor);
        events.push_back({pair.body_a, pair.body_b, pair.shape_a, pair.shape_b, pair.body_data_a, pair.body_data_b,
                          pair.shape_data_a, pair.shape_data_b});
    }
}

} // namespace cairn::detail
