// Joints: getters, setters and frames.
#include <limits>

#include "support/joint_samples.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

constexpr float no_bound = std::numeric_limits<float>::infinity();

// A field reads as its definition gave it and then as it is set; or else the type lacks it, and both calls are errors.
template <class Value, class Get, class Set>
void expect_field(const Value* given, const Value& other, const Get& get, const Set& set) {
    if (given == nullptr) {
        EXPECT_TRUE(is_refused({"Joint::", "joint has no"}, get));
        EXPECT_TRUE(is_refused({"Joint::set_", "joint has no"}, [&] { set(other); }));
        return;
    }
    EXPECT_TRUE(get() == *given);
    set(other);
    EXPECT_TRUE(get() == other);
}

#define EXPECT_JOINT_FIELD(name, ...)                                                                                  \
    {                                                                                                                  \
        SCOPED_TRACE(#name);                                                                                           \
        using Value = decltype(joint.name());                                                                          \
        const auto given = std::visit(                                                                                 \
            [](const auto& fields) -> std::optional<Value> {                                                           \
                if constexpr (!requires { fields.name; })                                                              \
                    return std::nullopt;                                                                               \
                else if constexpr (std::is_convertible_v<decltype(fields.name), Value>)                                \
                    return Value(fields.name);                                                                         \
                else                                                                                                   \
                    return fields.name;                                                                                \
            },                                                                                                         \
            sample);                                                                                                   \
        expect_field<Value>(                                                                                           \
            given ? &*given : nullptr, __VA_ARGS__, [&] { return joint.name(); },                                      \
            [&](const Value& value) { joint.set_##name(value); });                                                     \
    }

TEST(JointFields, ReadAsGivenAndAsSetAndOnlyWhereTheTypeHasThem) {
    for (const AnyJoint& sample : sample_joints()) {
        SCOPED_TRACE(sample.index());
        Couple couple;
        const Joint joint = couple.join(sample);
        EXPECT_EQ(static_cast<std::size_t>(joint.type()), sample.index());
        EXPECT_EQ(joint.body_a(), couple.a.id());
        EXPECT_EQ(joint.body_b(), couple.b.id());
        EXPECT_JOINT_FIELD(limits, Limits{0.5F, no_bound})
        EXPECT_JOINT_FIELD(motor, Motor{-2, no_bound})
        EXPECT_JOINT_FIELD(spring, Spring{9, 3})
        EXPECT_JOINT_FIELD(linear_spring, Spring{7, 0})
        EXPECT_JOINT_FIELD(rest, -0.5F)
        EXPECT_JOINT_FIELD(length, 12.0F)
        EXPECT_JOINT_FIELD(ratio, 0.5F)
        EXPECT_JOINT_FIELD(max_force, no_bound)
        EXPECT_JOINT_FIELD(velocity, Vec2{3, 4})
        run(couple.world, 0.2F);
        for (const Body& body : {couple.a, couple.b}) EXPECT_LT(glm::length(body.position()), 100);
    }
}

TEST(JointFields, OfTheDefinitionAreCommonToAllTypes) {
    for (const AnyJoint& sample : sample_joints()) {
        Couple couple;
        const Joint plain = couple.join(sample);
        EXPECT_EQ(std::tuple(plain.collide(), plain.break_force(), plain.break_torque(), plain.user_data()),
                  std::tuple(false, no_bound, no_bound, 0U));
        const Joint joint =
            couple.join(sample, {.collide = true, .break_force = 5, .break_torque = 6, .user_data = ~0ULL});
        const ConstJoint view = std::as_const(couple.world)[joint.id()];
        const auto fields = [&] {
            return std::tuple(view.collide(), view.break_force(), view.break_torque(), view.user_data());
        };
        EXPECT_EQ(fields(), std::tuple(true, 5.0F, 6.0F, ~0ULL));
        joint.set_collide(false);
        joint.set_break_force(7);
        joint.set_break_torque(0);
        joint.set_user_data(3);
        EXPECT_EQ(fields(), std::tuple(false, 7.0F, 0.0F, 3U));
        EXPECT_EQ(std::tuple(view.force(), view.torque(), view.motor_force()), std::tuple(Vec2(0, 0), 0.0F, 0.0F));
    }
}

TEST(JointFields, CanBeTakenAway) {
    Couple couple(weightless, BodyType::Static);
    const Joint joint = couple.join(RevoluteJoint{{1, 0}, Limits{0, 0}, Motor{0, 50}, Spring{}});
    run(couple.world, 0.1F);
    joint.set_limits(std::nullopt);
    joint.set_motor(std::nullopt);
    joint.set_spring(std::nullopt);
    EXPECT_FALSE(joint.limits() || joint.motor() || joint.spring());
    couple.b.set_angular_velocity(10);
    run(couple.world, 2);
    EXPECT_NEAR(joint.angle(), 20, 1e-3F);
}

TEST(JointFields, MoveATargetAndAPulleysWheels) {
    Couple couple(weightless, BodyType::Static);
    couple.a.set_transform({-4, 2}, 1);
    const Joint drag = couple.join(TargetJoint{.anchor = {1, 0}});
    drag.set_target({3, 2});
    EXPECT_TRUE(is_near(drag.target(), {3, 2}));
    run(couple.world, 2);
    EXPECT_TRUE(is_near(couple.b.position(), {3, 2}, 1e-3F));

    const Joint rope = couple.join(PulleyJoint{{0, 0}, {3, 2}, {0, 1}, {3, 5}, 2});
    EXPECT_NEAR(rope.length(), 1 + 2 * 3, 1e-5F);
    rope.set_wheels({0, 2}, {3, 3});
    EXPECT_EQ(std::pair(rope.wheel_a(), rope.wheel_b()), std::pair(Vec2(0, 2), Vec2(3, 3)));
    EXPECT_NEAR(rope.travel(), 2 + 2 * 1, 1e-5F);
    EXPECT_TRUE(is_refused({"Joint::target", "pulley"}, [&] { return rope.target(); }));
    EXPECT_TRUE(is_refused({"Joint::set_target", "pulley"}, [&] { rope.set_target({0, 0}); }));
    EXPECT_TRUE(is_refused({"Joint::wheel_b", "target"}, [&] { return drag.wheel_b(); }));
    EXPECT_TRUE(is_refused({"Joint::set_wheels", "target"}, [&] { drag.set_wheels({0, 0}, {0, 0}); }));
}

TEST(JointFrames, ComeFromWorldAnchorsOnTurnedBodies) {
    Couple couple;
    couple.a.set_transform({-1, 0}, pi / 2);
    couple.b.set_transform({1, 0}, -2);
    couple.world.create_shape(couple.b.id(), Circle{{0.3F, 0.2F}, 0.4F}); // Moves its centre of mass off its origin.
    const Joint joint = couple.join(PrismaticJoint{.anchor = {0, 1}, .axis = {-5, 0}});
    const JointFrames frames = joint.frames();
    EXPECT_TRUE(is_near(frames.anchor_a, {1, -1}));
    EXPECT_TRUE(is_near(frames.anchor_b, turned({-1, 1}, 2)));
    EXPECT_NEAR(frames.angle_a, pi / 2, 1e-6F);
    EXPECT_NEAR(frames.angle_b, 2 - pi, 1e-6F);
    EXPECT_TRUE(is_near(joint.axis(), {-1, 0}));
    EXPECT_NEAR(joint.angle(), 0, 1e-6F);
    EXPECT_NEAR(joint.travel(), 0, 1e-6F);

    couple.b.set_transform({0.25F, 0}, -2);
    EXPECT_NEAR(joint.travel(), 0.75F, 1e-6F);
    couple.b.set_mass_properties(MassProperties{.center = {2, 2}});
    EXPECT_TRUE(is_near(joint.anchor_b(), {-0.75F, 1}));
}

TEST(JointFrames, StandInForTheAnchorsAndDrawTheBodiesTogether) {
    Couple couple(weightless, BodyType::Static);
    const Joint joint =
        couple.join(WeldJoint{.anchor = {9, 9}}, {.frames = JointFrames{{1, 1}, 0.75F, {-1, 0}, 0.25F}});
    EXPECT_NEAR(joint.angle(), -0.5F, 1e-6F);
    run(couple.world, 2);
    EXPECT_NEAR(couple.b.angle(), 0.5F, 5e-3F);
    EXPECT_TRUE(is_near(couple.b.position(), Vec2{0, 1} + turned({1, 0}, 0.5F), 5e-3F));

    joint.set_frames({{0, -2}, 0, {0, 0}, 1});
    EXPECT_EQ(joint.frames().anchor_a, Vec2(0, -2));
    run(couple.world, 2);
    EXPECT_NEAR(couple.b.angle(), -1, 5e-3F);
    EXPECT_TRUE(is_near(couple.b.position(), {-1, -2}, 5e-3F));
}

} // namespace
} // namespace cairn::test
