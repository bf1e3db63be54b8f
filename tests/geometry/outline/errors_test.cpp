#include "geometry/plane.hpp"

namespace cairn::test::plane {
namespace {

std::string problem_of(const Outline& outline) {
    std::string problem;
    EXPECT_FALSE(try_convex_pieces(outline));
    EXPECT_FALSE(try_convex_pieces(outline, &problem));
    EXPECT_THAT([&] { return convex_pieces(outline); }, fails_with("cairn: convex_pieces: " + problem));
    return problem;
}

std::string problem_of_holes(const std::vector<Points>& holes) {
    return problem_of({.points = rectangle(0, 0, 10, 10), .holes = holes});
}

TEST(OutlineError, NamesEdgesThatCross) {
    EXPECT_EQ(problem_of({.points{{0, 0}, {0, 0}, {4, 2}, {4, 0}, {0, 2}}}),
              "the outline crosses itself at (2, 1), where the edge from points[1] to points[2] meets the edge from "
              "points[3] to points[4]");
    EXPECT_EQ(problem_of_holes({rectangle(1, 1, 2, 2), rectangle(8, 4, 12, 5)}),
              "holes[1] crosses the outline at (10, 4), where the edge from points[1] to points[2] meets the edge from "
              "holes[1][0] to holes[1][1]");
    EXPECT_THAT(problem_of_holes({rectangle(1, 1, 4, 4), rectangle(3, 2, 6, 3)}),
                testing::StartsWith("holes[1] crosses holes[0] at (4, 2)"));
}

TEST(OutlineError, NamesThePointAtWhichARingCrossesItself) {
    Points eight{{1, 4}, {5, 5}, {9, 8}, {9, 2}, {5, 5}, {1, 6}};
    for (int turn = 0; turn < 4; ++turn) {
        for (Vec2& point : eight) point = {10 - point.y, point.x};
        EXPECT_EQ(problem_of({.points = eight}), "the outline crosses itself at points[1] = (5, 5)");
        EXPECT_EQ(problem_of_holes({eight}), "holes[0] crosses itself at holes[0][1] = (5, 5)");
    }
}

TEST(OutlineError, NamesAHoleThatIsOutOfPlace) {
    EXPECT_EQ(problem_of_holes({rectangle(1, 1, 2, 2), rectangle(11, 1, 12, 2)}),
              "holes[1] is outside the outline at holes[1][0] = (11, 1)");
    EXPECT_EQ(problem_of_holes({rectangle(-1, -1, 11, 11)}),
              "holes[0] is outside the outline at holes[0][0] = (-1, -1)");
    EXPECT_EQ(problem_of_holes({rectangle(1, 1, 9, 9), rectangle(3, 3, 4, 4)}),
              "holes[1] overlaps holes[0] at holes[1][0] = (3, 3)");
    EXPECT_EQ(problem_of_holes({rectangle(3, 3, 4, 4), rectangle(3, 3, 4, 4)}),
              "holes[1] overlaps holes[0] at holes[1][0] = (3, 3)");
}

TEST(OutlineError, NeedsAnArea) {
    for (const Points& points : {Points{}, Points{{0, 0}, {1, 1}}, subdivided(Points{{0.1F, 0.3F}, {7, 3}}, 9)}) {
        EXPECT_THAT(problem_of({.points = points}), testing::StartsWith("points must enclose an area"));
    }
    EXPECT_THAT(problem_of_holes({rectangle(0, 0, 10, 10)}), testing::HasSubstr("area outside its holes"));
}

TEST(OutlineError, NamesAPointOutOfRange) {
    EXPECT_THAT(problem_of({.points{{0, 0}, {1e30F, 0}, {0, 1}}}), testing::StartsWith("points[1] must be finite"));
    EXPECT_THAT(problem_of_holes({{}, {{1, std::nanf("")}}}), testing::StartsWith("holes[1][0] must be finite"));
}

TEST(OutlineError, CountsThePointsOfHolesTowardTheLimit) {
    EXPECT_EQ(problem_of_holes({Points(99'997, Vec2(1, 1))}),
              "the number of points must be at most 100000, but is 100001");
}

TEST(OutlineError, IsClearedOnSuccess) {
    std::string problem = "old";
    EXPECT_TRUE(try_convex_pieces({.points = rectangle(0, 0, 1, 1)}, &problem));
    EXPECT_EQ(problem, "");
}

} // namespace
} // namespace cairn::test::plane
