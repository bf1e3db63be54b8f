#pragma once

#include "world/state.hpp"

namespace cairn::detail {

[[nodiscard]] ContactEvent event_of(const State& state, ContactIndex contact);

// One for each shape of the pair that sees the other.
void append_sensor_events(const State& state, ContactIndex contact, Array<SensorEvent>& events);

// Ends a contact, or a visit to a sensor, if it was reported. The event waits for the end of a step.
void note_end(State& state, ContactIndex contact);

} // namespace cairn::detail
