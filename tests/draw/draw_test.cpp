#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <thread>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "support/refusal.hpp"
#include "support/scene.hpp"

namespace cairn::test {
namespace {

// One point is a circle, two are a line, and more a polygon.
struct Stroke {
    std::vector<Vec2> points;
    float radius = 0;
    DrawRole role{};
    std::uint32_t color = 0;
    BodyId body;
    ShapeId shape;
    JointId joint;

    friend bool operator==(const Stroke&, const Stroke&) = default;
};

using Strokes = std::vector<Stroke>;

struct StrokeLog : Canvas {
    void polygon(std::span<const Vec2> vertices, const DrawStyle& style) override {
        EXPECT_GE(vertices.size(), 3U);
        note({vertices.begin(), vertices.end()}, 0, style);
    }
    void circle(const Vec2& center, float radius, const DrawStyle& style) override { note({center}, radius, style); }
    void line(const Vec2& a, const Vec2& b, const DrawStyle& style) override { note({a, b}, 0, style); }

    void note(const std::vector<Vec2>& points, float radius, const DrawStyle& style) {
        for (const Vec2& point : points) EXPECT_TRUE(std::isfinite(point.x + point.y));
        strokes.push_back({points, radius, style.role, style.color, style.body, style.shape, style.joint});
    }

    Strokes strokes;
};

const DrawOptions every_layer{.contacts = true, .impulses = true, .bounds = true, .centers = true, .islands = true};

Strokes drawn(const World& world, const DrawOptions& options = {}) {
    StrokeLog log;
    world.draw(log, options);
    return log.strokes;
}

Strokes drawn_as(DrawRole role, const World& world, const DrawOptions& options = every_layer) {
    Strokes strokes = drawn(world, options);
    std::erase_if(strokes, [&](const Stroke& stroke) { return stroke.role != role; });
    return strokes;
}

double signed_area_of(const Stroke& stroke) {
    double area = 0;
    for (std::size_t i = 1; i + 1 < stroke.points.size(); ++i) {
        const Vec2 a = stroke.points[i] - stroke.points[0];
        const Vec2 b = stroke.points[i + 1] - stroke.points[0];
        area += static_cast<double>(a.x * b.y - a.y * b.x) / 2;
    }
    return area;
}

std::vector<AnyJoint> joints_between(const Vec2& a, const Vec2& b) {
    return {RevoluteJoint{.anchor = a, .limits = Limits{-1, 2}},
            PrismaticJoint{.anchor = b, .limits = Limits{-6, 2}},
            DistanceJoint{a, b},
            WeldJoint{b},
            WheelJoint{b},
            TargetJoint{b},
            MotorJoint{.velocity = {1, 0}, .motor = Motor{1, 1}},
            PulleyJoint{a, b, a + Vec2{0, 7}, b + Vec2{0, 7}},
            GearJoint{}};
}

World world_to_draw() {
    World world;
    Random random(3);
    const Bodies bodies = pour_into_pit(world, random, 80, [&] { return random_solid(random, 0.35F); });
    for (std::size_t type = 0; type < 9; ++type) {
        const Body a =
            type % 2 == 0 ? bodies[type] : add(world, {.type = BodyType::Static, .position = {9, 3}, .angle = 1});
        const Body b = bodies[type + 40];
        world.create_joint(a.id(), b.id(), joints_between(a.position(), b.position())[type]);
    }
    run(world, 1.5F);
    return world;
}

TEST(Draw, ShapesAreWhereTheirBodiesPutThem) {
    World world;
    const Body body = add(world, {.position = {3, 4}, .angle = pi / 2}, Circle{{1, 0}, 0.5F});
    world.create_shape(body.id(), Segment{{0, 0}, {0, 2}});
    const ShapeId box = world.create_shape(body.id(), Polygon::box({2, 1}));
    const Strokes strokes = drawn_as(DrawRole::DynamicShape, world);
    ASSERT_EQ(strokes.size(), 3U);
    EXPECT_LT(glm::distance(strokes[0].points.at(0), {3, 5}), 1e-5F);
    EXPECT_EQ(strokes[0].radius, 0.5F);
    EXPECT_LT(glm::distance(strokes[1].points.at(1), {1, 4}), 1e-5F);
    EXPECT_NEAR(signed_area_of(strokes[2]), 8, 1e-4);
    for (const Vec2& corner : strokes[2].points) EXPECT_LT(glm::distance(glm::abs(corner - Vec2{3, 4}), {1, 2}), 1e-5F);
    EXPECT_EQ(strokes[2].shape, box);
    EXPECT_EQ(strokes[2].body, body.id());
    EXPECT_LT(glm::distance(drawn_as(DrawRole::ShapeDetail, world).at(0).points[1], {3, 5.5F}), 1e-5F);
}

TEST(Draw, RoundShapesAreTrueToATwentiethOfAMark) {
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        World world;
        const float radius = random.uniform(0.05F, 3);
        const Geometry geometry = trial % 2 == 0 ? Geometry(Capsule{random.point(2), random.point(2), radius})
                                                 : regular_polygon(random.integer(3, 9), 1).rounded(radius);
        add(world, {.position = random.point(5), .angle = random.uniform(-3, 3)}, geometry);
        const Stroke stroke = drawn(world, {.mark_size = 0.2F}).at(0);
        EXPECT_GT(signed_area_of(stroke), 0);
        Vec2 last = stroke.points.back();
        for (const Vec2& point : stroke.points) {
            EXPECT_NEAR(world.distance(point, stroke.shape).distance, 0, 1e-4F);
            EXPECT_NEAR(world.distance((last + point) / 2.0F, stroke.shape).distance, 0, 0.0101F);
            last = point;
        }
    }
}

TEST(Draw, RolesTellBodiesApart) {
    World world;
    add(world, {.type = BodyType::Static});
    add(world, {.type = BodyType::Kinematic});
    add(world, {});
    add(world, {.awake = false});
    add(world, {}, square(), {.sensor = true});
    add(world, {.enabled = false});
    std::vector<DrawRole> roles;
    for (const Stroke& stroke : drawn(world)) roles.push_back(stroke.role);
    EXPECT_EQ(roles, (std::vector{DrawRole::StaticShape, DrawRole::KinematicShape, DrawRole::DynamicShape,
                                  DrawRole::SleepingShape, DrawRole::SensorShape}));
    EXPECT_EQ(drawn(world, {.sleep = false}).at(3).role, DrawRole::DynamicShape);
    EXPECT_TRUE(drawn(world, {.shapes = false}).empty());
}

TEST(Draw, AOneWayShapeShowsItsSolidFace) {
    World world({.units_per_meter = 100});
    add(world, {.type = BodyType::Static, .angle = pi / 2}, Polygon::box({90, 5}), {.one_way = {0, 3}});
    const Stroke shaft = drawn_as(DrawRole::ShapeDetail, world).at(0);
    EXPECT_LT(glm::distance(shaft.points[0], {-5, 0}), 1e-3F);
    EXPECT_LT(glm::distance(shaft.points[1], {-25, 0}), 1e-3F);
}

TEST(Draw, ImpulsesUnderACrateAddUpToItsWeight) {
    World world;
    add_ground(world);
    add(world, {.position = {2, 0.5F}}, square(), {.density = 3});
    run(world, 2);
    const Strokes marks = drawn_as(DrawRole::Contact, world);
    ASSERT_EQ(marks.size(), 4U); // Two dots, each with a normal.
    EXPECT_NEAR(std::abs(marks[0].points[0].x - 2), 0.5F, 0.01F);
    EXPECT_LT(glm::distance(marks[0].points[0] + marks[2].points[0], {4, 0}), 0.01F);

    const Strokes arrows = drawn_as(DrawRole::Impulse, world, {.impulses = true, .impulse_scale = 4});
    ASSERT_EQ(arrows.size(), 6U); // Each is a shaft and two barbs.
    const Vec2 sum = arrows[0].points[1] - arrows[0].points[0] + arrows[3].points[1] - arrows[3].points[0];
    EXPECT_LT(glm::distance(sum, {0, 4 * 3 * 10 * tick}), 0.01F);
}

TEST(Draw, BoundsHoldTheShapeAndTheCentreIsThatOfMass) {
    World world;
    const Body body = add(world, {.position = {5, 0}}, Polygon::box({1, 1}, {2, 0}));
    world.create_shape(body.id(), Polygon::box({1, 1}, {4, 0}));
    const Strokes centre = drawn_as(DrawRole::Center, world);
    ASSERT_EQ(centre.size(), 2U);
    EXPECT_LT(glm::distance(centre[0].points[0], {8, 0}), 1e-5F);
    const Strokes sides = drawn_as(DrawRole::Bounds, world);
    ASSERT_EQ(sides.size(), 8U);
    for (const Stroke& side : std::span(sides).first(4)) {
        const Vec2 reach = glm::abs(side.points[0] - Vec2{7, 0});
        EXPECT_GE(std::min(reach.x, reach.y), 1);
        EXPECT_LT(std::max(reach.x, reach.y), 1.5F);
    }
}

TEST(Draw, AnIslandHasOneColourWhateverTheView) {
    World world;
    add_ground(world);
    const Bodies left = add_tower(world, 5);
    const Bodies right = add_tower(world, 3, 0, {4, 0});
    run(world, 0.2F);
    const auto colors = [&](const std::optional<Bounds>& view) {
        std::set<std::uint32_t> found;
        for (const Stroke& stroke : drawn_as(DrawRole::DynamicShape, world, {.view = view, .islands = true}))
            found.insert(stroke.color);
        return found;
    };
    EXPECT_EQ(colors({}).size(), 2U);
    EXPECT_EQ(colors(Bounds{{-1, 4.4F}, {1, 5}}), colors(Bounds{{-1, 0}, {1, 0.5F}}));
    world.create_joint(left[0].id(), right[0].id(), GearJoint{});
    EXPECT_EQ(colors({}).size(), 1U);
}

TEST(Draw, EachTypeOfJointHasItsOwnSymbol) {
    std::set<std::map<std::size_t, int>> symbols; // How many primitives there are of each size.
    for (const AnyJoint& joint : joints_between({0, 0}, {3, 0})) {
        World world;
        const BodyId a = world.create_body();
        const JointId id = world.create_joint(a, world.create_body({.position = {3, 0}}), joint);
        std::map<std::size_t, int> symbol;
        for (const Stroke& stroke : drawn(world)) {
            EXPECT_EQ(stroke.joint, id);
            ++symbol[stroke.points.size()];
        }
        EXPECT_FALSE(symbol.empty());
        symbols.insert(symbol);
        EXPECT_TRUE(drawn(world, {.joints = false}).empty());
        EXPECT_TRUE(drawn(world, {.view = Bounds{{30, 0}, {31, 1}}}).empty());
        world[a].set_enabled(false);
        EXPECT_TRUE(drawn(world).empty());
    }
    EXPECT_EQ(symbols.size(), 9U);
}

TEST(Draw, AViewKeepsAllThatIsInItAndNoShapeFarFromIt) {
    const World world = world_to_draw();
    const Strokes all = drawn(world, {.contacts = true, .islands = true});
    Random random(2);
    for (int trial = 0; trial < 60; ++trial) {
        const Vec2 middle = random.point(6) + Vec2{2, 5};
        const Strokes some =
            drawn(world, {.view = Bounds{middle - 1.0F, middle + 1.0F}, .contacts = true, .islands = true});
        const auto inside = [&](const Vec2& p) { return std::abs(p.x - middle.x) < 1 && std::abs(p.y - middle.y) < 1; };
        for (const Stroke& stroke : all) {
            if (std::ranges::any_of(stroke.points, inside) ||
                inside((stroke.points[0] + stroke.points.back()) / 2.0F)) {
                ASSERT_NE(std::ranges::find(some, stroke), some.end()) << static_cast<int>(stroke.role);
            }
        }
        for (const Stroke& stroke : some) {
            if (stroke.shape) {
                ASSERT_LT(world.distance(middle, stroke.shape).distance, 1.7F);
            }
        }
    }
}

TEST(Draw, EditsShowAtOnce) {
    World world;
    add_ground(world);
    const Bodies tower = add_tower(world, 3);
    run(world, 0.2F);
    EXPECT_EQ(drawn_as(DrawRole::Contact, world).size(), 12U);
    tower[2].set_transform({50, 50}, 0);
    EXPECT_EQ(drawn_as(DrawRole::Contact, world).size(), 8U);
    EXPECT_EQ(drawn(world, {.view = Bounds{{49, 49}, {51, 51}}}).at(0).body, tower[2].id());
    world.destroy(tower[0].id());
    EXPECT_TRUE(drawn_as(DrawRole::Contact, world).empty());
    EXPECT_EQ(drawn_as(DrawRole::DynamicShape, world).size(), 2U);
}

TEST(Draw, ACopyLooksTheSame) {
    World world = world_to_draw();
    const Strokes before = drawn(world, every_layer);
    const World snapshot = world.clone();
    EXPECT_TRUE(drawn(snapshot, every_layer) == before);
    EXPECT_TRUE(drawn(World::load(world.save()), every_layer) == before);
    run(world, 0.3F);
    EXPECT_FALSE(drawn(world, every_layer) == before);
    world.restore(snapshot);
    EXPECT_TRUE(drawn(world, every_layer) == before);
}

TEST(Draw, ThreadsMayDrawTogether) {
    const World world = world_to_draw();
    const std::uint64_t hash = world.state_hash();
    std::vector<Strokes> results(4);
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    for (Strokes& result : results) threads.emplace_back([&] { result = drawn(world, every_layer); });
    for (std::thread& thread : threads) thread.join();
    for (const Strokes& result : results) EXPECT_TRUE(result == drawn(world, every_layer));
    EXPECT_EQ(world.state_hash(), hash);
}

TEST(Draw, BadOptionsAreRefused) {
    const World world;
    const auto refuses = [&](std::string_view field, const DrawOptions& options) {
        return is_refused({"World::draw", field}, [&] { return drawn(world, options); });
    };
    EXPECT_TRUE(refuses("view.upper", {.view = Bounds{{0, 0}, {-1, 1}}}));
    EXPECT_TRUE(refuses("view.lower", {.view = Bounds{{NAN, 0}, {1, 1}}}));
    EXPECT_TRUE(refuses("mark_size", {.mark_size = -1}));
    EXPECT_TRUE(refuses("impulse_scale", {.impulse_scale = INFINITY}));
    EXPECT_TRUE(drawn(world, every_layer).empty());
}

} // namespace
} // namespace cairn::test
