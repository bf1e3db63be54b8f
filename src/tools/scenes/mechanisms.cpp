// Machines with loops of joints, and with gears.
#include <algorithm>
#include <array>
#include <utility>

#include "tools/scenes/props.hpp"

namespace cairn::testbed {
namespace {

// Shapes of one group pass through each other.
ShapeDef part(Color color, int group, float density = 1) {
    return {.density = density, .material = {.friction = 1}, .filter = {.group = -group}, .user_data = color};
}

BodyId add_bar(World& world, const Vec2& from, const Vec2& to, float radius, const ShapeDef& shape) {
    const Vec2 half = (to - from) / 2.0F;
    return add(world, {.position = from + half}, Capsule{-half, half, radius}, shape);
}

// Hinged links round two half circles, whose centres are `half_length` to either side of `middle`.
void add_track(World& world, const Vec2& middle, float half_length, float radius, int links) {
    const float half_way = 2 * half_length + pi * radius;
    const auto pin = [&](int number) {
        const float along = 2 * half_way * real(number % links) / real(links);
        const float way = along < half_way ? along : along - half_way;
        const float straight = std::min(way, 2 * half_length);
        const Vec2 offset = Vec2{straight - half_length, 0} + radius * heading((way - straight) / radius - pi / 2);
        return middle + (along < half_way ? offset : -offset);
    };
    std::vector<BodyId> plates;
    plates.reserve(static_cast<std::size_t>(links));
    for (int i = 0; i < links; ++i)
        plates.push_back(add_bar(world, pin(i), pin(i + 1), 0.05F, part(colors::white, 2, 4)));
    BodyId last = plates.back();
    for (int i = 0; const BodyId plate : plates)
        world.create_joint(std::exchange(last, plate), plate, RevoluteJoint{.anchor = pin(i++)});
}

Scene tank(World& world) {
    add_ground(world, 300);
    for (int i = 0; i < 20; ++i) add_slab(world, {9 + 14 * real(i), -0.3F}, {2.5F, 0.5F}, 0.2F + 0.05F * noise(i));
    add_pyramid(world, {15, 0}, 5, 0.25F, {.density = 0.3F, .user_data = colors::blue});

    const BodyId hull =
        add(world, {.position = {0, 1.5F}}, Polygon::hull({{-3, -0.3F}, {3, -0.3F}, {2.4F, 0.3F}, {-2.8F, 0.3F}}),
            part(colors::green, 1, 6));
    world.create_shape(hull, Capsule{{-1, 0.6F}, {0.4F, 0.6F}, 0.4F}, part(colors::green, 1));
    world.create_shape(hull, Capsule{{0.6F, 0.7F}, {3.2F, 0.9F}, 0.08F}, part(colors::green, 1));
    std::vector<JointId> axles;
    for (int i = 0; i < 6; ++i) {
        const Vec2 hub{real(i) - 2.5F, 0.5F};
        const BodyId wheel = add_ball(world, hub, 0.35F, part(colors::amber, 1, 5));
        axles.push_back(world.create_joint(hull, wheel, WheelJoint{.anchor = hub, .spring = Spring{6, 0.7F}}));
    }
    add_track(world, {0, 0.5F}, 2.5F, 0.43F, 40);

    const auto drive = [=](World& live, const Play& play, const Input& input) {
        const float throttle = play.steered ? input.run : 0.7F;
        for (const JointId axle : axles) live[axle].set_motor(Motor{-10 * throttle, 60});
    };
    return {.view = Bounds{{-7, -2}, {11, 7}},
            .before_step = drive,
            .follow =
                [=](const World& live, const Play& /*play*/) {
                    return Vec2{live[hull].position().x, 0};
                },
            .largest_mark = 0.04F};
}

// Beads round a hub, on damped springs.
void add_blob(World& world, const Vec2& center, int number) {
    constexpr int count = 16;
    const auto add_bead = [&](const Vec2& place) {
        return add(world, {.position = place, .fixed_rotation = true}, Circle{.radius = 0.2F},
                   part(assorted(number), number + 1));
    };
    const auto tie = [&](BodyId a, BodyId b, float hertz) {
        world.create_joint(a, b,
                           DistanceJoint{.anchor_a = world[a].position(),
                                         .anchor_b = world[b].position(),
                                         .spring = Spring{hertz, 0.5F}});
    };
    const BodyId hub = add_bead(center);
    std::array<BodyId, count> rim{};
    for (int i = 0; BodyId & bead : rim) bead = add_bead(center + heading(2 * pi * real(i++) / count));
    for (std::size_t i = 0; i < rim.size(); ++i) {
        tie(hub, rim[i], 5);
        tie(rim[i], rim[(i + 1) % count], 20);
        tie(rim[i], rim[(i + 2) % count], 10);
    }
}

Scene soft_bodies(World& world) {
    add_bin(world, 5, 10);
    for (int i = 0; i < 7; ++i) add_blob(world, {2.8F * real(i % 3 - 1) + 0.2F * noise(i), 2 + 0.9F * real(i)}, i);
    return {.view = Bounds{{-6, -1}, {6, 10}}, .largest_mark = 0.03F};
}

// A piston draws the foot in and out, under a crate that weighs 200 bars.
Scene scissor_lift(World& world) {
    const BodyId ground = add_ground(world);
    const BodyId foot = add_box(world, {1.5F, 0.5F}, {0.15F, 0.15F}, part(colors::red, 1));
    const JointId piston = world.create_joint(
        ground, foot, PrismaticJoint{.anchor = {1.5F, 0.5F}, .axis = {-1, 0}, .limits = Limits{0, 0.9F}});
    BodyId left = ground;
    BodyId right = foot;
    float y = 0.5F;
    for (int stage = 0; stage < 3; ++stage, ++y) {
        const BodyId rising = add_bar(world, {-1.5F, y}, {1.5F, y + 1}, 0.06F, part(colors::amber, 1));
        const BodyId falling = add_bar(world, {1.5F, y}, {-1.5F, y + 1}, 0.06F, part(colors::amber, 1));
        world.create_joint(rising, falling, RevoluteJoint{.anchor = {0, y + 0.5F}});
        world.create_joint(std::exchange(left, falling), rising, RevoluteJoint{.anchor = {-1.5F, y}});
        world.create_joint(std::exchange(right, rising), falling, RevoluteJoint{.anchor = {1.5F, y}});
    }
    const BodyId deck = add_box(world, {0, y + 0.1F}, {1.8F, 0.1F}, part(colors::white, 1));
    world.create_joint(deck, left, RevoluteJoint{.anchor = {-1.5F, y}});
    world.create_joint(deck, right, WheelJoint{.anchor = {1.5F, y}, .axis = {1, 0}, .spring = {}});
    add_box(world, {-0.4F, y + 0.7F}, {0.5F, 0.5F}, {.density = 78, .user_data = colors::blue});
    const auto pump = [=](World& live, const Play& play, const Input& /*input*/) {
        live[piston].set_motor(Motor{.speed = 0.35F * trig::sin(0.8F * play.time())});
    };
    return {.view = Bounds{{-5, -0.5F}, {5, 10}}, .before_step = pump, .largest_mark = 0.08F};
}

// On a turning arm, a motor drives a gear, that a pinion, and that a rack to and fro.
Scene gearbox(World& world) {
    const BodyId arm = add_box(world, {0, 0}, {3, 0.3F}, part(colors::white, 1));
    world.create_joint(world.create_body({.type = BodyType::Static}), arm,
                       RevoluteJoint{.motor = Motor{.speed = 0.3F}});
    const auto add_axle = [&](float x, float radius, Color color) {
        const BodyId wheel = add(world, {.position = {x, 0}}, regular(8, radius), part(color, 1));
        return world.create_joint(arm, wheel, RevoluteJoint{.anchor = {x, 0}});
    };
    const JointId input = add_axle(-1.5F, 0.6F, colors::amber);
    const JointId pinion = add_axle(0.3F, 1.2F, colors::green);
    const BodyId rack = add_box(world, {0.3F, 1.35F}, {2.5F, 0.15F}, part(colors::blue, 1));
    const JointId slider = world.create_joint(arm, rack, PrismaticJoint{.anchor = {0.3F, 1.35F}});
    world.create_gear(input, pinion, {.ratio = 2});
    world.create_gear(slider, pinion, {.ratio = 1.2F});
    const auto reverse = [=](World& live, const Play& play, const Input& /*input*/) {
        live[input].set_motor(Motor{.speed = 3 * trig::cos(play.time())});
    };
    return {.view = Bounds{{-6, -5}, {6, 5}}, .before_step = reverse, .largest_mark = 0.12F};
}

constexpr std::array<SceneEntry, 4> mechanism_entries{{
    {"tank", "Left and right drive a track of 40 hinged links.", tank},
    {"soft_body", "Beads on damped springs.", soft_bodies},
    {"scissor_lift", "Loops of light bars raise a heavy crate.", scissor_lift},
    {"gearbox", "Gears and a rack on a turning arm.", gearbox},
}};

} // namespace

SceneGroup mechanism_scenes() {
    return {"Mechanisms", mechanism_entries};
}

} // namespace cairn::testbed
