#pragma once

#include <cstdint>

#include "solver/direct_solver.hpp"

namespace cairn::detail {

// Finds the islands of a batch that the iterations left unsolved, and solves directly those for which that is cheap:
// slender ones such as towers, small ones under a heavy load, and failing that their chains and trees of joints.
// An island that converged costs nothing.
class HardIslands {
public:
    // `movers` holds the velocities or the pushes, and `tolerance` is a speed or a length to match.
    // Gives the number of islands that were solved.
    std::uint32_t solve(const BatchView& view, Table<Slot, Mover>& movers, float tolerance);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(suspects_, contacts_, joints_, solver_);
    }

private:
    struct Suspect {
        float error = 0;
        float joint_error = 0;
        float squeeze = 0;   // The error between a body and a much lighter one.
        bool loaded = false; // That matters, and the masses are too far apart for the iterations.
        bool whole = false;  // What is worth a try: all the constraints,
        bool joints_alone = false;
        Range contacts;
        Range joints;
    };

    void find_errors(const BatchView& view, const Table<Slot, Mover>& movers);
    void judge(const BatchView& view, std::uint32_t island, const Table<Slot, Mover>& movers, float tolerance);
    void list_lanes(const BatchView& view);

    Array<Suspect> suspects_; // For each island of the batch.
    Array<Lane> contacts_;
    Array<Lane> joints_;
    DirectSolver solver_;
};

} // namespace cairn::detail
