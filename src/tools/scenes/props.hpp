// What scenes are built from, in metres. A shape's user data is its colour.
#pragma once

#include <numbers>

#include "tools/scenes/scene.hpp"

namespace cairn::testbed {

inline constexpr float pi = std::numbers::pi_v<float>;

[[nodiscard]] inline float real(int count) {
    return static_cast<float>(count);
}

// Of unit length.
[[nodiscard]] Vec2 heading(float angle);
// From -1 to 1, and always the same for a seed, so that a replay agrees.
[[nodiscard]] float noise(int seed);
[[nodiscard]] Color assorted(int number);
[[nodiscard]] std::string text_of(float value);

[[nodiscard]] Polygon regular(int sides, float radius);
[[nodiscard]] Outline star(int points, float inner, float outer);
// A circle, a box, a capsule or a polygon, by the seed.
[[nodiscard]] Geometry trinket(int seed, float radius);

BodyId add(World& world, const BodyDef& body, const Geometry& geometry, const ShapeDef& shape = {});
BodyId add_box(World& world, const Vec2& center, const Vec2& half_extents, const ShapeDef& shape = {});
BodyId add_ball(World& world, const Vec2& center, float radius, const ShapeDef& shape = {});
void add_pyramid(World& world, const Vec2& foot, int base, float half_side, const ShapeDef& shape = {});

// These are static. The ground's top is at y = 0.
BodyId add_slab(World& world, const Vec2& center, const Vec2& half_extents, float angle = 0,
                const ShapeDef& shape = {});
BodyId add_ground(World& world, float half_width = 100);
void add_bin(World& world, float half_width, float height);

// Destroys the bodies that the last step took below this height.
void remove_fallen(World& world, float below);

} // namespace cairn::testbed
