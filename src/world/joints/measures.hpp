// How fast a joint moves between steps, and how far it is open. `ConstJoint` says what each means.
#pragma once

#include "world/state.hpp"

namespace cairn::detail {

[[nodiscard]] float angular_speed(const State& state, JointIndex joint);
[[nodiscard]] float linear_speed(const State& state, JointIndex joint);
[[nodiscard]] float angular_separation(const State& state, JointIndex joint);
[[nodiscard]] float linear_separation(const State& state, JointIndex joint);

} // namespace cairn::detail
