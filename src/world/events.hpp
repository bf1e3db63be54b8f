#pragma once

#include "world/engine.hpp"

namespace cairn::detail {

// Ends a contact, or a visit to a sensor, if it has begun. The event waits for the end of a step.
void note_end(State& state, ContactIndex contact);

[[nodiscard]] SensorEvent sensor_event(const State& state, ContactIndex contact);

// At the start of a step.
void drop_events(Engine& engine);

// Lists the awake bodies, before any falls asleep.
void report_moves(Engine& engine);

// Lists all else but the entries to sensors, and shows the lists.
void report_events(Engine& engine);

[[nodiscard]] Events show(const EventLists& lists);

} // namespace cairn::detail
