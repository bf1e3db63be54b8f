// Between a joint's public fields and its settings. Each function checks what it is given before it changes anything.
#pragma once

#include "world/state.hpp"

namespace cairn::detail {

// The fields that only some types have.
enum class JointField : std::uint8_t {
    Limits,
    Motor,
    Spring,
    LinearSpring,
    Rest,
    Length,
    Ratio,
    MaxForce,
    Velocity,
    Wheels,
    Target
};

[[nodiscard]] bool has_field(JointType type, JointField field);
void require_field(const Call& call, JointType type, JointField field);

[[nodiscard]] bool can_be_coupled(JointType type);

// One body of each joint, for a gear between them. Error where they cannot be coupled.
[[nodiscard]] std::pair<BodyIndex, BodyIndex> bodies_to_couple(const Call& call, const State& state, JointIndex a,
                                                               JointIndex b);

[[nodiscard]] JointSettings settings_of(const Call& call, const State& state, BodyIndex a, BodyIndex b,
                                        const AnyJoint& joint, const JointDef& def);

void set_limits(const Call& call, JointType type, const std::optional<Limits>& limits, JointSettings& settings);
void set_motor(const Call& call, const std::optional<Motor>& motor, JointSettings& settings);
void set_spring(const Call& call, const std::optional<Spring>& spring, JointSettings& settings);
void set_linear_spring(const Call& call, const std::optional<Spring>& spring, JointSettings& settings);
void set_length(const Call& call, float length, JointSettings& settings);
void set_ratio(const Call& call, JointType type, float ratio, JointSettings& settings);
void set_frames(const Call& call, const JointFrames& frames, JointSettings& settings);

// Not negative, and perhaps infinite.
[[nodiscard]] float checked_force(const Call& call, std::string_view field, float force);

// Nothing for one of 0 Hz.
[[nodiscard]] inline std::optional<Spring> spring_of(const Spring& fields) {
    return fields.hertz != 0 ? std::optional(fields) : std::nullopt;
}

[[nodiscard]] std::optional<Limits> limits_of(const JointSettings& settings);
[[nodiscard]] float travel_of(const Motions& motions, JointType type, const JointSettings& settings);

// In the world's frame.
[[nodiscard]] Vec axis_of(const Motions& motions, const JointBodies& bodies);

} // namespace cairn::detail
