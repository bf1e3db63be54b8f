#include "c/twins.hpp"

namespace cairn::test {
namespace {

using CGame = Twins;

TEST_F(CGame, MovesAMoverAsInCpp) {
    add_floor();
    add_crate({2, 0.5F});
    add_box(add_body({5, 2}, BodyType::Static), {0.5F, 2});
    cairn_mover mover = cairn_mover_default();
    Mover twin{.position = {0, 2},
               .radius = 0.4F,
               .height = 1.5F,
               .gravity_scale = 2,
               .mass = 3,
               .push_force = 40,
               .shape = MoverShape::Box,
               .has_body = true};
    mover.position = {0, 2};
    mover.radius = 0.4F;
    mover.height = 1.5F;
    mover.gravity_scale = 2;
    mover.mass = 3;
    mover.push_force = 40;
    mover.shape = CAIRN_MOVER_SHAPE_BOX;
    mover.has_body = true;
    std::vector<MoverContact> hits;
    for (int frame = 0; frame < 120; ++frame) {
        mover.velocity.x = twin.velocity.x = 3;
        ok(cairn_mover_move(&mover, c, 1.0F / 60));
        twin.move(cpp, 1.0F / 60, &hits);
        ASSERT_EQ(list_of<cairn_mover_contact>(cairn_world_get_mover_hits, c).size(), hits.size());
        EXPECT_FIELD(mover, twin, hit_wall);
        step();
    }
    ok(cairn_mover_shift_origin(&mover, {1, 2}));
    twin.shift_origin({1, 2});
    EXPECT_FIELD(mover, twin, position);
    EXPECT_FIELD(mover, twin, velocity);
    EXPECT_FIELD(mover, twin, body);
    ASSERT_TRUE(mover.has_ground);
    EXPECT_FIELD(mover.ground, twin.ground.value(), shape);
    EXPECT_FIELD(mover.ground, twin.ground.value(), point);
    EXPECT_FIELD(mover.ground, twin.ground.value(), normal);
}

TEST_F(CGame, BlastsFloatsAndBreaksAsInCpp) {
    const ShapeId first = add_box(add_body({0, 0}));
    const ShapeId second = add_box(add_body({2, 0}));
    const cairn_explosion blast{sizeof blast, {1, -1}, 1, 2, 3, nullptr};
    ok(cairn_explode(c, &blast));
    explode(cpp, {{1, -1}, 1, 2, 3});
    const cairn_geometry pool = cairn_geometry_box(5, 0.25F);
    const cairn_fluid water{sizeof water, 2, 3, 4, {5, 6}, &pool, nullptr};
    const std::array fluids{cairn_fluid_default(), water};
    ok(cairn_apply_fluids(c, fluids.data(), fluids.size(), 0.02F));
    ok(cairn_apply_fluid(c, &water, 0.01F));
    const std::array twins{Fluid{}, Fluid{Polygon::box({5, 0.25F}), 2, 3, 4, {5, 6}}};
    apply_fluids(cpp, twins, 0.02F);
    apply_fluid(cpp, twins[1], 0.01F);
    expect_twins("after the forces");
    EXPECT_EQ(list_of<cairn_body_id>(cairn_slice, c, first.to_bits(), cairn_vec2{-1, -2}, cairn_vec2{1, 2}),
              bits_of(slice(cpp, first, {-1, -2}, {1, 2})));
    EXPECT_EQ(list_of<cairn_body_id>(cairn_shatter, c, second.to_bits(), cairn_vec2{2, 0.1F}, 5, 7U),
              bits_of(shatter(cpp, second, {2, 0.1F}, 5, 7)));
}

TEST_F(CGame, LoopsAsInCpp) {
    const BodyId crate = add_crate({0, 5});
    const cairn_game_loop_def def{sizeof def, 0.02F, 3};
    auto* loop = result_of<cairn_game_loop*>(cairn_game_loop_create, c, &def);
    GameLoop twin(cpp, {0.02F, 3});
    const cairn_step_callback before = [](void* world, float dt) {
        ok(cairn_world_set_gravity(static_cast<cairn_world*>(world), {dt, -5}));
    };
    const cairn_step_callback after = [](void* world, float /*dt*/) {
        EXPECT_EQ(cairn_world_destroy(static_cast<cairn_world*>(world)), CAIRN_ERROR_MISUSE);
    };
    EXPECT_EQ(result_of<std::int32_t>(cairn_game_loop_advance, loop, 0.05, before, after, c), 2);
    twin.advance(0.05, [&](float dt) { cpp.set_gravity({dt, -5}); });
    EXPECT_EQ(result_of<std::int32_t>(cairn_game_loop_get_step_count, loop), 2);
    EXPECT_EQ(result_of<float>(cairn_game_loop_get_fraction, loop), twin.fraction());
    const cairn_body_id bits = crate.to_bits();
    EXPECT_FIELD(result_of<cairn_draw_pose>(cairn_game_loop_get_pose, loop, bits), twin.pose(crate), position);
    EXPECT_FIELD(result_of<cairn_draw_pose>(cairn_game_loop_get_poses, loop, &bits, std::size_t{1}), twin.pose(crate),
                 position);
    ok(cairn_game_loop_set_dt(loop, 0.01F));
    ok(cairn_game_loop_set_max_steps(loop, 4));
    EXPECT_EQ(result_of<float>(cairn_game_loop_get_dt, loop), 0.01F);
    EXPECT_EQ(result_of<std::int32_t>(cairn_game_loop_get_max_steps, loop), 4);
    ok(cairn_game_loop_destroy(loop));
}

TEST(CLoop, ThatOutlivesItsWorldCanOnlyBeDestroyed) {
    auto* world = result_of<cairn_world*>(cairn_world_create, nullptr);
    auto* loop = result_of<cairn_game_loop*>(cairn_game_loop_create, world, nullptr);
    ok(cairn_world_destroy(world));
    EXPECT_EQ(cairn_game_loop_advance(loop, 1, nullptr, nullptr, nullptr, nullptr), CAIRN_ERROR_MISUSE);
    ok(cairn_game_loop_destroy(loop));
}

} // namespace
} // namespace cairn::test
