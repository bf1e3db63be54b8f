// One island's constraints in double precision, for the direct solvers.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "solver/envelope.hpp"

namespace cairn::detail {

// Two bodies, by their positions in the island.
struct Ends {
    static constexpr std::uint32_t fixed = UINT32_MAX;

    std::uint32_t a = fixed;
    std::uint32_t b = fixed;

    [[nodiscard]] double speed(const Jacobian& row, std::span<const Twist> velocities) const {
        return row.speed(a == fixed ? Twist{0} : velocities[a], velocities[b]);
    }

    void push(const Jacobian& row, double impulse, std::span<Twist> momenta) const {
        momenta[b] += row.b * impulse;
        if (a != fixed) momenta[a] += row.a * impulse;
    }

    // Adds weight * J^T J.
    void stiffen(const Jacobian& row, double weight, Envelope& matrix) const {
        matrix.add(b, row.b, b, row.b, weight);
        if (a == fixed) return;
        matrix.add(a, row.a, a, row.a, weight);
        a < b ? matrix.add(b, row.b, a, row.a, weight) : matrix.add(a, row.a, b, row.b, weight);
    }
};

struct IslandRow {
    enum class State : std::uint8_t { Held, AtLower, AtUpper };

    Jacobian jacobian;
    double target = 0; // With the motion of a kinematic body taken in.
    double start = 0;  // The impulse that is in the velocities already.
    double impulse = 0;
    double speed = 0; // Over the target.
    State state = State::Held;
};

struct IslandContact {
    Ends ends;
    std::size_t point_count = 0;
    double friction = 0;
    double bound = 0;              // Of the friction impulse.
    std::array<IslandRow, 3> rows; // As in ContactRows.
};

// J v + softness j = target, within the bounds.
struct IslandJointRow : IslandRow {
    Ends ends;
    double softness = 0;
    double lower = 0;
    double upper = 0;

    [[nodiscard]] bool is_free() const { return lower <= static_cast<double>(-unbounded); }
    [[nodiscard]] bool is_one_sided() const { return lower == 0 && upper >= static_cast<double>(unbounded); }
};

// A solver sets each row's impulse and speed, and the velocities; or fails, and leaves the velocities as they were.
struct IslandProblem {
    Array<Twist> inverse_masses;
    Array<Twist> masses;
    Array<Twist> velocities;
    Array<IslandContact> contacts;
    Array<IslandJointRow> joint_rows;
    Envelope matrix;
    double tolerance = 0; // A speed.
    double least_mass = 0;
    double total_mass = 0;

    // The mass that stands for a rigid constraint: as great as double precision allows.
    [[nodiscard]] double stiffness() const { return 1e7 * total_mass; }

    [[nodiscard]] double weight_of(const IslandJointRow& row) const { return 1 / (row.softness + 1 / stiffness()); }

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(inverse_masses, masses, velocities, contacts, joint_rows, matrix);
    }
};

} // namespace cairn::detail
