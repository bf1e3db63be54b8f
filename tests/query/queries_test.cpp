// Queries in cases with closed forms: edges of the rules, filters, ties and errors.
#include <cmath>
#include <limits>
#include <numbers>
#include <thread>

#include <gmock/gmock.h>

#include "support/allocations.hpp"
#include "support/solids.hpp"

namespace cairn::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Queries : public testing::Test {
protected:
    ShapeId put(const Geometry& geometry, const Vec2& position = {0, 0}, const ShapeDef& def = {}, float angle = 0) {
        const BodyId body = world.create_body({.type = BodyType::Static, .position = position, .angle = angle});
        return world.create_shape(body, geometry, def);
    }

    World world;
    Geometry square = Polygon::box({1, 1});
    Geometry ball = Circle{.radius = 0.5F};
};

TEST_F(Queries, AnEmptyWorldHasNothing) {
    EXPECT_FALSE(world.cast_ray({0, 0}, {1, 0}));
    EXPECT_THAT(world.overlap_box({-1e18F, -1e18F}, {1e18F, 1e18F}), IsEmpty());
}

TEST_F(Queries, ARayLeavesAShapeThatItStartsInside) {
    const ShapeId home = put(square);
    const ShapeId target = put(ball, {4, 0});
    const CastHit hit = world.cast_ray({0, 0}, {7, 0}).value();
    EXPECT_EQ(hit.shape, target);
    EXPECT_EQ(hit.fraction, 0.5F);
    EXPECT_EQ(hit.point, Vec2(3.5F, 0));
    EXPECT_EQ(hit.normal, Vec2(-1, 0));
    EXPECT_EQ(world.cast_ray({1, 0.3F}, {-0.7F, 0.1F}).value().shape, home);
    EXPECT_EQ(world.cast_ray({1, 0.3F}, {-0.7F, 0.1F}).value().fraction, 0);
    EXPECT_FALSE(world.cast_ray({1, 0.3F}, {0.7F, 0.1F}));
    EXPECT_FALSE(world.cast_ray({1, 0}, {0, 0}));
    EXPECT_EQ(world.cast_ray({0, 3}, {0, -2}).value().fraction, 1);
    EXPECT_EQ(world.cast_ray({0, 3}, {0, -1e18F}).value().point, Vec2(0, 1));
}

TEST_F(Queries, ACastThatStartsInAnOverlapHitsOnlyOnItsWayDeeper) {
    put(square);
    const CastHit hit = world.cast_shape(ball, {0, 1.2F}, 0, {5, -1}).value();
    EXPECT_EQ(hit.fraction, 0);
    EXPECT_EQ(hit.normal, Vec2(0, 1));
    EXPECT_FALSE(world.cast_shape(ball, {0, 1.2F}, 0, {5, 0}));
    EXPECT_FALSE(world.cast_shape(ball, {0, 1.2F}, 0, {0, 1}));
}

TEST_F(Queries, SolidsSlideOverSeamsAndRaysDoNotSlipThroughThem) {
    const ShapeId left = put(square, {-1, -1});
    put(square, {1, -1});
    EXPECT_FALSE(world.cast_shape(square, {-5, 1}, 0, {10, 0}));
    EXPECT_FALSE(world.cast_shape(ball, {-5, 0.5F}, 0, {10, 0}));
    EXPECT_EQ(world.cast_ray({0, 1}, {0, -2}).value().shape, left);

    Random random(3);
    Chain chain;
    for (int i = 0; i < 60; ++i) chain.points.emplace_back(10 + 0.37F * static_cast<float>(i), random.uniform(0, 0.2F));
    world.create_shapes(world.create_body({.type = BodyType::Static}), chain);
    for (const Vec2& corner : chain.points) EXPECT_TRUE(world.cast_ray({corner.x, 3}, {0, -9}));
}

TEST_F(Queries, CastsHitAOneWayShapeOnItsSolidSideAlone) {
    const ShapeId ledge = put(square, {0, 0}, {.one_way = {5, 0}}, std::numbers::pi_v<float> / 2);
    EXPECT_TRUE(world.cast_ray({0, 3}, {0, -9}));
    EXPECT_TRUE(world.cast_shape(ball, {0, 3}, 0, {0, -9}));
    for (const Vec2 start : {Vec2{0, -3}, Vec2{3, 0}, Vec2{-3, 0}}) {
        EXPECT_FALSE(world.cast_ray_any(start, -start));
        EXPECT_FALSE(world.cast_shape(ball, start, 0, -start));
        EXPECT_TRUE(world.cast_ray_any(start, -start, {.two_sided = true}));
    }
    EXPECT_FALSE(world.cast_shape(ball, {0, 1.2F}, 0, {0, -1}));
    EXPECT_THAT(world.overlap_point({0, 0}), ElementsAre(ledge));
}

TEST_F(Queries, FiltersChooseShapes) {
    const ShapeId plain = put(square);
    const ShapeId ghost = put(square, {0, 0}, {.filter = {.category = 2, .mask = 0}});
    const ShapeId sensor = put(square, {0, 0}, {.sensor = true});
    const auto expect = [&](const QueryFilter& filter, const std::vector<ShapeId>& shapes) {
        EXPECT_EQ(world.overlap_point({0, 0}, filter), shapes);
        EXPECT_EQ(world.overlap_box({-9, -9}, {9, 9}, filter), shapes);
        EXPECT_EQ(world.overlap_shape(ball, {0, 0}, 0, filter), shapes);
        EXPECT_EQ(world.cast_ray_all({5, 0}, {-9, 0}, filter).size(), shapes.size());
        EXPECT_EQ(world.cast_shape(ball, {5, 0}, 0, {-9, 0}, filter).value().shape, shapes[0]);
    };
    expect({}, {plain, ghost});
    expect({.sensors = true}, {plain, ghost, sensor});
    expect({.mask = 2}, {ghost});
    expect({.category = 1}, {plain});
    expect({.ignore = world[plain].body()}, {ghost});
    expect({.sensors = true, .accept = [&](ShapeId shape) { return world[shape].sensor(); }}, {sensor});
}

TEST_F(Queries, TiesGoToTheLowestIndexOnEveryTarget) {
    std::vector<ShapeId> shapes;
    for (int i = 0; i < 300; ++i) {
        const BodyId body = world.create_body({.type = i % 3 == 0 ? BodyType::Kinematic : BodyType::Static});
        const auto depth = static_cast<float>(1 + i * 7 % 31);
        shapes.push_back(world.create_shape(body, Polygon::box({1, depth}, {0, -depth})));
    }
    for (const Simd simd : {Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Best}) {
        world.set_max_simd(simd);
        EXPECT_EQ(world.cast_ray({0, 1}, {0, -4}).value().shape, shapes[0]);
        EXPECT_EQ(world.overlap_point({0, 0}), shapes);
        EXPECT_EQ(world.overlap_box({-99, -99}, {99, 99}), shapes);
        std::vector<ShapeId> hit;
        for (const CastHit& each : world.cast_ray_all({0, 1}, {0, -4})) hit.push_back(each.shape);
        EXPECT_EQ(hit, shapes);
    }
}

TEST_F(Queries, DistancesHoldWhereEdgesAreParallelOrInLine) {
    const ShapeId box = put(square);
    const Separation sunk = world.distance(square, {0, 1.5F}, 0, box);
    EXPECT_EQ(sunk.distance, -0.5F);
    EXPECT_EQ(sunk.normal, Vec2(0, -1));
    EXPECT_EQ(world.distance(box, box).distance, -2);
    EXPECT_EQ(world.distance({4, 5}, box).distance, 5);

    const ShapeId line = put(Segment{{0, 0}, {3, 4}});
    EXPECT_FLOAT_EQ(world.distance({6, 8}, line).distance, 5);
    EXPECT_FLOAT_EQ(world.distance(Segment{{6, 8}, {9, 12}}, {0, 0}, 0, line).distance, 5);
    EXPECT_EQ(world.distance(Segment{{0, 0}, {6, 8}}, {0, 0}, 0, line).distance, 0);
    EXPECT_THAT(world.overlap_point({4.5F, 6}), IsEmpty());

    const Separation same = world.distance(ball, {0, 0}, 0, put(ball));
    EXPECT_EQ(same.distance, -1);
    EXPECT_EQ(std::hypot(same.normal.x, same.normal.y), 1);
}

TEST_F(Queries, TakeAnyNumberOfVerticesAndAllocateNothing) {
    std::vector<Vec2> rim(500);
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(rim.size());
        rim[i] = {std::cos(angle), std::sin(angle)};
    }
    const Geometry wheel = Polygon::hull(rim);
    const ShapeId shape = put(wheel);
    std::vector<ShapeId> found(1);
    std::vector<CastHit> hits(1);
    EXPECT_EQ(allocations_in([&] {
                  EXPECT_NEAR(world.cast_ray({3, 4}, {-3, -4}).value().fraction, 0.8, 1e-4);
                  EXPECT_NEAR(world.distance(wheel, {3, 4}, 1, shape).distance, 3, 1e-4);
                  world.cast_shape_all(wheel, {3, 4}, 1, {-3, -4}, hits);
                  world.overlap_shape(wheel, {1, 1}, 1, found);
              }),
              0U);
    EXPECT_NEAR(hits.at(0).fraction, 0.6, 1e-4);
    EXPECT_THAT(found, ElementsAre(shape));
}

TEST_F(Queries, RunOnManyThreadsAtOnce) {
    for (int i = 0; i < 200; ++i) put(ball, {static_cast<float>(2 * i), 0});
    std::array<int, 4> right{};
    std::vector<std::thread> threads;
    threads.reserve(right.size());
    for (int& count : right) {
        threads.emplace_back([&] {
            for (std::uint32_t i = 0; i < 200; ++i) {
                const auto x = static_cast<float>(2 * i);
                const bool found = world.overlap_shape(square, {x, 0}, 0).at(0).index == i;
                count += found && world.cast_ray({x, 2}, {0, -2}).value().shape.index == i ? 1 : 0;
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_THAT(right, testing::Each(200));
}

TEST_F(Queries, RunInsideAHook) {
    struct Looker : ContactHooks {
        void before_solve(const Contact& contact, ContactSettings& /*settings*/) override {
            found = world->overlap_shape(Circle{.radius = 0.1F}, contact.points[0].point, 0).size();
        }
        const World* world = nullptr;
        std::size_t found = 0;
    } looker;
    looker.world = &world;
    world.set_hooks(&looker);
    put(square, {0, 0}, {.hooked = true});
    world.create_shape(world.create_body({.position = {0, 1.5F}}), ball);
    world.step(1.0F / 60);
    EXPECT_EQ(looker.found, 2U);
}

TEST_F(Queries, RefuseBadInput) {
    const auto refuses = [](const char* words, const auto& query) {
        EXPECT_THAT([&] { static_cast<void>(query()); }, testing::ThrowsMessage<Error>(testing::HasSubstr(words)));
    };
    constexpr float bad = std::numeric_limits<float>::quiet_NaN();
    const ShapeId shape = put(square);
    refuses("World::cast_ray: origin", [&] { return world.cast_ray({bad, 0}, {1, 0}); });
    refuses("World::cast_ray_any: translation", [&] { return world.cast_ray_any({0, 0}, {1e30F, 0}); });
    refuses("World::cast_shape: Circle::radius", [&] { return world.cast_shape(Circle{}, {0, 0}, 0, {1, 0}); });
    refuses("World::cast_shape_all: angle", [&] { return world.cast_shape_all(ball, {0, 0}, bad, {1, 0}); });
    refuses("World::overlap_point: point", [&] { return world.overlap_point({0, bad}); });
    refuses("upper must be at least lower, but is (2, -1)", [&] { return world.overlap_box({0, 0}, {2, -1}); });
    refuses("World::overlap_shape: Segment::b", [&] { return world.overlap_shape(Segment{}, {0, 0}, 0); });
    refuses("World::distance: shape", [&] { return world.distance(shape, ShapeId{}); });
    world.destroy(shape);
    refuses("World::bounds: shape", [&] { return world.bounds(shape); });
}

} // namespace
} // namespace cairn::test
