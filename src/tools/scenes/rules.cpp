// Scenes of bodies that break, or that keep to a game's own rules.
#include <array>

#include "tools/scenes/props.hpp"
#include "tools/view/colors.hpp"

namespace cairn::testbed {
namespace {

Scene destruction(World& world) {
    add_ground(world);
    for (int i = 0; i < 4; ++i) add_box(world, {3 * i, 3}, {0.7F, 3}, {.user_data = assorted(i)});
    add(world, {.position = {-14, 3}, .velocity = {30, 2}}, Circle{.radius = 0.7F},
        {.density = 20, .user_data = colors::white});
    const auto smash = [](World& live, Play& play, const Input& /*input*/) {
        for (const HitEvent& hit : live.events().hits) {
            for (const ShapeId shape : {hit.shape_a, hit.shape_b}) {
                if (hit.speed < 8 || !live.contains(shape) || live[live[shape].body()].mass() < 0.8F) continue;
                if (live[shape].radius() == 0)
                    shatter(live, shape, hit.point, 10, static_cast<std::uint32_t>(play.step));
            }
        }
    };
    return {.view = Bounds{{-15, -1}, {25, 14}}, .after_step = smash};
}

Scene pinball(World& world) {
    const BodyId table = world.create_body({.type = BodyType::Static});
    world.create_shapes(
        table, Chain{.points = {{-6, 14}, {-6, 3}, {0, 0}, {6, 3}, {6, 14}}, .loop = true, .solid = Side::Left});
    const ShapeDef bumper{.material = {.restitution = 1, .boost = 1.6F}, .user_data = colors::amber};
    for (const Vec2& place : {Vec2{-3, 7}, Vec2{3, 7}, Vec2{0, 4}, Vec2{0, 10}, Vec2{0, 0}})
        world.create_shape(table, Circle{place, 0.8F}, bumper);
    add(world, {.position = {-3, 11}, .fixed_y = true}, Polygon::box({1.2F, 0.15F}), {.user_data = colors::green});
    for (int i = 0; i < 6; ++i)
        add(world, {.position = {1.7 * i - 4, 13}, .max_speed = 18}, Circle{.radius = 0.25F},
            {.user_data = assorted(i)});
    return {.view = Bounds{{-7, -1}, {7, 15}}};
}

constexpr std::array<SceneEntry, 2> rule_entries{{
    {"destruction", "Hard hits shatter the pillars, and their larger pieces.", destruction},
    {"pinball", "Bumpers, balls with a top speed, a paddle that is fixed along y, and a one-sided wall.", pinball},
}};

} // namespace

SceneGroup rule_scenes() {
    return {"Game rules", rule_entries};
}

} // namespace cairn::testbed
