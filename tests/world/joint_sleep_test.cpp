#include "support/joint_samples.hpp"

namespace cairn::test {
namespace {

const WorldDef afloat{.gravity = {0, 0}};

TEST(JointSleep, IsSharedByJointedBodiesButNotThroughTheGround) {
    Couple couple(afloat);
    World& world = couple.world;
    couple.join(DistanceJoint{{-1, 0}, {1, 0}});
    const Body other = add(world, {.position = {5, 0}});
    const BodyId ground = world.create_body({.type = BodyType::Static});
    for (const Body& body : {couple.a, other}) world.create_joint(ground, body.id(), RevoluteJoint{body.position()});
    world.step(tick);
    EXPECT_EQ(world.profile().islands, 2U);
    EXPECT_EQ(world.profile().joints, 3U);
    EXPECT_EQ(record(world, 1).slept.size(), 3U);

    couple.b.set_can_sleep(false);
    run(world, 1);
    EXPECT_TRUE(couple.a.awake());
    EXPECT_FALSE(other.awake());
}

TEST(JointSleep, EndsWithAnEditThatChangesSomething) {
    const std::vector<std::function<void(const Joint&)>> edits{[](const Joint& joint) {
                                                                   joint.set_motor(Motor{0, 5});
                                                               },
                                                               [](const Joint& joint) {
                                                                   joint.set_limits(Limits{-1, 1});
                                                               },
                                                               [](const Joint& joint) { joint.set_spring(Spring{}); },
                                                               [](const Joint& joint) { joint.set_rest(1); },
                                                               [](const Joint& joint) {
                                                                   joint.set_frames({{2, 0}, 0, {0, 0}, 0});
                                                               },
                                                               [](const Joint& joint) { joint.set_break_torque(5); }};
    for (const auto& edit : edits) {
        Couple couple(afloat);
        const Joint joint = couple.join(RevoluteJoint{});
        run(couple.world, 1);
        joint.set_user_data(1);
        ASSERT_EQ(count_awake({couple.a, couple.b}), 0U);
        edit(joint);
        EXPECT_EQ(count_awake({couple.a, couple.b}), 2U);
        for (int step = 0; step < 40; ++step) {
            edit(joint);
            couple.world.step(tick);
        }
        EXPECT_EQ(count_awake({couple.a, couple.b}), 0U);
    }
}

TEST(JointSleep, EndsWhenAMotorStarts) {
    Couple couple({}, BodyType::Static);
    const Joint joint = couple.join(RevoluteJoint{.anchor = {1, 0}, .motor = Motor{0, 100}});
    run(couple.world, 1);
    ASSERT_FALSE(couple.b.awake());
    joint.set_motor(Motor{2, 100});
    run(couple.world, 2);
    EXPECT_NEAR(joint.angle(), 4, 1e-3F);
}

TEST(JointSleep, EndsWhenAJointComesOrGoes) {
    Couple couple(afloat);
    run(couple.world, 1);
    const Joint joint = couple.join(WeldJoint{});
    EXPECT_EQ(count_awake({couple.a, couple.b}), 2U);
    run(couple.world, 1);
    ASSERT_EQ(count_awake({couple.a, couple.b}), 0U);
    couple.world.destroy(joint.id());
    EXPECT_EQ(count_awake({couple.a, couple.b}), 2U);
}

TEST(JointSleep, WaitsForAKinematicEndHoweverSlow) {
    Couple couple({}, BodyType::Kinematic);
    couple.join(WeldJoint{});
    run(couple.world, 1);
    ASSERT_FALSE(couple.b.awake());
    couple.a.set_velocity({0.002F, 0});
    EXPECT_TRUE(record(couple.world, 5).slept.empty());
    EXPECT_NEAR(couple.b.position().x, 1.01F, 1e-4F);
    couple.a.set_velocity({0, 0});
    run(couple.world, 1);
    EXPECT_FALSE(couple.b.awake());
}

TEST(JointSleep, EndsAtBothEndsWhenOneIsHit) {
    Couple couple(afloat);
    const Joint weld = couple.join(WeldJoint{});
    run(couple.world, 1);
    const Body ball = add(couple.world, {.position = {-3, 0}, .velocity = {6, 0}}, square(), slippery);
    while (couple.a.velocity().x == 0 && ball.position().x < 0) couple.world.step(tick);
    for (const Body& body : {ball, couple.a, couple.b}) EXPECT_NEAR(body.velocity().x, 2, 0.01F);
    EXPECT_LT(weld.travel(), 0.005F);
}

} // namespace
} // namespace cairn::test
