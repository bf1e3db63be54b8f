#include "solver/interior_point.hpp"

#include <algorithm>
#include <cmath>

namespace cairn::detail {
namespace {

constexpr int most_iterations = 36;
constexpr double share_of_way_to_boundary = 0.99;
constexpr int most_passes = 3;
constexpr double relative_tolerance = 1e-3; // Of the fastest approach.

} // namespace

// A limit stands in as a contact without friction.
bool InteriorPoint::solve(IslandProblem& problem) {
    const std::size_t contact_count = problem.contacts.size();
    for (IslandJointRow& row : problem.joint_rows) {
        row.impulse = row.start;
        if (row.is_one_sided()) problem.contacts.push_back({.ends = row.ends, .point_count = 1, .rows = {row}});
    }
    const bool solved = !problem.contacts.empty() && solve_with_edges(problem);
    std::size_t stand_in = contact_count;
    for (IslandJointRow& row : problem.joint_rows) {
        if (row.is_one_sided()) row.impulse = problem.contacts[stand_in++].rows[0].impulse;
    }
    problem.contacts.resize(contact_count);
    return solved;
}

bool InteriorPoint::solve_with_edges(IslandProblem& problem) {
    list_edges(problem);
    double speed = 100 * problem.tolerance;
    for (const Edge& edge : edges_) {
        const IslandRow& row = problem.contacts[edge.contact].rows[edge.point];
        speed = std::max(speed, row.target - edge.ends.speed(row.jacobian, free_velocities_));
    }
    const double tolerance = std::max(problem.tolerance, relative_tolerance * speed);
    guess_slips(problem);
    for (int pass = 0; pass < most_passes; ++pass) {
        if (!converge(problem, speed, tolerance)) return false;
        if (update_lifts(problem) < 10 * tolerance) break;
    }
    finish(problem);
    return true;
}

// The iterations know a true slide, but their slip also holds their error. A slide is there with and without them.
void InteriorPoint::guess_slips(const IslandProblem& problem) {
    for (Edge& edge : edges_) {
        const IslandRow& row = problem.contacts[edge.contact].rows[ContactRows::tangent];
        const double before = edge.ends.speed(row.jacobian, free_velocities_) - row.target;
        const double after = edge.ends.speed(row.jacobian, problem.velocities) - row.target;
        edge.lift = before * after > 0 ? std::abs(edge.slope) * std::min(std::abs(before), std::abs(after)) : 0;
    }
}

// Gives the greatest change at an edge that bears a load, or would.
double InteriorPoint::update_lifts(const IslandProblem& problem) {
    double greatest = 0;
    for (Edge& edge : edges_) {
        const double lift = std::abs(edge.slope * problem.contacts[edge.contact].rows[ContactRows::tangent].speed);
        greatest = std::max(greatest, std::abs(lift - edge.lift) - edge.speed);
        edge.lift = lift;
    }
    return greatest;
}

// Every edge starts as large as stopping the whole island from `speed` could need.
bool InteriorPoint::converge(IslandProblem& problem, double speed, double tolerance) {
    velocities_.assign(free_velocities_.begin(), free_velocities_.end());
    for (Edge& edge : edges_) {
        edge.speed = speed;
        edge.impulse = problem.total_mass * speed / 4;
        apply(problem, edge.ends, edge.jacobian, edge.impulse);
    }
    for (const Equation& equation : equations_) equation.row->impulse = 0;
    const double least_product = problem.least_mass * tolerance * tolerance;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
        if (find_residuals(problem) < tolerance && mean_product(0) < least_product) return true;
        if (!advance(problem, least_product / 4)) break;
    }
    return false;
}

// Also takes the iterations' impulses back.
void InteriorPoint::list_edges(IslandProblem& problem) {
    velocities_.assign(problem.velocities.begin(), problem.velocities.end());
    edges_.clear();
    for (std::uint32_t index = 0; index < problem.contacts.size(); ++index) {
        const IslandContact& contact = problem.contacts[index];
        for (const IslandRow& row : contact.rows) apply(problem, contact.ends, row.jacobian, -row.start);
        const Jacobian& along = contact.rows[ContactRows::tangent].jacobian;
        for (std::uint32_t point = 0; point < contact.point_count; ++point) {
            const Jacobian& across = contact.rows[point].jacobian;
            for (const double slope : {contact.friction, -contact.friction}) {
                edges_.push_back(
                    {contact.ends, {across.a + along.a * slope, across.b + along.b * slope}, index, point, slope});
                if (slope == 0) break;
            }
        }
    }

    equations_.clear();
    for (IslandJointRow& row : problem.joint_rows) {
        if (!row.is_free()) continue;
        equations_.push_back({&row});
        apply(problem, row.ends, row.jacobian, -row.start);
    }
    free_velocities_.assign(velocities_.begin(), velocities_.end());
}

void InteriorPoint::apply(const IslandProblem& problem, const Ends& ends, const Jacobian& row, double impulse) {
    velocities_[ends.b] += problem.inverse_masses[ends.b] * row.b * impulse;
    if (ends.a != Ends::fixed) velocities_[ends.a] += problem.inverse_masses[ends.a] * row.a * impulse;
}

// Gives the largest.
double InteriorPoint::find_residuals(IslandProblem& problem) {
    for (IslandContact& contact : problem.contacts) {
        for (IslandRow& row : contact.rows) row.speed = contact.ends.speed(row.jacobian, velocities_) - row.target;
    }
    double largest = 0;
    for (Edge& edge : edges_) {
        const IslandContact& contact = problem.contacts[edge.contact];
        const double slip = edge.slope * contact.rows[ContactRows::tangent].speed;

        edge.residual = contact.rows[edge.point].speed + slip + edge.lift - edge.speed;
        largest = std::max(largest, std::abs(edge.residual));
    }
    for (Equation& equation : equations_) {
        const IslandJointRow& row = *equation.row;
        equation.residual = row.ends.speed(row.jacobian, velocities_) + row.softness * row.impulse - row.target;
        largest = std::max(largest, std::abs(equation.residual));
    }
    return largest;
}

// Of impulse * speed, after a stride along the direction.
double InteriorPoint::mean_product(double stride) const {
    double sum = 0;
    for (const Edge& edge : edges_)
        sum += (edge.impulse + stride * edge.impulse_change) * (edge.speed + stride * edge.speed_change);
    return sum / static_cast<double>(edges_.size());
}

bool InteriorPoint::advance(IslandProblem& problem, double least_product) {
    problem.matrix.reset(problem.masses);
    for (Edge& edge : edges_) {
        edge.weight = 1 / (1 / problem.stiffness() + edge.speed / edge.impulse);
        edge.demand = -edge.impulse * edge.speed;
        edge.ends.stiffen(edge.jacobian, edge.weight, problem.matrix);
    }
    for (const auto& [row, residual, change] : equations_)
        row->ends.stiffen(row->jacobian, problem.weight_of(*row), problem.matrix);
    if (!problem.matrix.factor()) return false;

    // The farther a step straight at the goal gets, the less the true one keeps to the middle.
    const double product = mean_product(0);
    const double left = mean_product(std::min(find_direction(problem), 1.0)) / product;
    const double goal = std::max(product * left * left * left, least_product);
    for (Edge& edge : edges_) edge.demand += goal - edge.impulse_change * edge.speed_change;
    const double stride = std::min(share_of_way_to_boundary * find_direction(problem), 1.0);

    for (Edge& edge : edges_) {
        edge.impulse += stride * edge.impulse_change;
        edge.speed += stride * edge.speed_change;
    }
    for (const Equation& equation : equations_) equation.row->impulse += stride * equation.impulse_change;
    for (std::size_t body = 0; body < changes_.size(); ++body) velocities_[body] += changes_[body] * stride;
    return true;
}

// Newton's step:  (M + J^T W J) dv = J^T W (demand / j - residual).  Gives the stride at which a value would reach 0.
double InteriorPoint::find_direction(IslandProblem& problem) {
    changes_.assign(velocities_.size(), Twist{0});
    for (Edge& edge : edges_) {
        edge.impulse_change = edge.weight * (edge.demand / edge.impulse - edge.residual);
        edge.ends.push(edge.jacobian, edge.impulse_change, changes_);
    }
    for (auto& [row, residual, change] : equations_) {
        change = -problem.weight_of(*row) * residual;
        row->ends.push(row->jacobian, change, changes_);
    }
    problem.matrix.solve(changes_);
    for (auto& [row, residual, change] : equations_)
        change -= problem.weight_of(*row) * row->ends.speed(row->jacobian, changes_);
    double steepest = 0.5;
    for (Edge& edge : edges_) {
        edge.impulse_change -= edge.weight * edge.ends.speed(edge.jacobian, changes_);
        edge.speed_change = (edge.demand - edge.speed * edge.impulse_change) / edge.impulse;
        steepest = std::max({steepest, -edge.impulse_change / edge.impulse, -edge.speed_change / edge.speed});
    }
    return 1 / steepest;
}

void InteriorPoint::finish(IslandProblem& problem) {
    for (IslandContact& contact : problem.contacts) {
        for (IslandRow& row : contact.rows) row.impulse = 0;
    }
    for (const Edge& edge : edges_) {
        IslandContact& contact = problem.contacts[edge.contact];
        if (edge.impulse < problem.least_mass * edge.speed) continue; // It is on its way to zero.
        contact.rows[edge.point].impulse += edge.impulse;
        contact.rows[ContactRows::tangent].impulse += edge.slope * edge.impulse;
    }
    problem.velocities.assign(velocities_.begin(), velocities_.end());
}

} // namespace cairn::detail
