#include "game/immersion.hpp"

#include <algorithm>
#include <limits>

namespace cairn::detail {
namespace {

// Makes a very light body near its draught from below. Above it, it would leave the fluid and fall for a whole step.
constexpr double stiffness_margin = 1.25;

constexpr double settled_speed = 0.002;        // m/s
constexpr double settled_acceleration = 0.005; // m/s^2

} // namespace

Immersion::Immersion(const World& world, const ConstBody& body, float dt)
    : dt_(static_cast<double>(dt)), lag_(0.5 - 0.5 / world.solver().substeps), mass_(static_cast<double>(body.mass())),
      inertia_(static_cast<double>(body.inertia())), velocity_(wide_of(body.velocity())),
      spin_(static_cast<double>(body.angular_velocity())),
      gravity_(wide_of(world.gravity()) * static_cast<double>(body.gravity_scale())), at_rest_{.body = body.id()} {
    if (length(gravity_) > 0) up_ = -unit_of(gravity_);
}

void Immersion::add(const Fluid& fluid, std::span<const HalfPlane> region, const WetPart& part) {
    const auto density = static_cast<double>(fluid.density);
    const auto [area, first, second] = part.moments();
    if (area * density <= 0) return;
    wet_ = true;
    const WideVec arm = first / area;
    const double drag = density * area * static_cast<double>(fluid.linear_drag);
    const double spin_drag =
        density * std::max(second - dot(first, arm), 0.0) * static_cast<double>(fluid.angular_drag);
    at_rest_.add_at(arm, wide_of(fluid.flow) * drag - gravity_ * (density * area));
    from_motion_.add_at(arm, velocity_at(arm) * -drag);
    from_motion_.angular -= spin_drag * spin_;

    // A part that is wholly under has no waterline, yet loses all its lift over its depth.
    const double specific_weight = density * length(gravity_);
    const Stiffness waterline = add_waterline(part, specific_weight);
    Stiffness stiffness = waterline;
    if (const double depth = depth_of(part, region); depth > 0) {
        stiffness.linear = std::max(stiffness.linear, specific_weight * area / depth);
        stiffness.angular = std::max(stiffness.angular, specific_weight * second / depth);
    }
    stiffness.angular += specific_weight * length(first); // The lift swings round the centre of mass.
    stiffness.linear *= stiffness_margin;

    // Terms with an arm count twice, to cover their coupling with the linear motion.
    linear_.drag += dt_ * drag;
    linear_.spring += dt_ * dt_ * stiffness.linear;
    linear_.undamped += dt_ * dt_ * ((1 + lag_) * stiffness.linear - waterline.linear / 2);
    angular_.drag += dt_ * (2 * drag * dot(arm, arm) + spin_drag);
    angular_.spring += dt_ * dt_ * 2 * stiffness.angular;
    angular_.undamped += dt_ * dt_ * ((2 + lag_) * stiffness.angular - waterline.angular / 2);
}

// Adds the lift that the waterline gains by the middle of the step. A spring whose force is held for a step would
// otherwise gain energy over substeps.
Immersion::Stiffness Immersion::add_waterline(const WetPart& part, double specific_weight) {
    Stiffness stiffness;
    for (std::size_t i = 0; i < part.border().size(); ++i) {
        if (part.border()[i].kind != WetPart::Piece::Kind::Cut) continue;
        const WideVec edge = part.end_of(i) - part.border()[i].start;
        const double spring = specific_weight * cross(up_, edge);
        if (spring <= 0) continue;
        const WideVec normal = -perp(unit_of(edge));
        const WideVec middle = part.border()[i].start + edge / 2.0;
        const double rocking = spring * dot(edge, edge) / 12;
        from_motion_.add_at(middle, normal * (-dt_ / 2 * spring * dot(velocity_at(middle), normal)));
        from_motion_.angular -= dt_ / 2 * rocking * spin_;
        stiffness.linear += spring;
        stiffness.angular += rocking + spring * cross(middle, normal) * cross(middle, normal);
    }
    return stiffness;
}

// How far the part must rise for all its corners to leave the region; 0 without gravity.
double Immersion::depth_of(const WetPart& part, std::span<const HalfPlane> region) const {
    if (up_ == WideVec{0, 0}) return 0;
    double deepest = 0;
    for (const WetPart::Piece& piece : part.border()) {
        double depth = std::numeric_limits<double>::infinity();
        for (const HalfPlane& plane : region) {
            if (const double rate = dot(plane.normal, up_); rate > 0)
                depth = std::min(depth, -plane.height_of(piece.start) / rate);
        }
        deepest = std::max(deepest, depth);
    }
    return deepest;
}

Shove Immersion::load_with(const Shove& from_motion, WideVec velocity, double spin) const {
    const WideVec weight = gravity_ * mass_;
    const WideVec net = at_rest_.linear + from_motion.linear + weight;
    const WideVec sideways = net - up_ * dot(net, up_);
    const double upward = dot(net, up_) - dot(velocity, up_) * linear_.calming(mass_) / dt_;
    Shove sum{at_rest_.body, sideways * (mass_ / std::max(mass_, linear_.drag)) +
                                 up_ * (upward * mass_ / linear_.felt(mass_)) - weight};
    if (inertia_ > 0) {
        const double torque = at_rest_.angular + from_motion.angular - spin * angular_.calming(inertia_) / dt_;
        sum.angular = torque * (inertia_ / angular_.felt(inertia_));
    }
    return sum;
}

bool Immersion::is_still(double meter) const {
    return length(velocity_) + rim() * std::abs(spin_) < settled_speed * meter;
}

bool Immersion::is_balanced(const Shove& support, double meter) const {
    const Shove load = load_with({}, {0, 0}, 0);
    const double linear = length(load.linear + support.linear + gravity_ * mass_) / mass_;
    const double angular = inertia_ > 0 ? std::abs(load.angular + support.angular) / inertia_ : 0;
    return linear + rim() * angular < settled_acceleration * meter;
}

} // namespace cairn::detail
