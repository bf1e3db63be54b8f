// A body's fields, frames and type, and disabling it.
#include <array>
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

constexpr std::array all_types{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic};

const BodyDef unusual{.position = {1, 2},
                      .angle = 0.5F,
                      .velocity = {3, 4},
                      .angular_velocity = 5,
                      .linear_damping = 6,
                      .angular_damping = 7,
                      .gravity_scale = -8,
                      .can_sleep = false,
                      .mass_properties = MassProperties{.mass = 9, .center = {0.25F, 0}, .inertia = 10},
                      .user_data = 0xFEDCBA9876543210U};

void expect_motion(const ConstBody& body, const BodyDef& def) {
    EXPECT_TRUE(is_near(body.position(), def.position));
    EXPECT_NEAR(body.angle(), def.angle, 1e-6);
    EXPECT_TRUE(is_near(body.velocity(), def.velocity, 0));
    EXPECT_EQ(body.angular_velocity(), def.angular_velocity);
}

void expect_fields(const ConstBody& body, const BodyDef& def) {
    expect_motion(body, def);
    EXPECT_EQ(body.type(), def.type);
    EXPECT_EQ(body.linear_damping(), def.linear_damping);
    EXPECT_EQ(body.angular_damping(), def.angular_damping);
    EXPECT_EQ(body.gravity_scale(), def.gravity_scale);
    EXPECT_EQ(body.fixed_rotation(), def.fixed_rotation);
    EXPECT_EQ(body.can_sleep(), def.can_sleep);
    EXPECT_EQ(body.awake(), def.awake && def.enabled);
    EXPECT_EQ(body.enabled(), def.enabled);
    EXPECT_EQ(body.user_data(), def.user_data);
    EXPECT_EQ(body.mass_properties().has_value(), def.mass_properties.has_value());
    const MassProperties actual = body.mass_properties().value_or(MassProperties{});
    const MassProperties expected = def.mass_properties.value_or(MassProperties{});
    EXPECT_EQ(actual.mass, expected.mass);
    EXPECT_EQ(actual.inertia, expected.inertia);
    EXPECT_TRUE(is_near(actual.center, expected.center, 0));
}

TEST(BodyFields, ComeFromTheDefinition) {
    World world;
    for (const BodyDef& def : {BodyDef{}, unusual, BodyDef{.fixed_rotation = true}, BodyDef{.awake = false},
                               BodyDef{.velocity = {1, 0}, .enabled = false}}) {
        expect_fields(world[world.create_body(def)], def);
    }
}

TEST(BodyFields, EachHaveASetter) {
    World world;
    const Body body = add(world, {.type = BodyType::Static, .fixed_rotation = true, .enabled = false});
    body.set_type(unusual.type);
    body.set_enabled(unusual.enabled);
    body.set_fixed_rotation(unusual.fixed_rotation);
    body.set_transform(unusual.position, unusual.angle);
    body.set_velocity(unusual.velocity);
    body.set_angular_velocity(unusual.angular_velocity);
    body.set_linear_damping(unusual.linear_damping);
    body.set_angular_damping(unusual.angular_damping);
    body.set_gravity_scale(unusual.gravity_scale);
    body.set_can_sleep(unusual.can_sleep);
    body.set_mass_properties(unusual.mass_properties);
    body.set_user_data(unusual.user_data);
    expect_fields(body, unusual);
}

TEST(BodyFields, AreNotLeftBehindInAReusedSlot) {
    World world(weightless);
    const Body first = add(world, unusual);
    first.apply_force({100, 0}, {0, 5});
    world.destroy(first.id());
    const Body second = add(world, {});
    world.step(tick);
    expect_fields(second, {});
}

TEST(BodyFrames, ConvertPointsBothWays) {
    World world;
    const Body body = add(world, {.position = {1, 2}, .angle = pi / 2}, Circle{.center = {3, 0}, .radius = 1});
    EXPECT_TRUE(is_near(body.position(), {1, 2}));
    EXPECT_TRUE(is_near(body.center(), {1, 5}));
    EXPECT_TRUE(is_near(body.world_point({2, 1}), {0, 4}));
    EXPECT_TRUE(is_near(body.local_point({0, 4}), {2, 1}));
}

TEST(BodyFrames, VelocityAtAPointAddsTheSpinAboutTheCentre) {
    World world;
    const Body body = add(world, {.velocity = {1, 0}, .angular_velocity = 2}, Circle{.center = {3, 0}, .radius = 1});
    EXPECT_TRUE(is_near(body.velocity_at({3, 0}), {1, 0}));
    EXPECT_TRUE(is_near(body.velocity_at({4, 2}), {-3, 2}));
}

TEST(BodyFrames, AnglesAreWrapped) {
    World world;
    for (const float angle : {0.0F, 3.0F, pi, -pi, 4.0F, -4.0F, 100.0F, -12345.0F}) {
        const float wrapped = world[world.create_body({.angle = angle})].angle();
        EXPECT_GT(wrapped, -pi) << angle;
        EXPECT_LE(wrapped, pi) << angle;
        EXPECT_TRUE(is_near(turned({1, 0}, wrapped), turned({1, 0}, angle))) << angle;
    }
}

TEST(Teleport, KeepsTheVelocityAndHitsNothingOnTheWay) {
    World world(weightless);
    const Body bystander = add(world, {.position = {5, 0}});
    const Body body = add(world, {.velocity = {0, 1}, .angular_velocity = 2}, Circle{.center = {0.2F, 0}, .radius = 1});
    world.step(tick);
    body.set_transform({10, 0}, 1);
    expect_motion(body, {.position = {10, 0}, .angle = 1, .velocity = {0, 1}, .angular_velocity = 2});
    world.step(tick);
    EXPECT_TRUE(is_near(body.velocity(), {0, 1}));
    expect_motion(bystander, {.position = {5, 0}});
}

TEST(Teleport, BringsTheShapesAlong) {
    for (const BodyType type : all_types) {
        World world;
        const Body shelf =
            add(world, {.type = type, .position = {50, 50}, .gravity_scale = 0}, square(), {.density = 1e6F});
        const Body ball = add(world, {.position = {0, 2}}, disc(0.5F));
        world.step(tick);
        shelf.set_transform({0, 0}, 0);
        run(world, 1);
        EXPECT_NEAR(ball.position().y, 1, 0.005);
    }
}

TEST(BodyTypes, OnlyDynamicBodiesHaveMassOrFall) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
        World world;
        const Body body = add(world, {.type = type, .position = {1, 2}}, Circle{.center = {3, 0}, .radius = 1});
        run(world, 0.5F);
        expect_motion(body, {.position = {1, 2}});
        EXPECT_TRUE(is_near(body.center(), {1, 2}));
        EXPECT_EQ(body.mass(), 0);
        EXPECT_EQ(body.inertia(), 0);
        EXPECT_FALSE(body.awake());
    }
}

TEST(BodyTypes, BecomingStaticLosesTheVelocityAndKeepsTheOrigin) {
    World world;
    const Body body = add(world, unusual);
    body.set_type(BodyType::Static);
    run(world, 0.5F);
    expect_motion(body, {.position = unusual.position, .angle = unusual.angle});
    body.set_type(BodyType::Dynamic);
    expect_motion(body, {.position = unusual.position, .angle = unusual.angle});
    EXPECT_EQ(body.mass(), 9);
}

TEST(BodyTypes, BecomingKinematicKeepsTheVelocity) {
    World world;
    const Body body = add(world, {.velocity = {1, 0}});
    body.set_type(BodyType::Kinematic);
    run(world, 1);
    expect_motion(body, {.position = {1, 0}, .velocity = {1, 0}});
}

TEST(BodyTypes, AStackStandsThroughEveryChangeOfItsMiddle) {
    for (const BodyType from : all_types) {
        for (const BodyType to : all_types) {
            World world(sleepless);
            add_ground(world);
            const Body middle = add_tower(world, 3)[1];
            middle.set_type(from);
            run(world, 0.2F);
            middle.set_type(to);
            EXPECT_EQ(middle.type(), to);
            EXPECT_LT(drift(world, 0, 0.5F), 0.01F);
        }
    }
}

TEST(BodyTypes, BecomingDynamicMeetsTheGroundThatItTouched) {
    for (const BodyType type : {BodyType::Static, BodyType::Kinematic}) {
        World world;
        add_ground(world);
        const Body box = add(world, {.type = type, .position = {0, 0.52F}});
        run(world, 0.2F);
        box.set_type(BodyType::Dynamic);
        run(world, 1);
        EXPECT_NEAR(box.position().y, 0.5, 0.005);
    }
}

TEST(Kinematic, MovesAtItsVelocityThroughAllButDynamicBodies) {
    World world;
    add_static(world, {1, 0}, square());
    add(world, {.type = BodyType::Kinematic, .position = {2, 0}});
    const Body body = add(world, {.type = BodyType::Kinematic, .velocity = {3, 0}, .angular_velocity = 1});
    run(world, 1);
    EXPECT_TRUE(is_near(body.position(), {3, 0}));
    EXPECT_NEAR(body.angle(), 1, 1e-4);
    EXPECT_TRUE(body.awake());
    body.set_velocity({0, 0});
    body.set_angular_velocity(0);
    EXPECT_FALSE(body.awake());
}

TEST(Kinematic, PushesAnyMassWithoutSlowing) {
    World world(weightless);
    const Body pusher = add(world, {.type = BodyType::Kinematic, .velocity = {1, 0}});
    const Body load = add(world, {.position = {1.5F, 0}}, square(), {.density = 1e5F});
    run(world, 2);
    EXPECT_TRUE(is_near(pusher.velocity(), {1, 0}, 0));
    EXPECT_TRUE(is_near(load.position(), {3, 0}, 0.02F));
}

TEST(Kinematic, IsDrivenToAPose) {
    Random random(1);
    World world;
    const Body body = add(world, {.type = BodyType::Kinematic}, Circle{.center = {1, 0}, .radius = 1});
    for (int move = 0; move < 50; ++move) {
        const Vec2 position = random.point(5);
        const float angle = random.uniform(-3, 3);
        const float dt = random.uniform(0.005F, 0.1F);
        body.drive_to(position, angle, dt);
        world.step(dt);
        ASSERT_TRUE(is_near(body.position(), position));
        ASSERT_NEAR(body.angle(), angle, 1e-4);
    }
}

TEST(Kinematic, IsDrivenTheShorterWayAndKeepsGoing) {
    World world;
    const Body body = add(world, {.type = BodyType::Kinematic, .angle = 3});
    body.drive_to({1, 0}, -3, 0.5F);
    EXPECT_NEAR(body.angular_velocity(), (2 * pi - 6) / 0.5F, 1e-5);
    run(world, 1);
    EXPECT_TRUE(is_near(body.position(), {2, 0}));
}

TEST(Kinematic, CarriesItsLoadWhileDriven) {
    World world;
    const Body platform = add(world, {.type = BodyType::Kinematic}, Polygon::box({2, 0.5F}));
    const Body load = add(world, {.position = {0, 1}});
    for (int step = 1; step <= 120; ++step) {
        const float swing = 1 - std::cos(static_cast<float>(step) * tick);
        platform.drive_to({2 * swing, swing}, 0, tick);
        world.step(tick);
    }
    EXPECT_TRUE(is_near(load.position() - platform.position(), {0, 1}, 0.005F));
}

TEST(Disabled, KeepsItsStateAndGoesOnFromIt) {
    World world;
    const BodyDef def{.position = {1, 2}, .angle = 1, .velocity = {3, 0}, .angular_velocity = 4};
    const Body body = add(world, def);
    body.set_enabled(false);
    run(world, 1);
    expect_motion(body, def);
    EXPECT_FALSE(body.awake());
    body.set_enabled(true);
    run(world, 0.5F);
    EXPECT_TRUE(is_near(body.velocity(), {3, -5}, 1e-4F));
}

TEST(Disabled, CollidesWithNothing) {
    for (const BodyType type : all_types) {
        World world;
        const Body ghost = add(world, {.type = type, .enabled = false});
        world.create_shape(ghost.id(), disc(1));
        const Body ball = add(world, {.position = {0, 2}}, disc(0.5F));
        run(world, 1);
        EXPECT_TRUE(is_near(ball.velocity(), {0, -10}, 1e-4F));
    }
}

TEST(Disabled, CollidesAgainAsItWasEditedMeanwhile) {
    World world;
    const Body shelf = add(world, {.position = {20, 0}}, square(0.1F));
    world.step(tick);
    shelf.set_enabled(false);
    shelf.set_type(BodyType::Static);
    shelf.set_transform({0, 0}, 0);
    first_shape(world, shelf).set_geometry(square(1));
    shelf.set_enabled(true);
    const Body ball = add(world, {.position = {0.8F, 2}}, disc(0.5F));
    run(world, 1);
    EXPECT_TRUE(is_near(ball.position(), {0.8F, 1.5F}, 0.005F));
}

TEST(BodyVectors, AreTurnedAndNotMoved) {
    World world;
    const Body body = add(world, {.position = {1e6F, 5}, .angle = pi / 2});
    EXPECT_TRUE(is_near(body.world_vector({2, 1}), {-1, 2}));
    EXPECT_TRUE(is_near(body.local_vector({-1, 2}), {2, 1}));
}

} // namespace
} // namespace cairn::test
