#include "tools/scenes/props.hpp"

namespace cairn::testbed {
namespace {

void add_stones(World& world, float x, int count, float half_width) {
    float top = 0;
    for (int i = 0; i < count; ++i) {
        const float width = half_width * (1 - 0.8F * real(i) / real(count)) * (1 + 0.12F * noise(i + count));
        const float round = 0.17F + 0.12F * width;
        const Polygon stone = Polygon::box({width - round / 2, 0.1F}).rounded(round);
        add(world, {.position = {x + 0.12F * width * noise(3 * i), top + round + 0.1F}}, stone,
            {.user_data = assorted(i + count)});
        top += 2 * (round + 0.1F);
    }
}

Scene stones(World& world) {
    add_ground(world);
    add_stones(world, -7.5F, 7, 1.6F);
    add_stones(world, -2.5F, 13, 2.4F);
    add_pyramid(world, {6, 0}, 10, 0.35F);
    return {.view = Bounds{{-11, -1}, {11, 12.5F}}};
}

void add_arch(World& world, float x, float inner, float outer) {
    constexpr int blocks = 15;
    for (int i = 0; i < blocks; ++i) {
        const Vec2 from = heading(pi * real(i) / blocks);
        const Vec2 to = heading(pi * real(i + 1) / blocks);
        add(world, {.position = {x, 0}}, Polygon::hull({from * inner, from * outer, to * outer, to * inner}),
            {.material = {.friction = 0.8F}, .user_data = colors::green});
    }
}

Scene stacks(World& world) {
    add_ground(world);
    for (int level = 0; level < 40; ++level)
        add_box(world, {-16 + 0.02F * noise(level), 0.25F + 0.5F * real(level)}, {0.35F, 0.25F});
    add_arch(world, -7, 4.5F, 6);
    add_pyramid(world, {6, 0}, 14, 0.35F, {.user_data = colors::blue});
    // Each plank juts out by nine tenths of the most that can stand: 1 / n of its half length, n from the top.
    constexpr int planks = 12;
    float x = 15;
    for (int level = 0; level < planks; ++level) {
        add_box(world, {x, 0.25F + 0.5F * real(level)}, {2, 0.25F}, {.user_data = colors::red});
        if (level + 1 < planks) x += 0.9F * 2 / real(planks - 1 - level);
    }
    return {.view = Bounds{{-19, -1.5F}, {24, 21.5F}}};
}

Scene heavy_loads(World& world) {
    add_ground(world);
    Scene scene{.view = Bounds{{-11, -1.5F}, {11, 10}}};
    float x = -7.5F;
    for (const float ratio : {10.0F, 100.0F, 1000.0F, 10000.0F}) {
        for (int level = 0; level < 5; ++level) add_box(world, {x, 0.5F + real(level)}, {0.5F, 0.5F});
        add_box(world, {x, 6}, {1, 1}, {.density = ratio / 4, .user_data = colors::red});
        scene.labels.push_back({{x, 7.7F}, text_of(ratio) + " boxes"});
        x += 5;
    }
    return scene;
}

Scene material_range(World& world) {
    add_ground(world);
    Scene scene{.view = Bounds{{-16, -1.5F}, {15, 14}}};
    for (int i = 0; i < 5; ++i) {
        constexpr float slope = -0.3F; // Holds from a friction of 0.31.
        const Material material{.friction = 0.1F * real(i), .friction_mix = Mix::Smaller};
        const Vec2 middle{-8, 11 - 2.2F * real(i)};
        add_slab(world, middle, {5, 0.1F}, slope);
        add(world, {.type = BodyType::Static, .position = middle + 5.1F * heading(slope), .angle = slope},
            Polygon::box({0.1F, 0.4F}, {0, 0.3F}));
        add(world, {.position = middle - 4.2F * heading(slope) + 0.5F * heading(slope + pi / 2), .angle = slope},
            Polygon::box({0.5F, 0.4F}), {.material = material, .user_data = assorted(i)});
        scene.labels.push_back({middle + Vec2{-6.4F, 1.6F}, "friction\n" + text_of(material.friction)});
    }
    for (int i = 0; i < 6; ++i) {
        const float x = 1 + 2.4F * real(i);
        const Material material{.restitution = 0.2F * real(i)};
        add_ball(world, {x, 10}, 0.6F, {.material = material, .user_data = assorted(i)});
        scene.labels.push_back({{x, -0.6F}, text_of(material.restitution)});
    }
    scene.labels.push_back({{7, 12}, "restitution"});
    return scene;
}

Scene shape_kinds(World& world) {
    Chain bowl;
    for (int i = -24; i <= 24; ++i) {
        const float x = real(i) / 2;
        bowl.points.emplace_back(x, 0.0004F * x * x * x * x + 0.3F * trig::cos(x));
    }
    world.create_shapes(world.create_body({.type = BodyType::Static}), bowl);

    const Outline cup{
        {{-1.8F, 1.4F}, {-1.3F, -1}, {1.3F, -1}, {1.8F, 1.4F}, {1.4F, 1.4F}, {1, -0.6F}, {-1, -0.6F}, {-1.4F, 1.4F}}};
    const Outline nut{star(3, 1.6F, 1.6F).points, {star(4, 0.9F, 0.9F).points}};
    world.create_shapes(world.create_body({.position = {0, 2}}), cup, {.user_data = colors::white});
    world.create_shapes(world.create_body({.position = {-5, 3}}), star(5, 0.7F, 1.7F), {.user_data = colors::amber});
    world.create_shapes(world.create_body({.position = {5, 3}}), nut, {.user_data = colors::violet});
    for (int i = 0; i < 78; ++i) {
        const int row = i / 13;
        add(world, {.position = {1.3F * real(i % 13 - 6), 6 + 1.3F * real(row)}, .angle = 3 * noise(i)},
            trinket(i, 0.5F + 0.1F * noise(i + 99)), {.user_data = assorted(i)});
    }
    return {.view = Bounds{{-13, -1.5F}, {13, 13}}};
}

Scene seams(World& world) {
    constexpr Material slick{.friction = 0};
    constexpr Material springy{.friction = 0, .restitution = 1};
    const std::array<Geometry, 3> sliders{Polygon::box({0.5F, 0.5F}), Capsule{{-0.5F, 0}, {0.5F, 0}, 0.5F},
                                          Circle{.radius = 0.5F}};
    for (int lane = 0; lane < 3; ++lane) {
        const float floor = 4 * real(lane);
        const BodyId level = world.create_body({.type = BodyType::Static});
        for (int tile = -10; tile < 10; ++tile) {
            const Vec2 corner{real(tile), floor};
            if (lane == 0)
                world.create_shape(level, Polygon::box({0.5F, 0.5F}, corner + Vec2{0.5F, -0.5F}), {.material = slick});
            if (lane == 1) add_slab(world, corner + Vec2{0.5F, -0.25F}, {0.5F, 0.25F}, 0, {.material = slick});
            if (lane == 2)
                world.create_shape(level, Segment{corner, corner + Vec2{1, 0}},
                                   {.material = slick, .user_data = tile % 2 == 0 ? colors::blue : 0});
        }
        for (const float side : {-10.25F, 10.25F})
            add_slab(world, {side, floor + 0.75F}, {0.25F, 1.25F}, 0, {.material = springy});
        add(world, {.position = {-8, floor + 0.5F}, .velocity = {5 + real(lane), 0}},
            sliders[static_cast<std::size_t>(lane)], {.material = slick, .user_data = assorted(lane)});
    }
    return {.view = Bounds{{-12, -2}, {12, 11.5F}},
            .labels = {{{0, 2}, "tiles of one body"}, {{0, 6}, "a body for each tile"}, {{0, 10}, "loose segments"}}};
}

Scene fast_bodies(World& world) {
    add_ground(world);
    const BodyId cage = world.create_body({.type = BodyType::Static, .position = {-8, 5}});
    world.create_shapes(cage, Chain{star(4, 4.5F, 4.5F).points, true});
    for (int i = 0; i < 10; ++i) {
        const BodyDef def{.position = Vec2{-8, 5} + 2.0F * heading(real(i) * pi / 5),
                          .velocity = 120.0F * heading(real(2 * i))};
        add(world, def, Circle{.radius = 0.2F},
            {.material = {.friction = 0, .restitution = 1}, .user_data = assorted(i)});
    }
    for (int i = 0; i < 6; ++i) add_box(world, {4 + real(i), 2}, {0.08F, 2});
    add_slab(world, {13, 5}, {0.02F, 5}, 0, {.user_data = colors::white});
    const auto fire = [](World& live, const Play& play, const Input& /*input*/) {
        if (play.step % 45 != 30 || play.step > 1800) return;
        add(live, {.position = {-2, 3 + 2.5F * noise(play.step)}, .velocity = {300, 0}}, Circle{.radius = 0.1F},
            {.density = 2, .user_data = colors::red});
    };
    return {.view = Bounds{{-14, -1.5F}, {15, 12}},
            .labels = {{{-8, 10.5F}, "120 m/s, in a cage of segments"}, {{7, 10.5F}, "300 m/s, at a wall of 4 cm"}},
            .before_step = fire};
}

constexpr std::array<SceneEntry, 7> body_entries{{
    {"cairn", "Drag the stones, or shoot at them.", stones},
    {"stacks", "A tower of 40, an arch, a pyramid and an overhang.", stacks},
    {"heavy_loads", "Great weights on light boxes. Try classic().", heavy_loads},
    {"materials", "Friction on slopes, and restitution.", material_range},
    {"shapes", "Every geometry, and concave outlines, on a chain.", shape_kinds},
    {"seams", "Bodies cross the joins between tiles without a bump.", seams},
    {"fast_bodies", "Nothing tunnels, and nothing is marked as a bullet.", fast_bodies},
}};

} // namespace

SceneGroup body_scenes() {
    return {"Bodies", body_entries};
}

} // namespace cairn::testbed
