#pragma once

#include "solver/lone_contact.hpp"

namespace cairn::detail {

// The speeds that an island's bodies can rightly have given each other in a step.
class SpeedBudget {
public:
    // What may rightly speed an island up.
    struct Sources {
        float drive = 0;    // The greatest speed of its kinematic bodies, conveyors, motors and springs.
        bool levers = true; // They may gear a speed up, unless a jammed contact was left unsolved.
    };

    // At the start of each substep but the first.
    void remember_start(const BatchView& view);

    // Compares the solved velocities with those that the bodies would have, had they touched nothing in the substep.
    void measure(const BatchView& view, Range slots);

    [[nodiscard]] bool is_exceeded(const Sources& sources) const;

    // Slows the bodies that were measured until it is not.
    void enforce(const BatchView& view, Range slots, const Sources& sources) const;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(starts_, bodies_);
    }

private:
    // Squared speeds take in the spin:  v . M v / m
    struct Squares {
        float mass = 0;
        float free = 0;
        float solved = 0;
    };

    struct Sums {
        double mass = 0;
        double momentum = 0; // sum(m |v|), of the free speeds
        double free = 0;     // sum(m v^2)
        double solved = 0;
        float fastest = 0; // The greatest of the free squares.
    };

    [[nodiscard]] double top_square(const Sources& sources) const;
    [[nodiscard]] double allowed_sum(const Sources& sources) const;
    [[nodiscard]] double share_beyond(double square) const;

    Table<Slot, Mover> starts_;
    Array<Squares> bodies_;
    Sums sums_;
};

} // namespace cairn::detail
