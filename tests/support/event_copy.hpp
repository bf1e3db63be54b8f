#pragma once

#include <cstdint>
#include <vector>

#include "support/scene.hpp"

namespace cairn::test {

// The events of any number of steps, end to end.
struct EventCopy {
    std::vector<ContactEvent> began;
    std::vector<ContactEvent> ended;
    std::vector<HitEvent> hits;
    std::vector<SensorEvent> entered;
    std::vector<SensorEvent> exited;
    std::vector<BodyEvent> moved;
    std::vector<BodyEvent> slept;
    std::vector<BodyEvent> woke;

    void add(const Events& events);
};

// Runs, and gives all that happened.
[[nodiscard]] EventCopy record(World& world, float seconds, float dt = tick);

// Of every field of every event, in order.
[[nodiscard]] std::uint64_t hash_of(const Events& events);

} // namespace cairn::test
