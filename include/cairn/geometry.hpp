// Geometry is given in its body's frame, in the user's units.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <cairn/material.hpp>
#include <cairn/math.hpp>

namespace cairn {

/// A disc. The radius must be positive.
struct Circle {
    Vec2 center{0, 0};
    float radius = 0;
};

/// All points within `radius` of the line from `a` to `b`. The radius must be positive; the ends may coincide.
struct Capsule {
    Vec2 a{0, 0};
    Vec2 b{0, 0};
    float radius = 0;
};

/// A line with no thickness and no mass, solid from both sides. The ends must differ.
struct Segment {
    Vec2 a{0, 0};
    Vec2 b{0, 0};
};

/// A convex polygon with any number of vertices. Only its factories make one, so it is always valid.
class Polygon {
public:
    /// A rectangle about `center`, turned by `angle` radians. Error unless both half extents are positive.
    [[nodiscard]] static Polygon box(const Vec2& half_extents, const Vec2& center = {0, 0}, float angle = 0);

    /// The convex hull of points in any order. Duplicate, inner and collinear points are dropped.
    /// Error where a point is not finite, or where they all lie on one line.
    [[nodiscard]] static Polygon hull(std::span<const Vec2> points);
    [[nodiscard]] static Polygon hull(std::initializer_list<Vec2> points) {
        return hull(std::span<const Vec2>(points.begin(), points.size()));
    }

    /// As `hull`, with nothing in place of an error: for players' data.
    [[nodiscard]] static std::optional<Polygon> try_hull(std::span<const Vec2> points);
    [[nodiscard]] static std::optional<Polygon> try_hull(std::initializer_list<Vec2> points) {
        return try_hull(std::span<const Vec2>(points.begin(), points.size()));
    }

    /// A copy that is turned by `angle` radians about the body's origin, then moved by `offset`.
    [[nodiscard]] Polygon transformed(const Vec2& offset, float angle = 0) const;

    /// A copy that reaches `radius` beyond its vertices on every side, with round corners. Error where negative.
    [[nodiscard]] Polygon rounded(float radius) const;

    /// The corners, counter-clockwise where y points up.
    [[nodiscard]] std::span<const Vec2> vertices() const { return vertices_; }

    /// The rounding; 0 for sharp corners.
    [[nodiscard]] float radius() const { return radius_; }

private:
    friend struct PolygonAccess;
    Polygon() = default;

    std::vector<Vec2> vertices_;
    float radius_ = 0;
};

/// What a shape can be.
using Geometry = std::variant<Circle, Polygon, Capsule, Segment>;

/// A solid that may be concave and have holes, with at most 100,000 points in all.
///
/// Each ring may run either way round, and may have a closing point, repeated points, collinear runs and spikes of no
/// width. Rings may touch themselves and each other, at points or along edges, but may not cross by more than a
/// rounding error. Holes lie inside `points` and outside each other; one with no area is ignored.
struct Outline {
    std::vector<Vec2> points{};
    std::vector<std::vector<Vec2>> holes{};
};

/// A side of a line, to one who walks along it. Left is a quarter turn from x toward y: the top, where a line runs
/// toward +x and y points up.
enum class Side : std::uint8_t { Both, Left, Right };

/// Segments from each point to the next, for terrain: at most 100,000 points, of which at least two differ.
/// Repeated points are dropped, and a run that is exactly straight, and of one material, becomes one segment.
struct Chain {
    std::vector<Vec2> points{};
    bool loop = false; ///< Also joins the last point to the first. A loop needs three corners.
    /// From the other side, shapes pass through. It sets each segment's `one_way` and `solid_ends`.
    Side solid = Side::Both;
    /// Empty for that of the `ShapeDef`. Otherwise there is one for each point that a segment starts from.
    std::vector<Material> materials{};
};

/// Convex polygons that fill the outline and do not overlap. Their vertices are points of the outline.
/// Error, saying where, if the outline breaks a rule of `Outline`, has a point that is not finite, or has no area.
[[nodiscard]] std::vector<Polygon> convex_pieces(const Outline& outline);

/// As `convex_pieces`, with nothing in place of an error: for players' data.
/// `problem`, where given, receives what is wrong, or is emptied.
[[nodiscard]] std::optional<std::vector<Polygon>> try_convex_pieces(const Outline& outline,
                                                                    std::string* problem = nullptr);

} // namespace cairn
