#include <algorithm>
#include <limits>

#include "geometry/plane.hpp"
#include "support/random.hpp"

namespace cairn::test::plane {
namespace {

using testing::UnorderedElementsAreArray;

// A point is a corner if an edge starts there that has every point to its left, or on it.
Points brute_force_corners(const Points& points) {
    Points corners;
    for (const Vec2 a : points) {
        for (const Vec2 b : points) {
            const auto is_behind = [&](Vec2 c) {
                const double area = side(Point(a), Point(b), Point(c));
                const Vec2 products = (a - c) * (b - c);
                return area > 0 || (area == 0 && products.x + products.y <= 0);
            };
            const bool is_new = std::find(corners.begin(), corners.end(), a) == corners.end();
            if (a != b && is_new && std::all_of(points.begin(), points.end(), is_behind)) corners.push_back(a);
        }
    }
    return corners;
}

TEST(Hull, MatchesBruteForceOnGridsOfAnySizeAndPlace) {
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const float scale = std::ldexp(1.0F, random.integer(-30, 30));
        const float shift = random.chance(0.5F) ? 0.0F : 50'000.0F;
        Points points(random.index(20));
        for (Vec2& point : points) point = (Vec2{random.integer(-3, 3), random.integer(-3, 3)} + shift) * scale;
        const Points expected = brute_force_corners(points);
        const std::optional<Polygon> hull = Polygon::try_hull(points);
        ASSERT_EQ(hull.has_value(), expected.size() >= 3) << round;
        if (!hull) continue;
        ASSERT_THAT(corners_of(*hull), UnorderedElementsAreArray(expected)) << round;
        ASSERT_TRUE(turns_left_throughout(hull->vertices())) << round;
    }
}

TEST(Hull, DropsPointsThatAreInLineButForRounding) {
    Random random(2);
    for (int round = 0; round < 300; ++round) {
        const Vec2 center = random.point(round % 2 == 0 ? 1 : 1000);
        const Polygon box = Polygon::box({2, 0.5F}, center, random.uniform(-3, 3));
        const Points points = subdivided(box.vertices(), random.integer(2, 50));
        EXPECT_THAT(corners_of(Polygon::hull(points)), UnorderedElementsAreArray(corners_of(box))) << round;
    }
}

TEST(Hull, MergesNearCopiesOfACorner) {
    const Polygon hull = Polygon::hull({{0, 1e-9F}, {1e-9F, 0}, {1, 0}, {1, 1}, {0, 1}});
    EXPECT_EQ(hull.vertices().size(), 4U);
}

TEST(Hull, KeepsAThinPlankAtAnyAngle) {
    for (int step = 0; step < 100; ++step) {
        const Polygon plank = Polygon::box({500, 0.005F}, {500, 0}, 0.07F * static_cast<float>(step));
        const Polygon hull = Polygon::hull(plank.vertices());
        EXPECT_EQ(hull.vertices().size(), 4U);
        EXPECT_NEAR(signed_area(hull.vertices()), 10, 0.1);
    }
}

TEST(Hull, KeepsEveryCornerOfAThousandGon) {
    for (const double radius : {1e-6, 1.0, 1e6}) {
        EXPECT_EQ(Polygon::hull(regular_polygon(1000, radius, {3 * radius, 0})).vertices().size(), 1000U);
    }
}

TEST(Hull, ThinsACurveThatIsFinerThanFloatsWithoutShrinkingIt) {
    const Polygon hull = Polygon::hull(regular_polygon(200'000, 1));
    EXPECT_TRUE(turns_left_throughout(hull.vertices()));
    EXPECT_NEAR(signed_area(hull.vertices()), pi, 1e-5);
}

TEST(Hull, RefusesPointsWithNoArea) {
    EXPECT_THAT([] { return Polygon::hull({{0, 0}, {1, 1}}); }, fails_with("at least 3, but is 2"));
    const Points line = subdivided(Points{{0.1F, 0.7F}, {3.3F, 1.9F}}, 7);
    EXPECT_THAT([&] { return Polygon::hull(line); }, fails_with("Polygon::hull: points must enclose an area"));
    EXPECT_FALSE(Polygon::try_hull({{1, 1}, {1, 1}, {1, 1}}));
}

TEST(Hull, RefusesPointsOutOfRange) {
    for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e20F}) {
        const Points points{{0, 0}, {1, 0}, {0, bad}};
        EXPECT_THAT([&] { return Polygon::hull(points); }, fails_with("points[2] must be finite"));
        EXPECT_FALSE(Polygon::try_hull(points));
    }
}

} // namespace
} // namespace cairn::test::plane
