// Copies of the events of several steps.
#pragma once

#include <span>
#include <tuple>
#include <type_traits>
#include <vector>

#include <cairn/events.hpp>

namespace cairn::detail {

// One list of Events, for all steps end to end.
template <auto list>
class LoggedList {
public:
    void clear() { items_.clear(); }

    // Copies the last step's list. The array may move, so every step is pointed at it anew.
    void take_last(std::span<Events> steps) {
        const auto added = steps.back().*list;
        const bool moves = items_.size() + added.size() > items_.capacity();
        items_.insert(items_.end(), added.begin(), added.end());
        steps.back().*list = std::span(items_).last(added.size());
        if (!moves) return;
        std::size_t first = 0;
        for (Events& step : steps) {
            step.*list = std::span(items_).subspan(first, (step.*list).size());
            first += (step.*list).size();
        }
    }

private:
    std::vector<typename std::remove_reference_t<decltype(Events{}.*list)>::value_type> items_;
};

template <auto... lists>
class EventLogOf {
    static_assert(sizeof(Events) == (sizeof(Events{}.*lists) + ...), "EventLog must name every list of Events");

public:
    void clear() {
        steps_.clear();
        (std::get<LoggedList<lists>>(lists_).clear(), ...);
    }

    void add(const Events& events) {
        steps_.push_back(events);
        (std::get<LoggedList<lists>>(lists_).take_last(steps_), ...);
    }

    [[nodiscard]] std::span<const Events> steps() const { return steps_; }

private:
    std::vector<Events> steps_;
    std::tuple<LoggedList<lists>...> lists_;
};

using EventLog = EventLogOf<&Events::contacts_began,  //
                            &Events::contacts_ended,  //
                            &Events::hits,            //
                            &Events::sensors_entered, //
                            &Events::sensors_exited,  //
                            &Events::bodies_moved,    //
                            &Events::bodies_slept,    //
                            &Events::bodies_woke,     //
                            &Events::joints_broken, &Events::bodies_lost, &Events::joints_overloaded>;

} // namespace cairn::detail
