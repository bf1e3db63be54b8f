// Breaks a polygon into pieces. Bad input throws `Error` and changes nothing.
//
// Each piece is a new dynamic body, with the shape's and its body's settings and user data. Together they have the
// polygon's mass, and each moves as its part of the body did. The shape is destroyed, and so is its body, with its
// joints, where it has no other. A rounded corner becomes a few flat faces.
#pragma once

#include <cstdint>
#include <vector>

#include <cairn/id.hpp>
#include <cairn/math.hpp>

namespace cairn {

class World;

/// Cuts along the whole line through two different points of the world. Gives the piece on its left, and then that on
/// its right; or none, with nothing changed, where the line misses. Error unless the shape is a polygon.
std::vector<BodyId> slice(World& world, ShapeId shape, const Vec2& from, const Vec2& to);

/// Breaks it into `count` pieces, from 2 to 256, which are smallest near a point of the world. There are fewer where
/// some would be too thin for floats. The same `seed` gives the same pieces. Error unless the shape is a polygon.
std::vector<BodyId> shatter(World& world, ShapeId shape, const Vec2& point, int count, std::uint32_t seed = 0);

} // namespace cairn
