#include "geometry/convex.hpp"

#include <utility>

#include "geometry/plane.hpp"

namespace cairn::test::plane {
namespace {

using detail::GeometryKind;
using detail::Vec;

class Core : public testing::Test {
protected:
    detail::Convex core_of(const Geometry& geometry) { return to_convex(detail::Call("test"), geometry, vertices_); }

    template <class Shape>
    Shape round_trip(const Shape& shape) {
        const Geometry geometry = shape;
        return std::get<Shape>(to_geometry(static_cast<GeometryKind>(geometry.index()), core_of(geometry)));
    }

    void expect_refusal(const Geometry& geometry, const std::string& text) {
        EXPECT_THAT([&] { return core_of(geometry); }, fails_with(text));
    }

private:
    detail::Array<detail::Vertex> vertices_;
};

TEST_F(Core, HasOutwardUnitNormalsAtAnyScale) {
    for (const float scale : {0x1p-100F, 1.0F, 0x1p50F}) {
        const detail::Convex core = core_of(Polygon::hull({{0, 0}, {4 * scale, 0}, {0, 3 * scale}}));
        ASSERT_EQ(core.vertices.size(), 3U);
        EXPECT_EQ(core.vertices[0].normal, Vec(0, -1));
        EXPECT_EQ(core.vertices[1].normal, Vec(0.6F, 0.8F));
        EXPECT_EQ(core.vertices[2].normal, Vec(-1, 0));
    }
}

TEST_F(Core, OfASegmentFacesBothWays) {
    const detail::Convex core = core_of(Segment{.a{0, 0}, .b{2, 0}});
    ASSERT_EQ(core.vertices.size(), 2U);
    EXPECT_EQ(core.vertices[0].normal, Vec(0, -1));
    EXPECT_EQ(core.vertices[1].normal, Vec(0, 1));
}

TEST_F(Core, OfACapsuleWithCoincidentEndsIsOnePoint) {
    core_of(Polygon::box({1, 1}));
    const Capsule capsule{.a{1, 2}, .b{1, 2}, .radius = 3};
    const detail::Convex core = core_of(capsule);
    ASSERT_EQ(core.vertices.size(), 1U);
    EXPECT_EQ(core.vertices[0].normal, Vec(0, 0));
    EXPECT_EQ(round_trip(capsule).b, capsule.b);
}

TEST_F(Core, GivesBackItsGeometry) {
    const Circle circle = round_trip(Circle{.center{1, 2}, .radius = 3});
    EXPECT_EQ(std::pair(circle.center, circle.radius), std::pair(Vec2(1, 2), 3.0F));
    const Capsule capsule = round_trip(Capsule{.a{1, 2}, .b{3, 4}, .radius = 5});
    EXPECT_EQ(std::tuple(capsule.a, capsule.b, capsule.radius), std::tuple(Vec2(1, 2), Vec2(3, 4), 5.0F));
    const Segment segment = round_trip(Segment{.a{3, 4}, .b{1, 2}});
    EXPECT_EQ(std::pair(segment.a, segment.b), std::pair(Vec2(3, 4), Vec2(1, 2)));
    const Polygon box = Polygon::box({1, 2}, {3, 4}, 5).rounded(0.5F);
    EXPECT_EQ(corners_of(round_trip(box)), corners_of(box));
    EXPECT_EQ(round_trip(box).radius(), 0.5F);
}

TEST_F(Core, RefusesBadGeometry) {
    expect_refusal(Circle{}, "cairn: test: Circle::radius must be finite and positive, but is 0");
    expect_refusal(Circle{.radius = 1e20F}, "Circle::radius must be finite and at most");
    expect_refusal(Circle{.center{std::nanf(""), 0}, .radius = 1}, "Circle::center");
    expect_refusal(Capsule{.b{1, 0}, .radius = -1}, "Capsule::radius");
    expect_refusal(Capsule{.b{1e20F, 0}, .radius = 1}, "Capsule::b");
    expect_refusal(Segment{.a{1, 1}, .b{1, 1}}, "different from Segment::a");
    Geometry emptied = Polygon::box({1, 1});
    const Polygon taken = std::move(std::get<Polygon>(emptied));
    expect_refusal(emptied, "moved from");
}

} // namespace
} // namespace cairn::test::plane
