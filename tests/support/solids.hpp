// Distances and casts by brute force, in doubles, from what the public API tells of a shape.
#pragma once

#include <optional>
#include <vector>

#include <cairn/cairn.hpp>

#include "support/random.hpp"

namespace cairn::test {

using Wide = glm::vec<2, double, glm::packed_highp>;

// All points within `radius` of the hull of `points`.
struct Solid {
    std::vector<Wide> points{};
    double radius = 0;

    [[nodiscard]] Solid moved(Wide offset) const;
};

[[nodiscard]] Solid solid_of(const Geometry& geometry, const Vec2& position, float angle);
[[nodiscard]] Solid solid_of(const World& world, ShapeId shape);
[[nodiscard]] Solid solid_of(const Vec2& point);

// The gap between the two along a unit axis that points from `a` to `b`.
[[nodiscard]] double gap_along(const Solid& a, const Solid& b, Wide axis);

// The greatest gap along any axis. It is negative in an overlap.
[[nodiscard]] double signed_distance(const Solid& a, const Solid& b);

// The first share of the translation at which `a` is no farther than `distance` from `b`.
[[nodiscard]] std::optional<double> time_within(const Solid& a, Wide translation, const Solid& b, double distance);

// Of any kind, sharp or round, and reaching about `size` from its origin.
[[nodiscard]] Geometry random_geometry(Random& random, float size);

} // namespace cairn::test
