#include <cairn/world.hpp>

#include "geometry/outline/outline.hpp"
#include "geometry/plane.hpp"

namespace cairn::test::plane {
namespace {

// The start of the first segment, then the end of each.
Points path_of(const Chain& chain) {
    World world;
    Points path;
    for (const ShapeId shape : world.create_shapes(world.create_body(), chain)) {
        const auto segment = std::get<Segment>(world[shape].geometry());
        if (path.empty()) path.push_back(segment.a);
        EXPECT_EQ(segment.a, path.back());
        path.push_back(segment.b);
    }
    return path;
}

void expect_refusal(const Chain& chain, const std::string& text) {
    std::string problem;
    EXPECT_TRUE(try_links_of(detail::Call("test"), chain, problem).empty());
    EXPECT_THAT(problem, testing::HasSubstr(text));
    EXPECT_THAT([&] { return path_of(chain); }, fails_with("cairn: World::create_shapes: " + problem));
}

TEST(Chain, DropsRepeatsAndMergesStraightRuns) {
    EXPECT_EQ(path_of({.points{{0, 0}, {0, 0}, {1, 1}, {1, 1}, {3, 3}, {3, 2}, {3, 0}, {3, 0}}}),
              (Points{{0, 0}, {3, 3}, {3, 0}}));
}

TEST(Chain, KeepsSlightBendsAndTurnsBack) {
    for (const Points& points : {Points{{0, 0}, {1, 1e-30F}, {2, 0}}, Points{{0, 0}, {2, 0}, {1, 0}}}) {
        EXPECT_EQ(path_of({.points = points}), points);
    }
}

TEST(Chain, LoopIsTheSameWhereverItStarts) {
    const Points square = rectangle(0, 0, 4, 4);
    Points points = subdivided(square, 4);
    for (std::size_t start = 0; start < 2 * points.size(); ++start) {
        std::rotate(points.begin(), points.begin() + 1, points.end());
        Chain chain{.points = points, .loop = true};
        if (start >= points.size()) chain.points.push_back(points.front());
        Points path = path_of(chain);
        EXPECT_EQ(path.front(), path.back());
        path.pop_back();
        EXPECT_THAT(path, testing::UnorderedElementsAreArray(square));
    }
}

TEST(Chain, TakesAHundredThousandPointsAndNoMore) {
    Chain chain;
    for (int i = 0; i < 100'000; ++i) chain.points.emplace_back(i, i % 2);
    EXPECT_EQ(path_of(chain), chain.points);
    chain.points.emplace_back(0, 9);
    expect_refusal(chain, "at most 100000, but is 100001");
}

TEST(Chain, RefusesBadPoints) {
    expect_refusal({}, "at least 2 different points");
    expect_refusal({.points{{1, 1}, {1, 1}}}, "at least 2 different points");
    expect_refusal({.points{{1, 1}}, .loop = true}, "at least 3 corners");
    expect_refusal({.points{{0, 0}, {1, 0}, {2, 0}}, .loop = true}, "at least 3 corners");
    expect_refusal({.points{{0, 0}, {std::nanf(""), 0}}}, "points[1] must be finite");
}

} // namespace
} // namespace cairn::test::plane
