#pragma once

#include "solver/lane.hpp"

namespace cairn::detail {

// Decides how many iterations each island of a batch gets, from that island's state alone.
//
// Warm-started iterations that have not converged act as a spring, whose stiffness grows with the square of their
// number. So an island gets more while that spring would visibly give under its load, or buckle, up to a budget. They
// come in rounds, in which the lanes of the other islands are masked out.
class IterationBudget {
public:
    explicit IterationBudget(Allocator allocator) : islands_(allocator), running_(allocator) {}

    static constexpr std::uint32_t round = tuning::round;

    // Once a step, after the bodies are loaded.
    void set_budgets(const BatchView& view);

    // Every island runs, for the iterations that the settings ask for.
    void start_velocities();

    // These three choose the islands that run in the next round, and say whether there is any.
    [[nodiscard]] bool continue_velocities(const BatchView& view, std::uint32_t done);
    [[nodiscard]] bool start_positions(const BatchView& view);
    [[nodiscard]] bool continue_positions(const BatchView& view, std::uint32_t done);

    // A joint's rows hold only near where they were made. This notes the corrections of the running islands whose
    // errors were great, and says whether there is any. Their rows must then be made again, and their errors gathered.
    [[nodiscard]] bool take_far_corrections(const BatchView& view, bool is_first) const;
    void gather_errors(const BatchView& view);

    // The load that so many iterations can bear, in the island that is allowed the least give.
    [[nodiscard]] float bearable(const StepContext& step, std::uint32_t iterations) const;

    // Describes iteration `number`, with its momentum capped at `momentum`.
    [[nodiscard]] Iteration iteration(std::uint32_t number, float momentum) const;

    // Gives the running bodies among these blocks of slots their momentum.
    void extrapolate(const BatchView& view, Table<Slot, BodyVelocity>& velocities, const Iteration& iteration,
                     Range slots) const;

    void report(const BatchView& view, SolverStats& stats) const;

private:
    // As in DemandRow.
    struct Demand {
        float load = 0;
        float change = 0;
    };

    struct Allowance {
        float give = 0;           // In the world's units.
        float loops = 1;          // Multiplies the loads of its joints.
        std::uint32_t least = 0;  // The iterations that it needs to stand.
        std::uint32_t budget = 0; // Of extra iterations in a substep,
        std::uint32_t spent = 0;  // and those that it has taken.
        std::uint32_t total = 0;  // Of the whole step.
        float bearable = 0;       // The load that those so far can bear.
        Demand demand;            // The greatest of its constraints that have more than that.
        float least_change = 0;   // The least of any round since the momentum restarted.
        float restart = 0;        // The iteration from which its momentum has built up.
        bool running = false;
        bool was_far = false;

        [[nodiscard]] bool can_spend() const { return spent + round <= budget; }
    };

    [[nodiscard]] static bool is_far(const BatchView& view, const Allowance& island);
    [[nodiscard]] bool must_save_for_corrections(const BatchView& view, const Allowance& island) const;
    void run_all();
    void gather_demands(const BatchView& view, std::uint32_t done);
    template <class Test>
    bool keep_running(const BatchView& view, Test test);
    void mask_lanes(const BatchView& view);

    Array<Allowance> islands_;
    Array<std::uint32_t> running_; // In rising order.
    bool masked_ = false;          // Whether the islands differ, in running or in momentum.
    bool restarted_ = false;       // Whether one has, since the lanes were masked.
    float least_give_ = 0;
};

} // namespace cairn::detail
