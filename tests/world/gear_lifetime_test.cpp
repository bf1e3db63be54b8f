// A gear between two joints, as those and their bodies are edited.
#include "support/joint_samples.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

// Two wheels on a chassis that is welded to the world. The first is driven at 2 rad/s, and so the second at -1.
class GearBox : public testing::Test {
protected:
    Joint add_axle(float x, const std::optional<Motor>& motor) {
        const Body wheel = add(world, {.position = {x, 0}}, disc(0.4F));
        return world[world.create_joint(chassis.id(), wheel.id(), RevoluteJoint{.anchor = {x, 0}, .motor = motor})];
    }

    // Of the second wheel, from rest.
    float output() {
        world[second.body_b()].set_angular_velocity(0);
        run(world, 0.2F);
        EXPECT_EQ(broken_invariant(world), "");
        return second.angular_speed();
    }

    // NOLINTBEGIN(misc-non-private-member-variables-in-classes)
    World world{weightless};
    Body chassis = add(world, {}, disc(2), {.filter = {.mask = 0}});
    Joint mount = world[world.create_joint(world.create_body({.type = BodyType::Static}), chassis.id(), WeldJoint{})];
    Joint first = add_axle(-1, Motor{.speed = 2});
    Joint second = add_axle(1, std::nullopt);
    Joint gear = world[world.create_gear(first.id(), second.id(), {.ratio = 2}, {.user_data = 5})];
    // NOLINTEND(misc-non-private-member-variables-in-classes)
};

TEST_F(GearBox, NamesItsJointsAndTheirMovingEnds) {
    EXPECT_TRUE(gear.type() == JointType::Gear && gear.ratio() == 2 && gear.user_data() == 5);
    EXPECT_TRUE(gear.joint_a() == first.id() && gear.joint_b() == second.id());
    EXPECT_TRUE(gear.body_a() == first.body_b() && gear.body_b() == second.body_b());
    EXPECT_EQ(first.joint_a(), JointId{});

    const Body wheel = add(world, {.position = {5, 0}});
    const JointId reversed = world.create_joint(wheel.id(), mount.body_a(), RevoluteJoint{.anchor = {5, 0}});
    EXPECT_EQ(world[world.create_gear(first.id(), reversed)].body_b(), wheel.id());
    run(world, 0.2F);
    EXPECT_NEAR(wheel.angular_velocity(), 2, 0.01);
}

TEST_F(GearBox, RefusesWhatCannotBeCoupled) {
    const std::uint64_t before = world.state_hash();
    EXPECT_TRUE(is_refused({"World::create_gear", "the same"}, [&] { world.create_gear(first.id(), first.id()); }));
    EXPECT_TRUE(is_refused({"a weld joint"}, [&] { world.create_gear(first.id(), mount.id()); }));
    EXPECT_TRUE(is_refused({"a gear joint"}, [&] { world.create_gear(gear.id(), first.id()); }));
    EXPECT_TRUE(is_refused({"ratio"}, [&] { world.create_gear(first.id(), second.id(), {.ratio = 0}); }));
    EXPECT_TRUE(is_refused({"World::create_gear"}, [&] { world.create_gear(first.id(), {}); }));
    EXPECT_EQ(world.state_hash(), before);
}

TEST_F(GearBox, GoesWithAJoint) {
    world.destroy(first.id());
    EXPECT_FALSE(world.contains(gear.id()));
    EXPECT_EQ(output(), 0);
}

TEST_F(GearBox, GoesWithTheChassis) {
    world.destroy(chassis.id());
    EXPECT_EQ(world.joint_count(), 0U);
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_F(GearBox, BreaksInTheSameStepAsItsJoint) {
    first.set_break_torque(0.01F);
    gear.set_break_torque(0.01F);
    world.step(tick);
    EXPECT_EQ(world.events().joints_broken.size(), 2U);
    EXPECT_EQ(world.joint_count(), 2U);
    EXPECT_EQ(broken_invariant(world), "");
}

TEST_F(GearBox, FollowsItsChassisBeingDisabledOrChangingType) {
    chassis.set_enabled(false);
    world[first.body_b()].set_angular_velocity(2);
    EXPECT_EQ(output(), 0);
    chassis.set_enabled(true);
    for (const BodyType type : {BodyType::Dynamic, BodyType::Static, BodyType::Kinematic}) {
        chassis.set_type(type);
        EXPECT_NEAR(output(), -1, 0.01);
    }
}

TEST_F(GearBox, MeshesAnewAfterATeleport) {
    run(world, 0.2F);
    world[second.body_b()].set_transform({1, 0}, 2);
    run(world, 0.5F);
    EXPECT_NEAR(second.angle(), 1.5, 0.01);
}

TEST_F(GearBox, SleepsOnceItStops) {
    world.set_sleep(true);
    first.set_limits(Limits{0, 1});
    run(world, 2);
    EXPECT_NEAR(second.angle(), -0.5, 0.002);
    EXPECT_FALSE(chassis.awake());
}

} // namespace
} // namespace cairn::test
