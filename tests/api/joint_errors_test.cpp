// Joints: what is refused, with nothing changed.
#include <limits>

#include "support/joint_samples.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

class JointErrors : public testing::Test, public Couple {
public:
    static constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    void refuses(std::initializer_list<std::string_view> words, const std::function<void()>& action) {
        for (const Body& body : {a, b}) body.set_awake(false);
        const std::uint64_t before = world.state_hash();
        EXPECT_TRUE(is_refused(words, action)) << *std::rbegin(words);
        EXPECT_EQ(world.state_hash(), before) << *std::rbegin(words);
    }

    void refuses_to_join(std::string_view field, const AnyJoint& joint, const JointDef& def = {}) {
        refuses({"World::create_joint", field}, [&] { join(joint, def); });
    }
};

TEST_F(JointErrors, NeedTwoLiveBodies) {
    const BodyId gone = world.create_body();
    world.destroy(gone);
    world.create_body();
    for (const AnyJoint& sample : sample_joints()) {
        refuses({"create_joint", "another body"}, [&] { world.create_joint(a.id(), a.id(), sample); });
        refuses({"create_joint", "stale"}, [&] { world.create_joint(a.id(), gone, sample); });
        refuses({"create_joint", "stale"}, [&] { world.create_joint(gone, b.id(), sample); });
        refuses({"create_joint", "null"}, [&] { world.create_joint({}, b.id(), sample); });
    }
}

TEST_F(JointErrors, NameAValueThatIsOutOfRange) {
    refuses({"Limits::upper", "at least lower", "-3"}, [&] { join(RevoluteJoint{.limits = Limits{1, -3}}); });
    refuses_to_join("Limits::lower", DistanceJoint{.limits = Limits{-1, 1}});
    refuses_to_join("Limits::lower", WheelJoint{.limits = Limits{infinity, infinity}});
    refuses_to_join("Limits::upper", PrismaticJoint{.limits = Limits{-infinity, -infinity}});
    refuses_to_join("axis", PrismaticJoint{.axis = {0, 0}});
    refuses_to_join("length", DistanceJoint{.length = -1.0F});
    refuses_to_join("Motor::max_force", MotorJoint{.motor = Motor{1, -1}});
    refuses_to_join("Spring::hertz", WeldJoint{.linear_spring = Spring{0, 1}});
    refuses_to_join("Spring::damping_ratio", TargetJoint{.spring = {1, -1}});
    refuses_to_join("max_force", TargetJoint{.max_force = -1});
    refuses_to_join("ratio", GearJoint{0});
    refuses_to_join("ratio", PulleyJoint{.ratio = -1});
    refuses_to_join("break_force", WeldJoint{}, {.break_force = -1});
    refuses_to_join("break_torque", WeldJoint{}, {.break_torque = nan});
    refuses_to_join("Limits::lower", RevoluteJoint{.limits = Limits{nan, 1}});
    refuses_to_join("Limits::upper", RevoluteJoint{.limits = Limits{0, nan}});
}

TEST_F(JointErrors, NameAValueThatIsNotFinite) {
    for (const float bad : {nan, infinity, -infinity}) {
        refuses_to_join("anchor", RevoluteJoint{.anchor = {0, bad}});
        refuses_to_join("anchor_a", DistanceJoint{.anchor_a = {bad, 0}});
        refuses_to_join("anchor_b", PulleyJoint{.anchor_b = {bad, 0}});
        refuses_to_join("axis", WheelJoint{.axis = {bad, 1}});
        refuses_to_join("rest", WheelJoint{.rest = bad});
        refuses_to_join("length", PulleyJoint{.length = bad});
        refuses_to_join("wheel_a", PulleyJoint{.wheel_a = {0, bad}});
        refuses_to_join("ratio", GearJoint{bad});
        refuses_to_join("velocity", MotorJoint{.velocity = {bad, 0}});
        refuses_to_join("Motor::speed", RevoluteJoint{.motor = Motor{bad, 1}});
        refuses_to_join("Spring::hertz", RevoluteJoint{.spring = Spring{bad, 1}});
        refuses_to_join("Spring::damping_ratio", RevoluteJoint{.spring = Spring{1, bad}});
        refuses_to_join("angle_b", WeldJoint{}, {.frames = JointFrames{.angle_b = bad}});
        refuses_to_join("anchor_a", WeldJoint{}, {.frames = JointFrames{.anchor_a = {bad, 0}}});
    }
}

TEST_F(JointErrors, InASetterLeaveEvenItsGoodPartsUnset) {
    std::vector<Joint> joints;
    for (const AnyJoint& sample : sample_joints()) joints.push_back(join(sample));
    const auto of = [&](JointType type) { return joints[static_cast<std::size_t>(type)]; };
    using enum JointType;
    refuses({"set_limits"}, [&] { of(Revolute).set_limits(Limits{0.5F, 0.25F}); });
    refuses({"set_limits"}, [&] { of(Distance).set_limits(Limits{-1, 3}); });
    refuses({"set_motor"}, [&] { of(Wheel).set_motor(cairn::Motor{7, nan}); });
    refuses({"set_spring"}, [&] { of(Prismatic).set_spring(Spring{7, -1}); });
    refuses({"set_spring"}, [&] { of(Target).set_spring(std::nullopt); });
    refuses({"set_linear_spring"}, [&] { of(Weld).set_linear_spring(Spring{nan, 1}); });
    refuses({"set_rest"}, [&] { of(Revolute).set_rest(infinity); });
    refuses({"set_length"}, [&] { of(Pulley).set_length(-2); });
    refuses({"set_ratio"}, [&] { of(Gear).set_ratio(0); });
    refuses({"set_max_force"}, [&] { of(Motor).set_max_force(nan); });
    refuses({"set_velocity"}, [&] { of(Motor).set_velocity({1, nan}); });
    refuses({"set_wheels"}, [&] { of(Pulley).set_wheels({7, 7}, {nan, 0}); });
    refuses({"set_target"}, [&] { of(Target).set_target({infinity, 0}); });
    refuses({"set_frames"}, [&] { of(Weld).set_frames({{7, 7}, 1, {nan, 0}, 1}); });
    refuses({"set_break_force"}, [&] { of(Gear).set_break_force(-1); });
    refuses({"set_break_torque"}, [&] { of(Gear).set_break_torque(nan); });
}

TEST_F(JointErrors, ComeFromAViewThatHasOutlivedItsJoint) {
    const Joint gone = join(RevoluteJoint{});
    world.destroy(gone.id());
    ASSERT_EQ(join(RevoluteJoint{}).id().index, gone.id().index);
    refuses({"stale"}, [&] { return static_cast<void>(world[gone.id()]); });
    refuses({"null"}, [&] { return static_cast<void>(world[JointId{}]); });
    refuses({"Joint::angle", "stale"}, [&] { return static_cast<void>(gone.angle()); });
    refuses({"Joint::force", "stale"}, [&] { return static_cast<void>(gone.force()); });
    refuses({"Joint::set_motor", "stale"}, [&] { gone.set_motor(Motor{}); });
    refuses({"Joint::set_collide", "stale"}, [&] { gone.set_collide(true); });
}

} // namespace
} // namespace cairn::test
