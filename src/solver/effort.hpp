#pragma once

#include "solver/lane.hpp"

namespace cairn::detail {

// Decides how many iterations each island of a batch gets, from that island's state alone.
//
// Warm-started iterations that have not converged act as a spring, whose stiffness grows with the square of their
// number. So an island gets more while that spring would visibly give under its load, or buckle. They come in rounds,
// in which the lanes of the other islands are masked out.
class Effort {
public:
    static constexpr std::uint32_t round = 4;

    // The impulse over mass that so many iterations can bear.
    [[nodiscard]] static float bearable(const StepContext& step, std::uint32_t iterations);

    // Once a step, after the bodies are loaded.
    void set_budgets(const BatchView& view);

    // Every island runs, for the iterations that the settings ask for.
    void start(const BatchView& view, std::uint32_t iterations);

    // These three choose the islands that run in the next round, and say whether there is any.
    [[nodiscard]] bool continue_velocities(const BatchView& view, std::uint32_t done);
    [[nodiscard]] bool start_positions(const BatchView& view);
    [[nodiscard]] bool continue_positions(const BatchView& view, std::uint32_t done);

    // Whether some islands are not running.
    [[nodiscard]] bool is_partial() const { return running_.size() < islands_.size(); }

    // The part of these blocks of slots that holds all their running bodies.
    [[nodiscard]] Range running(Range slots) const;

    void report(const BatchView& view, Tally& tally) const;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(islands_, running_);
    }

private:
    struct Allowance {
        std::uint32_t least = 0; // Iterations of a substep.
        std::uint32_t most_extra = 0;
        std::uint32_t extra = 0; // Taken in this substep,
        std::uint32_t total = 0; // and in the step.
        bool flagged = false;
        bool running = false;
    };

    void flag_islands(const BatchView& view, std::uint32_t BlockFlags::*of_contacts,
                      std::uint32_t JointFlags::*of_joints);
    template <class Test>
    bool keep_running(const BatchView& view, Table<Slot, Mover>& movers, Test test);
    void mask_lanes(const BatchView& view, bool was_partial);

    Array<Allowance> islands_;
    Array<std::uint32_t> running_; // In rising order.
    Range slots_;                  // From the first running body's block to the last's.
    std::uint32_t asked_ = 0;      // By the settings, for this substep.
};

} // namespace cairn::detail
