#include "solver/active_set.hpp"

#include <algorithm>
#include <cmath>

namespace cairn::detail {
namespace {

using State = IslandRow::State;
constexpr std::size_t tangent = ContactRows::tangent;

constexpr int most_factorings = 3;
constexpr int most_rounds = 10;

template <class Visit>
void for_each_row(IslandProblem& problem, Visit visit) {
    for (IslandContact& contact : problem.contacts) {
        for (std::size_t point = 0; point < contact.point_count; ++point) visit(contact, contact.rows[point]);
        if (contact.friction > 0) visit(contact, contact.rows[tangent]);
    }
}

double friction_bound(const IslandContact& contact) {
    return contact.friction * std::max(contact.rows[0].impulse + contact.rows[1].impulse, 0.0);
}

// The first choice is the one that the iterations ended with.
void guess(IslandContact& contact) {
    for (IslandRow& row : contact.rows) {
        row.impulse = row.start;
        row.state = row.impulse > 0 ? State::Held : State::AtLower;
    }
    contact.bound = friction_bound(contact);
    IslandRow& friction = contact.rows[tangent];
    friction.state = contact.bound > 0 ? State::Held : State::AtLower;
}

struct Mending {
    int flips = 0;
    bool bounds_settled = true;
};

// `small` is an impulse too small to matter.
void mend(IslandContact& contact, double tolerance, double small, Mending& mending) {
    const auto set = [&](IslandRow& row, State state) {
        mending.flips += static_cast<int>((row.state == State::Held) != (state == State::Held));
        row.state = state;
    };
    bool loaded = false;
    for (std::size_t point = 0; point < contact.point_count; ++point) {
        IslandRow& row = contact.rows[point];
        if (row.state == State::Held && row.impulse < -small) {
            set(row, State::AtLower);
        } else if (row.state == State::AtLower && row.speed < -tolerance) {
            set(row, State::Held);
        }
        loaded = loaded || row.state == State::Held;
    }
    if (contact.friction == 0) return;

    IslandRow& friction = contact.rows[tangent];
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

void guess(IslandJointRow& row) {
    row.state = State::Held;
    if (row.start <= row.lower) row.state = State::AtLower;
    if (row.start >= row.upper) row.state = State::AtUpper;
}

void mend(IslandJointRow& row, double tolerance, double small, Mending& mending) {
    const State before = row.state;
    const double excess = row.speed + row.softness * (row.impulse - row.start);
    if (before == State::Held) {
        if (row.impulse < row.lower - small) row.state = State::AtLower;
        if (row.impulse > row.upper + small) row.state = State::AtUpper;
    } else if (row.lower < row.upper && (before == State::AtLower ? excess < -tolerance : excess > tolerance)) {
        row.state = State::Held;
    }
    mending.flips += static_cast<int>(row.state != before);
}

bool factor(IslandProblem& problem) {
    problem.matrix.reset(problem.masses);
    for_each_row(problem, [&](const IslandContact& contact, const IslandRow& row) {
        if (row.state == State::Held) contact.ends.stiffen(row.jacobian, problem.stiffness(), problem.matrix);
    });
    for (const IslandJointRow& row : problem.joint_rows) {
        if (row.state == State::Held) row.ends.stiffen(row.jacobian, problem.weight_of(row), problem.matrix);
    }
    return problem.matrix.factor();
}

// Rows that contradict each other cannot all be held.
bool held_rows_are_met(IslandProblem& problem) {
    bool met = true;
    for_each_row(problem, [&](const IslandContact& /*contact*/, const IslandRow& row) {
        met = met && (row.state != State::Held || std::abs(row.speed) < 10 * problem.tolerance);
    });
    return met && std::ranges::all_of(problem.joint_rows, [&](const IslandJointRow& row) {
               return row.state != State::Held || row.softness > 0 || std::abs(row.speed) < 10 * problem.tolerance;
           });
}

} // namespace

bool ActiveSet::solve(IslandProblem& problem) {
    for (IslandContact& contact : problem.contacts) guess(contact);
    for (IslandJointRow& row : problem.joint_rows) guess(row);
    Mending mending{.flips = 1};
    for (int round = 0, factorings = 0; round < most_rounds; ++round) {
        if (mending.flips > 0 && (++factorings > most_factorings || !factor(problem))) return false;
        find_impulses(problem);
        mending = {};
        const double small = problem.tolerance * problem.least_mass;
        for (IslandContact& contact : problem.contacts) mend(contact, problem.tolerance, small, mending);
        for (IslandJointRow& row : problem.joint_rows) mend(row, problem.tolerance, small, mending);
        if (mending.flips > 0 || !mending.bounds_settled) continue;
        if (!held_rows_are_met(problem)) return false;
        for (std::size_t body = 0; body < changes_.size(); ++body) problem.velocities[body] += changes_[body];
        for (IslandContact& contact : problem.contacts) {
            IslandRow& slip = contact.rows[tangent];
            if (contact.friction == 0) slip.speed = contact.ends.speed(slip.jacobian, problem.velocities) - slip.target;
        }
        return true;
    }
    return false;
}

// A held row's impulse is  start - w (J (v + dv) - target).  Starting from the iterations' impulses keeps their sharing
// of a load between redundant contacts.
void ActiveSet::find_impulses(IslandProblem& problem) {
    const double stiffness = problem.stiffness();
    changes_.assign(problem.masses.size(), Twist{0});
    for_each_row(problem, [&](const IslandContact& contact, IslandRow& row) {
        row.speed = contact.ends.speed(row.jacobian, problem.velocities) - row.target;
        const double bound = &row == &contact.rows[tangent] ? contact.bound : 0;
        row.impulse = row.state == State::AtUpper ? bound : -bound;
        if (row.state == State::Held) row.impulse = row.start - stiffness * row.speed;
        contact.ends.push(row.jacobian, row.impulse - row.start, changes_);
    });
    for (IslandJointRow& row : problem.joint_rows) {
        row.speed = row.ends.speed(row.jacobian, problem.velocities) + row.softness * row.start - row.target;
        row.impulse = row.state == State::AtUpper ? row.upper : row.lower;
        if (row.state == State::Held) row.impulse = row.start - problem.weight_of(row) * row.speed;
        row.ends.push(row.jacobian, row.impulse - row.start, changes_);
    }
    problem.matrix.solve(changes_);
    for (IslandJointRow& row : problem.joint_rows) {
        row.speed += row.ends.speed(row.jacobian, changes_);
        if (row.state == State::Held) row.impulse = row.start - problem.weight_of(row) * row.speed;
    }
    for_each_row(problem, [&](const IslandContact& contact, IslandRow& row) {
        row.speed += contact.ends.speed(row.jacobian, changes_);
        if (row.state == State::Held) row.impulse = row.start - stiffness * row.speed;
    });
}

} // namespace cairn::detail
