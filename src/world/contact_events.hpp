#pragma once

#include "world/state.hpp"

namespace cairn::detail {

[[nodiscard]] ContactEvent event_of(const State& state, ContactIndex contact);
[[nodiscard]] SensorEvent sensor_event(const State& state, ContactIndex contact);

// Ends a contact, or a visit to a sensor, if it was reported. The event waits for the end of a step.
void note_end(State& state, ContactIndex contact);

} // namespace cairn::detail
