// Creating and destroying joints, and keeping them in step with their bodies.
#pragma once

#include <span>

#include "world/editor.hpp"

namespace cairn::detail {

// Fills a slot. The joint is not yet in the simulation.
void install_joint(Joints& joints, JointIndex joint, const JointRecord& record, const JointSettings& settings);

// Whether both bodies are enabled, and one is dynamic. A coupling also asks that of its joints.
[[nodiscard]] bool can_work(const State& state, JointIndex joint);

JointIndex create_joint(Editor& editor, const JointRecord& record, const JointSettings& settings);

// With its couplings. It does nothing to one that has already gone so.
void destroy_joint(Editor& editor, JointIndex joint);

// Puts a joint to work, if its bodies let it; and takes it out again. Both wake the bodies.
void enter_joint(Editor& editor, JointIndex joint);
void withdraw_joint(Editor& editor, JointIndex joint);

// After a change of whether the joint's bodies collide.
void refilter_bodies(Editor& editor, JointIndex joint);

// With the couplings of those, and by index. The list lasts until the next call.
[[nodiscard]] std::span<const JointIndex> joints_of(Editor& editor, BodyIndex body);

} // namespace cairn::detail
