#include "c/twins.hpp"

namespace cairn::test {
namespace {

class CJoints : public Twins {
protected:
    template <class Create, class C>
    JointId join(Create create, const C& joint, const AnyJoint& twin) {
        const JointId id = cpp.create_joint(a, b, twin);
        EXPECT_EQ(result_of<cairn_joint_id>(create, c, a.to_bits(), b.to_bits(), &joint, nullptr), id.to_bits());
        expect_twins("after a joint");
        return id;
    }

    JointId hinge() { return join(cairn_world_create_revolute_joint, cairn_revolute_joint_default(), RevoluteJoint{}); }
    JointId slider() {
        return join(cairn_world_create_prismatic_joint, cairn_prismatic_joint_default(), PrismaticJoint{});
    }

    const BodyId a = add_crate({0, 0});
    const BodyId b = add_crate({3, 1});
    const cairn_limits limits{0.5F, 4};
    const cairn_motor motor{sizeof motor, 2, 30};
    const cairn_spring spring{sizeof spring, 3, 0.4F, 50};
};

constexpr Limits twin_limits{0.5F, 4};
constexpr Motor twin_motor{2, 30};
constexpr Spring twin_spring{3, 0.4F, 50};

TEST_F(CJoints, HaveTheDefaultsOfCpp) {
    hinge();
    slider();
    join(cairn_world_create_weld_joint, cairn_weld_joint_default(), WeldJoint{});
    join(cairn_world_create_wheel_joint, cairn_wheel_joint_default(), WheelJoint{});
    join(cairn_world_create_target_joint, cairn_target_joint_default(), TargetJoint{});
    join(cairn_world_create_motor_joint, cairn_motor_joint_default(), MotorJoint{});
    join(cairn_world_create_gear_joint, cairn_gear_joint_default(), GearJoint{});
    EXPECT_EQ(result_of<std::size_t>(cairn_world_get_joint_count, c), 7);
    EXPECT_EQ(list_of<cairn_joint_id>(cairn_world_get_joints, c), bits_of(cpp.joints()));
    EXPECT_EQ(list_of<cairn_joint_id>(cairn_body_get_joints, c, a.to_bits()), bits_of(cpp[a].joints()));
}

TEST_F(CJoints, OfEachTypeTakeEveryField) {
    join(cairn_world_create_revolute_joint,
         cairn_revolute_joint{sizeof(cairn_revolute_joint), {1, 2}, 0.6F, &limits, &motor, &spring},
         RevoluteJoint{{1, 2}, twin_limits, twin_motor, twin_spring, 0.6F});
    join(cairn_world_create_prismatic_joint,
         cairn_prismatic_joint{sizeof(cairn_prismatic_joint), {1, 2}, {3, 4}, 0.6F, &limits, &motor, &spring},
         PrismaticJoint{{1, 2}, {3, 4}, twin_limits, twin_motor, twin_spring, 0.6F});
    const JointId wheel =
        join(cairn_world_create_wheel_joint,
             cairn_wheel_joint{sizeof(cairn_wheel_joint), {1, 2}, {3, 4}, 0.6F, &limits, &motor, &spring},
             WheelJoint{{1, 2}, {3, 4}, twin_limits, twin_motor, twin_spring, 0.6F});
    EXPECT_SETS(joint, wheel, rest, 0.7F);
    const JointId rod =
        join(cairn_world_create_distance_joint,
             cairn_distance_joint{sizeof(cairn_distance_joint), {1, 2}, {3, 4}, true, 2, &limits, &motor, &spring},
             DistanceJoint{{1, 2}, {3, 4}, 2, twin_limits, twin_motor, twin_spring});
    EXPECT_SETS(joint, rod, length, 3);
    const cairn_spring soft = cairn_spring_default();
    join(cairn_world_create_weld_joint, cairn_weld_joint{sizeof(cairn_weld_joint), {1, 2}, &spring, &soft},
         WeldJoint{{1, 2}, twin_spring, Spring{}});
    const JointId hand =
        join(cairn_world_create_target_joint, cairn_target_joint{sizeof(cairn_target_joint), {1, 2}, 7, &spring},
             TargetJoint{{1, 2}, twin_spring, 7});
    EXPECT_SETS(joint, hand, target, 5, 6);
    const JointId drive =
        join(cairn_world_create_motor_joint, cairn_motor_joint{sizeof(cairn_motor_joint), {1, 2}, 7, &motor},
             MotorJoint{{1, 2}, 7, twin_motor});
    EXPECT_SETS(joint, drive, velocity, 3, 4);
    EXPECT_SETS(joint, drive, max_force, 8);
    const JointId pulley =
        join(cairn_world_create_pulley_joint,
             cairn_pulley_joint{sizeof(cairn_pulley_joint), {0, 1}, {3, 2}, {0, 5}, {3, 6}, 2, true, 13},
             PulleyJoint{{0, 1}, {3, 2}, {0, 5}, {3, 6}, 2, 13});
    ok(cairn_joint_set_wheels(c, pulley.to_bits(), {1, 5}, {4, 6}));
    cpp[pulley].set_wheels({1, 5}, {4, 6});
    EXPECT_GETS(joint, pulley, wheel_a);
    EXPECT_GETS(joint, pulley, wheel_b);
    const JointId gear =
        join(cairn_world_create_gear_joint, cairn_gear_joint{sizeof(cairn_gear_joint), 3}, GearJoint{3});
    EXPECT_SETS(joint, gear, ratio, 4);
}

TEST_F(CJoints, TakeEveryFieldOfTheirDefinition) {
    const cairn_joint_frames frames{{1, 2}, 0.3F, {4, 5}, 0.6F};
    const cairn_joint_def def{sizeof def, true, 10, 20, 30, 40, &frames, 50};
    const cairn_weld_joint weld = cairn_weld_joint_default();
    ok(cairn_world_create_weld_joint(c, a.to_bits(), b.to_bits(), &weld, &def, nullptr));
    const JointId id =
        cpp.create_joint(a, b, WeldJoint{}, {JointFrames{{1, 2}, 0.3F, {4, 5}, 0.6F}, true, 10, 20, 50, 30, 40});

    const JointId other = hinge();
    const cairn_joint_frames read = get(cairn_joint_get_frames, c, id);
    ok(cairn_joint_set_frames(c, other.to_bits(), &read));
    cpp[other].set_frames(cpp[id].frames());
    EXPECT_SETS(joint, other, collide, true);
    EXPECT_SETS(joint, other, break_force, 1);
    EXPECT_SETS(joint, other, break_torque, 2);
    EXPECT_SETS(joint, other, overload_force, 3);
    EXPECT_SETS(joint, other, overload_torque, 4);
    EXPECT_SETS(joint, other, user_data, 5);
    ok(cairn_world_destroy_joint(c, id.to_bits()));
    cpp.destroy(id);
    EXPECT_FALSE(get(cairn_world_contains_joint, c, id));
}

TEST_F(CJoints, GainAndLoseTheirParts) {
    const JointId id = slider();
    const JointId weld = join(cairn_world_create_weld_joint, cairn_weld_joint_default(), WeldJoint{});
    const auto round_trip = [&](auto setter, auto getter, JointId joint, const auto& part, auto read) {
        EXPECT_FALSE(result_of<bool>(getter, c, joint.to_bits(), &read));
        ok(setter(c, joint.to_bits(), &part));
        EXPECT_TRUE(result_of<bool>(getter, c, joint.to_bits(), &read));
        ok(setter(c, joint.to_bits(), nullptr));
        EXPECT_FALSE(result_of<bool>(getter, c, joint.to_bits(), &read));
        ok(setter(c, joint.to_bits(), &read));
    };
    round_trip(cairn_joint_set_limits, cairn_joint_get_limits, id, limits, cairn_limits{});
    round_trip(cairn_joint_set_motor, cairn_joint_get_motor, id, motor, cairn_motor_default());
    round_trip(cairn_joint_set_spring, cairn_joint_get_spring, id, spring, cairn_spring_default());
    round_trip(cairn_joint_set_linear_spring, cairn_joint_get_linear_spring, weld, spring, cairn_spring_default());
    cpp[id].set_limits(twin_limits);
    cpp[id].set_motor(twin_motor);
    cpp[id].set_spring(twin_spring);
    cpp[weld].set_linear_spring(twin_spring);
}

TEST_F(CJoints, ReportAsInCpp) {
    const JointId id =
        join(cairn_world_create_wheel_joint,
             cairn_wheel_joint{sizeof(cairn_wheel_joint), {1, 2}, {3, 4}, 0.6F, nullptr, &motor, &spring},
             WheelJoint{{1, 2}, {3, 4}, std::nullopt, twin_motor, twin_spring, 0.6F});
    step(3);
    EXPECT_GETS(joint, id, type);
    EXPECT_GETS(joint, id, body_a);
    EXPECT_GETS(joint, id, body_b);
    EXPECT_GETS(joint, id, anchor_a);
    EXPECT_GETS(joint, id, anchor_b);
    EXPECT_GETS(joint, id, axis);
    EXPECT_GETS(joint, id, angle);
    EXPECT_GETS(joint, id, travel);
    EXPECT_GETS(joint, id, angular_speed);
    EXPECT_GETS(joint, id, linear_speed);
    EXPECT_GETS(joint, id, angular_separation);
    EXPECT_GETS(joint, id, linear_separation);
    EXPECT_GETS(joint, id, force);
    EXPECT_GETS(joint, id, torque);
    EXPECT_GETS(joint, id, motor_force);
}

TEST_F(CJoints, AreCoupledByAGear) {
    const JointId pinion = hinge();
    const BodyId bar = add_crate({0, 3});
    const cairn_prismatic_joint rail = cairn_prismatic_joint_default();
    ok(cairn_world_create_prismatic_joint(c, a.to_bits(), bar.to_bits(), &rail, nullptr, nullptr));
    const JointId rack = cpp.create_joint(a, bar, PrismaticJoint{});
    const cairn_gear_joint ratio{sizeof ratio, 2};
    ok(cairn_world_create_gear(c, pinion.to_bits(), rack.to_bits(), &ratio, nullptr, nullptr));
    const JointId gear = cpp.create_gear(pinion, rack, {2});
    EXPECT_GETS(joint, gear, joint_a);
    EXPECT_GETS(joint, gear, joint_b);
}

} // namespace
} // namespace cairn::test
