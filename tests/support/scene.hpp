// Builds and runs the scenes of whole-world tests, in metres, kilograms and seconds.
#pragma once

#include <functional>
#include <numbers>
#include <vector>

#include <cairn/cairn.hpp>

#include "support/random.hpp"

namespace cairn::test {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float tick = 1.0F / 60;

inline const WorldDef sleepless{.sleep = false};
inline const WorldDef weightless{.gravity = {0, 0}, .sleep = false};

inline constexpr ShapeDef slippery{.material = {.friction = 0}};
inline constexpr ShapeDef elastic{.material = {.friction = 0, .restitution = 1}};

using Bodies = std::vector<Body>;

[[nodiscard]] Vec2 turned(const Vec2& vector, float angle);

[[nodiscard]] Circle disc(float radius);
[[nodiscard]] Polygon square(float half_side = 0.5F);
[[nodiscard]] Polygon regular_polygon(int sides, float radius);
// A solid of any type, about the origin, that reaches no farther than `reach`.
[[nodiscard]] Geometry random_solid(Random& random, float reach);

// A body with one shape.
Body add(World& world, const BodyDef& body, const Geometry& geometry = square(), const ShapeDef& shape = {});
Body add_static(World& world, const Vec2& position, const Geometry& geometry, const ShapeDef& shape = {});
[[nodiscard]] Shape first_shape(World& world, const ConstBody& body);

// 200 m wide, with the middle of its surface at `top`.
Body add_ground(World& world, const ShapeDef& shape = {}, const Vec2& top = {0, 0});
// A closed room about the origin, whose walls are 10 cm thick.
Body add_room(World& world, const Vec2& half_inside, const ShapeDef& shape = {});
// A ramp through the origin that rises toward +x, and a slab on it that moves down at `speed`. Gives the slab.
Body add_slab_on_slope(World& world, float degrees, const Material& material, float speed = 0);

// These stand 1 m boxes on `base`, and list them from the ground up.
Bodies add_tower(World& world, int height, float jitter = 0, const Vec2& base = {0, 0});
Bodies add_pyramid(World& world, int rows, float gap = 0, const Vec2& base = {0, 0});

// A pit 8 m wide, and `count` bodies above it, clear of each other where none reaches beyond 0.354 m.
Bodies pour_into_pit(World& world, Random& random, int count, const std::function<Geometry()>& next_geometry);

void run(World& world, float seconds, float dt = tick);
// Runs, and gives the largest `measure` after any step. A NaN counts as the largest.
[[nodiscard]] float worst_during(World& world, float seconds, const std::function<float()>& measure, float dt = tick);

} // namespace cairn::test
