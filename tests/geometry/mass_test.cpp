#include "geometry/mass.hpp"

#include "geometry/plane.hpp"
#include "support/random.hpp"

namespace cairn::test::plane {
namespace {

using detail::Mass;

Mass weigh(const Geometry& geometry, float density = 1) {
    detail::Array<detail::Vertex> vertices;
    return mass_of(to_convex(detail::Call("test"), geometry, vertices), density);
}

void expect_mass(const Mass& actual, const Mass& expected, double tolerance = 1e-13) {
    const double size = std::sqrt(expected.inertia / expected.mass);
    EXPECT_NEAR(actual.mass, expected.mass, tolerance * expected.mass);
    EXPECT_NEAR(actual.center.x, expected.center.x, tolerance * size);
    EXPECT_NEAR(actual.center.y, expected.center.y, tolerance * size);
    EXPECT_NEAR(actual.inertia, expected.inertia, tolerance * expected.inertia);
}

// The rim of a rounded polygon, with many points on each arc.
Points rim_of(const Polygon& polygon) {
    const Points corners = corners_of(polygon);
    const auto facing = [&](std::size_t edge) {
        const Point along = Point(corners[(edge + 1) % corners.size()]) - Point(corners[edge % corners.size()]);
        return std::atan2(-along.x, along.y);
    };
    Points rim;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const double turn = std::fmod(facing(i + 1) - facing(i) + 2 * pi, 2 * pi);
        const Point corner(corners[(i + 1) % corners.size()]);
        for (int step = 0; step <= 1000; ++step) {
            rim.push_back(polar(static_cast<double>(polygon.radius()), facing(i) + turn * step / 1000, corner));
        }
    }
    return rim;
}

TEST(Mass, OfADisc) {
    const Mass disc{.mass = 3 * pi * 4, .center{5, 6}, .inertia = 3 * pi * 16 / 2};
    expect_mass(weigh(Circle{.center{5, 6}, .radius = 2}, 3), disc);
    expect_mass(weigh(Capsule{.a{5, 6}, .b{5, 6}, .radius = 2}, 3), disc);
}

TEST(Mass, OfACapsule) {
    // A 10 by 4 rectangle, and two half discs whose centroids lie 4r / (3 pi) beyond its ends.
    const double discs = pi * 4;
    const double inertia = 40.0 * (100 + 16) / 12 + discs * (2 + 25 + 2 * 5 * 8 / (3 * pi));
    expect_mass(weigh(Capsule{.a{1, 1}, .b{7, 9}, .radius = 2}), {40 + discs, {4, 5}, inertia});
}

TEST(Mass, OfASmallBoxFarFromTheOrigin) {
    const double width = 0x1p-6;
    expect_mass(weigh(Polygon::box({0x1p-7F, 0x1p-6F}, {10'000, -20'000})),
                {2 * width * width, {10'000, -20'000}, 2 * width * width * 5 * width * width / 12});
}

TEST(Mass, OfRandomPolygonsMatchesTheShoelaceSumsOfTheirRims) {
    Random random(1);
    for (int round = 0; round < 100; ++round) {
        Points points(3 + random.index(10));
        for (Vec2& point : points) point = random.point(2);
        const Polygon polygon = Polygon::hull(points).rounded(round % 4 == 0 ? 0 : random.uniform(0.01F, 3));
        Sums sums;
        sums.add(rim_of(polygon));
        expect_mass(weigh(polygon), {sums.area, {sums.centroid().x, sums.centroid().y}, sums.inertia()}, 1e-5);
    }
}

TEST(Mass, OfASegmentOrAtNoDensityIsZero) {
    for (const Mass& mass : {weigh(Segment{.a{0.1F, 0.2F}, .b{3, 7}}), weigh(Polygon::box({1, 1}), 0)}) {
        EXPECT_EQ(mass.mass, 0);
        EXPECT_EQ(mass.inertia, 0);
    }
}

TEST(Mass, PartsCombineIntoTheWhole) {
    const Mass left = weigh(Polygon::hull(rectangle(0, 0, 1, 2)));
    const Mass right = weigh(Polygon::hull(rectangle(1, 0, 6, 2)));
    expect_mass(combine(left, right), {12, {3, 1}, 40});
    const Mass nothing{.center{9, 9}};
    expect_mass(combine(left, nothing), left);
    expect_mass(combine(nothing, left), left);
    EXPECT_EQ(combine(nothing, nothing).mass, 0);
}

} // namespace
} // namespace cairn::test::plane
