// version_1.cairn is a save of `build_version_1`. Never write it again: every release must load it, and find this
// model.
#include "support/event_copy.hpp"
#include "support/invariants.hpp"
#include "support/measure.hpp"
#include "support/saves.hpp"

namespace cairn::test {
namespace {

constexpr BodyId kept_ground{0, 1};
constexpr BodyId kept_sleeper{1, 1};
constexpr BodyId kept_dropper{2, 1};
constexpr BodyId kept_leaver{3, 1};
constexpr BodyId kept_flyer{4, 1};
constexpr BodyId kept_wheel{5, 1};
constexpr BodyId kept_platform{6, 1};
constexpr BodyId kept_parked{7, 1};
constexpr BodyId kept_visitor{8, 1};

constexpr SolverSettings kept_solver{12, 2, 0.25F, 0.95F, 5000, 1, 0.3F, 1.5F, 0.002F, true, false};
constexpr Material kept_material{0.3F, 0.45F, 0.2F, Mix::Average, Mix::Smaller, 1.5F, 0.05F, 77};
constexpr Filter kept_filter{0x8000'0000'0000'0001U, 0xFFFF'0000'FFFF'FFFFU, -3};
constexpr Limits kept_limits{0.5F, 2};
constexpr Motor kept_motor{-3, 40};
constexpr Spring kept_spring{2, 0.4F};
constexpr std::uint64_t kept_data = 0x0123'4567'89AB'CDEFU;

// In the order of JointType.
std::vector<AnyJoint> kept_joints() {
    return {RevoluteJoint{{}, kept_limits, kept_motor, kept_spring, 0.25F},
            PrismaticJoint{{}, {1, 0}, kept_limits, kept_motor, kept_spring, 0.25F},
            DistanceJoint{{}, {}, 1.5F, kept_limits, kept_motor, kept_spring},
            WeldJoint{{}, kept_spring, Spring{7, 0.9F}},
            WheelJoint{{}, {0, 1}, kept_limits, kept_motor, kept_spring, 0.25F},
            TargetJoint{{}, kept_spring, 60},
            MotorJoint{{1, -2}, 60, kept_motor},
            PulleyJoint{{}, {}, {1, 9}, {2, 8}, 2.5F, 1.5F},
            GearJoint{2.5F}};
}

void build_kept_bodies(World& world) {
    add_ground(world);
    world.create_shape(kept_ground, Circle{{4.5F, 1.5F}, 2}, {.sensor = true});
    world.create_shape(kept_ground, Polygon::box({1, 0.5F}, {-8, 3.5F}), {.one_way = {0, 2}});
    add(world, {.position = {0, 0.5F}, .user_data = kept_data});
    add(world, {.position = {-8, 3.5F}, .can_sleep = false});
    add(world, {.position = {4, 0.5F}, .user_data = 31}, square(), {.user_data = 32});
    add(world, {.position = {0, 50}, .velocity = {3, 0}, .gravity_scale = 0, .fixed_rotation = true}, square(),
        {.density = 2});
    add(world, {.position = {20, 20}, .angular_velocity = 5}, disc(1));
    add(world, {.type = BodyType::Kinematic, .position = {-30, 10}, .velocity = {0, 1}, .angular_velocity = 0.5F},
        Segment{{-1, 0}, {1, 0.5F}});
    world.create_body({.position = {7, 8},
                       .angle = 1,
                       .velocity = {1, 2},
                       .linear_damping = 0.1F,
                       .angular_damping = 0.2F,
                       .gravity_scale = 3,
                       .enabled = false,
                       .mass_properties = MassProperties{4, {0.5F, 0.25F}, 6}});
    world.create_shape(kept_parked, Capsule{{0, 1}, {2, 3}, 0.4F},
                       {2.5F, kept_material, kept_filter, false, {0, 0}, true, kept_data});
    world.create_shape(kept_parked, Polygon::hull({{0, 0}, {2, 0}, {0, 1}}).rounded(0.1F));
    add(world, {.position = {5.5F, 0.5F}}, disc(0.5F));
}

// Two seconds of play, and then edits that no step has seen.
World build_version_1() {
    World world({.gravity = {0, -9}, .units_per_meter = 1.25F, .solver = kept_solver});
    build_kept_bodies(world);
    for (const AnyJoint& joint : kept_joints())
        world.create_joint(kept_ground, kept_parked, joint,
                           {JointFrames{{1, 2}, 0.3F, {3, 4}, -0.6F}, true, 700, 800, kept_data});
    world.create_joint(kept_ground, kept_wheel, RevoluteJoint{.anchor = {20, 20}});
    world.destroy(world.create_joint(kept_ground, kept_parked, GearJoint{}));
    const std::array spares{world.create_body(), world.create_body()};
    run(world, 2);
    for (const BodyId body : {spares[1], kept_leaver, spares[0]}) world.destroy(body);
    world[kept_flyer].apply_force({120, 0});
    world[kept_dropper].drop_through();
    world[kept_visitor].set_awake(true);
    return world;
}

// The kept file, the same with its history skipped, and a save of today.
class Version1 : public testing::TestWithParam<int> {
protected:
    static Bytes bytes() {
        if (GetParam() == 2) return build_version_1().save();
        const Bytes file = kept_save("version_1.cairn");
        return GetParam() == 0 ? file : with_foreign_history(file);
    }

    World world = World::load(bytes()); // NOLINT(misc-non-private-member-variables-in-classes)
};

INSTANTIATE_TEST_SUITE_P(Save, Version1, testing::Range(0, 3));

TEST_P(Version1, HasItsSettingsAndIds) {
    EXPECT_EQ(broken_invariant(world), "");
    EXPECT_TRUE(world.gravity() == Vec2(0, -9) && world.sleep() && world.units_per_meter() == 1.25F);
    EXPECT_EQ(world.solver(), kept_solver);
    EXPECT_TRUE(world.body_count() == 8 && world.shape_count() == 11 && world.joint_count() == 10);
    EXPECT_FALSE(world.contains(kept_leaver));
    for (const BodyId next : {BodyId{9, 3}, BodyId{3, 3}, BodyId{10, 3}, BodyId{11, 1}})
        EXPECT_EQ(world.create_body(), next);
    EXPECT_EQ(world.create_shape(kept_ground, disc(1)), (ShapeId{5, 3}));
    EXPECT_EQ(world.create_joint(kept_ground, kept_parked, GearJoint{}), (JointId{10, 3}));
}

TEST_P(Version1, HasItsBodies) {
    const Body sleeper = world[kept_sleeper];
    EXPECT_TRUE(!sleeper.awake() && sleeper.can_sleep() && sleeper.user_data() == kept_data);
    EXPECT_TRUE(is_near(sleeper.position(), {0, 0.5F}, 0.01F));
    ASSERT_EQ(sleeper.contacts().size(), 1U);
    EXPECT_TRUE(is_near(sleeper.contacts()[0].normal, {0, 1}, 0.01F));
    EXPECT_TRUE(world[kept_dropper].awake() && !world[kept_dropper].can_sleep());
    EXPECT_TRUE(world[kept_flyer].fixed_rotation() && world[kept_flyer].mass() == 2);
    EXPECT_TRUE(is_near(world[kept_flyer].position(), {6, 50}, 1e-3F));
    EXPECT_TRUE(world[kept_ground].type() == BodyType::Static && world[kept_platform].type() == BodyType::Kinematic);
    EXPECT_TRUE(is_near(world[kept_platform].position(), {-30, 12}, 1e-3F));
    EXPECT_NEAR(world[kept_platform].angle(), 1, 1e-3F);
    EXPECT_EQ(world[kept_platform].angular_velocity(), 0.5F);

    const Body parked = world[kept_parked];
    EXPECT_TRUE(!parked.enabled() && parked.angle() == 1 && parked.velocity() == Vec2(1, 2));
    EXPECT_TRUE(is_near(parked.position(), {7, 8}, 1e-5F));
    EXPECT_TRUE(parked.linear_damping() == 0.1F && parked.angular_damping() == 0.2F && parked.gravity_scale() == 3);
    const MassProperties mass = parked.mass_properties().value();
    EXPECT_TRUE(mass.mass == 4 && mass.center == Vec2(0.5F, 0.25F) && mass.inertia == 6);
}

TEST_P(Version1, HasItsShapes) {
    const Shape sensor = world[ShapeId{1, 1}];
    const auto circle = std::get<Circle>(sensor.geometry());
    EXPECT_TRUE(sensor.sensor() && sensor.body() == kept_ground && circle.center == Vec2(4.5F, 1.5F) &&
                circle.radius == 2);
    EXPECT_EQ((world[ShapeId{2, 1}].one_way()), Vec2(0, 2));
    const auto segment = std::get<Segment>(first_shape(world, world[kept_platform]).geometry());
    EXPECT_TRUE(segment.a == Vec2(-1, 0) && segment.b == Vec2(1, 0.5F));

    const Shape shape = first_shape(world, world[kept_parked]);
    const auto capsule = std::get<Capsule>(shape.geometry());
    EXPECT_TRUE(capsule.a == Vec2(0, 1) && capsule.b == Vec2(2, 3) && capsule.radius == 0.4F);
    EXPECT_TRUE(shape.density() == 2.5F && shape.hooked() && !shape.sensor() && shape.user_data() == kept_data);
    EXPECT_TRUE(shape.material() == kept_material && shape.filter() == kept_filter);

    const Shape second = world[*++world[kept_parked].shapes().begin()];
    const auto polygon = std::get<Polygon>(second.geometry());
    EXPECT_TRUE(std::ranges::equal(polygon.vertices(), std::array<Vec2, 3>{{{0, 0}, {2, 0}, {0, 1}}}));
    EXPECT_TRUE(polygon.radius() == 0.1F && !second.material().static_friction);
    EXPECT_EQ(world.cast_ray({0, 9}, {0, -20}).value().body, kept_sleeper);
}

TEST_P(Version1, HasItsJoints) {
    using enum JointType;
    const auto of = [&](JointType type) { return world[JointId{static_cast<std::uint32_t>(type), 1}]; };
    for (const JointType type : {Revolute, Prismatic, Distance, Weld, Wheel, Target, JointType::Motor, Pulley, Gear}) {
        const Joint joint = of(type);
        const JointFrames frames = joint.frames();
        EXPECT_TRUE(joint.type() == type && joint.body_a() == kept_ground && joint.body_b() == kept_parked);
        EXPECT_TRUE(frames.anchor_a == Vec2(1, 2) && frames.angle_a == 0.3F && frames.anchor_b == Vec2(3, 4) &&
                    frames.angle_b == -0.6F);
        EXPECT_TRUE(joint.collide() && joint.break_force() == 700 && joint.break_torque() == 800 &&
                    joint.user_data() == kept_data);
    }
    for (const JointType type : {Revolute, Prismatic, Distance, Wheel}) {
        EXPECT_TRUE(of(type).limits() == kept_limits && of(type).motor() == kept_motor &&
                    of(type).spring() == kept_spring);
        EXPECT_TRUE(type == Distance ? of(type).length() == 1.5F : of(type).rest() == 0.25F);
    }
    EXPECT_TRUE(of(Weld).spring() == kept_spring && of(Weld).linear_spring() == (Spring{7, 0.9F}));
    EXPECT_TRUE(of(Target).spring() == kept_spring && of(Target).max_force() == 60);
    const Joint motor = of(JointType::Motor);
    EXPECT_TRUE(motor.velocity() == Vec2(1, -2) && motor.max_force() == 60 && motor.motor() == kept_motor);
    EXPECT_TRUE(of(Pulley).wheel_a() == Vec2(1, 9) && of(Pulley).wheel_b() == Vec2(2, 8) &&
                of(Pulley).length() == 1.5F);
    EXPECT_TRUE(of(Pulley).ratio() == 2.5F && of(Gear).ratio() == 2.5F);

    const Joint axle = world[JointId{9, 1}];
    EXPECT_TRUE(!axle.limits() && !axle.motor() && !axle.spring() && std::isinf(axle.break_force()));
    EXPECT_TRUE(std::isinf(axle.overload_force()) && of(Gear).joint_a() == JointId{});
    EXPECT_NEAR(axle.angle(), 10, 0.01F);
    run(world, 1);
    EXPECT_NEAR(axle.angle(), 15, 0.02F);
}

TEST_P(Version1, DeliversWhatWasWaiting) {
    const EventCopy events = record(world, tick);
    EXPECT_TRUE(is_near(world[kept_flyer].velocity(), {4, 0}, 1e-4F));
    EXPECT_TRUE(events.began.empty() && events.entered.empty() && events.slept.empty());
    EXPECT_EQ(events.woke, (std::vector<BodyEvent>{{kept_visitor, 0}}));
    EXPECT_EQ(events.exited, (std::vector<SensorEvent>{{kept_ground, kept_leaver, {1, 1}, {5, 1}, 0, 31, 0, 32}}));
    ASSERT_EQ(events.ended.size(), 2U);
    EXPECT_EQ(events.ended[0], (ContactEvent{kept_ground, kept_leaver, {0, 1}, {5, 1}, 0, 31, 0, 32}));
    EXPECT_TRUE(events.ended[1].involves(kept_dropper));

    world.destroy(kept_ground);
    const EventCopy later = record(world, tick);
    EXPECT_TRUE(later.ended.size() == 2 && later.exited.size() == 1);
}

} // namespace
} // namespace cairn::test
