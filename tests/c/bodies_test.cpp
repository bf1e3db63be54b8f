#include "c/twins.hpp"

namespace cairn::test {
namespace {

using CBodies = Twins;

TEST_F(CBodies, TakeEveryFieldOfTheirDefinition) {
    const cairn_mass_properties mass{2, {0.1F, 0.2F}, 3};
    cairn_body_def def = cairn_body_def_default();
    def.position = {1, 2};
    def.angle = 0.3F;
    def.velocity = {4, 5};
    def.angular_velocity = 6;
    def.linear_damping = 0.7F;
    def.angular_damping = 0.8F;
    def.gravity_scale = 0.9F;
    def.max_speed = 10;
    def.dominance = 11;
    def.has_sleep_speed = true;
    def.sleep_speed = 0.12F;
    def.mass_properties = &mass;
    def.user_data = 0xFEDCBA9876543210;
    const BodyDef twin{.position = {1, 2},
                       .angle = 0.3F,
                       .velocity = {4, 5},
                       .angular_velocity = 6,
                       .linear_damping = 0.7F,
                       .angular_damping = 0.8F,
                       .gravity_scale = 0.9F,
                       .mass_properties = MassProperties{2, {0.1F, 0.2F}, 3},
                       .user_data = 0xFEDCBA9876543210,
                       .max_speed = 10,
                       .sleep_speed = 0.12F,
                       .dominance = 11};
    const std::vector<std::pair<bool cairn_body_def::*, bool BodyDef::*>> flags{
        {&cairn_body_def::fixed_rotation, &BodyDef::fixed_rotation},
        {&cairn_body_def::fixed_x, &BodyDef::fixed_x},
        {&cairn_body_def::fixed_y, &BodyDef::fixed_y},
        {&cairn_body_def::can_sleep, &BodyDef::can_sleep},
        {&cairn_body_def::awake, &BodyDef::awake},
        {&cairn_body_def::enabled, &BodyDef::enabled}};
    for (const auto& [c_flag, flag] : flags) {
        cairn_body_def c_flipped = def;
        BodyDef flipped = twin;
        c_flipped.*c_flag = flipped.*flag = !(twin.*flag);
        if (flipped.fixed_rotation || flipped.fixed_x || flipped.fixed_y || !flipped.awake) { // These forbid motion.
            c_flipped.velocity = {0, 0};
            flipped.velocity = {0, 0};
            c_flipped.angular_velocity = flipped.angular_velocity = 0;
        }
        EXPECT_EQ(result_of<cairn_body_id>(cairn_world_create_body, c, &c_flipped), cpp.create_body(flipped).to_bits());
    }
}

TEST_F(CBodies, OfAnOlderCallerTakeTheDefaultsPastItsSize) {
    constexpr std::size_t size = offsetof(cairn_body_def, angle);
    cairn_body_def def;
    std::memset(&def, 0xFF, sizeof def); // NaN, wherever it is read.
    ok(cairn_body_def_init(&def, size));
    EXPECT_TRUE(std::isnan(def.angle));
    def.position = {1, 2};
    ok(cairn_world_create_body(c, &def, nullptr));
    cpp.create_body({.position = {1, 2}});
}

TEST_F(CBodies, HaveTheSettersOfCpp) {
    const BodyId body = add_crate({1, 2});
    EXPECT_SETS(body, body, velocity, 1, 2);
    EXPECT_SETS(body, body, angular_velocity, 3);
    EXPECT_SETS(body, body, linear_damping, 0.4F);
    EXPECT_SETS(body, body, angular_damping, 0.5F);
    EXPECT_SETS(body, body, gravity_scale, 6);
    EXPECT_SETS(body, body, fixed_rotation, true);
    EXPECT_SETS(body, body, fixed_x, true);
    EXPECT_SETS(body, body, fixed_y, true);
    EXPECT_SETS(body, body, max_speed, 7);
    EXPECT_SETS(body, body, dominance, 8);
    EXPECT_SETS(body, body, awake, false);
    EXPECT_SETS(body, body, can_sleep, false);
    EXPECT_SETS(body, body, enabled, false);
    EXPECT_SETS(body, body, user_data, 99);
    ok(cairn_body_set_type(c, body.to_bits(), CAIRN_BODY_TYPE_KINEMATIC));
    cpp[body].set_type(BodyType::Kinematic);
    EXPECT_GETS(body, body, type);
}

TEST_F(CBodies, SayWhetherAnOptionalValueIsSet) {
    const cairn_body_id body = add_crate({1, 2}).to_bits();
    const float speed = 0.25F;
    const cairn_mass_properties mass{2, {0.1F, 0.2F}, 3};
    float read_speed = 0;
    cairn_mass_properties read_mass{};
    for (const bool is_set : {true, false}) {
        ok(cairn_body_set_sleep_speed(c, body, is_set ? &speed : nullptr));
        ok(cairn_body_set_mass_properties(c, body, is_set ? &mass : nullptr));
        EXPECT_EQ(result_of<bool>(cairn_body_get_sleep_speed, c, body, &read_speed), is_set);
        EXPECT_EQ(result_of<bool>(cairn_body_get_mass_properties, c, body, &read_mass), is_set);
        EXPECT_EQ(read_speed, speed);
        EXPECT_THAT(read_mass, ::testing::FieldsAre(2, ::testing::FieldsAre(0.1F, 0.2F), 3));
    }
}

TEST_F(CBodies, MoveAndReadAsInCpp) {
    const BodyId id = add_crate({1, 2});
    const cairn_body_id bits = id.to_bits();
    const Body body = cpp[id];
    ok(cairn_body_set_transform(c, bits, {3, 4}, 0.5F, true));
    body.set_transform({3, 4}, 0.5F);
    const BodyId lift = add_body({9, 0}, BodyType::Kinematic);
    ok(cairn_body_drive_to(c, lift.to_bits(), {3, 5}, 0.6F, 0.5F));
    cpp[lift].drive_to({3, 5}, 0.6F, 0.5F);
    ok(cairn_body_apply_force(c, bits, {1, 2}, true));
    body.apply_force({1, 2});
    ok(cairn_body_apply_force_at(c, bits, {3, 1}, {4, 1}, true));
    body.apply_force({3, 1}, {4, 1});
    ok(cairn_body_apply_torque(c, bits, 5, true));
    body.apply_torque(5);
    ok(cairn_body_apply_impulse(c, bits, {2, 7}, true));
    body.apply_impulse({2, 7});
    ok(cairn_body_apply_impulse_at(c, bits, {1, -1}, {2, 3}, true));
    body.apply_impulse({1, -1}, {2, 3});
    ok(cairn_body_apply_angular_impulse(c, bits, 0.25F, true));
    body.apply_angular_impulse(0.25F);
    ok(cairn_body_carry(c, bits, 2, {3, 4.5F}));
    body.carry(2, {3, 4.5F});
    ok(cairn_body_drop_through(c, bits));
    body.drop_through();
    step();

    EXPECT_GETS(body, id, position);
    EXPECT_GETS(body, id, angle);
    EXPECT_GETS(body, id, center);
    EXPECT_GETS(body, id, mass);
    EXPECT_GETS(body, id, inertia);
    const auto at = [&](auto getter) { return result_of<cairn_vec2>(getter, c, bits, cairn_vec2{1, 2}); };
    EXPECT_TRUE(at(cairn_body_get_world_point) == body.world_point({1, 2}));
    EXPECT_TRUE(at(cairn_body_get_local_point) == body.local_point({1, 2}));
    EXPECT_TRUE(at(cairn_body_get_world_vector) == body.world_vector({1, 2}));
    EXPECT_TRUE(at(cairn_body_get_local_vector) == body.local_vector({1, 2}));
    EXPECT_TRUE(at(cairn_body_get_velocity_at) == body.velocity_at({1, 2}));
    const auto pose = result_of<cairn_draw_pose>(cairn_world_get_poses, c, &bits, std::size_t{1});
    EXPECT_TRUE(pose.position == body.position() && pose.angle == body.angle());
}

TEST_F(CBodies, StayAsleepWhereAsked) {
    const BodyId body = add_crate({1, 2});
    EXPECT_SETS(body, body, awake, false);
    ok(cairn_body_apply_impulse(c, body.to_bits(), {1, 0}, false));
    ok(cairn_body_set_transform(c, body.to_bits(), {1, 3}, 0, false));
    cpp[body].set_transform({1, 3}, 0, Wake::No);
    EXPECT_FALSE(get(cairn_body_get_awake, c, body));
}

TEST_F(CBodies, AreListedCountedAndDestroyed) {
    add_floor();
    const BodyId crate = add_crate({0, 0.5F});
    const BodyId doomed = add_crate({5, 5});
    step(2);
    ok(cairn_world_destroy_body(c, doomed.to_bits()));
    cpp.destroy(doomed);
    EXPECT_FALSE(get(cairn_world_contains_body, c, doomed));
    EXPECT_TRUE(get(cairn_world_contains_body, c, crate));
    EXPECT_EQ(result_of<std::size_t>(cairn_world_get_body_count, c), 2);
    EXPECT_EQ(list_of<cairn_body_id>(cairn_world_get_bodies, c), bits_of(cpp.bodies()));
    EXPECT_EQ(list_of<cairn_shape_id>(cairn_body_get_shapes, c, crate.to_bits()), bits_of(cpp[crate].shapes()));

    const cairn_contact found = list_of<cairn_contact>(cairn_body_get_contacts, c, crate.to_bits()).at(0);
    const Contact contact = cpp[crate].contacts().at(0);
    EXPECT_FIELD(found, contact, body_a);
    EXPECT_FIELD(found, contact, shape_b);
    EXPECT_FIELD(found, contact, normal);
    EXPECT_FIELD(found, contact, impulse);
    EXPECT_FIELD(found, contact, point_count);
    EXPECT_FIELD(found.points[1], contact.points[1], point);
    EXPECT_FIELD(found.points[1], contact.points[1], impulse);
}

} // namespace
} // namespace cairn::test
