#pragma once

#include "solver/lone_contact.hpp"

namespace cairn::detail {

// The speeds that an island's bodies can rightly have given each other in a step.
class SpeedBudget {
public:
    // Compares the solved velocities with those that the bodies would have, had they touched nothing.
    void measure(const BatchView& view, Range slots);

    // `drive` is the speed of whatever works on the island from outside.
    [[nodiscard]] bool is_exceeded(float drive) const;

    // Slows the bodies that were measured until it is not.
    void enforce(const BatchView& view, Range slots, float drive) const;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(bodies_);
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
    };

    [[nodiscard]] double top_square(float drive) const;
    [[nodiscard]] double allowed_sum(float drive) const;
    [[nodiscard]] double share_beyond(double square) const;

    Array<Squares> bodies_;
    Sums sums_;
};

} // namespace cairn::detail
