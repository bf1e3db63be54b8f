// What a joint reports: its load, its speed, and how far it is open.
#include <cmath>

#include "support/joint_samples.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

TEST(JointForce, IsTheImpulseThatTheStepApplied) {
    for (const int substeps : {1, 3}) {
        for (const AnyJoint& sample : sample_joints()) {
            SCOPED_TRACE(testing::Message() << substeps << " substeps, type " << sample.index());
            Random random(sample.index());
            Couple couple({.sleep = false, .solver = {.substeps = substeps}});
            const Joint joint = couple.join(sample);
            for (int step = 0; step < 60; ++step) {
                if (step % 7 == 0) couple.b.apply_impulse(random.point(5));
                const Vec2 before = couple.b.velocity();
                couple.world.step(tick);
                ASSERT_TRUE(is_near((joint.force() + Vec2{0, -10}) * tick, couple.b.velocity() - before, 1e-3F));
            }
        }
    }
}

// A blow of 1 N s is 60 N over a step, whatever its substeps.
TEST(JointForce, OfABlowBreaksAlikeWithAnySubsteps) {
    for (const int substeps : {1, 4}) {
        for (const float strength : {59.0F, 61.0F}) {
            Couple couple({.gravity = {0, 0}, .solver = {.substeps = substeps}}, BodyType::Static);
            couple.join(WeldJoint{{1, 0}}, {.break_force = strength});
            couple.b.apply_impulse({1, 0});
            couple.world.step(tick);
            EXPECT_EQ(couple.world.joint_count(), strength > 60 ? 1U : 0U) << substeps;
        }
    }
}

// The box weighs 10 N, and its centre is 0.5 m from the weld.
TEST(JointOverload, IsReportedInEachStepAndBreaksNothing) {
    for (const auto& [force, torque, reported] :
         {std::tuple(10.5F, 5.25F, false), std::tuple(9.5F, 100.0F, true), std::tuple(100.0F, 4.75F, true)}) {
        Couple couple({.solver = {.substeps = 2}}, BodyType::Static);
        const Joint joint =
            couple.join(WeldJoint{{0.5F, 0}}, {.user_data = 7, .overload_force = force, .overload_torque = torque});
        EXPECT_TRUE(joint.overload_force() == force && joint.overload_torque() == torque);
        for (int step = 0; step < 3; ++step) {
            couple.world.step(tick);
            const std::span<const JointEvent> events = couple.world.events().joints_overloaded;
            ASSERT_EQ(events.size(), reported ? 1U : 0U);
            EXPECT_TRUE(!reported || (events[0] == JointEvent{joint.id(), couple.a.id(), couple.b.id(), 7}));
        }
        EXPECT_EQ(couple.world.joint_count(), 1U);
    }
}

TEST(JointOverload, FollowsItsSettersAndComesWithABreak) {
    Couple couple({}, BodyType::Static);
    const Joint joint = couple.join(WeldJoint{{1, 0}});
    run(couple.world, 1);
    EXPECT_TRUE(is_refused({"Joint::set_overload_force", "-1"}, [&] { joint.set_overload_force(-1); }));
    EXPECT_TRUE(is_refused({"overload_torque"}, [&] { couple.join(WeldJoint{}, {.overload_torque = NAN}); }));
    EXPECT_TRUE(is_refused({"Spring::max_force"}, [&] { joint.set_spring(Spring{.max_force = -1}); }));
    joint.set_overload_force(5);
    joint.set_break_force(9);
    couple.world.step(tick);
    EXPECT_EQ(couple.world.events().joints_overloaded.size(), 1U);
    EXPECT_EQ(couple.world.events().joints_broken.size(), 1U);
}

// The bodies are kinematic, so the joint only watches them.
TEST(JointSpeeds, AreTheRatesOfItsAngleAndTravel) {
    for (const AnyJoint& sample : sample_joints()) {
        Random random(sample.index());
        Couple couple({}, BodyType::Kinematic);
        couple.b.set_type(BodyType::Kinematic);
        const Joint joint = couple.join(sample);
        for (const Body& body : {couple.a, couple.b}) {
            body.set_velocity(random.point(2));
            body.set_angular_velocity(random.uniform(-2, 2));
        }
        run(couple.world, 0.5F);
        const Vec2 before{joint.angle(), joint.travel()};
        couple.world.step(0.005F);
        const Vec2 speeds{joint.angular_speed(), joint.linear_speed()};
        couple.world.step(0.005F);
        EXPECT_TRUE(is_near(speeds, (Vec2{joint.angle(), joint.travel()} - before) / 0.01F, 0.005F)) << sample.index();
    }
}

// B is moved by (3, 4) and turned by 0.5 about its anchor.
TEST(JointSeparations, AreWhatItsRigidPartsAndLimitsForbid) {
    const Vec2 at{1, 0};
    const Limits limits{0, 0.2F};
    const std::vector<std::pair<AnyJoint, Vec2>> cases{
        {RevoluteJoint{at}, {5, 0}},
        {RevoluteJoint{at, limits}, {5, 0.3F}},
        {PrismaticJoint{at}, {4, 0.5F}},
        {WheelJoint{at, {0, 1}, Limits{-1, 0}}, {5, 0}},
        {DistanceJoint{at, at, 2}, {3, 0}},
        {DistanceJoint{at, at, 2, limits}, {4.8F, 0}},
        {DistanceJoint{.anchor_a = at, .anchor_b = at, .spring = Spring{}}, {0, 0}},
        {WeldJoint{at}, {5, 0.5F}},
        {WeldJoint{at, Spring{}, Spring{}}, {0, 0}},
        {PulleyJoint{at, at, at, at, 2, 3}, {7, 0}},
        {TargetJoint{at}, {0, 0}},
        {GearJoint{2}, {0, 1}}};
    for (const auto& [fields, expected] : cases) {
        Couple couple({}, BodyType::Static);
        couple.b.set_type(BodyType::Kinematic);
        const Joint joint = couple.join(fields);
        couple.b.set_velocity({3, 4});
        couple.b.set_angular_velocity(0.5F);
        run(couple.world, 1);
        EXPECT_TRUE(is_near({joint.linear_separation(), joint.angular_separation()}, expected, 1e-3F))
            << fields.index();
    }
}

} // namespace
} // namespace cairn::test
