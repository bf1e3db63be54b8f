// A shape's fields, and the mass that shapes give their body.
#include <algorithm>
#include <variant>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

void expect_mass(const ConstBody& body, const MassProperties& expected) {
    EXPECT_NEAR(body.mass(), expected.mass, 1e-5F * expected.mass);
    EXPECT_NEAR(body.inertia(), expected.inertia, 1e-5F * expected.inertia);
    EXPECT_TRUE(is_near(body.center(), body.world_point(expected.center)));
}

// Of a square of side 1 and density 1 about the origin.
const MassProperties unit_square{.mass = 1, .inertia = 1.0F / 6};

TEST(ShapeFields, ComeFromTheDefinitionAndEachHaveASetter) {
    World world;
    const BodyId body = world.create_body();
    const Shape shape =
        world[world.create_shape(body, disc(1), {.density = 2, .material = materials::ice, .user_data = 3})];
    EXPECT_EQ(shape.body(), body);
    EXPECT_EQ(shape.density(), 2);
    EXPECT_EQ(shape.material(), materials::ice);
    EXPECT_EQ(shape.user_data(), 3U);

    shape.set_density(4);
    shape.set_material(materials::clay);
    shape.set_user_data(0xFEDCBA9876543210U);
    EXPECT_EQ(shape.density(), 4);
    EXPECT_EQ(shape.material(), materials::clay);
    EXPECT_EQ(shape.user_data(), 0xFEDCBA9876543210U);
}

TEST(ShapeFields, GeometryComesBackAsItWasGiven) {
    World world;
    const Vec2 a{0.1F, 0.2F};
    const Vec2 b{3.3F, -4.7F};
    const Shape shape = first_shape(world, add(world, {.position = {5, 6}, .angle = 1}, Circle{a, 2}));
    const auto circle = std::get<Circle>(shape.geometry());
    EXPECT_TRUE(circle.center == a && circle.radius == 2);

    for (const Vec2& end : {a, b}) {
        shape.set_geometry(Capsule{a, end, 3});
        const auto capsule = std::get<Capsule>(shape.geometry());
        EXPECT_TRUE(capsule.a == a && capsule.b == end && capsule.radius == 3);
    }

    shape.set_geometry(Segment{b, a});
    const auto segment = std::get<Segment>(shape.geometry());
    EXPECT_TRUE(segment.a == b && segment.b == a);

    for (const int sides : {3, 100, 4, 9}) {
        const Polygon given = regular_polygon(sides, 2).transformed(b).rounded(0.1F);
        shape.set_geometry(given);
        const auto polygon = std::get<Polygon>(shape.geometry());
        EXPECT_TRUE(std::ranges::equal(polygon.vertices(), given.vertices())) << sides;
        EXPECT_EQ(polygon.radius(), given.radius());
    }
}

TEST(ShapeFields, NewGeometryCollides) {
    World world;
    add_ground(world);
    const Body player = add(world, {.position = {0, 1}, .fixed_rotation = true}, Polygon::box({0.3F, 1}));
    for (const float half_height : {0.5F, 1.0F}) {
        run(world, 2);
        first_shape(world, player).set_geometry(Polygon::box({0.3F, half_height}));
        run(world, 2);
        EXPECT_TRUE(is_near(player.position(), {0, half_height}, 0.005F));
    }
}

TEST(BodyMass, ComesFromDensityAndArea) {
    World world;
    const BodyDef def{.position = {1, 2}, .angle = 1};
    expect_mass(add(world, def, Circle{.center = {3, 4}, .radius = 2}, {.density = 5}), {20 * pi, {3, 4}, 40 * pi});
    expect_mass(add(world, def, Polygon::box({1, 2}, {3, 4}, 0.7F), {.density = 3}), {24, {3, 4}, 24 * 20 / 12.0F});
    expect_mass(add(world, def, Polygon::hull({{0, 0}, {3, 0}, {0, 6}})), {9, {1, 2}, 9 * 45 / 18.0F});
    EXPECT_NEAR(add(world, def, Capsule{{-1, 0}, {1, 0}, 0.5F}).mass(), 2 + pi / 4, 1e-5);
    EXPECT_NEAR(add(world, def, square().rounded(0.5F)).mass(), 3 + pi / 4, 1e-5);
}

TEST(BodyMass, OfSeveralShapesAddsUpAboutTheirCommonCentre) {
    World world;
    const Body body = add(world, {});
    const ShapeId second = world.create_shape(body.id(), square().transformed({4, 0}), {.density = 3});
    expect_mass(body, {4, {3, 0}, 4.0F / 6 + 9 + 3});
    world.destroy(second);
    expect_mass(body, unit_square);
}

TEST(BodyMass, StaysRightForASmallShapeFarFromTheOrigin) {
    World world;
    const Body body = add(world, {}, Polygon::box({0.125F, 0.125F}, {1024, 0}), {.density = 16});
    expect_mass(body, {1, {1024, 0}, 0.0625F / 6});
}

TEST(BodyMass, StaysRightAfterAFarHeavierShapeIsGone) {
    World world;
    const Body body = add(world, {});
    world.destroy(world.create_shape(body.id(), Circle{.center = {300, 0}, .radius = 100}, {.density = 1e9F}));
    expect_mass(body, unit_square);
}

TEST(BodyMass, IsOneWithoutAMassiveShape) {
    World world;
    for (const Body& body : {world[world.create_body()], add(world, {}, square(), {.density = 0}),
                             add(world, {}, Segment{{1, 0}, {2, 0}})}) {
        expect_mass(body, {1, {0, 0}, 0});
        body.apply_impulse({2, 0}, {0, 1});
        EXPECT_TRUE(is_near(body.velocity(), {2, 0}));
        EXPECT_EQ(body.angular_velocity(), 0);
    }
}

TEST(BodyMass, FollowsEditsAndKeepsTheOriginAndVelocity) {
    World world;
    const Body body = add(world, {.position = {1, 2}, .angle = 1, .velocity = {3, 4}, .angular_velocity = 5});
    first_shape(world, body).set_density(6);
    expect_mass(body, {6, {0, 0}, 1});
    first_shape(world, body).set_geometry(Circle{.center = {2, 0}, .radius = 1});
    expect_mass(body, {6 * pi, {2, 0}, 3 * pi});
    EXPECT_TRUE(is_near(body.position(), {1, 2}));
    EXPECT_TRUE(is_near(body.velocity(), {3, 4}, 0));
}

TEST(BodyMass, ThatTheUserSetsStandsInForTheShapes) {
    World world;
    const Body body = add(world, {.position = {1, 2}});
    const MassProperties set{.mass = 7, .center = {0, -1}, .inertia = 3};
    body.set_mass_properties(set);
    first_shape(world, body).set_density(6);
    expect_mass(body, set);
    EXPECT_TRUE(is_near(body.position(), {1, 2}));
    body.set_mass_properties(std::nullopt);
    expect_mass(body, {6, {0, 0}, 1});
    EXPECT_FALSE(body.mass_properties());
}

TEST(BodyMass, HasNoInertiaWhileTheRotationIsFixed) {
    World world;
    const Body body = add(world, {.angular_velocity = 3});
    body.set_fixed_rotation(true);
    expect_mass(body, {1, {0, 0}, 0});
    EXPECT_EQ(body.angular_velocity(), 0);
    body.set_fixed_rotation(false);
    expect_mass(body, unit_square);
}

TEST(BodyMass, ThatChangesReachesTheContactsThatExist) {
    World world(weightless);
    const Body left = add(world, {}, square(), slippery);
    const Body right = add(world, {.position = {1, 0}}, square(), slippery);
    run(world, 0.2F);
    first_shape(world, right).set_density(3);
    left.set_velocity({4, 0});
    world.step(tick);
    EXPECT_TRUE(is_near(right.velocity(), {1, 0}, 1e-3F));
}

TEST(Compound, RestsOnItsLegsAndItsShapesDoNotCollide) {
    World world(sleepless);
    add_ground(world);
    const Body table = add(world, {.position = {0, 1.2F}}, Polygon::box({1, 0.1F}));
    for (const float x : {-0.9F, 0.9F}) world.create_shape(table.id(), Polygon::box({0.1F, 0.5F}, {x, -0.5F}));
    run(world, 2);
    EXPECT_TRUE(is_near(table.position(), {0, 1}, 0.005F));
    EXPECT_EQ(world.profile().contacts, 2U);
}

} // namespace
} // namespace cairn::test
