// One moment of collision, among the few contacts that meet in it.
#pragma once

#include <span>

#include "solver/lone_contact.hpp"

namespace cairn::detail {

// A body while impacts are resolved. At time t of the step it has moved by offset + velocity * t.
struct Striker {
    Slot slot{};
    Twist inverse_mass{0};
    Twist acceleration{0}; // The part of gravity and forces that no contact holds up.
    Twist first_velocity{0};
    Twist velocity{0};
    Twist offset{0};
    double last_hit = -1; // The time, or negative for none.
    Twist position_at_hit{0};

    [[nodiscard]] Twist moved_by(double time) const { return offset + velocity * time; }
};

// One contact's part in an impact. The rows are its two points, then friction.
struct Blow {
    Striker* a = nullptr;
    Striker* b = nullptr;
    std::array<Jacobian, 3> rows{};
    std::array<bool, 2> touching{};
    std::array<double, 2> targets{}; // The least speed at which each point parts.
    double closing = 0;              // The faster point's speed of approach.
    double friction = 0;
    double conveyor = 0; // The speed along the tangent that counts as no slip.
    std::array<double, 3> impulses{};

    // These are `strike`'s own.
    std::array<double, 3> speeds_before{};
    std::array<Jacobian, 3> kicks{}; // The velocities that a unit impulse gives.
    std::array<double, 3> masses{};
    double share = 0;      // K12 / K11
    double joint_mass = 0; // 1 / (K22 - K12^2 / K11), or 0.

    [[nodiscard]] double speed(std::size_t row) const {
        return rows[row].speed(a->velocity, b->velocity) - (row == ContactRows::tangent ? conveyor : 0);
    }
};

// Finds the impulses, and applies them to the velocities. They add no energy beyond what the targets ask for.
// `precision` is relative to the greatest impulse. False, with nothing changed, where one would be greater than `cap`.
[[nodiscard]] bool strike(std::span<Blow> blows, double cap, double precision);

} // namespace cairn::detail
