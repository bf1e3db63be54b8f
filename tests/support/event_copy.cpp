#include "support/event_copy.hpp"

#include <bit>
#include <cmath>

namespace cairn::test {
namespace {

class EventHasher {
public:
    template <class... Event>
    explicit EventHasher(std::span<const Event>... lists) {
        (add_list(lists), ...);
    }

    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    template <class Event>
    void add_list(std::span<const Event> list) {
        mix({list.size()});
        for (const Event& event : list) add(event);
    }

    void mix(std::initializer_list<std::uint64_t> words) {
        for (const std::uint64_t word : words) hash_ = std::rotl((hash_ ^ word) * 0x9E3779B97F4A7C15U, 29);
    }

    void add(const ContactEvent& event) {
        mix({event.body_a.to_bits(), event.body_b.to_bits(), event.shape_a.to_bits(), event.shape_b.to_bits(),
             event.body_data_a, event.body_data_b, event.shape_data_a, event.shape_data_b});
    }

    void add(const HitEvent& hit) {
        add(static_cast<const ContactEvent&>(hit));
        for (const float value : {hit.point.x, hit.point.y, hit.normal.x, hit.normal.y, hit.speed, hit.impulse})
            mix({std::bit_cast<std::uint32_t>(value)});
    }

    void add(const SensorEvent& event) {
        mix({event.sensor_body.to_bits(), event.visitor_body.to_bits(), event.sensor_shape.to_bits(),
             event.visitor_shape.to_bits(), event.sensor_body_data, event.visitor_body_data, event.sensor_shape_data,
             event.visitor_shape_data});
    }

    void add(const BodyEvent& event) { mix({event.body.to_bits(), event.user_data}); }

    void add(const JointEvent& event) {
        mix({event.joint.to_bits(), event.body_a.to_bits(), event.body_b.to_bits(), event.user_data});
    }

    std::uint64_t hash_ = 0;
};

} // namespace

void EventCopy::add(const Events& events) {
    const auto append = [](auto& all, auto more) { all.insert(all.end(), more.begin(), more.end()); };
    append(began, events.contacts_began);
    append(ended, events.contacts_ended);
    append(hits, events.hits);
    append(entered, events.sensors_entered);
    append(exited, events.sensors_exited);
    append(moved, events.bodies_moved);
    append(slept, events.bodies_slept);
    append(woke, events.bodies_woke);
}

EventCopy record(World& world, float seconds, float dt) {
    EventCopy all;
    for (long steps = std::lround(seconds / dt); steps > 0; --steps) {
        world.step(dt);
        all.add(world.events());
    }
    return all;
}

std::uint64_t hash_of(const Events& events) {
    return EventHasher(events.contacts_began, events.contacts_ended, events.hits, events.sensors_entered,
                       events.sensors_exited, events.bodies_moved, events.bodies_slept, events.bodies_woke,
                       events.joints_broken, events.bodies_lost, events.joints_overloaded)
        .hash();
}

} // namespace cairn::test
