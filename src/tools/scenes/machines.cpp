#include "tools/scenes/props.hpp"

namespace cairn::testbed {
namespace {

struct Span {
    Vec2 left;
    Vec2 right;
    int planks = 0;
    float sag = 0;
};

// Planks that hang along a parabola.
void add_span(World& world, BodyId bank, const Span& span) {
    const auto pin = [&](int number) {
        const float share = real(number) / real(span.planks);
        return span.left + (span.right - span.left) * share - Vec2{0, 4 * span.sag * share * (1 - share)};
    };
    BodyId last = bank;
    for (int i = 0; i < span.planks; ++i) {
        const Vec2 half = (pin(i + 1) - pin(i)) / 2.0F;
        const BodyId plank =
            add(world, {.position = pin(i) + half, .angular_damping = 1}, Capsule{-half, half, 0.16F}, {.density = 4});
        world.create_joint(last, plank, RevoluteJoint{.anchor = pin(i)});
        last = plank;
    }
    world.create_joint(last, bank, RevoluteJoint{.anchor = span.right});
}

BodyId add_banks(World& world, float half_gap, float height) {
    add_ground(world);
    const BodyId banks = world.create_body({.type = BodyType::Static});
    for (const float side : {-1.0F, 1.0F})
        world.create_shape(banks, Polygon::box({10, height / 2}, {side * (half_gap + 10), height / 2}));
    return banks;
}

// Seen from the front, and 3.7 m tall. Shapes of one `number` pass through each other.
void add_ragdoll(World& world, const Vec2& hips, int number, const Vec2& velocity = {0, 0}) {
    const ShapeDef def{.filter = {.group = -1 - number}, .user_data = assorted(number)};
    const auto part = [&](const Vec2& from, const Vec2& to, float radius) {
        return add(world, {.position = hips, .velocity = velocity}, Capsule{from, to, radius}, def);
    };
    const auto join = [&](BodyId parent, BodyId child, const Vec2& at, float one, float other) {
        const Limits limits{std::min(one, other), std::max(one, other)};
        world.create_joint(parent, child,
                           RevoluteJoint{.anchor = hips + at, .limits = limits, .motor = Motor{0, 0.1F}});
        return child;
    };
    const BodyId belly = part({0, 0.1F}, {0, 0.4F}, 0.27F);
    const BodyId chest = join(belly, part({0, 0.65F}, {0, 0.95F}, 0.3F), {0, 0.52F}, -0.5F, 0.5F);
    join(chest, part({0, 1.52F}, {0, 1.6F}, 0.25F), {0, 1.27F}, -0.6F, 0.6F);
    for (const float side : {-1.0F, 1.0F}) {
        const auto limb = [&](BodyId parent, const Vec2& from, const Vec2& to, float radius, float in, float out) {
            const Vec2 mirror{side, 1};
            return join(parent, part(from * mirror, to * mirror, radius), from * mirror, -in * side, out * side);
        };
        const BodyId arm = limb(chest, {0.32F, 1.05F}, {0.85F, 0.65F}, 0.12F, 0.9F, 1.8F);
        limb(arm, {0.85F, 0.65F}, {1.35F, 0.25F}, 0.1F, 0.2F, 2.2F);
        const BodyId thigh = limb(belly, {0.15F, -0.05F}, {0.3F, -0.9F}, 0.16F, 0.4F, 1.3F);
        limb(thigh, {0.3F, -0.9F}, {0.35F, -1.72F}, 0.12F, 2, 0.05F);
    }
}

Scene breaking(World& world) {
    add_span(world, add_banks(world, 8, 6), {{-8, 5.84F}, {8, 5.84F}, 16, 1});
    for (const JointId joint : world.joints()) {
        if (const float x = world[joint].anchor_b().x; x > -1.5F && x < 2.5F) world[joint].set_break_force(3000);
    }
    const auto load = [](World& live, const Play& play, const Input& /*input*/) {
        if (play.step % 20 == 0 && play.step < 800)
            add_box(live, {3 * noise(play.step), 9}, {0.5F, 0.5F}, {.density = 3, .user_data = colors::red});
    };
    const auto mark = [](World& live, Play& play, const Input& /*input*/) {
        for (const JointEvent& broken : live.events().joints_broken)
            play.flashes.push_back({live[broken.body_b].center(), 1.5F, play.step});
    };
    return {.view = Bounds{{-11, -1}, {11, 12}}, .before_step = load, .after_step = mark};
}

Scene ragdolls(World& world) {
    add_bin(world, 12, 14);
    for (int stair = 0; stair < 7; ++stair) {
        const float height = 0.5F * real(7 - stair);
        add_slab(world, {-11.2F + 1.6F * real(stair), height}, {0.8F, height});
    }
    for (int i = 0; i < 7; ++i) add_ragdoll(world, {-10 + 3 * real(i), 11 + noise(i)}, i, {3 + 2 * noise(i + 9), 0});
    return {.view = Bounds{{-13, -1}, {13, 15}}, .largest_mark = 0.06F};
}

Scene bridge(World& world) {
    add_span(world, add_banks(world, 10, 5), {{-10, 4.84F}, {10, 4.84F}, 24, 1.8F});
    for (int i = 0; i < 40; ++i) {
        const int row = i / 10;
        add(world,
            {.position = {1.3F * real(i % 10) - 5.8F + 0.1F * noise(i), 5.5F + 1.3F * real(row)},
             .angle = 3 * noise(i)},
            trinket(i + row, 0.5F + 0.08F * noise(i + 40)), {.user_data = assorted(i)});
    }
    add_ragdoll(world, {-2.5F, 13}, 1, {1, 0});
    add_ragdoll(world, {3, 15}, 2, {-1, 0});
    add_pyramid(world, {12, 5}, 4, 0.35F, {.user_data = colors::blue});
    return {.view = Bounds{{-12.5F, -0.3F}, {14, 15}}, .largest_mark = 0.08F};
}

Chain hills(float from, float to) {
    Chain chain;
    for (int i = 0; real(i) <= to - from; ++i) {
        const float x = from + real(i);
        const float relief = std::min({real(i), to - x, 20.0F}) / 20;
        chain.points.emplace_back(x, relief * (1.6F * trig::sin(0.16F * x) + 0.4F * trig::sin(0.47F * x)));
    }
    return chain;
}

Scene car(World& world) {
    const BodyId land = world.create_body({.type = BodyType::Static});
    for (Chain stretch : {hills(-20, 70), hills(90, 300)}) {
        stretch.points.insert(stretch.points.end(), {{stretch.points.back().x, -30}, {stretch.points[0].x, -30}});
        world.create_shapes(land, Outline{stretch.points}, {.material = {.friction = 1}});
    }
    add_span(world, land, {{70, -0.16F}, {90, -0.16F}, 20, 0.6F});
    for (const float x : {-20.0F, 300.0F}) add_slab(world, {x, 4}, {0.3F, 4});
    add_pyramid(world, {94, 0.6F}, 4, 0.3F, {.density = 0.2F, .user_data = colors::blue});

    const Vec2 start{0, 1.4F};
    const ShapeDef paint{.user_data = colors::red};
    const BodyId chassis =
        add(world, {.position = start},
            Polygon::hull({{-1.9F, -0.3F}, {2, -0.3F}, {1.9F, 0.15F}, {1, 0.3F}, {-1.9F, 0.3F}}), paint);
    world.create_shape(chassis, Polygon::hull({{-1.6F, 0.3F}, {0.9F, 0.3F}, {0.3F, 0.95F}, {-1.2F, 0.95F}}),
                       {.density = 0.2F, .user_data = colors::cyan});
    std::vector<JointId> axles;
    for (const float x : {-1.25F, 1.3F}) {
        const Vec2 hub = start + Vec2{x, -0.7F};
        const BodyId wheel = add_ball(world, hub, 0.55F, {.material = {.friction = 1.5F}, .user_data = colors::white});
        axles.push_back(world.create_joint(
            chassis, wheel, WheelJoint{.anchor = hub, .limits = Limits{-0.25F, 0.25F}, .spring = Spring{3, 0.7F}}));
    }
    const auto drive = [=](World& live, const Play& play, const Input& input) {
        const float throttle = play.steered ? input.run : 0.5F;
        const float torque = throttle != 0 || input.down ? 10.0F : 0.3F;
        for (const JointId axle : axles) live[axle].set_motor(Motor{input.down ? 0 : -32 * throttle, torque});
    };
    return {.view = Bounds{{-10, -5}, {14, 8}},
            .before_step = drive,
            .follow = [=](const World& live, const Play& /*play*/) {
                return Vec2{live[chassis].position().x, 0};
            }};
}

constexpr std::array<SceneEntry, 4> machine_entries{{
    {"breaking", "Crates pile up until the weak joints give way.", breaking},
    {"ragdoll", "Hinges with limits and friction.", ragdolls},
    {"car", "Left and right drive, and down brakes.", car},
    {"bridge", "24 planks under a load.", bridge},
}};

} // namespace

SceneGroup machine_scenes() {
    return {"Machines", machine_entries};
}

} // namespace cairn::testbed
