#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

#include "tools/testbed.hpp"

namespace cairn::testbed {

inline constexpr double step_ms = 1000.0 / 60;

class Timer {
public:
    [[nodiscard]] double ms() const { return std::chrono::duration<double, std::milli>(Clock::now() - start_).count(); }

    // Starts again, and adds the time to a running mean.
    double lap(double& mean) {
        const double time = ms();
        start_ = Clock::now();
        mean += (time - mean) / 30;
        return time;
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

// Keeps the steps in time with the clock. Where they cannot keep up, play slows down and the window stays lively.
class Pacer {
public:
    void catch_up(Testbed& testbed, bool rewinding, double frame_ms) {
        if (std::abs(frame_ms - step_ms) < 2) frame_ms = step_ms; // On a 60 Hz screen, one step in every frame.
        owed_ += std::min(frame_ms, 100.0) / step_ms * static_cast<double>(testbed.speed);
        if (rewinding) return rewind(testbed);
        for (const Timer timer; !testbed.paused && owed_ >= 1 && timer.ms() < step_ms / 2; owed_ -= 1)
            testbed.advance();
        owed_ -= std::floor(owed_);
    }

private:
    void rewind(Testbed& testbed) {
        const Simulation& simulation = testbed.simulation();
        testbed.paused = true;
        for (int steps = 0; (steps = simulation.step() - simulation.previous_snapshot()) > 0 && owed_ >= steps;) {
            testbed.seek(simulation.previous_snapshot());
            owed_ -= steps;
        }
    }

    double owed_ = 0; // Steps.
};

} // namespace cairn::testbed
