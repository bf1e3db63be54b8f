#include "solver/impact.hpp"

#include <algorithm>
#include <cmath>

namespace cairn::detail {
namespace {

constexpr int most_strike_rounds = 100;

void prepare(Blow& blow) {
    for (std::size_t row = 0; row < blow.rows.size(); ++row) {
        blow.speeds_before[row] = blow.speed(row);
        blow.kicks[row] = {blow.a->inverse_mass * blow.rows[row].a, blow.b->inverse_mass * blow.rows[row].b};
        blow.masses[row] = 1 / blow.rows[row].speed(blow.kicks[row].a, blow.kicks[row].b);
    }
    if (!blow.touching[0] || !blow.touching[1]) return;
    const double coupling = blow.rows[0].speed(blow.kicks[1].a, blow.kicks[1].b);
    blow.share = coupling * blow.masses[0];
    const double remainder = 1 - blow.share * coupling * blow.masses[1];
    blow.joint_mass = remainder < 1e-6 ? 0 : blow.masses[1] / remainder;
}

// Gives the size of the change.
double set_impulse(Blow& blow, std::size_t row, double impulse) {
    const double change = impulse - blow.impulses[row];
    blow.impulses[row] = impulse;
    blow.a->velocity += blow.kicks[row].a * change;
    blow.b->velocity += blow.kicks[row].b * change;
    return std::abs(change);
}

double solve_point(Blow& blow, std::size_t point) {
    if (!blow.touching[point]) return 0;
    const double change = (blow.targets[point] - blow.speed(point)) * blow.masses[point];
    return set_impulse(blow, point, std::max(blow.impulses[point] + change, 0.0));
}

// With this guess at the second of two points, solving one and then the other is exact.
double guess_second_point(Blow& blow) {
    if (blow.joint_mass == 0) return 0;
    const double need = (blow.targets[1] - blow.speed(1)) - blow.share * (blow.targets[0] - blow.speed(0));
    return set_impulse(blow, 1, std::max(blow.impulses[1] + need * blow.joint_mass, 0.0));
}

double solve_friction(Blow& blow) {
    constexpr std::size_t row = ContactRows::tangent;
    const double bound = blow.friction * (blow.impulses[0] + blow.impulses[1]);
    const double sticking = blow.impulses[row] - blow.speed(row) * blow.masses[row];
    return set_impulse(blow, row, std::clamp(sticking, -bound, bound));
}

void scale_impulses(std::span<Blow> blows, double factor) {
    for (Blow& blow : blows) {
        for (std::size_t row = 0; row < blow.rows.size(); ++row) set_impulse(blow, row, blow.impulses[row] * factor);
    }
}

// Newton's law of restitution can gain energy where friction reverses a slip, or where contacts differ in bounce.
// With the impulses scaled by s, the gain is  s j.v + s^2 j.(v' - v) / 2.
void remove_energy_gain(std::span<Blow> blows, double precision) {
    double linear = 0;
    double quadratic = 0;
    double allowed = 0;
    for (const Blow& blow : blows) {
        for (std::size_t row = 0; row < blow.rows.size(); ++row) {
            const double before = blow.speeds_before[row];
            linear += blow.impulses[row] * before;
            quadratic += blow.impulses[row] * (blow.speed(row) - before) / 2;
            if (row < 2 && before < 0) allowed += blow.impulses[row] * std::max(blow.targets[row] + before, 0.0) / 2;
        }
    }
    if (linear + quadratic > allowed + precision * quadratic && quadratic > 0) {
        scale_impulses(blows, std::max((allowed - linear) / quadratic, 0.0));
    }
}

} // namespace

bool strike(std::span<Blow> blows, double cap, double precision) {
    for (Blow& blow : blows) prepare(blow);
    double greatest = 0;
    for (int round = 0; round < most_strike_rounds; ++round) {
        double change = 0;
        greatest = 0;
        for (Blow& blow : blows) {
            change = std::max(
                {change, guess_second_point(blow), solve_point(blow, 0), solve_point(blow, 1), solve_friction(blow)});
            greatest = std::max({greatest, blow.impulses[0], blow.impulses[1]});
        }
        if (change <= precision * greatest) break;
    }
    if (greatest > cap) {
        scale_impulses(blows, 0);
        return false;
    }
    remove_energy_gain(blows, precision);
    return true;
}

} // namespace cairn::detail
