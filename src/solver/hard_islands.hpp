#pragma once

#include <cstdint>

#include "solver/active_set.hpp"
#include "solver/interior_point.hpp"
#include "solver/ordering.hpp"

namespace cairn::detail {

// Finds the islands of a batch that the iterations left unsolved, and solves directly those for which that is cheap:
// slender ones such as towers, and small ones under a heavy load. An island that converged costs nothing.
class HardIslands {
public:
    // `movers` holds the velocities or the pushes, and `tolerance` is a speed or a length to match.
    // Gives the number of islands that were solved.
    std::uint32_t solve(const BatchView& view, Table<Slot, Mover>& movers, float tolerance);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(suspects_, lanes_, links_, ordering_, problem_, active_set_, interior_point_);
    }

private:
    struct Suspect {
        float error = 0;
        float squeeze = 0;   // The error between a body and a much lighter one.
        bool loaded = false; // That matters, and the masses are too far apart for the iterations.
        Range lanes;
    };

    [[nodiscard]] bool gather_lanes(const BatchView& view, const Table<Slot, Mover>& movers, float tolerance);
    [[nodiscard]] bool solve_island(const BatchView& view, std::uint32_t island, Table<Slot, Mover>& movers,
                                    float tolerance);
    void order_bodies(const BatchView& view, Range slots, std::span<const Lane> lanes);
    void pose_problem(const BatchView& view, Range slots, std::span<const Lane> lanes,
                      const Table<Slot, Mover>& movers);
    void take_solution(const BatchView& view, Range slots, std::span<const Lane> lanes, Table<Slot, Mover>& movers);

    Array<Suspect> suspects_; // For each island of the batch.
    Array<Lane> lanes_;
    Array<Ordering::Link> links_;
    Ordering ordering_;
    IslandProblem problem_;
    ActiveSet active_set_;
    InteriorPoint interior_point_;
};

} // namespace cairn::detail
