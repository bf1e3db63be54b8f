#pragma once

#include <chrono>

namespace cairn::detail {

class Stopwatch {
public:
    // Milliseconds since the last lap, or the start.
    double lap() {
        const Clock::time_point before = last_;
        last_ = Clock::now();
        return std::chrono::duration<double, std::milli>(last_ - before).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_ = Clock::now();
};

// At the end of its scope, adds the watch's lap to a total. So a row of stages reads the clock once for each.
class Lap {
public:
    Lap(Stopwatch& watch, double& total) : watch_(watch), total_(total) {}
    Lap(const Lap&) = delete;
    Lap& operator=(const Lap&) = delete;
    ~Lap() { total_ += watch_.lap(); }

private:
    Stopwatch& watch_;
    double& total_;
};

} // namespace cairn::detail
