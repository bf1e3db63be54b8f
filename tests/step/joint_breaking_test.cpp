#include "support/joint_samples.hpp"

namespace cairn::test {
namespace {

// Runs, and gives the events.
std::vector<JointEvent> breaks_during(World& world, int steps) {
    std::vector<JointEvent> broken;
    for (int step = 0; step < steps; ++step) {
        world.step(tick);
        broken.insert(broken.end(), world.events().joints_broken.begin(), world.events().joints_broken.end());
    }
    EXPECT_EQ(broken_invariant(world), "");
    return broken;
}

// The box weighs 10 N, and its centre is 0.5 m from the weld.
TEST(JointBreaking, HappensJustAboveTheForceOrTheTorqueWithOneEvent) {
    for (const int substeps : {1, 2, 4}) {
        for (const auto& [force, torque, breaks] :
             {std::tuple(10.5F, 5.25F, false), std::tuple(9.5F, 100.0F, true), std::tuple(100.0F, 4.75F, true)}) {
            SCOPED_TRACE(testing::Message() << substeps << " substeps, " << force << " N, " << torque << " N m");
            Couple couple({.solver = {.substeps = substeps}}, BodyType::Static);
            const JointId joint =
                couple.join(WeldJoint{{0.5F, 0}}, {.break_force = force, .break_torque = torque, .user_data = 77}).id();
            std::vector<JointEvent> expected;
            if (breaks) expected.push_back({joint, couple.a.id(), couple.b.id(), 77});
            EXPECT_EQ(breaks_during(couple.world, 60), expected);
            EXPECT_EQ(couple.world.contains(joint), !breaks);
            EXPECT_EQ(couple.b.position().y < -4, breaks);
        }
    }
}

TEST(JointBreaking, WorksForEveryType) {
    for (const AnyJoint& sample : sample_joints()) {
        Couple couple({}, BodyType::Static);
        couple.join(sample, {.break_force = 0.01F, .break_torque = 0.01F});
        couple.b.set_angular_velocity(1);
        EXPECT_EQ(breaks_during(couple.world, 30).size(), 1U) << sample.index();
    }
}

TEST(JointBreaking, FollowsALimitThatIsLoweredInSleep) {
    Couple couple({}, BodyType::Static);
    const Joint joint = couple.join(WeldJoint{{1, 0}});
    run(couple.world, 1);
    ASSERT_FALSE(couple.b.awake());
    EXPECT_TRUE(is_near(joint.force(), {0, 10}, 1e-3F));
    joint.set_break_force(9);
    EXPECT_EQ(breaks_during(couple.world, 1).size(), 1U);
    EXPECT_TRUE(couple.b.awake());
    EXPECT_TRUE(couple.world.clone().events().joints_broken.empty());
    couple.world.step(0);
    EXPECT_TRUE(couple.world.events().joints_broken.empty());
}

TEST(JointBreaking, IsNotReportedForAJointThatIsDestroyed) {
    Couple couple({}, BodyType::Static);
    couple.world.destroy(couple.join(WeldJoint{}, {.break_force = 0}).id());
    couple.join(WeldJoint{}, {.break_force = 0});
    couple.world.destroy(couple.a.id());
    EXPECT_TRUE(breaks_during(couple.world, 2).empty());
}

TEST(JointBreaking, IsNotCausedByAShortStep) {
    Couple couple(sleepless, BodyType::Static);
    couple.join(WeldJoint{{0.5F, 0}}, {.break_force = 12});
    for (const float dt : {tick, tick, 1e-6F, tick, 1e-3F, 0.1F, 1e-9F, tick}) couple.world.step(dt);
    EXPECT_EQ(couple.world.joint_count(), 1U);
}

TEST(JointBreaking, IsReportedByIndexOnAnyNumberOfThreads) {
    for (const int threads : {1, 2, 3}) {
        World world({.solver = {.substeps = 2}, .threads = threads});
        const BodyId ceiling = world.create_body({.type = BodyType::Static});
        std::vector<JointEvent> expected;
        for (std::uint64_t i = 0; i < 1500; ++i) {
            const Vec2 place{2 * static_cast<float>(i), 0};
            const BodyId lamp = add(world, {.position = place}).id();
            const bool weak = i % 7 == 0;
            const JointId joint =
                world.create_joint(ceiling, lamp, i % 2 == 0 ? AnyJoint(WeldJoint{place}) : RevoluteJoint{place},
                                   {.break_force = weak ? 9.0F : 11.0F, .user_data = i});
            if (weak) expected.push_back({joint, ceiling, lamp, i});
        }
        EXPECT_EQ(breaks_during(world, 3), expected) << threads;
    }
}

} // namespace
} // namespace cairn::test
