// Motors, springs and pulleys at the ends of their strength and their travel.
#include <cmath>
#include <limits>

#include "support/rigging.hpp"
#include "support/trial.hpp"

namespace cairn::test {
namespace {

void expect_motor_stops_at_its_limit(Trial& trial) {
    trial.world.set_sleep(true);
    Rigging rig(trial.world);
    const Body arm = trial.add_box({1, 0}, {1, 0.1F});
    const float way = trial.random.chance(0.5F) ? 1 : -1;
    const float strength = trial.random.chance(0.5F) ? std::numeric_limits<float>::infinity()
                                                     : arm.mass() * trial.random.log_uniform(100, 1e9F);
    const Motor motor{way * trial.random.log_uniform(1, 30), strength};
    const std::array<AnyJoint, 3> kinds{RevoluteJoint{.limits = Limits{-1, 1}, .motor = motor},
                                        PrismaticJoint{.axis = {1, 1}, .limits = Limits{-1, 1}, .motor = motor},
                                        DistanceJoint{.anchor_a = arm.position() + Vec2{0, 2},
                                                      .anchor_b = arm.position(),
                                                      .limits = Limits{1, 3},
                                                      .motor = motor}};
    const Joint joint = rig.join(rig.ground, arm, trial.random.pick(kinds));
    EXPECT_LT(trial.worst_during(3, [&] { return joint.linear_separation() + joint.angular_separation(); }), 0.01F);
    const float place = joint.type() == JointType::Revolute ? joint.angle() : joint.travel();
    EXPECT_NEAR(place, way > 0 ? joint.limits()->upper : joint.limits()->lower, 0.002F);
    EXPECT_FALSE(arm.awake());
}

void expect_servo_keeps_its_hinge(Trial& trial) {
    Rigging rig(trial.world);
    trial.world.set_gravity({0, 0});
    const Spring spring{trial.random.log_uniform(3, 100), trial.random.uniform(0.5F, 1)};
    const float rest = trial.random.uniform(-2.5F, 2.5F);
    const Joint hinge =
        rig.join(rig.ground, trial.add_box({1, 0}, {1, 0.1F}), RevoluteJoint{.spring = spring, .rest = rest});
    EXPECT_LT(trial.worst_during(2, [&] { return hinge.linear_separation(); }), trial.scaled(0.02F));
    EXPECT_NEAR(hinge.angle(), rest, 0.005F);
}

// The light side may be swinging when it arrives.
void expect_pulley_ends_at_its_wheel(Trial& trial) {
    trial.limit_rate(60, 240);
    Rigging rig(trial.world);
    const float ratio = trial.random.log_uniform(0.5F, 2);
    const float excess = trial.random.log_uniform(3, 1000);
    const bool a_is_light = trial.random.chance(0.5F);
    const Body a = rig.add_ball({-2, 5}, 0.25F, a_is_light ? 1 : excess);
    const Body b = rig.add_ball({2, 5}, 0.25F, ratio * (a_is_light ? excess : 1));
    const Joint rope = rig.join(a, b, PulleyJoint{a.position(), b.position(), {-2, 10}, {2, 10}, ratio});
    const Body light = a_is_light ? a : b;
    light.set_velocity({trial.random.uniform(-0.5F, 0.5F), 0});
    EXPECT_LT(trial.worst_during(8, [&] { return rope.linear_separation(); }), 0.1F);
    EXPECT_TRUE(is_near(light.position(), a_is_light ? rope.wheel_a() : rope.wheel_b(), 0.021F));
    EXPECT_LT(top_speed({a, b}), 0.01F);
    EXPECT_NEAR(rope.travel(), rope.length(), 0.005F);
}

TEST(Drives, AMotorOfAnyStrengthStopsAtItsLimitAndSleeps) {
    for_each_trial(0, 48, expect_motor_stops_at_its_limit);
}

TEST(Drives, AStiffSpringDoesNotOpenItsHinge) {
    for_each_trial(100, 24, expect_servo_keeps_its_hinge);
}

TEST(Drives, APulleyEndsWhereASideReachesItsWheel) {
    for_each_trial(200, 12, expect_pulley_ends_at_its_wheel);
}

// A spring of 20 Hz would hold 2 kg up with a sag of 0.6 mm. With only 5 N it falls at 7.5 m/s^2.
TEST(SpringCaps, GiveWayUnderAGreaterForceInAnyDirection) {
    for (const float cap : {5.0F, 25.0F}) {
        const Spring spring{20, 1, cap};
        for (const Vec2& down : {Vec2{0, -1}, Vec2{0.6F, 0.8F}}) {
            for (const AnyJoint& fields :
                 {AnyJoint(PrismaticJoint{.axis = down, .spring = spring}),
                  AnyJoint(WheelJoint{.axis = down, .spring = spring}),
                  AnyJoint(DistanceJoint{.anchor_a = -down, .spring = spring}),
                  AnyJoint(WeldJoint{.linear_spring = spring}), AnyJoint(TargetJoint{.spring = spring})}) {
                World world({.gravity = 10.0F * down});
                Rigging rig(world);
                const Body load = rig.add_ball({0, 0}, 0.5F, 2);
                const Joint joint = rig.join(rig.ground, load, fields);
                run(world, 1);
                EXPECT_TRUE(is_near(load.velocity(), down * (cap < 20 ? 7.5F : 0), 0.01F)) << fields.index();
                EXPECT_TRUE(is_near(joint.force(), -down * std::min(cap, 20.0F), 0.01F)) << fields.index();
            }
        }
    }
}

// Far from its rest, the torque is the cap: the wheel gains T / I in each second. Then it settles there.
TEST(SpringCaps, TurnALimbTowardAPoseWithTheirTorqueInAnyUnits) {
    for (const float unit : {1.0F, 100.0F}) {
        for (const int substeps : {1, 4}) {
            World world({.gravity = {0, 0}, .units_per_meter = unit, .solver = {.substeps = substeps}});
            Rigging rig(world);
            const Body wheel = rig.add_ball({0, 0}, unit, 4);
            const Spring spring{10, 1, 3 * wheel.inertia()};
            const Joint hinge = rig.join(rig.ground, wheel, RevoluteJoint{.spring = spring, .rest = 1});
            EXPECT_EQ(hinge.spring(), spring);
            run(world, 0.5F);
            EXPECT_NEAR(wheel.angular_velocity(), 1.5, 0.001);
            EXPECT_NEAR(hinge.torque() / spring.max_force, 1, 0.001);
            run(world, 20);
            EXPECT_NEAR(hinge.angle(), 1, 0.002);
        }
    }
}

} // namespace
} // namespace cairn::test
