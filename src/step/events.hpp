#pragma once

#include "jobs/workers.hpp"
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

void report_sleep(State& state, EventLists& events);

// Turns what the solver has noted into events, in an order that owes nothing to the threads, and breaks joints.
class EventStage {
public:
    explicit EventStage(Allocator allocator)
        : awake_(allocator), flipped_(allocator), began_(allocator), ended_(allocator), unsorted_hits_(allocator) {}

    // Lists the awake bodies, before any falls asleep.
    void report_moves(Editor& editor, Workers& workers, Array<BodyEvent>& moved);

    void run(Editor& editor, Workers& workers, SolverEvents& solver_events, EventLists& events);

private:
    void report_touches(State& state, Workers& workers, const SolverEvents& solver_events, Array<ContactEvent>& began);
    void report_hits(const State& state, Workers& workers, Array<Hit>& hits, Array<HitEvent>& events);

    Array<BodyIndex> awake_;
    IndexSet<ContactIndex> flipped_;
    Array<ContactIndex> began_;
    Array<ContactIndex> ended_;
    Array<Hit> unsorted_hits_;
};

} // namespace cairn::detail
