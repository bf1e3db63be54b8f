// version_2.cairn is a save of `build_version_2`. Never write it again once it is released: every later release must
// load it, and find this model. It has what version 1 lacks.
#include "support/invariants.hpp"
#include "support/measure.hpp"
#include "support/saves.hpp"

namespace cairn::test {
namespace {

constexpr JointId kept_gear{0, 3};
constexpr JointId kept_hinge{1, 1};
constexpr JointId kept_slider{2, 1};
constexpr JointId kept_weld{3, 1};
constexpr BodyId kept_puck{4, 1};
constexpr Spring kept_bend{2, 0.5F, 30};
constexpr Spring kept_shift{3, 0.25F, 40};

// A rack and pinion whose gear comes before its joints, a sprung weld, and a puck with every restraint.
World build_version_2() {
    World world({.hit_speed = 0.25F});
    const BodyId ground = world.create_body({.type = BodyType::Static});
    const BodyId pinion = add(world, {}, disc(0.5F)).id();
    const BodyId rack = add(world, {.position = {0, 2}}).id();
    const JointId spare = world.create_joint(ground, rack, MotorJoint{});
    world.create_joint(ground, pinion, RevoluteJoint{.motor = Motor{.speed = 2}});
    world.create_joint(ground, rack, PrismaticJoint{.anchor = {0, 2}});
    world.create_joint(ground, add(world, {.position = {0, -5}}).id(), WeldJoint{{0, -5}, kept_bend, kept_shift},
                       {.overload_force = 8, .overload_torque = 9});
    world.destroy(spare);
    world.create_gear(kept_slider, kept_hinge, {.ratio = 0.5F});
    const Body puck =
        add(world, {.position = {0, 9}, .fixed_y = true, .max_speed = 4, .sleep_speed = 0.5F, .dominance = -3},
            square(), {.material = {.boost = 2}, .sees_sensors = true, .solid_ends = true});
    run(world, 1);
    puck.carry(3, puck.center());
    return world;
}

// The kept file, the same with its history skipped, and a save of today.
TEST(Version2, HasItsGearsCapsAndOverloads) {
    const Bytes file = kept_save("version_2.cairn");
    for (const Bytes& bytes : {file, with_foreign_history(file), build_version_2().save()}) {
        World world = World::load(bytes);
        EXPECT_EQ(broken_invariant(world), "");
        const Joint gear = world[kept_gear];
        EXPECT_TRUE(gear.joint_a() == kept_slider && gear.joint_b() == kept_hinge && gear.ratio() == 0.5F);
        const Joint weld = world[kept_weld];
        EXPECT_TRUE(weld.spring() == kept_bend && weld.linear_spring() == kept_shift);
        EXPECT_TRUE(weld.overload_force() == 8 && weld.overload_torque() == 9);
        const Body puck = world[kept_puck];
        EXPECT_TRUE(!puck.fixed_x() && puck.fixed_y() && puck.max_speed() == 4 && puck.sleep_speed() == 0.5F &&
                    puck.dominance() == -3);
        const Shape shape = first_shape(world, puck);
        EXPECT_TRUE(shape.material().boost == 2 && shape.sees_sensors() && shape.solid_ends() &&
                    world.hit_speed() == 0.25F);
        puck.apply_impulse({8, 0});
        EXPECT_EQ(puck.velocity().x, 2);
        run(world, 1);
        EXPECT_NEAR(world[kept_slider].travel(), -2, 0.005);
    }
}

TEST(Version2, IsRefusedWhereItsJointsDoNotFit) {
    const OpenSave good(build_version_2().save());
    const auto problem_of = [](const OpenSave& save) {
        std::string problem;
        EXPECT_FALSE(World::try_load(save.sealed(), {}, &problem));
        return problem;
    };
    // No joint, the gear itself, the other joint again, a weld, and none at all.
    for (const std::uint32_t joint : {9U, 0U, 1U, 3U, UINT32_MAX}) {
        OpenSave save = good;
        save["JEXT"][0][4] = joint;
        EXPECT_NE(problem_of(save).find("a gear"), std::string::npos) << joint;
    }
    OpenSave save = good;
    save["JEXT"].pop_back();
    EXPECT_NE(problem_of(save).find("each joint"), std::string::npos);
}

} // namespace
} // namespace cairn::test
