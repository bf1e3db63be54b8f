// Gears between two joints, against closed forms.
#include <cmath>

#include "support/rigging.hpp"
#include "support/trial.hpp"

namespace cairn::test {
namespace {

struct Axle {
    Body wheel;
    Joint hinge;
};

Axle add_axle(Rigging& rig, const Body& base, const Vec2& center, float radius, float mass) {
    const Body wheel = rig.add_ball(center, radius, mass);
    return {wheel, rig.join(base, wheel, RevoluteJoint{.anchor = center})};
}

Joint couple(World& world, const Joint& a, const Joint& b, float ratio) {
    return world[world.create_gear(a.id(), b.id(), {.ratio = ratio})];
}

float random_ratio(Random& random) {
    const float size = random.log_uniform(0.1F, 10);
    return random.chance(0.5F) ? size : -size;
}

// With the carrier's angle c and the second gear's angle x on it, the gears turn by c - r x and c + x. A torque T on
// the first gives  M (c'', x'') = T (1, -r),  for the matrix M of the kinetic energy.
void expect_gearbox_turns_its_carrier(Trial& trial) {
    trial.world.set_gravity({0, 0});
    Rigging rig(trial.world);
    const Axle carrier = add_axle(rig, rig.ground, {0, 0}, 2, trial.random.log_uniform(1, 100));
    const Axle first = add_axle(rig, carrier.wheel, {1, 0}, 0.4F, trial.random.log_uniform(1, 100));
    const Axle second = add_axle(rig, carrier.wheel, {-0.5F, 1}, 0.7F, trial.random.log_uniform(1, 100));
    const float r = random_ratio(trial.random);
    const Joint gear = couple(trial.world, first.hinge, second.hinge, r);

    const float i1 = first.wheel.inertia();
    const float i2 = second.wheel.inertia();
    const float cc = carrier.wheel.inertia() + first.wheel.mass() + 1.25F * second.wheel.mass() + i1 + i2;
    const float cx = i2 - r * i1;
    const float xx = r * r * i1 + i2;
    const Vec2 response = Vec2{xx + r * cx, -cx - r * cc} / (cc * xx - cx * cx);
    const float torque = 2 / glm::length(response);
    for (long step = std::lround(1 / trial.dt); step > 0; --step) {
        first.wheel.apply_torque(torque);
        trial.world.step(trial.dt);
    }
    EXPECT_TRUE(is_near({carrier.hinge.angular_speed(), second.hinge.angular_speed()}, response * torque, 0.02F));
    EXPECT_NEAR(first.hinge.angle() / r, -second.hinge.angle(), 0.005F);
    EXPECT_LT(gear.angular_separation(), 0.005F);
}

// The rack falls at  g m / (m + I / r^2).  The pinion takes the torque  I a / r.
void expect_rack_turns_its_pinion(Trial& trial) {
    Rigging rig(trial.world);
    const float radius = 0.5F * trial.size;
    const Axle pinion = add_axle(rig, rig.ground, {0, 0}, radius, trial.density);
    const Body rack = rig.add_ball({radius, 0}, radius, trial.density * trial.random.log_uniform(0.01F, 1000));
    const Joint slider = rig.join(rig.ground, rack, PrismaticJoint{.anchor = rack.position(), .axis = {0, 1}});
    const bool rack_first = trial.random.chance(0.5F);
    const Joint gear = rack_first ? couple(trial.world, slider, pinion.hinge, -radius)
                                  : couple(trial.world, pinion.hinge, slider, -1 / radius);
    trial.run(1);
    const float fall = 10 * rack.mass() / (rack.mass() + pinion.wheel.mass() / 2);
    EXPECT_NEAR(slider.linear_speed() / fall, -1, 0.002);
    EXPECT_NEAR(pinion.hinge.angle() * radius, slider.travel(), 0.002);
    const float force = pinion.wheel.mass() / 2 * fall;
    EXPECT_NEAR((rack_first ? -gear.torque() / radius : gear.force().y) / force, 1, 0.01);
    EXPECT_LT(gear.linear_separation() + gear.angular_separation() * radius, 0.001F);
}

// Steering on a chassis that tumbles through space.
void expect_rack_on_a_free_chassis_keeps_momentum(Trial& trial) {
    trial.limit_rate(60, 240);
    trial.world.set_gravity({0, 0});
    Rigging rig(trial.world);
    const Body chassis = rig.add_ball({0, 0}, 2, trial.random.log_uniform(1, 1000));
    const Axle pinion = add_axle(rig, chassis, {1, 0}, 0.3F, 1);
    const Body rack = rig.add_ball({1, 0.3F}, 0.2F, trial.random.log_uniform(0.1F, 10));
    const Joint slider = rig.join(chassis, rack, PrismaticJoint{.anchor = rack.position(), .limits = Limits{-1, 1}});
    couple(trial.world, slider, pinion.hinge, 0.3F);
    pinion.hinge.set_motor(Motor{.speed = 2});
    chassis.set_angular_velocity(trial.random.uniform(1, 3));
    const float spin = angular_momentum(trial.world);
    trial.run(1);
    EXPECT_NEAR(slider.travel(), -0.6F, 0.005F);
    EXPECT_NEAR(angular_momentum(trial.world) / spin, 1, 0.01);
    EXPECT_LT(glm::length(momentum(trial.world)), 0.001F * chassis.mass());
}

// A motor lifts a weight on an arm, through a train of gears of any mass. It needs the weight's torque over the ratio.
void expect_train_lifts_its_load(Trial& trial) {
    Rigging rig(trial.world);
    const Joint input = add_axle(rig, rig.ground, {0, 0}, 0.3F, trial.random.log_uniform(1, 10)).hinge;
    Joint last = input;
    float reduction = 1;
    for (int stage = trial.random.integer(1, 4); stage > 0; --stage) {
        const Vec2 center{stage, 0};
        const Body wheel = stage > 1 ? rig.add_ball(center, 0.3F, trial.random.log_uniform(1, 10))
                                     : rig.add_ball(center + Vec2{1, 0}, 0.3F, trial.random.log_uniform(1, 1000));
        const float ratio = trial.random.uniform(1, 4);
        const Joint next = rig.join(rig.ground, wheel, RevoluteJoint{.anchor = center});
        couple(trial.world, std::exchange(last, next), next, -ratio);
        reduction *= ratio;
    }
    input.set_motor(Motor{.speed = 0.25F * reduction});
    trial.run(3);
    EXPECT_NEAR(last.angle(), 0.75F, 0.02F);
    const float load = 10 * trial.world[last.body_b()].mass() * std::cos(last.angle());
    EXPECT_NEAR(input.motor_force() * reduction / load, 1, 0.05);
}

TEST(Gears, OnAFreeCarrierFollowLagrangesEquations) {
    for_each_trial(0, 24, expect_gearbox_turns_its_carrier);
}

TEST(Gears, LetARackTurnAPinion) {
    for_each_trial(100, 16, expect_rack_turns_its_pinion);
}

TEST(Gears, OnAFreeChassisKeepMomentum) {
    for_each_trial(200, 12, expect_rack_on_a_free_chassis_keeps_momentum);
}

TEST(Gears, InATrainLiftAHeavyLoad) {
    for_each_trial(300, 12, expect_train_lifts_its_load);
}

// A planet rolls round a fixed sun of twice its radius, and so turns three times for each turn of its arm.
TEST(Gears, RollAPlanetRoundASunOnAnArmOfAnyType) {
    for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic}) {
        World world(weightless);
        Rigging rig(world);
        const Axle arm = add_axle(rig, rig.ground, {0, 0}, 0.5F, 1);
        const Axle planet = add_axle(rig, arm.wheel, {1.5F, 0}, 0.5F, 1);
        couple(world, planet.hinge, arm.hinge, -2);
        arm.hinge.set_motor(Motor{.speed = 1});
        arm.wheel.set_type(type);
        arm.wheel.set_angular_velocity(1);
        run(world, 10);
        EXPECT_NEAR(planet.wheel.angular_velocity(), 3, 0.01);
        EXPECT_NEAR(planet.hinge.angle(), 20, 0.01);
    }
}

// The driver bears the torque of the wheel's brake, times the ratio.
TEST(Gears, ReportTheirLoadOnAKinematicBody) {
    World world(weightless);
    Rigging rig(world);
    const Axle wheel = add_axle(rig, rig.ground, {0, 0}, 0.5F, 1);
    const Axle driver = add_axle(rig, rig.ground, {2, 0}, 0.5F, 1);
    const Joint gear = couple(world, wheel.hinge, driver.hinge, 2);
    driver.wheel.set_type(BodyType::Kinematic);
    driver.wheel.set_angular_velocity(1);
    wheel.hinge.set_motor(Motor{.max_force = 30});
    run(world, 1);
    EXPECT_NEAR(wheel.hinge.angular_speed(), -2, 1e-3);
    EXPECT_NEAR(gear.torque(), -2 * 30, 0.1);
}

TEST(Gears, StayInMeshAtManyTurnsAStepAndThroughAChangeOfRatio) {
    World world({.gravity = {0, 0}, .solver = {.substeps = 2}});
    Rigging rig(world);
    const Axle engine = add_axle(rig, rig.ground, {0, 0}, 0.5F, 1);
    const Axle shaft = add_axle(rig, rig.ground, {2, 0}, 0.5F, 1);
    const Joint gear = couple(world, engine.hinge, shaft.hinge, 4);
    engine.hinge.set_motor(Motor{.speed = 1000});
    run(world, 1);
    gear.set_ratio(-2);
    run(world, 1);
    EXPECT_NEAR(shaft.hinge.angle(), -250 + 500, 0.05);
    EXPECT_LT(gear.angular_separation(), 0.001F);
}

// One motor drives both axles, so the car goes on though its driven wheel has no grip.
TEST(Gears, DriveACarsOtherAxle) {
    World world;
    Rigging rig(world);
    add_ground(world);
    const Body chassis = add(world, {.position = {0, 1.2F}}, Polygon::box({2, 0.2F}), {.density = 5});
    const auto add_wheel = [&](float x, const ShapeDef& tyre) {
        const Body wheel = add(world, {.position = {x, 0.5F}}, disc(0.5F), tyre);
        return rig.join(chassis, wheel, WheelJoint{.anchor = wheel.position()});
    };
    const Joint driven = add_wheel(-1.5F, slippery);
    couple(world, driven, add_wheel(1.5F, {}), -1);
    driven.set_motor(Motor{-4, 10});
    run(world, 4);
    EXPECT_NEAR(chassis.velocity().x, 2, 0.02);
}

} // namespace
} // namespace cairn::test
