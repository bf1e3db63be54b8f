#include <algorithm>
#include <array>
#include <numbers>

#include "scenes/games.hpp"
#include "scenes/parts.hpp"

namespace cairn::scenes {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

// Gives its place in the scene.
std::size_t add_body(Scene& scene, const BodySpec& body) {
    scene.bodies.push_back(body);
    return scene.bodies.size() - 1;
}

// A capsule between two points.
BodySpec bar(const Vec2& from, const Vec2& to, ShapeSpec shape) {
    shape.points = {(from - to) / 2.0F, (to - from) / 2.0F};
    return {.position = (from + to) / 2.0F, .shapes = {shape}};
}

// Eleven bones, whose hinges have limits and a little friction.
void add_ragdoll(Scene& scene, const Vec2& feet, int group) {
    const auto bone = [&](float low, float high, float radius) {
        return add_body(scene, bar(feet + Vec2{0, low}, feet + Vec2{0, high},
                                   {.radius = radius, .friction = 0.4F, .group = group}));
    };
    const auto attach = [&](std::size_t parent, std::size_t child, float height, Limits limits) {
        scene.joints.push_back({parent, child, RevoluteJoint{feet + Vec2{0, height}, limits, Motor{0, 0.05F}}});
        return child;
    };
    const std::size_t hips = bone(0.92F, 1, 0.1F);
    const std::size_t chest = attach(hips, bone(1.08F, 1.32F, 0.09F), 1.02F, {-0.7F, 0.1F});
    attach(chest, bone(1.47F, 1.55F, 0.08F), 1.4F, {-0.8F, 0.3F});
    for (int side = 0; side < 2; ++side) {
        const std::size_t thigh = attach(hips, bone(0.64F, 0.9F, 0.06F), 0.9F, {-0.2F, 1.3F});
        attach(thigh, bone(0.32F, 0.6F, 0.045F), 0.62F, {-1.6F, 0});
        const std::size_t arm = attach(chest, bone(1.1F, 1.35F, 0.035F), 1.35F, {-0.3F, 2.5F});
        attach(arm, bone(0.84F, 1.1F, 0.03F), 1.1F, {-0.1F, 1.4F});
    }
}

Scene ragdolls() {
    std::mt19937 random(1);
    Scene scene{{bin(10.5F, 100)}};
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 25; ++column)
            add_ragdoll(scene, {0.8F * real(column - 12) + uniform(random, -0.2F, 0.2F), 1 + 1.7F * real(row)},
                        -1 - column - 25 * row);
    }
    return scene;
}

// Six sprung and driven wheels, in a loop of hinged links.
void add_tank(Scene& scene, float x, int group) {
    constexpr std::size_t links = 38;
    constexpr float half_length = 2.5F;
    constexpr float reach = 0.425F;
    const Vec2 middle{x, reach + 0.06F};
    ShapeSpec armour = box(3, 0.3F);
    armour.density = 8;
    armour.group = group;
    const std::size_t hull = add_body(scene, {.position = middle + Vec2{0, 1}, .shapes = {armour}});
    for (int axle = 0; axle < 6; ++axle) {
        const Vec2 hub = middle + Vec2{real(axle) - half_length, 0};
        const std::size_t wheel = add_body(
            scene, {.position = hub, .shapes = {{.radius = 0.35F, .density = 5, .friction = 1, .group = group}}});
        scene.joints.push_back(
            {hull, wheel,
             WheelJoint{.anchor = hub, .axis = {0, 1}, .motor = Motor{-6, 44}, .spring = Spring{4, 0.7F}}});
    }

    // The second half of the loop is the first, turned about the middle.
    const auto pin = [&](std::size_t number) {
        const float along =
            (4 * half_length + 2 * half_turn * reach) * static_cast<float>(number % (links / 2)) / links;
        const Vec2 place = Vec2{std::min(along, 2 * half_length) - half_length, 0} +
                           reach * direction(std::max(along - 2 * half_length, 0.0F) / reach - half_turn / 2);
        return number % links < links / 2 ? middle + place : middle - place;
    };
    const std::size_t first = scene.bodies.size();
    for (std::size_t link = 0; link < links; ++link) {
        add_body(scene,
                 bar(pin(link), pin(link + 1), {.radius = 0.04F, .density = 4, .friction = 1, .group = group - 1}));
        scene.joints.push_back({first + link, first + (link + 1) % links, RevoluteJoint{pin(link + 1)}});
    }
}

Scene tanks() {
    ShapeSpec hills{.friction = 1, .is_chain = true};
    for (int x = -50; x < 300; ++x) hills.points.emplace_back(real(x), -0.4F * (1 + std::sin(real(x) / 3)));
    Scene scene{{{.type = BodyType::Static, .shapes = {hills}}}};
    for (int tank = 0; tank < 4; ++tank) add_tank(scene, 30 * real(tank), -1 - 2 * tank);
    return scene;
}

// 16 beads round a hub, on damped springs.
void add_soft_ball(Scene& scene, const Vec2& center, int group) {
    constexpr std::size_t beads = 16;
    const auto add_bead = [&](const Vec2& place) {
        return add_body(scene,
                        {.position = place, .shapes = {{.radius = 0.2F, .group = group}}, .fixed_rotation = true});
    };
    const auto tie = [&](std::size_t a, std::size_t b, float hertz) {
        scene.joints.push_back({a, b,
                                DistanceJoint{.anchor_a = scene.bodies[a].position,
                                              .anchor_b = scene.bodies[b].position,
                                              .spring = Spring{hertz, 0.5F}}});
    };
    const std::size_t hub = add_bead(center);
    for (std::size_t bead = 0; bead < beads; ++bead)
        add_bead(center + direction(2 * half_turn * static_cast<float>(bead) / beads));
    for (std::size_t bead = 0; bead < beads; ++bead) {
        tie(hub, hub + 1 + bead, 15);
        tie(hub + 1 + bead, hub + 1 + (bead + 1) % beads, 30);
        tie(hub + 1 + bead, hub + 1 + (bead + 2) % beads, 15);
    }
}

Scene soft_balls() {
    std::mt19937 random(1);
    Scene scene{{bin(8, 60)}};
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 6; ++column)
            add_soft_ball(scene, {2.6F * real(column) - 6.5F + uniform(random, -0.05F, 0.05F), 3 + 2.6F * real(row)},
                          -1 - column - 6 * row);
    }
    return scene;
}

} // namespace

std::span<const Game, 4> machine_games() {
    static const std::array<Game, 4> games{{
        {"ragdolls", "200 ragdolls fall into a heap.", 300, {{-13, -2}, {13, 16}}, ragdolls},
        {"tanks", "Four tracked tanks on rolling ground.", 600, {{-5, -6}, {35, 10}}, tanks},
        {"wrecking_balls",
         "50 chains, each of whose balls weighs 100 links.",
         300,
         {{-10, -12}, {50, 3}},
         [] { return loaded_chains(50); }},
        {"soft_balls", "48 soft bodies of beads and springs.", 300, {{-14, -2}, {14, 24}}, soft_balls},
    }};
    return games;
}

} // namespace cairn::scenes
