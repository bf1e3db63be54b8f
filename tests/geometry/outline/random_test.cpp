#include <map>

#include "geometry/outline/oracle.hpp"

namespace cairn::test::plane {
namespace {

bool has_crossing(const Outline& outline) {
    std::vector<std::pair<Point, Point>> edges;
    for (const Points& ring : all_rings(outline)) {
        for_each_edge(ring, [&](Point a, Point b) { edges.emplace_back(a, b); });
    }
    for (const auto& [a, b] : edges) {
        for (const auto& [c, d] : edges) {
            if (cross_properly(a, b, c, d)) return true;
        }
    }
    return false;
}

// Looks on both sides of every edge, closely enough to find each region of a small grid that nothing crosses.
bool winds_like_a_solid(const Outline& outline) {
    bool valid = true;
    bool solid = false;
    for (const Points& ring : all_rings(outline)) {
        for_each_edge(ring, [&](Point a, Point b) {
            for (int step = 0; a != b && step < 16; ++step) {
                const Point aside = (step % 2 == 0 ? 1e-6 : -1e-6) * Point(a.y - b.y, b.x - a.x);
                const auto [outer, holes] = enclosures(outline, a + (step + 0.371) / 16 * (b - a) + aside);
                valid = valid && 0 <= holes && holes <= outer && outer <= 1;
                solid = solid || outer > holes;
            }
        });
    }
    return valid && solid;
}

Points star(Random& random, Point center, float radius, int count) {
    Points points;
    for (int i = 0; i < count; ++i) {
        const double angle = 2 * pi * (i + static_cast<double>(random.uniform(0, 0.8F))) / count;
        points.push_back(polar(static_cast<double>(random.uniform(0.4F, 1) * radius), angle, center));
    }
    if (random.chance(0.5F)) std::reverse(points.begin(), points.end());
    return points;
}

using Tile = std::pair<int, int>;

// The tiles that a random walk visits.
std::set<Tile> dig(Random& random, int steps) {
    std::set<Tile> tiles;
    for (Tile at{0, 0}; steps-- > 0; (random.chance(0.5F) ? at.first : at.second) += random.chance(0.5F) ? 1 : -1) {
        tiles.insert(at);
    }
    return tiles;
}

// Follows the sides of the tiles, and turns either way where two tiles meet at a corner.
Outline trace(Random& random, const std::set<Tile>& tiles) {
    std::map<Tile, std::vector<Tile>> sides;
    for (const auto& [x, y] : tiles) {
        if (!tiles.contains({x, y - 1})) sides[{x, y}].emplace_back(x + 1, y);
        if (!tiles.contains({x + 1, y})) sides[{x + 1, y}].emplace_back(x + 1, y + 1);
        if (!tiles.contains({x, y + 1})) sides[{x + 1, y + 1}].emplace_back(x, y + 1);
        if (!tiles.contains({x - 1, y})) sides[{x, y + 1}].emplace_back(x, y);
    }
    Outline outline;
    for (const auto& [start, unused] : sides) {
        Points ring;
        for (Tile at = start; !sides[at].empty();) {
            ring.emplace_back(at.first, at.second);
            std::vector<Tile>& ways = sides[at];
            if (random.chance(0.5F)) std::reverse(ways.begin(), ways.end());
            at = ways.back();
            ways.pop_back();
        }
        if (!ring.empty()) (outline.points.empty() ? outline.points : outline.holes.emplace_back()) = ring;
    }
    return outline;
}

TEST(RandomOutline, StarsWithHolesGiveFewPieces) {
    Random random(1);
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Outline outline{.points = star(random, {0, 0}, 100, random.integer(12, 80))};
        for (const Vec2 center : regular_polygon(random.integer(0, 6), 20)) {
            outline.holes.push_back(star(random, Point(center), 9, random.integer(4, 12)));
        }
        std::size_t reflex = 0;
        for (const Points& ring : all_rings(outline)) {
            const int solid_side = ring == outline.points ? direction(ring) : -direction(ring);
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const Points corner{ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]};
                if (direction(corner) != solid_side) ++reflex;
            }
        }
        EXPECT_LE(checked_pieces(outline).size(), 2 * reflex + 1);
    }
}

TEST(RandomOutline, TileMapsAreFilledExactly) {
    Random random(2);
    for (int round = 0; round < 300 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        const std::set<Tile> tiles = dig(random, random.integer(1, 600));
        double area = 0;
        for (const Polygon& piece : checked_pieces(trace(random, tiles))) area += signed_area(piece.vertices());
        EXPECT_EQ(area, static_cast<double>(tiles.size()));
    }
}

// On so small a grid, points coincide, lie on edges and line up all the time.
TEST(RandomOutline, ScribblesAreRefusedOnlyWhereBruteForceFindsAFault) {
    Random random(3);
    int accepted = 0;
    for (int round = 0; round < 10'000 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        const auto scribble = [&](int most) {
            Points ring(static_cast<std::size_t>(random.integer(3, most)));
            for (Vec2& point : ring) point = Vec2{random.integer(0, 4), random.integer(0, 4)};
            return ring;
        };
        Outline outline{.points = round % 2 == 0 ? scribble(9) : rectangle(0, 0, 4, 4)};
        for (int hole = random.integer(0, 1) + round % 2; hole > 0; --hole) outline.holes.push_back(scribble(4));
        std::string problem;
        if (try_convex_pieces(outline, &problem)) {
            ++accepted;
            EXPECT_TRUE(winds_like_a_solid(outline));
            checked_pieces(outline);
        } else {
            EXPECT_TRUE(has_crossing(outline) || !winds_like_a_solid(outline)) << problem;
        }
    }
    EXPECT_GT(accepted, 2000);
}

TEST(RandomOutline, OneStrayPointIsRefusedExactlyWhereEdgesCross) {
    Random random(4);
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
        Outline outline{.points = star(random, {0, 0}, 100, 30)};
        const Vec2 stray = random.point(30);
        outline.points[random.index(30)] += stray;
        const bool crosses = has_crossing(outline);
        refused += crosses ? 1 : 0;
        EXPECT_NE(try_convex_pieces(outline).has_value(), crosses) << round;
    }
    EXPECT_GT(refused, 100);
    EXPECT_LT(refused, 900);
}

} // namespace
} // namespace cairn::test::plane
