#pragma once

#include "solver/speed_budget.hpp"

namespace cairn::detail {

// A light body that is squeezed by a kinematic one, a motor or a far heavier one bears impulses of many times its own
// momentum, which cancel only while nothing moves. Once they could carry it past its own size in a step, what the
// solver leaves over moves it enough to leave more over in the next, and the island would explode.
class Jams {
public:
    // After the iterations' impulses are stored. In an island with such a contact or joint, takes back any speed that
    // nothing accounts for. If there was some, also scales down the next warm start: all alike, so that it still
    // cancels.
    void relieve(const BatchView& view);

    // At the start of each substep but the first.
    void remember_start(const BatchView& view) { budget_.remember_start(view); }

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(islands_, budget_);
    }

private:
    struct Jam {
        bool exists = false;

        float share = 1; // Of the warm start, to keep.
        SpeedBudget::Sources sources;
    };

    void find(const BatchView& view);
    void find_drives(const BatchView& view);
    void scale_warm_starts(const BatchView& view) const;

    Array<Jam> islands_;
    SpeedBudget budget_;
};

} // namespace cairn::detail
