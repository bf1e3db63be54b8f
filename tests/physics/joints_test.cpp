// Each type of joint against closed forms.
#include <algorithm>
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

constexpr float no_limit = std::numeric_limits<float>::infinity();

// The mean time between the rising zeros of `measure`.
float period_of(World& world, float seconds, const std::function<float()>& measure, float dt = tick) {
    std::vector<float> zeros;
    float before = measure();
    for (int step = 0; static_cast<float>(step) * dt < seconds; ++step) {
        world.step(dt);
        const float now = measure();
        if (before < 0 && now >= 0) zeros.push_back((static_cast<float>(step) + before / (before - now)) * dt);
        before = now;
    }
    return zeros.size() < 2 ? 0 : (zeros.back() - zeros.front()) / static_cast<float>(zeros.size() - 1);
}

class Jointed : public testing::Test {
protected:
    Joint join(const ConstBody& a, const ConstBody& b, const AnyJoint& joint, const JointDef& def = {}) {
        return world[world.create_joint(a.id(), b.id(), joint, def)];
    }

    World world{sleepless};
    Body ground = world[world.create_body({.type = BodyType::Static})];
};

TEST_F(Jointed, APendulumHasItsPeriodAndKeepsItsSwing) {
    const float start = 0.5F;
    const Body bob = add(world, {.position = turned({0, -2}, start)}, disc(0.25F));
    const Joint hinge = join(ground, bob, RevoluteJoint{});
    const float small_swing = 2 * pi * std::sqrt((bob.inertia() / bob.mass() + 4) / 20);
    const float period = small_swing * (1 + start * start / 16 + 11 * std::pow(start, 4.0F) / 3072);
    EXPECT_NEAR(period_of(world, 30, [&] { return bob.position().x; }), period, 0.001F * period);
    EXPECT_NEAR(worst_during(world, 3, [&] { return hinge.angle() + start; }), start, 0.005);
}

TEST_F(Jointed, ARodSwingsAsAPointPendulum) {
    const Body bob = add(world, {.position = turned({0, -3}, 0.05F)}, disc(0.25F));
    const Joint rod = join(bob, ground, DistanceJoint{.anchor_a = bob.position()});
    EXPECT_NEAR(period_of(world, 20, [&] { return bob.position().x; }), 2 * pi * std::sqrt(0.3F), 0.003);
    EXPECT_NEAR(rod.travel(), 3, 0.001);
}

TEST_F(Jointed, SpringsHaveTheirPeriodsAndKeepTheirSwing) {
    world.set_gravity({0, 0});
    const Spring spring{.hertz = 1.5F};
    const std::vector<AnyJoint> joints{DistanceJoint{.anchor_a = {-5, 0}, .spring = spring},
                                       PrismaticJoint{.spring = spring}, WheelJoint{.axis = {1, 0}, .spring = spring},
                                       WeldJoint{.linear_spring = spring}, TargetJoint{.spring = spring}};
    for (const AnyJoint& joint : joints) {
        const Body weight = add(world, {.velocity = {1, 0}}, square(), {.density = 7});
        join(ground, weight, joint);
        EXPECT_NEAR(period_of(world, 5, [&] { return weight.position().x; }), 1 / 1.5F, 0.003) << joint.index();
        EXPECT_NEAR(worst_during(world, 1, [&] { return speed(weight); }), 1, 0.02) << joint.index();
        world.destroy(weight.id());
    }
}

TEST_F(Jointed, TorsionSpringsHaveTheirPeriodAboutTheHinge) {
    world.set_gravity({0, 0});
    const Spring spring{.hertz = 0.8F};
    for (const AnyJoint& joint : {AnyJoint(RevoluteJoint{.spring = spring}), AnyJoint(WeldJoint{.spring = spring})}) {
        const Body arm = add(world, {.position = {2, 0}, .velocity = {0, 2}, .angular_velocity = 1});
        const Joint hinge = join(ground, arm, joint);
        EXPECT_NEAR(period_of(world, 6, [&] { return hinge.angle(); }), 1.25, 0.005) << joint.index();
        world.destroy(arm.id());
    }
}

TEST_F(Jointed, ASpringSagsByItsLoadHoweverStiff) {
    for (const float hertz : {1.0F, 5.0F, 40.0F}) {
        const Body weight = add(world, {});
        const Joint slider =
            join(ground, weight, PrismaticJoint{.axis = {0, -2}, .spring = Spring{hertz, 1}, .rest = 0.5F});
        run(world, 4);
        const float sag = 10 / std::pow(2 * pi * hertz, 2.0F);
        EXPECT_NEAR(slider.travel() - 0.5F, sag, 0.01F * sag) << hertz;
        world.destroy(weight.id());
    }
}

TEST_F(Jointed, ADampedSpringDecaysAtItsRate) {
    world.set_gravity({0, 0});
    const Body weight = add(world, {});
    const Joint slider = join(ground, weight, PrismaticJoint{.spring = Spring{1, 0.1F}, .rest = 1});
    EXPECT_NEAR(worst_during(world, 1, [&] { return slider.travel(); }), 1 + std::exp(-0.1F * pi / std::sqrt(0.99F)),
                0.01);
}

TEST_F(Jointed, AMotorStallsAtItsTorque) {
    const Body arm = add(world, {.position = {2, 0}}); // It takes 20 N m to hold.
    const Joint hinge = join(ground, arm, RevoluteJoint{.motor = Motor{.max_force = 20.1F}});
    run(world, 2);
    EXPECT_NEAR(hinge.angle(), 0, 1e-4);
    EXPECT_NEAR(hinge.motor_force(), 20, 0.01);
    EXPECT_NEAR(hinge.torque(), 20, 0.01);
    EXPECT_TRUE(is_near(hinge.force(), {0, 10}, 0.01F));

    hinge.set_motor(Motor{.speed = 1, .max_force = 15});
    run(world, 0.1F);
    EXPECT_NEAR(hinge.motor_force(), 15, 1e-3);
    EXPECT_NEAR(arm.angular_velocity(), -5 / (4 + arm.inertia()) * 0.1F, 1e-3);
}

TEST_F(Jointed, AMotorCountsWholeTurnsUpToALimit) {
    const Body wheel = add(world, {}, disc(1));
    const Joint hinge = join(ground, wheel, RevoluteJoint{.limits = Limits{-1, 500}, .motor = Motor{250, 1e6F}});
    run(world, 1);
    EXPECT_NEAR(hinge.angle(), 250, 0.01);
    run(world, 2);
    EXPECT_NEAR(hinge.angle(), 500, 0.001);
    EXPECT_NEAR(wheel.angular_velocity(), 0, 0.001);
}

TEST_F(Jointed, LimitsAreReachedAndNotPassed) {
    const Body arm = add(world, {.position = {2, 0}, .velocity = {0, -40}, .angular_velocity = -20});
    const Joint hinge = join(ground, arm, RevoluteJoint{.limits = Limits{-0.7F, 0.2F}});
    const Body block = add(world, {.position = {20, 0}, .velocity = {0, 50}});
    const Joint slider =
        join(ground, block, PrismaticJoint{.anchor = {20, 0}, .axis = {0, 1}, .limits = Limits{-1, 2}});
    EXPECT_NEAR(worst_during(world, 0.5F, [&] { return slider.travel(); }), 2, 0.001);
    EXPECT_NEAR(worst_during(world, 2, [&] { return -hinge.angle(); }), 0.7, 0.001);
    EXPECT_NEAR(slider.travel(), -1, 0.001);
    EXPECT_NEAR(hinge.torque(), 20 * std::cos(0.7F), 0.02);
}

TEST_F(Jointed, ASliderFallsAlongItsSlope) {
    const Body block = add(world, {.position = {1, 1}, .angle = 0.3F});
    const Joint slider = join(ground, block, PrismaticJoint{.axis = turned({1, 0}, -0.5F)});
    run(world, 2);
    EXPECT_TRUE(is_near(block.velocity(), turned({20 * std::sin(0.5F), 0}, -0.5F), 0.002F));
    EXPECT_NEAR(block.angle(), 0.3, 1e-4);
    EXPECT_NEAR(glm::length(slider.force()), 10 * std::cos(0.5F), 0.01);
}

TEST_F(Jointed, ARopeHoldsOnlyWhenTaut) {
    const Body weight = add(world, {.position = {0, -1}});
    const Joint rope = join(ground, weight, DistanceJoint{.anchor_b = {0, -1}, .limits = Limits{0, 4}});
    run(world, 0.5F);
    EXPECT_NEAR(weight.velocity().y, -5, 1e-4);
    EXPECT_NEAR(worst_during(world, 1, [&] { return rope.travel(); }), 4, 0.001);
    EXPECT_TRUE(is_near(rope.force(), {0, 10}, 0.001F));
}

TEST_F(Jointed, AtwoodsMachineAccelerates) {
    for (const float ratio : {1.0F, 2.0F}) {
        const Body a = add(world, {.position = {-2, 0}}, square(), {.density = 3});
        const Body b = add(world, {.position = {2, 0}}, square(), {.density = 2});
        const Joint pulley =
            join(a, b,
                 PulleyJoint{
                     .anchor_a = {-2, 0}, .anchor_b = {2, 0}, .wheel_a = {-2, 10}, .wheel_b = {2, 10}, .ratio = ratio});
        run(world, 1);
        // (T / 3 - g) + ratio (ratio T / 2 - g) = 0
        const float tension = 10 * (1 + ratio) / (1.0F / 3 + ratio * ratio / 2);
        EXPECT_NEAR(a.velocity().y, tension / 3 - 10, 0.002);
        EXPECT_NEAR(pulley.force().y, ratio * tension, 0.01);
        EXPECT_NEAR(pulley.travel(), 10 + 10 * ratio, 0.001);
        world.destroy(a.id());
        world.destroy(b.id());
    }
}

TEST_F(Jointed, GearsKeepTheirRatioAndPassOnTorque) {
    const Body small = add(world, {}, disc(0.5F));
    const Body large = add(world, {.position = {2, 0}}, disc(1.5F));
    const Joint first = join(ground, small, RevoluteJoint{.motor = Motor{1000, 30}});
    const Joint second = join(ground, large, RevoluteJoint{.anchor = {2, 0}});
    join(small, large, GearJoint{.ratio = 3});
    run(world, 5);
    EXPECT_NEAR(small.angular_velocity(), 5 * 30 / (small.inertia() + large.inertia() / 9), 0.1);
    EXPECT_NEAR(first.angle(), -3 * second.angle(), 0.002);
    EXPECT_GT(first.angle(), 300);
}

TEST_F(Jointed, AFastSpinningWeldedPairKeepsItsAngularMomentum) {
    world.set_gravity({0, 0});
    const Body a = add(world, {.position = {-1, 0}, .velocity = {0, -30}, .angular_velocity = 30});
    const Body b =
        add(world, {.position = {0.5F, 0}, .velocity = {0, 15}, .angular_velocity = 30}, square(), {.density = 2});
    const Joint weld = join(a, b, WeldJoint{});
    const float before = angular_momentum(world);
    const float energy_before = energy(world);
    // It turns half a radian a step, so the first steps must trade its tangents for chords.
    EXPECT_LT(worst_during(world, 1, [&] { return weld.travel(); }), 0.02);
    const float settled = angular_momentum(world);
    EXPECT_NEAR(settled, before, 0.01F * before);
    EXPECT_LT(worst_during(world, 20, [&] { return weld.travel(); }), 0.001);
    EXPECT_NEAR(angular_momentum(world), settled, 0.001F * before);
    EXPECT_NEAR(energy(world), energy_before, 0.05F * energy_before);
    EXPECT_NEAR(weld.angle(), 0, 0.001);
}

TEST_F(Jointed, ATargetDragsWithNoMoreThanItsForce) {
    const Body crate = add(world, {});
    const Joint hand = join(ground, crate, TargetJoint{.anchor = {0.3F, 0.4F}, .spring = {5, 1}});
    hand.set_target({3, 4});
    crate.set_angular_damping(5);
    run(world, 6);
    EXPECT_TRUE(is_near(hand.anchor_b(), {3, 4 - 10 / std::pow(10 * pi, 2.0F)}, 0.001F));

    hand.set_max_force(25);
    hand.set_target({3003, 4004});
    run(world, 0.5F);
    EXPECT_NEAR(glm::length(hand.force()), 25, 0.01);
    EXPECT_TRUE(is_near(crate.velocity(), Vec2{15, 10} * 0.5F, 0.1F));
}

TEST_F(Jointed, AMotorJointBrakesAlikeInEveryDirection) {
    world.set_gravity({0, 0});
    const Body puck = add(world, {.position = {5, 5}, .velocity = {3, 4}, .angular_velocity = 6});
    const Joint floor = join(ground, puck, MotorJoint{.max_force = 2, .motor = Motor{.max_force = 0.5F}});
    run(world, 1);
    EXPECT_TRUE(is_near(puck.velocity(), Vec2{3, 4} * 0.6F, 0.001F));
    EXPECT_NEAR(puck.angular_velocity(), 6 - 0.5F / puck.inertia(), 0.001);
    floor.set_velocity({-1, 0});
    floor.set_max_force(no_limit);
    world.step(tick);
    EXPECT_TRUE(is_near(puck.velocity(), {-1, 0}));
}

TEST_F(Jointed, ACarDrivesAtItsWheelsSpeed) {
    add_ground(world, {.material = {.friction = 1}});
    const Body chassis = add(world, {.position = {0, 1}}, Polygon::box({1.5F, 0.2F}), {.density = 10});
    for (const float x : {-1.0F, 1.0F}) {
        const Body wheel = add(world, {.position = {x, 0.4F}}, disc(0.4F), {.density = 3, .material = {.friction = 1}});
        join(chassis, wheel,
             WheelJoint{.anchor = wheel.position(), .limits = Limits{-0.3F, 0.3F}, .motor = Motor{-20, 15}});
    }
    run(world, 6);
    EXPECT_TRUE(is_near(chassis.velocity(), {8, 0}, 0.01F));
    EXPECT_NEAR(chassis.angle(), 0, 0.001);
}

TEST_F(Jointed, AKinematicBodyCarriesWhatIsWeldedToIt) {
    const Body arm = add(world, {.type = BodyType::Kinematic, .velocity = {1, 0}, .angular_velocity = 2});
    const Body load = add(world, {.position = {3, 0}});
    join(load, arm, WeldJoint{.anchor = {1, 0}});
    run(world, 3);
    EXPECT_TRUE(is_near(load.position(), Vec2{3, 0} + turned({3, 0}, 6), 0.002F));
}

} // namespace
} // namespace cairn::test
