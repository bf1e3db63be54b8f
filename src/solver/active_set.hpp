#pragma once

#include <cstdint>
#include <span>

#include "solver/envelope.hpp"

namespace cairn::detail {

// Solves an island's contact problem to the end, whatever its masses and loops.
//
// Each row is either held, at its target speed, or has its impulse at a bound. Given that choice, the velocities come
// of one sparse linear system,  (M + w J^T J) dv = w J^T (target - J v),  over the held rows, with a stiffness w so
// great that they are as good as exact. The choice is then mended, until it agrees with the result.
class ActiveSet {
public:
    enum class State : std::uint8_t { Held, AtLower, AtUpper };

    struct Constraint {
        Jacobian jacobian;
        double target = 0; // With the motion of a kinematic body taken in.
        double start = 0;  // The impulse that is in the velocities already.
        double impulse = 0;
        double speed = 0; // Over the target.
        State state = State::Held;
    };

    static constexpr std::uint32_t fixed = UINT32_MAX;

    struct Contact {
        std::uint32_t a = fixed;
        std::uint32_t b = 0;
        std::size_t point_count = 0;
        double friction = 0;
        double bound = 0;               // Of the friction impulse.
        std::array<Constraint, 3> rows; // As in ContactRows.
    };

    struct Problem {
        std::span<const std::uint32_t> first_neighbours;
        std::span<const Twist> inverse_masses;
        std::span<Twist> velocities;
        std::span<Contact> contacts;
        double tolerance = 0; // A speed.
    };

    // Sets the impulses and velocities. False, with the velocities as they were, where no solution is found.
    [[nodiscard]] bool solve(const Problem& problem);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(matrix_, masses_, changes_);
    }

private:
    [[nodiscard]] bool factor(const Problem& problem);
    void find_impulses(const Problem& problem);

    Envelope matrix_;
    Array<Twist> masses_;
    Array<Twist> changes_;
    double stiffness_ = 0;
};

} // namespace cairn::detail
