#pragma once

#include <algorithm>

#include "solver/lane.hpp"
#include "solver/twist.hpp"

namespace cairn::detail {

// A first warm start for a structure that was just built. From zero, the iterations take many steps to find the forces
// under a tall pile, which sags and rebounds meanwhile. So each body, from the top down, passes its load on to those
// below it. That is a guess like any other warm start: it is scaled so that it can only lower the kinetic energy,
// and the iterations may take it back.
class ColdStart {
public:
    explicit ColdStart(Allocator allocator) : islands_(allocator), supports_(allocator), changes_(allocator) {}

    // After the warm start. Takes the islands that are all new, and rest on something fixed.
    void seed(const BatchView& view);

private:
    // A body may bear thousands of others, and what is left of that load must be small beside its own weight.
    using Twist = TwistOf<double>;

    struct Structure {
        bool is_new = false;
        bool grounded = false;
        double gain = 0;   // With the guess scaled by s, the energy changes by
        double square = 0; // s gain + s^2 square / 2.

        [[nodiscard]] double scale() const { return square > 0 ? std::clamp(-gain / square, 0.0, 1.0) : 0; }
    };

    // A contact that holds a body up.
    struct Support {
        float depth = 0; // Of that body, along gravity.
        Slot body{};
        Lane at;
        std::array<double, 2> impulses{};
    };

    [[nodiscard]] bool find_structures(const BatchView& view);
    void list_supports(const BatchView& view);
    void pass_load_down(const BatchView& view, std::span<Support> supports);
    void apply(const BatchView& view);

    Array<Structure> islands_;
    Array<Support> supports_;
    Table<Slot, Twist> changes_; // Of velocity.
};

} // namespace cairn::detail
