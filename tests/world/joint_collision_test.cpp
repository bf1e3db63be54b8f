// Whether jointed bodies meet.
#include "support/joint_samples.hpp"

namespace cairn::test {
namespace {

// B rests on A. A motor joint with no force holds nothing, so only contact keeps it up.
class JointCollision : public testing::Test, public Couple {
public:
    JointCollision() : Couple({}, BodyType::Static) { put_back(); }

    void put_back() {
        b.set_transform({-1, 1}, 0);
        b.set_velocity({0, 0});
    }

    bool falls_through() {
        run(world, 1);
        EXPECT_EQ(broken_invariant(world), "");
        return b.position().y < 0;
    }
};

TEST_F(JointCollision, IsOffUnlessAskedFor) {
    const Joint joint = join(MotorJoint{});
    EXPECT_TRUE(falls_through());
    world.destroy(joint.id());
    put_back();
    join(MotorJoint{}, {.collide = true});
    EXPECT_FALSE(falls_through());
}

TEST_F(JointCollision, EndsForSleepersWithAnEvent) {
    const Joint joint = join(MotorJoint{}, {.collide = true});
    ASSERT_FALSE(falls_through());
    ASSERT_FALSE(b.awake());
    joint.set_collide(false);
    EXPECT_EQ(record(world, tick).ended.size(), 1U);
    EXPECT_TRUE(falls_through());
}

TEST_F(JointCollision, NeedsEveryJointToAllowIt) {
    join(MotorJoint{}, {.collide = true});
    const JointId other = world.create_joint(b.id(), a.id(), MotorJoint{});
    EXPECT_TRUE(falls_through());
    put_back();
    world.destroy(other);
    EXPECT_FALSE(falls_through());
}

TEST_F(JointCollision, BeginsBetweenSleepersThatOverlap) {
    b.set_transform({-1, 0.75F}, 0);
    const Joint joint = join(MotorJoint{.max_force = 20});
    run(world, 1);
    ASSERT_FALSE(b.awake());
    joint.set_collide(true);
    EXPECT_EQ(record(world, 1).began.size(), 1U);
    EXPECT_NEAR(b.position().y, 1, 5e-3F);
}

TEST_F(JointCollision, BeginsOnceTheJointBreaks) {
    join(WeldJoint{}, {.break_force = 1});
    EXPECT_FALSE(falls_through());
    EXPECT_EQ(world.joint_count(), 0U);
}

TEST_F(JointCollision, IsOffForLaterShapesAndFastBodiesButNotForSensors) {
    join(MotorJoint{});
    world.create_shape(a.id(), Segment{{-2, -3}, {2, -3}});
    world.create_shape(a.id(), Circle{{0, -6}, 1}, {.sensor = true});
    b.set_velocity({0, -200});
    const EventCopy events = record(world, 0.1F);
    EXPECT_LT(b.position().y, -15);
    EXPECT_TRUE(events.began.empty());
    EXPECT_EQ(events.entered.size(), 1U);
}

} // namespace
} // namespace cairn::test
