#include "geometry/outline/oracle.hpp"

namespace cairn::test::plane {
namespace {

Points letter_l() {
    return {{0, 0}, {4, 0}, {4, 1}, {1, 1}, {1, 4}, {0, 4}};
}

TEST(Outline, ConvexOneIsOnePiece) {
    const std::vector<Polygon> pieces = checked_pieces({.points = regular_polygon(500, 10)});
    ASSERT_EQ(pieces.size(), 1U);
    EXPECT_EQ(pieces[0].vertices().size(), 500U);
}

TEST(Outline, RingsRunEitherWay) {
    Outline frame{.points = rectangle(0, 0, 4, 4), .holes{rectangle(1, 1, 3, 3)}};
    for (int round = 0; round < 4; ++round) {
        Points& ring = round % 2 == 0 ? frame.points : frame.holes[0];
        std::reverse(ring.begin(), ring.end());
        EXPECT_EQ(checked_pieces(frame).size(), 4U);
    }
}

TEST(Outline, RepeatsRunsAndSpikesAddNoPieces) {
    const Points points{{0, 0}, {0, 0}, {2, 0}, {2, -3}, {5, -3}, {2, -3}, {2, 0}, {6, 0}, {4, 0},
                        {4, 1}, {1, 1}, {1, 4}, {0, 4},  {0, 2},  {9, 2},  {0, 2}, {0, 0}};
    EXPECT_EQ(checked_pieces({.points = points}).size(), 2U);
}

TEST(Outline, RunsAndSpikesThatAreRoundedAddNoPieces) {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        const auto angle = static_cast<double>(random.uniform(-3, 3));
        const Point offset(random.point(20));
        Points spiked = letter_l();
        spiked.insert(spiked.begin() + 1, {7, 0});
        Points points = subdivided(spiked, 1 << random.integer(0, 4));
        for (Vec2& point : points) {
            const Point along = static_cast<double>(point.x) * Point(std::cos(angle), std::sin(angle));
            point = polar(static_cast<double>(point.y), angle + pi / 2, offset + along);
        }
        EXPECT_EQ(checked_pieces({.points = points}, 1e-5).size(), 2U) << round;
    }
}

TEST(Outline, ThinPartsAreKept) {
    EXPECT_EQ(checked_pieces({.points = rectangle(0, 0, 1000, 0.01F)}).size(), 1U);
    EXPECT_EQ(checked_pieces({.points{{0, 0}, {1, 0}, {1, 0.5F}, {9, 0.5F}, {1, 0.50001F}, {1, 1}, {0, 1}}}).size(),
              2U);
}

TEST(Outline, HoldsAtAnySizeAndPlace) {
    for (const auto& [scale, shift] : {std::pair(0x1p-80F, 0.0F), {0x1p50F, 0.0F}, {0x1p-10F, 10'000.0F}}) {
        Points points = letter_l();
        for (Vec2& point : points) point = point * scale + shift;
        EXPECT_EQ(checked_pieces({.points = points}).size(), 2U);
    }
}

TEST(Outline, RingsMayTouch) {
    const Points square = rectangle(0, 0, 6, 6);
    checked_pieces({.points{{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}});
    checked_pieces({.points = square, .holes{{{0, 0}, {2, 1}, {1, 2}}}});
    checked_pieces({.points = square, .holes{rectangle(1, 1, 2, 2), rectangle(2, 2, 3, 3), rectangle(3, 1, 4, 5)}});
    EXPECT_EQ(checked_pieces({.points = square, .holes{{{3, 0}, {6, 3}, {3, 6}, {0, 3}}}}).size(), 4U);
    EXPECT_EQ(checked_pieces({.points = square, .holes{rectangle(2, 0, 4, 6)}}).size(), 2U);
}

TEST(Outline, HoleMayBeJoinedToTheRimByASlit) {
    const Points keyhole{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}};
    EXPECT_EQ(checked_pieces({.points = keyhole}).size(), 4U);
}

TEST(Outline, HoleMayLieWithinRoundingErrorOfTheRim) {
    const float bulge = std::nextafter(8.0F, 9.0F);
    checked_pieces({.points{{0, 0}, {8, 0}, {8, 8}, {4, bulge}, {0, 8}}, .holes{{{4, bulge}, {3, 4}, {5, 4}}}});
    const float high = std::nextafter(15.5F, 16.0F);
    checked_pieces({.points{{0, 0}, {8, 0}, {8, 15.5F}, {4, std::nextafter(high, 16.0F)}, {0, 15.5F}},
                    .holes{{{4, high}, {3, 4}, {5, 4}}}});
}

TEST(Outline, HolesWithNoAreaAreIgnored) {
    EXPECT_EQ(checked_pieces({.points = letter_l(), .holes{{}, {{9, 9}}, {{0, 0}, {1, 1}, {2, 2}}}}).size(), 2U);
}

TEST(Outline, WindingCorridorIsCutAcrossWhicheverWayItRuns) {
    for (const bool upright : {false, true}) {
        Points points(400);
        for (std::size_t i = 0; i < 200; ++i) {
            const auto along = static_cast<float>(i);
            points[i] = {along, 0.2F * std::sin(along)};
            points[399 - i] = points[i] + Vec2(0, 2);
        }
        for (Vec2& point : points) point = upright ? Vec2(point.y, point.x) : point;
        for (const Polygon& piece : checked_pieces({.points = points})) {
            const int axis = upright ? 1 : 0;
            for_each_edge(piece.vertices(), [&](Point a, Point b) { EXPECT_LE(std::abs(a[axis] - b[axis]), 1); });
        }
    }
}

} // namespace
} // namespace cairn::test::plane
