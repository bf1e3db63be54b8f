#pragma once

#include "solver/island_problem.hpp"

namespace cairn::detail {

// Solves an island from any start, in a dozen factorings or so: Mehrotra's predictor-corrector method.
//
// A point's impulse lies between the two edges of its friction cone, n + f t and n - f t, so each edge is a row with
// j >= 0, s >= 0 and j s = 0, for its impulse j and speed s. The method keeps both positive, and lets all the products
// fall together. Edges alone would make a sliding contact lift off at f |vt|, so that is taken off its target;
// the slip vt is that of the pass before.
// A joint's limit is an edge too, and its rigid and soft rows are equations. Motors keep the impulses that they have.
class InteriorPoint {
public:
    [[nodiscard]] bool solve(IslandProblem& problem);

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(edges_, equations_, free_velocities_, velocities_, changes_);
    }

private:
    struct Edge {
        Ends ends;
        Jacobian jacobian;
        std::uint32_t contact = 0;
        std::uint32_t point = 0;
        double slope = 0; // f or -f.
        double lift = 0;  // f |vt|
        double impulse = 0;
        double speed = 0;
        double residual = 0; // The true speed, less `speed`.
        double weight = 0;
        double demand = 0; // The change that is wanted of impulse * speed.
        double impulse_change = 0;
        double speed_change = 0;
    };

    struct Equation {
        IslandJointRow* row = nullptr;
        double residual = 0;
        double impulse_change = 0;
    };

    [[nodiscard]] bool solve_with_edges(IslandProblem& problem);
    void list_edges(IslandProblem& problem);
    void guess_slips(const IslandProblem& problem);
    [[nodiscard]] double update_lifts(const IslandProblem& problem);
    [[nodiscard]] bool converge(IslandProblem& problem, double speed, double tolerance);
    void apply(const IslandProblem& problem, const Ends& ends, const Jacobian& row, double impulse);
    [[nodiscard]] double find_residuals(IslandProblem& problem);
    [[nodiscard]] double mean_product(double stride) const;
    [[nodiscard]] bool advance(IslandProblem& problem, double least_product);
    [[nodiscard]] double find_direction(IslandProblem& problem);
    void finish(IslandProblem& problem);

    Array<Edge> edges_;
    Array<Equation> equations_;
    Array<Twist> free_velocities_;
    Array<Twist> velocities_;
    Array<Twist> changes_;
};

} // namespace cairn::detail
