// Where bodies are and how they move, in 16-byte records that kernels load whole.
#pragma once

#include <cstdint>
#include <limits>

#include <cairn/body.hpp>

#include "core/index_set.hpp"
#include "core/trig.hpp"
#include "core/vec.hpp"

namespace cairn::detail {

enum class BodyIndex : std::uint32_t {};

// A body is at its cached pose plus its drift. Bounds and manifolds are made at the cached pose, and are kept for as
// long as the drift stays tiny. The sum also holds more bits than one float, so slow motion far from the origin is not
// lost.
struct alignas(16) CachedPose {
    Vec center{0, 0};
    Vec rotation{1, 0}; // (cos, sin) of Drift::anchor_angle
};

struct alignas(16) Drift {
    Vec offset{0, 0};
    float angle = 0;
    float cached_angle = 0;
};

struct alignas(16) Velocity {
    Vec linear{0, 0};
    float angular = 0;
    float still_time = 0; // Seconds for which the body has been slow enough to sleep.

    [[nodiscard]] bool is_zero() const { return linear == Vec{0, 0} && angular == 0; }
};

// The motion that is expected of the coming step. All zero for a body that is not awake.
struct alignas(16) Sweep {
    Vec travel{0, 0};
    float angle = 0;
    float slack = 0; // How far gravity and forces can take the body off that course.
};

// How far a body's cached pose has moved at the start of this step.
struct alignas(16) PoseChange {
    Vec offset{0, 0};
    float angle = 0;
    float reach = -1; // As in MassData. It is negative for a body that has kept its cached pose.
};

// Where a body was, from its cached pose, at its last impact in this step.
struct alignas(16) Bend {
    Vec offset{0, 0};
    float angle = 0;
    float time = 0; // As a share of the step; 0 for none.
};

struct alignas(16) MassData {
    float inverse_mass = 0;
    float inverse_inertia = 0;
    float reach = 0;                                     // From the centre of mass to the farthest point of any shape.
    float thickness = std::numeric_limits<float>::max(); // The inner radius of the thinnest shape, unless static.
};

// How many times its own a body's mass and inertia are, with what it carries.
struct alignas(16) Lading {
    float mass = 1;
    float inertia = 1;
    Vec unused{0, 0};
};

struct alignas(16) AppliedForce {
    Vec force{0, 0};
    float torque = 0;
    float gravity_scale = 1;
};

struct alignas(16) Frame {
    Vec local_center{0, 0}; // The centre of mass, from the body's origin.
    float linear_damping = 0;
    float angular_damping = 0;
};

// What few bodies have.
struct alignas(16) Restraints {
    float locks = 0; // 1 for a fixed x, plus 2 for a fixed y.
    float dominance = 0;
    float max_speed = std::numeric_limits<float>::infinity();
    float sleep_speed = -1; // Negative for the default.

    [[nodiscard]] static float locks_of(bool fixed_x, bool fixed_y) {
        return (fixed_x ? 1.0F : 0) + (fixed_y ? 2.0F : 0);
    }

    // 1 along an axis that is free, and 0 along one that is fixed.
    [[nodiscard]] Vec freedom() const { return {locks == 1 || locks == 3 ? 0 : 1, locks >= 2 ? 0 : 1}; }

    friend bool operator==(const Restraints&, const Restraints&) = default;
};

// A velocity as the solver holds it. Its spare float carries the mass, which saves a load.
struct alignas(16) BodyVelocity {
    Vec linear{0, 0};
    float angular = 0;
    float inverse_mass = 0;
};

struct Motions {
    Allocator allocator;
    Table<BodyIndex, BodyType> types{allocator};
    Table<BodyIndex, CachedPose> cached_poses{allocator};
    Table<BodyIndex, Drift> drifts{allocator};
    Table<BodyIndex, Velocity> velocities{allocator};
    Table<BodyIndex, Sweep> sweeps{allocator};
    Table<BodyIndex, MassData> mass_data{allocator};
    Table<BodyIndex, AppliedForce> forces{allocator};
    Table<BodyIndex, Frame> frames{allocator};
    Table<BodyIndex, Restraints> restraints{allocator};
    IndexSet<BodyIndex> restrained{allocator}; // Those whose restraints are not the defaults.

    void restrain(BodyIndex body, const Restraints& value) {
        restraints[body] = value;
        restrained.set(body, value != Restraints{});
    }

    [[nodiscard]] Vec center_of(BodyIndex body) const { return cached_poses[body].center + drifts[body].offset; }
    [[nodiscard]] float angle_of(BodyIndex body) const {
        return wrap_angle(drifts[body].cached_angle + drifts[body].angle);
    }

    static auto fields(auto& self) {
        return std::tie(self.types, self.cached_poses, self.drifts, self.velocities, self.sweeps, self.mass_data,
                        self.forces, self.frames, self.restraints, self.restrained);
    }

    // Gives the body a row of defaults in every table.
    void reset(BodyIndex body) {
        reset_rows(body, types, cached_poses, drifts, velocities, sweeps, mass_data, forces, frames, restraints);
        restrained.cover(types.size());
    }
};

} // namespace cairn::detail
