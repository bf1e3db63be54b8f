#include "step/long_step.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

std::pair<ShapeId, ShapeId> pair_of(const ContactEvent& event) {
    return std::minmax(event.shape_a, event.shape_b);
}

std::pair<ShapeId, ShapeId> pair_of(const SensorEvent& event) {
    return {event.sensor_shape, event.visitor_shape};
}

template <class Event>
void append(const Array<Event>& from, Array<Event>& to) {
    to.insert(to.end(), from.begin(), from.end());
}

// A pair's begins and ends take turns. It keeps an end that came first, and one begin.
template <class Change, class Event>
void merge_changes(Array<Change>& changes, Array<Event>& began, Array<Event>& ended, Array<Event>& waiting) {
    std::ranges::stable_sort(changes, {}, [](const Change& change) { return pair_of(change.event); });
    began.clear();
    ended.clear();
    for (auto first = changes.begin(), end = first; first != changes.end(); first = end) {
        end = std::find_if(first, changes.end(),
                           [&](const Change& change) { return pair_of(change.event) != pair_of(first->event); });
        const Change& last = *(end - 1);
        if (!first->begins) ended.push_back(first->event);
        if (first->begins || last.begins) began.push_back((first->begins ? *first : last).event);
        if (first->begins && !last.begins) waiting.push_back(last.event);
    }
}

// Keeps the first of each key, in the order of `rank`.
template <class Event, class Key, class Rank>
void keep_one_of_each(Array<Event>& events, Key key, Rank rank) {
    std::ranges::stable_sort(events, {}, [&](const Event& event) { return std::pair(key(event), rank(event)); });
    events.erase(std::ranges::unique(events, {}, key).begin(), events.end());
}

} // namespace

LongStep::LongStep(const State& state)
    : forces_(state.allocator), touches_(state.allocator), visits_(state.allocator), others_{state.allocator} {
    state.awake.for_each([&](BodyIndex body) { forces_.emplace_back(body, state.motions.forces[body]); });
}

void LongStep::renew_forces(State& state) const {
    for (const auto& [body, force] : forces_) {
        if (state.awake.contains(body)) state.motions.forces[body] = force;
    }
}

void LongStep::add_events(const EventLists& events) {
    for (const ContactEvent& event : events.ended) touches_.push_back({event, false});
    for (const ContactEvent& event : events.began) touches_.push_back({event, true});
    for (const SensorEvent& event : events.exited) visits_.push_back({event, false});
    for (const SensorEvent& event : events.entered) visits_.push_back({event, true});
    append(events.hits, others_.hits);
    append(events.broken, others_.broken);
    append(events.overloaded, others_.overloaded);
}

void LongStep::hand_over(State& state, EventLists& events) {
    merge_changes(touches_, events.began, events.ended, state.ends);
    merge_changes(visits_, events.entered, events.exited, state.exits);
    keep_one_of_each(
        others_.hits, [](const HitEvent& hit) { return pair_of(hit); }, [](const HitEvent& hit) { return -hit.speed; });
    keep_one_of_each(
        others_.overloaded, [](const JointEvent& event) { return event.joint; },
        [](const JointEvent& /*event*/) { return 0; });
    events.hits = others_.hits;
    events.broken = others_.broken;
    events.overloaded = others_.overloaded;
}

} // namespace cairn::detail
