#pragma once

#include "solver/input.hpp"
#include "world/editor.hpp"

namespace cairn::detail {

// What `World::events` shows.
struct EventLists {
    Allocator allocator;
    Array<ContactEvent> began{allocator};
    Array<ContactEvent> ended{allocator};
    Array<HitEvent> hits{allocator};
    Array<SensorEvent> entered{allocator};
    Array<SensorEvent> exited{allocator};
    Array<BodyEvent> moved{allocator};
    Array<BodyEvent> slept{allocator};
    Array<BodyEvent> woke{allocator};
    Array<JointEvent> broken{allocator};
    Array<BodyEvent> lost{allocator};
    Array<JointEvent> overloaded{allocator};

    [[nodiscard]] Events view() const {
        return {began, ended, hits, entered, exited, moved, slept, woke, broken, lost, overloaded};
    }
};

// Lists the awake bodies, before any falls asleep.
void report_moves(Editor& editor, EventLists& events);

// Turns what the solver has noted into events, in an order that owes nothing to the threads, and breaks joints.
class EventStage {
public:
    explicit EventStage(Allocator allocator) : flipped_(allocator) {}

    void run(Editor& editor, SolverEvents& solver_events, EventLists& events);

private:
    void report_touches(State& state, const SolverEvents& solver_events, Array<ContactEvent>& began);

    IndexSet<ContactIndex> flipped_;
};

} // namespace cairn::detail
