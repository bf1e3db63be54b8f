// The load that fluids put on one body.
//
// The forces are explicit, so they are exact at rest and at a steady speed, whatever else holds the body. That is
// stable while the body's mass m is at least  dt C + dt^2 K,  for the drag C and the stiffness K of its buoyancy. A
// lighter body is moved as if it had that mass, which changes no balance of weight, buoyancy and drag.
#pragma once

#include <algorithm>
#include <cmath>

#include <cairn/forces.hpp>

#include "game/pushes.hpp"
#include "game/wet_part.hpp"

namespace cairn::detail {

class Immersion {
public:
    Immersion(const World& world, const ConstBody& body, float dt);

    // The part and the region are as seen from the centre of mass.
    void add(const Fluid& fluid, std::span<const HalfPlane> region, const WetPart& part);

    [[nodiscard]] bool is_wet() const { return wet_; }
    // What to apply for the step.
    [[nodiscard]] Shove load() const { return load_with(from_motion_, velocity_, spin_); }
    // Whether the body is as good as still.
    [[nodiscard]] bool is_still(double meter) const;
    // Whether it would stay so, with what its contacts and joints put on it.
    [[nodiscard]] bool is_balanced(const Shove& support, double meter) const;

private:
    struct Stiffness {
        double linear = 0;
        double angular = 0;
    };

    // Sums for moving, or for turning; each is a mass or an inertia.
    struct Axis {
        double drag = 0;     // dt C
        double spring = 0;   // dt^2 K
        double undamped = 0; // The damping that is missing for the spring to settle at once.

        [[nodiscard]] double felt(double mass) const { return std::max(mass, drag + spring); }
        // Times 1 / dt. It stops a bounce that is too quick for the step, and fades as dt^4 for a slower one.
        [[nodiscard]] double calming(double mass) const { return undamped * spring / felt(mass); }
    };

    [[nodiscard]] Shove load_with(const Shove& from_motion, WideVec velocity, double spin) const;
    // Turning is measured at the rim of a disc with the body's mass and inertia.
    [[nodiscard]] double rim() const { return std::sqrt(2 * inertia_ / mass_); }
    Stiffness add_waterline(const WetPart& part, double specific_weight);
    [[nodiscard]] double depth_of(const WetPart& part, std::span<const HalfPlane> region) const;
    [[nodiscard]] WideVec velocity_at(WideVec arm) const { return velocity_ + perp(arm) * spin_; }

    double dt_;
    double lag_; // The share of a change of velocity that substeps leave out of the step's travel.
    double mass_;
    double inertia_;
    WideVec velocity_;
    double spin_;
    WideVec gravity_;
    WideVec up_{0, 0};

    bool wet_ = false;
    Shove at_rest_;     // Buoyancy, and the flow's drag on a body that is still.
    Shove from_motion_; // What the body's own motion adds.
    Axis linear_;
    Axis angular_;
};

} // namespace cairn::detail
