#pragma once

#include "step/events.hpp"

namespace cairn::detail {

// Makes the parts of a long step look like one: forces last through them all, and their events are merged.
class LongStep {
public:
    // Before the first part.
    explicit LongStep(const State& state);

    // Between two parts.
    void renew_forces(State& state) const;

    // After each part.
    void add_events(const EventLists& events);

    // After the last part. An end that followed its begin goes back to the state, to wait for the next step.
    void hand_over(State& state, EventLists& events);

private:
    template <class Event>
    struct Change {
        Event event;
        bool begins = false;
    };

    Array<std::pair<BodyIndex, AppliedForce>> forces_;
    Array<Change<ContactEvent>> touches_;
    Array<Change<SensorEvent>> visits_;
    EventLists others_;
};

} // namespace cairn::detail
