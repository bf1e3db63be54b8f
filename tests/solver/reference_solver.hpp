// One step of the solver under `SolverSettings::classic()`, as plain scalar code, written from the equations in
// docs/solver.md. It shares nothing with the library. It leaves out impacts, so its bodies must be slow.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace cairn::reference {

using Vector = glm::dvec2;

// A velocity, or in position correction a displacement.
struct Motion {
    Vector linear{0, 0};
    double angular = 0;
};

struct Body {
    double inverse_mass = 0; // Both are 0 for a static body.
    double inverse_inertia = 0;
    Motion velocity;
    Motion correction;
};

// A constraint along one direction, at the arms r from the centres of mass.
struct Row {
    Body* a = nullptr;
    Body* b = nullptr;
    Vector direction{0, 0};
    Vector arm_a{0, 0};
    Vector arm_b{0, 0};
    double impulse = 0; // Accumulated.
    double gap = 0;

    [[nodiscard]] double lever(const Vector& arm) const { return arm.x * direction.y - arm.y * direction.x; }

    // 1 / K,  K = 1/mA + 1/mB + (rA x d)^2 / IA + (rB x d)^2 / IB
    [[nodiscard]] double mass() const {
        return 1 / (a->inverse_mass + b->inverse_mass + a->inverse_inertia * lever(arm_a) * lever(arm_a) +
                    b->inverse_inertia * lever(arm_b) * lever(arm_b));
    }

    // ((vB + wB x rB) - (vA + wA x rA)) . d
    [[nodiscard]] double speed(Motion Body::*of) const {
        return glm::dot(direction, (b->*of).linear - (a->*of).linear) + (b->*of).angular * lever(arm_b) -
               (a->*of).angular * lever(arm_a);
    }

    // Makes `total` the accumulated impulse, and applies the change.
    void accumulate(double total, Motion Body::*to) {
        const double change = total - impulse;
        impulse = total;
        (a->*to).linear -= direction * change * a->inverse_mass;
        (a->*to).angular -= lever(arm_a) * change * a->inverse_inertia;
        (b->*to).linear += direction * change * b->inverse_mass;
        (b->*to).angular += lever(arm_b) * change * b->inverse_inertia;
    }
};

struct Contact {
    std::vector<Row> points; // One or two. Each impulse starts as that of the last step.
    Row tangent;
    double friction = 0;
};

// [reference]
// Accumulated clamping:  j' = max(j + mass (target - vn), 0).  It is repeated until a contact's two points agree.
template <class Target>
void solve_points(Contact& contact, Motion Body::*motion, Target target) {
    for (double change = 1; change > 1e-13;) {
        change = 0;
        for (Row& point : contact.points) {
            const double total = std::max(point.impulse + point.mass() * (target(point) - point.speed(motion)), 0.0);
            change += std::abs(total - point.impulse);
            point.accumulate(total, motion);
        }
    }
}

// Coulomb's law:  |jt| <= friction jn
inline void solve_friction(Contact& contact) {
    double bound = 0;
    for (const Row& point : contact.points) bound += contact.friction * point.impulse;
    Row& row = contact.tangent;
    row.accumulate(std::clamp(row.impulse - row.mass() * row.speed(&Body::velocity), -bound, bound), &Body::velocity);
}

// Afterward each body has its new velocity, and has moved by  h velocity + correction.
inline void step(std::vector<Body>& bodies, std::vector<Contact>& contacts, const Vector& gravity, double h) {
    for (Body& body : bodies) body.velocity.linear += body.inverse_mass > 0 ? gravity * h : Vector{0, 0};

    // The warm start.
    for (Contact& contact : contacts) {
        for (Row& point : contact.points) point.accumulate(std::exchange(point.impulse, 0), &Body::velocity);
        contact.tangent.accumulate(std::exchange(contact.tangent.impulse, 0), &Body::velocity);
    }

    // 8 iterations, of which the last 4 have a pass for friction alone. A speculative contact may close its gap.
    for (int iteration = 0; iteration < 8; ++iteration) {
        if (iteration >= 4) std::ranges::for_each(contacts, solve_friction);
        for (Contact& contact : contacts) {
            solve_points(contact, &Body::velocity, [h](const Row& point) { return -std::max(point.gap, 0.0) / h; });
            solve_friction(contact);
        }
    }

    // Split impulses. The Baumgarte term undoes 0.2 of an overlap beyond the slop; between dynamic bodies, at 1 m/s at
    // most.
    const auto baumgarte_target = [h](const Row& point) {
        const double excess = -point.gap - 0.001;
        if (excess <= 0) return excess;
        return point.a->inverse_mass > 0 ? std::min(0.2 * excess, h) : 0.2 * excess;
    };
    std::vector<Contact> split = contacts;
    for (Contact& contact : split) {
        for (Row& point : contact.points) point.impulse = 0;
    }
    for (int iteration = 0; iteration < 4; ++iteration) {
        for (Contact& contact : split) solve_points(contact, &Body::correction, baumgarte_target);
    }
}
// [/reference]

} // namespace cairn::reference
