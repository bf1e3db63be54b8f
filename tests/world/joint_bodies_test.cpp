// Joints as their bodies are edited, and their ids.
#include <unordered_set>

#include "support/joint_samples.hpp"

namespace cairn::test {
namespace {

std::vector<JointId> joints_in(const World& world) {
    return {world.joints().begin(), world.joints().end()};
}

TEST(JointIds, GoStaleAndAreListedByIndex) {
    Couple couple;
    World& world = couple.world;
    EXPECT_TRUE(world.joints().empty());
    std::vector<JointId> ids;
    for (const AnyJoint& sample : sample_joints()) ids.push_back(couple.join(sample).id());
    const JointId first = ids[0];
    EXPECT_TRUE(world.destroy(first));
    EXPECT_FALSE(world.destroy(first) || world.destroy(JointId{}) || world.contains(first));
    EXPECT_EQ(joints_in(world), std::vector(ids.begin() + 1, ids.end()));

    ids[0] = couple.join(GearJoint{}).id();
    EXPECT_EQ(std::unordered_set({first, ids[0], JointId::from_bits(ids[0].to_bits())}).size(), 2U);
    EXPECT_EQ(joints_in(world), ids);
    EXPECT_EQ(couple.b.joints(), ids);
    EXPECT_EQ(joints_in(world.clone()), ids);

    std::size_t visits = 0;
    for (const JointId joint : world.joints()) {
        world.destroy(world[joint].body_a());
        ++visits;
    }
    EXPECT_EQ(visits, 1U);
    EXPECT_EQ(world.joint_count(), 0U);
}

TEST(JointBodies, TakeTheirJointsWithThemAndDropWhatHung) {
    Couple couple({}, BodyType::Static);
    const JointId joint = couple.join(WeldJoint{}).id();
    run(couple.world, 1);
    ASSERT_FALSE(couple.b.awake());
    couple.world.destroy(couple.a.id());
    EXPECT_FALSE(couple.world.contains(joint));
    EXPECT_TRUE(couple.b.joints().empty());
    EXPECT_TRUE(couple.world[couple.world.create_body()].joints().empty());
    run(couple.world, 1);
    EXPECT_NEAR(couple.b.velocity().y, -10, 1e-3F);
}

TEST(JointBodies, SuspendAJointWhileDisabled) {
    Couple couple({}, BodyType::Static);
    const Joint joint = couple.join(WeldJoint{{1, 0}});
    run(couple.world, 1);
    couple.a.set_enabled(false);
    run(couple.world, 0.5F);
    EXPECT_NEAR(couple.b.velocity().y, -5, 1e-3F);
    EXPECT_EQ(joint.force(), Vec2(0, 0));
    couple.a.set_enabled(true);
    run(couple.world, 2);
    EXPECT_LT(gap_in(joint), 2e-3F);
}

TEST(JointBodies, MayChangeTheirTypes) {
    Couple couple({}, BodyType::Static);
    couple.b.set_type(BodyType::Kinematic);
    const Joint joint = couple.join(WeldJoint{{1, 0}});
    couple.b.set_velocity({1, 0});
    run(couple.world, 0.5F);
    EXPECT_NEAR(gap_in(joint), 0.5F, 1e-4F);
    couple.b.set_type(BodyType::Dynamic);
    run(couple.world, 2);
    EXPECT_LT(gap_in(joint), 2e-3F);
    EXPECT_NEAR(joint.force().y, 10, 1e-2F);
    couple.a.set_type(BodyType::Dynamic);
    run(couple.world, 1);
    EXPECT_TRUE(is_near(couple.b.velocity(), {0, -10}, 1e-2F));
}

TEST(JointBodies, FollowATeleportWithoutBeingFlung) {
    Couple couple({}, BodyType::Static);
    const Joint joint = couple.join(RevoluteJoint{{1, 0}});
    run(couple.world, 1);
    couple.a.set_transform({20, 5}, 0);
    EXPECT_LT(worst_during(couple.world, 3, [&] { return speed(couple.b); }), 0.1F);
    EXPECT_LT(gap_in(joint), 2e-3F);
}

TEST(JointBodies, MayBeTurnedOverOneAfterTheOther) {
    for (const AnyJoint& type :
         {AnyJoint(WeldJoint{}), AnyJoint(PrismaticJoint{}), AnyJoint(RevoluteJoint{.limits = Limits{-1, 1}})}) {
        for (const float angle : {pi, -pi, 4.0F}) {
            Couple couple(weightless);
            const Joint joint = couple.join(type);
            couple.world.step(tick);
            for (const float part : {0.5F, 1.0F}) couple.a.set_transform(turned({-1, 0}, angle * part), angle * part);
            couple.b.set_transform(turned({1, 0}, angle), angle);
            EXPECT_NEAR(joint.angle(), 0, 1e-5F) << type.index() << ", " << angle;
            EXPECT_LT(drift(couple.world, 0, 0.5F), 1e-4F);
        }
    }
}

TEST(JointBodies, KeepTheirCountOfTurnsAsTheirSpinsAreSet) {
    Couple couple(weightless, BodyType::Static);
    const Joint joint = couple.join(RevoluteJoint{{1, 0}});
    float expected = 0;
    for (const float spin : {3.0F, 600.0F, -400.0F, 0.0F, 900.0F}) {
        couple.b.set_angular_velocity(spin);
        EXPECT_NEAR(joint.angle(), expected, 1e-3F) << spin;
        run(couple.world, 0.1F);
        expected += spin * 0.1F;
        EXPECT_NEAR(joint.angle(), expected, 1e-3F) << spin;
    }
    couple.b.set_fixed_rotation(true);
    EXPECT_NEAR(joint.angle(), expected, 1e-3F);
}

TEST(JointBodies, StayInMeshThroughABlowAndMeshAnewAfterAPause) {
    Couple couple(weightless);
    couple.join(GearJoint{2});
    const BodyId ground = couple.world.create_body({.type = BodyType::Static});
    const auto counter = [&](const Body& body) {
        return couple.world[couple.world.create_joint(ground, body.id(), RevoluteJoint{body.position()})];
    };
    const Joint a = counter(couple.a);
    const Joint b = counter(couple.b);
    const auto slip = [&] { return a.angle() + 2 * b.angle(); };
    couple.world.step(tick);
    couple.a.apply_angular_impulse(50);
    EXPECT_LT(worst_during(couple.world, 0.5F, [&] { return std::abs(slip()); }), 0.01F);

    couple.b.set_enabled(false);
    run(couple.world, 0.1F);
    couple.b.set_enabled(true);
    const float meshed = slip();
    EXPECT_LT(worst_during(couple.world, 0.5F, [&] { return std::abs(slip() - meshed); }), 0.01F);
}

TEST(JointBodies, MayHaveAHundredJoints) {
    World world(sleepless);
    const BodyId ground = world.create_body({.type = BodyType::Static});
    const Body hub = add(world, {}, disc(1));
    const Joint axle = world[world.create_joint(ground, hub.id(), RevoluteJoint{})];
    std::vector<Joint> spokes;
    float mass = hub.mass();
    for (int i = 0; i < 100; ++i) {
        const Vec2 place = turned({5, 0}, static_cast<float>(i) * pi / 50);
        const Body bead = add(world, {.position = place}, disc(0.1F));
        spokes.push_back(world[world.create_joint(hub.id(), bead.id(), RevoluteJoint{place})]);
        mass += bead.mass();
    }
    run(world, 2);
    EXPECT_EQ(hub.joints().size(), 101U);
    EXPECT_TRUE(is_near(axle.force(), {0, 10 * mass}, 0.1F));
    for (const Joint& spoke : spokes) EXPECT_LT(gap_in(spoke), 2e-3F);
    EXPECT_EQ(broken_invariant(world), "");
    world.destroy(hub.id());
    EXPECT_EQ(world.joint_count(), 0U);
    EXPECT_EQ(broken_invariant(world), "");
}

} // namespace
} // namespace cairn::test
