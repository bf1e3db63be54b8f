// Outlines at the limit of 100,000 points, in the forms that make simple methods quadratic.
#include "geometry/outline/oracle.hpp"

namespace cairn::test::plane {
namespace {

TEST(LargeOutline, Comb) {
    Outline comb;
    for (int tooth = 0; tooth < 25'000; ++tooth) {
        const int y = 2 * tooth;
        comb.points.insert(comb.points.end(), {{1, y}, {1000, y}, {1000, y + 1}, {1, y + 1}});
    }
    comb.points.front().x = comb.points.back().x = 0;
    EXPECT_LE(checked_pieces(comb).size(), 25'002U);
}

TEST(LargeOutline, Spiral) {
    Points points(100'000);
    for (std::size_t i = 0; i < points.size() / 2; ++i) {
        const double angle = 0.05 * static_cast<double>(i);
        points[i] = polar(10 + angle, angle);
        points[points.size() - 1 - i] = polar(13 + angle, angle);
    }
    EXPECT_LE(checked_pieces({.points = points}).size(), 50'000U);
}

TEST(LargeOutline, NoisyTerrain) {
    Random random(1);
    Outline terrain{.points{{99'997, -20}, {0, -20}}};
    for (int x = 0; x < 99'998; ++x) terrain.points.emplace_back(x, random.integer(0, 9));
    checked_pieces(terrain);
}

TEST(LargeOutline, ThousandsOfHoles) {
    Outline sieve{.points = rectangle(-1, -1, 316, 316)};
    for (int row = 0; row < 158; ++row) {
        for (int column = 0; column < 158; ++column) {
            const Vec2 corner(2 * column, 2 * row);
            sieve.holes.push_back(rectangle(corner.x, corner.y, corner.x + 1, corner.y + 1));
        }
    }
    checked_pieces(sieve);
}

// Its first triangles run lengthwise, and turning them all takes more flips than are allowed.
TEST(LargeOutline, ShaftWithJaggedWalls) {
    Points points(100'000);
    for (std::size_t y = 0; y < points.size() / 2; ++y) {
        points[y] = Vec2(y % 2, y);
        points[points.size() - 1 - y] = Vec2(5 - y % 2, y);
    }
    EXPECT_LE(checked_pieces({.points = points}).size(), 50'000U);
}

} // namespace
} // namespace cairn::test::plane
