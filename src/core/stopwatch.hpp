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

// Adds the milliseconds of its scope to a total.
class ScopedTimer {
public:
    explicit ScopedTimer(double& total) : total_(total) {}
    ScopedTimer(const ScopedTimer&) = delete;
    ScopedTimer& operator=(const ScopedTimer&) = delete;
    ~ScopedTimer() { total_ += watch_.lap(); }

private:
    double& total_;
    Stopwatch watch_;
};

} // namespace cairn::detail
