#include <limits>
#include <utility>

#include "geometry/plane.hpp"

namespace cairn::test::plane {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(Polygon, BoxHasExactCorners) {
    EXPECT_EQ(corners_of(Polygon::box({2, 1}, {10, 20})), rectangle(8, 19, 12, 21));
}

TEST(Polygon, TransformTurnsThenMovesAndKeepsTheRadius) {
    const Polygon moved = Polygon::box({2, 1}, {3, 0}).rounded(0.25F).transformed({10, 20}, static_cast<float>(pi / 2));
    const Points expected{{11, 21}, {11, 25}, {9, 25}, {9, 21}};
    ASSERT_EQ(moved.vertices().size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        EXPECT_FLOAT_EQ(moved.vertices()[i].x, expected[i].x);
        EXPECT_FLOAT_EQ(moved.vertices()[i].y, expected[i].y);
    }
    EXPECT_EQ(moved.radius(), 0.25F);
}

TEST(Polygon, FineCurveStaysConvexWhereFloatsAreCoarse) {
    const Polygon moved = Polygon::hull(regular_polygon(1000, 1)).transformed({5000, -5000}, 1);
    EXPECT_TRUE(turns_left_throughout(moved.vertices()));
    EXPECT_NEAR(signed_area(moved.vertices()), pi, 0.01);
}

TEST(Polygon, RefusesBadArguments) {
    EXPECT_THAT([] { return Polygon::box({1, 0}); }, fails_with("Polygon::box: half_extents must be positive"));
    EXPECT_THAT([] { return Polygon::box({-1, -1}); }, fails_with("but is (-1, -1)"));
    EXPECT_THAT([] { return Polygon::box({1e20F, 1}); }, fails_with("half_extents must be finite and at most"));
    EXPECT_THAT([] { return Polygon::box({1e18F, 1}, {1e18F, 0}); }, fails_with("every vertex"));
    EXPECT_THAT([] { return Polygon::box({1, 1}, {not_a_number, 0}); }, fails_with("center must be finite"));
    EXPECT_THAT([] { return Polygon::box({1, 1}, {0, 0}, not_a_number); }, fails_with("angle must be finite"));
    const Polygon box = Polygon::box({1, 1});
    EXPECT_THAT([&] { return box.transformed({0, not_a_number}); }, fails_with("offset must be finite"));
    for (const float radius : {-1.0F, not_a_number, 1e20F}) {
        EXPECT_THAT([&] { return box.rounded(radius); }, fails_with("Polygon::rounded: radius must be"));
    }
}

TEST(Polygon, RefusesToCollapse) {
    EXPECT_THAT([] { return Polygon::box({0.001F, 1}, {1e6F, 0}); }, fails_with("too thin"));
    EXPECT_THAT([] { return Polygon::box({0.001F, 1}).transformed({1e6F, 0}); }, fails_with("too thin"));
}

TEST(Polygon, RefusesUseAfterAMove) {
    std::vector<Polygon> polygons{Polygon::box({1, 1})};
    const Polygon taken = std::move(polygons.front());
    EXPECT_THAT([&] { return polygons.front().rounded(1); }, fails_with("moved from"));
    EXPECT_THAT([&] { return polygons.front().transformed({0, 0}); }, fails_with("moved from"));
}

} // namespace
} // namespace cairn::test::plane
