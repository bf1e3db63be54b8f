// Checks convex pieces against their outline, by shoelace sums and winding numbers.
#pragma once

#include <algorithm>
#include <set>
#include <utility>

#include "geometry/plane.hpp"
#include "support/random.hpp"

namespace cairn::test::plane {

inline std::vector<Points> all_rings(const Outline& outline) {
    std::vector<Points> rings{outline.points};
    rings.insert(rings.end(), outline.holes.begin(), outline.holes.end());
    return rings;
}

inline int direction(const Points& ring) {
    return signed_area(ring) >= 0 ? 1 : -1;
}

// How many times the outer ring, and the holes, enclose the point.
inline std::pair<int, int> enclosures(const Outline& outline, Point point) {
    int holes = 0;
    for (const Points& hole : outline.holes) holes += direction(hole) * winding_number(hole, point);
    return {direction(outline.points) * winding_number(outline.points, point), holes};
}

inline void expect_same_mass(const Outline& outline, const std::vector<Polygon>& pieces, double tolerance) {
    Sums expected{.origin = Point(outline.points.front())};
    Sums actual = expected;
    expected.add(outline.points, direction(outline.points));
    for (const Points& hole : outline.holes) expected.add(hole, -direction(hole));
    for (const Polygon& piece : pieces) actual.add(piece.vertices());
    const double size = std::sqrt(expected.inertia() / expected.area);
    EXPECT_NEAR(actual.area, expected.area, tolerance * expected.area);
    EXPECT_NEAR(actual.centroid().x, expected.centroid().x, tolerance * size);
    EXPECT_NEAR(actual.centroid().y, expected.centroid().y, tolerance * size);
    EXPECT_NEAR(actual.inertia(), expected.inertia(), tolerance * expected.inertia());
}

inline void expect_convex_on_given_points(const Outline& outline, const std::vector<Polygon>& pieces) {
    std::set<std::pair<float, float>> given;
    for (const Points& ring : all_rings(outline)) {
        for (const Vec2 point : ring) given.emplace(point.x, point.y);
    }
    for (const Polygon& piece : pieces) {
        ASSERT_TRUE(turns_left_throughout(piece.vertices()));
        for (const Vec2 corner : piece.vertices()) ASSERT_TRUE(given.contains({corner.x, corner.y}));
    }
}

// Points in and around random pieces are in one piece where the outline is solid, and otherwise in none.
inline void expect_single_cover(const Outline& outline, const std::vector<Polygon>& pieces, int samples) {
    Random random(1);
    for (int sample = 0; sample < samples; ++sample) {
        const Points corners = corners_of(pieces[random.index(pieces.size())]);
        const std::size_t first = random.index(corners.size());
        const auto corner = [&](std::size_t step) { return Point(corners[(first + step) % corners.size()]); };
        const Point weights(random.point(1.5F));
        const Point point = corner(1) + weights.x * (corner(0) - corner(1)) + weights.y * (corner(2) - corner(1));
        int covers = 0;
        for (const Polygon& piece : pieces) covers += winding_number(piece.vertices(), point);
        const auto [outer, holes] = enclosures(outline, point);
        ASSERT_EQ(covers, outer - holes) << "at " << point.x << ", " << point.y;
    }
}

// Gives the pieces. A tolerance says that points may be in line but for rounding, so that only mass is compared.
inline std::vector<Polygon> checked_pieces(const Outline& outline, double tolerance = 0) {
    std::vector<Polygon> pieces = convex_pieces(outline);
    expect_convex_on_given_points(outline, pieces);
    expect_same_mass(outline, pieces, std::max(tolerance, 1e-9));
    if (tolerance == 0) expect_single_cover(outline, pieces, pieces.size() > 1000 ? 6 : 40);
    return pieces;
}

} // namespace cairn::test::plane
