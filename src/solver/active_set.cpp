#include "solver/active_set.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "solver/tuning.hpp"

namespace cairn::detail {
namespace {

using State = ActiveSet::State;
constexpr std::size_t tangent = ContactRows::tangent;

template <class Contact, class Visit>
void for_each_row(std::span<Contact> contacts, Visit visit) {
    for (Contact& contact : contacts) {
        for (std::size_t point = 0; point < contact.point_count; ++point) visit(contact, contact.rows[point]);
        if (contact.friction > 0) visit(contact, contact.rows[tangent]);
    }
}

double speed_of(const ActiveSet::Contact& contact, const Jacobian& row, std::span<const Twist> velocities) {
    return row.speed(contact.a == ActiveSet::fixed ? Twist{0} : velocities[contact.a], velocities[contact.b]);
}

double friction_bound(const ActiveSet::Contact& contact) {
    return contact.friction * std::max(contact.rows[0].impulse + contact.rows[1].impulse, 0.0);
}

// The first choice is the one that the iterations ended with.
void guess(ActiveSet::Contact& contact) {
    for (ActiveSet::Constraint& row : contact.rows) {
        row.impulse = row.start;
        row.state = row.impulse > 0 ? State::Held : State::AtLower;
    }
    contact.bound = friction_bound(contact);
    ActiveSet::Constraint& friction = contact.rows[tangent];
    friction.state = contact.bound > 0 ? State::Held : State::AtLower;
}

struct Mending {
    int flips = 0;
    bool bounds_settled = true;
};

// `small` is an impulse too small to matter.
void mend(ActiveSet::Contact& contact, double tolerance, double small, Mending& mending) {
    const auto set = [&](ActiveSet::Constraint& row, State state) {
        mending.flips += static_cast<int>((row.state == State::Held) != (state == State::Held));
        row.state = state;
    };
    bool loaded = false;
    for (std::size_t point = 0; point < contact.point_count; ++point) {
        ActiveSet::Constraint& row = contact.rows[point];
        if (row.state == State::Held && row.impulse < -small) {
            set(row, State::AtLower);
        } else if (row.state == State::AtLower && row.speed < -tolerance) {
            set(row, State::Held);
        }
        loaded = loaded || row.state == State::Held;
    }
    if (contact.friction == 0) return;

    ActiveSet::Constraint& friction = contact.rows[tangent];
    const double bound = loaded ? friction_bound(contact) : 0;
    const State against_slip = friction.speed > 0 ? State::AtLower : State::AtUpper;
    if (friction.state == State::Held) {
        if (std::abs(friction.impulse) > bound + small)
            set(friction, friction.impulse < 0 ? State::AtLower : State::AtUpper);
    } else {
        if (contact.bound <= small) {
            set(friction, against_slip);
        } else if (friction.state != against_slip && std::abs(friction.speed) > tolerance) {
            set(friction, State::Held);
        }
        if (std::abs(bound - contact.bound) > 0.002 * bound + small) mending.bounds_settled = false;
    }
    contact.bound = bound;
}

} // namespace

bool ActiveSet::solve(const Problem& problem) {
    double total_mass = 0;
    double least_mass = 1 / problem.inverse_masses[0].x;
    masses_.clear();
    for (const Twist& inverse : problem.inverse_masses) {
        // A body that cannot turn has no levers, so any inertia will do.
        masses_.emplace_back(1 / inverse.x, 1 / inverse.x, inverse.z > 0 ? 1 / inverse.z : 1.0);
        total_mass += masses_.back().x;
        least_mass = std::min(least_mass, masses_.back().x);
    }
    stiffness_ = total_mass * (tuning.a > 0 ? tuning.a : 1e7);
    matrix_.reshape(problem.first_neighbours);
    for (Contact& contact : problem.contacts) guess(contact);

    Mending mending{.flips = 1};
    int round = 0;
    for (; round < 30; ++round) {
        if (mending.flips > 0 && !factor(problem)) break;
        find_impulses(problem);
        mending = {};
        for (Contact& contact : problem.contacts)
            mend(contact, problem.tolerance, problem.tolerance * least_mass, mending);
        if (mending.flips > 0 || !mending.bounds_settled) continue;

        bool met = true;
        for_each_row(problem.contacts, [&](const Contact&, const Constraint& row) {
            met = met && (row.state != State::Held || std::abs(row.speed) < 10 * problem.tolerance);
        });
        if (!met) break;
        for (std::size_t body = 0; body < changes_.size(); ++body) problem.velocities[body] += changes_[body];
        if (tuning.d > 0) std::fprintf(stderr, "direct ok n=%zu rounds=%d\n", masses_.size(), round + 1);
        return true;
    }
    if (tuning.d > 0)
        std::fprintf(stderr, "direct FAIL n=%zu rounds=%d flips=%d\n", masses_.size(), round + 1, mending.flips);
    return false;
}

bool ActiveSet::factor(const Problem& problem) {
    matrix_.reset(masses_);
    for_each_row(problem.contacts, [&](const Contact& contact, const Constraint& row) {
        if (row.state != State::Held) return;
        const Jacobian& j = row.jacobian;
        matrix_.add(contact.b, j.b, contact.b, j.b, stiffness_);
        if (contact.a == fixed) return;
        matrix_.add(contact.a, j.a, contact.a, j.a, stiffness_);
        if (contact.a < contact.b) {
            matrix_.add(contact.b, j.b, contact.a, j.a, stiffness_);
        } else {
            matrix_.add(contact.a, j.a, contact.b, j.b, stiffness_);
        }
    });
    return matrix_.factor();
}

// A held row's impulse is  start - w (J (v + dv) - target).  Starting from the iterations' impulses keeps their sharing
// of a load between redundant contacts.
void ActiveSet::find_impulses(const Problem& problem) {
    changes_.assign(masses_.size(), Twist{0});
    for_each_row(problem.contacts, [&](const Contact& contact, Constraint& row) {
        row.speed = speed_of(contact, row.jacobian, problem.velocities) - row.target;
        const double bound = &row == &contact.rows[tangent] ? contact.bound : 0;
        row.impulse = row.state == State::Held      ? row.start - stiffness_ * row.speed
                      : row.state == State::AtUpper ? bound
                                                    : -bound;
        changes_[contact.b] += row.jacobian.b * (row.impulse - row.start);
        if (contact.a != fixed) changes_[contact.a] += row.jacobian.a * (row.impulse - row.start);
    });
    matrix_.solve(changes_);
    for_each_row(problem.contacts, [&](const Contact& contact, Constraint& row) {
        row.speed += speed_of(contact, row.jacobian, changes_);
        if (row.state == State::Held) row.impulse = row.start - stiffness_ * row.speed;
    });
}

} // namespace cairn::detail
