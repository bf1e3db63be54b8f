#include "step/long_step.hpp"

#include <algorithm>

#include "core/radix_sort.hpp"

namespace cairn::detail {
namespace {

std::pair<ShapeId, ShapeId> pair_of(const ContactEvent& event) {
    return std::minmax(event.shape_a, event.shape_b);
}

std::pair<ShapeId, ShapeId> pair_of(const SensorEvent& event) {
    return {event.sensor_shape, event.visitor_shape};
}

std::pair<JointId, JointId> pair_of(const JointEvent& event) {
    return {event.joint, event.joint};
}

// It is stable, and unlike the standard's takes its scratch from the world's memory.
template <class Item, class PairOf>
void sort_by_pair(Array<Item>& items, PairOf pair) {
    Array<Item> room(items.get_allocator());
    radix_sort_by_pair(items, room, [&](const Item& item) {
        const auto ids = pair(item);
        return std::pair(ids.first.index, ids.second.index);
    });
}

template <class Event>
void append(const Array<Event>& from, Array<Event>& to) {
    to.insert(to.end(), from.begin(), from.end());
}

// A pair's begins and ends take turns. It keeps an end that came first, and one begin.
template <class Change, class Event>
void merge_changes(Array<Change>& changes, Array<Event>& began, Array<Event>& ended, Array<Event>& waiting) {
    sort_by_pair(changes, [](const Change& change) { return pair_of(change.event); });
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

// Keeps the first of the greatest `size` for each pair.
template <class Event, class Size>
void keep_one_of_each(Array<Event>& events, Array<Event>& kept, Size size) {
    sort_by_pair(events, [](const Event& event) { return pair_of(event); });
    kept.clear();
    for (const Event& event : events) {
        if (kept.empty() || pair_of(kept.back()) != pair_of(event)) kept.push_back(event);
        if (size(event) > size(kept.back())) kept.back() = event;
    }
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
    keep_one_of_each(others_.hits, events.hits, [](const HitEvent& hit) { return hit.speed; });
    keep_one_of_each(others_.overloaded, events.overloaded, [](const JointEvent& /*event*/) { return 0; });
    events.broken = others_.broken;
}

} // namespace cairn::detail
