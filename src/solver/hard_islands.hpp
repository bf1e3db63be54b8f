#pragma once

#include <cstdint>

#include "solver/active_set.hpp"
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
        visit(suspects_, lanes_, links_, ordering_, inverse_masses_, velocities_, contacts_, active_set_);
    }

private:
    struct Suspect {
        float error = 0;
        Range lanes;
    };

    [[nodiscard]] bool gather_lanes(const BatchView& view, const Table<Slot, Mover>& movers);
    [[nodiscard]] bool is_affordable(const BatchView& view, Range slots, std::span<const Lane> lanes);
    [[nodiscard]] bool solve_island(const BatchView& view, Range slots, std::span<const Lane> lanes,
                                    Table<Slot, Mover>& movers, float tolerance);

    Array<Suspect> suspects_; // For each island of the batch.
    Array<Lane> lanes_;
    Array<Ordering::Link> links_;
    Ordering ordering_;
    Array<Twist> inverse_masses_;
    Array<Twist> velocities_;
    Array<ActiveSet::Contact> contacts_;
    ActiveSet active_set_;
};

} // namespace cairn::detail
