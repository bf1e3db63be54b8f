// What the user can do to any world: drag, shoot and blast.
#pragma once

#include "tools/scenes/scene.hpp"

namespace cairn::testbed {

// A dynamic body at or near the point, or null.
[[nodiscard]] BodyId body_at(const World& world, const Vec2& point, float view_height);

[[nodiscard]] float shot_radius(float view_height);

void use_hand(World& world, Play& play, const Input& input);
void let_go(World& world, Play& play);

} // namespace cairn::testbed
