#include <array>
#include <numbers>

#include <glm/geometric.hpp>

#include "scenes/games.hpp"
#include "scenes/parts.hpp"

namespace cairn::scenes {
namespace {

ShapeSpec made_of(ShapeSpec shape, float density, float restitution) {
    shape.density = density;
    shape.restitution = restitution;
    return shape;
}

// A ball, box, pentagon or capsule.
ShapeSpec any_piece(std::mt19937& random, float radius) {
    ShapeSpec five_sided = pentagon();
    for (Vec2& point : five_sided.points) point *= radius / 0.3F;
    const std::array kinds{ShapeSpec{.radius = radius}, box(0.7F * radius, 0.7F * radius), five_sided,
                           ShapeSpec{.points = {{-radius / 2, 0}, {radius / 2, 0}}, .radius = radius / 2}};
    return kinds.at(random() % kinds.size());
}

// Bodies in a grid above the floor of a bin. `make` gives each one's shapes.
template <class Make>
Scene poured(int count, int columns, float cell, Make make) {
    std::mt19937 random(3);
    Scene scene{{bin(real(columns) * cell / 2, real(count) / real(columns) * cell + 30)}};
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const Vec2 place{real(2 * (i % columns) + 1 - columns) / 2 + uniform(random, -0.02F, 0.02F), real(row) + 0.6F};
        scene.bodies.push_back({.position = place * cell, .angle = uniform(random, -3, 3), .shapes = make(random)});
    }
    return scene;
}

Scene dice_cup() {
    std::mt19937 random(1);
    Scene scene{{{.type = BodyType::Kinematic,
                  .angular_velocity = 1,
                  .shapes = {box(0.5F, 4, -4), box(0.5F, 4, 4), box(4, 0.5F, 0, -4), box(4, 0.5F, 0, 4)}}}};
    for (const float y : {-1.0F, 0.0F, 1.0F}) {
        for (const float x : {-1.5F, -0.5F, 0.5F, 1.5F})
            scene.bodies.push_back({.position = {x, y}, .shapes = {made_of(any_piece(random, 0.4F), 1, 0.3F)}});
    }
    return scene;
}

Scene jar() {
    std::mt19937 random(1);
    Scene scene{{bin(4, 40)}};
    for (int i = 0; i < 80; ++i) {
        scene.bodies.push_back(
            {.position = {uniform(random, -2.8F, 2.8F), 20},
             .birth_step = 20 * i,
             .shapes = {{.radius = 0.17F * std::pow(6.0F, uniform(random, 0, 1)), .friction = 0.3F}}});
    }
    return scene;
}

Scene mixed_bin() {
    return poured(300, 15, 1.05F, [](std::mt19937& random) {
        const ShapeSpec piece = any_piece(random, 0.1F * std::pow(5.0F, uniform(random, 0, 1)));
        return std::vector{made_of(piece, std::pow(10.0F, uniform(random, 0, 1)), 0)};
    });
}

Scene castle() {
    std::mt19937 random(1);
    Scene scene{{ground(300)}};
    const auto add = [&](const Vec2& place, const ShapeSpec& shape) {
        const float density = uniform(random, 600, 2500);
        scene.bodies.push_back({.position = place, .shapes = {made_of(shape, density, uniform(random, 0.1F, 0.3F))}});
    };
    for (int floor = 0; floor < 7; ++floor) {
        for (int room = 0; room < 10 - floor; ++room) {
            const Vec2 middle{1.1F * real(2 * room + floor), 2.2F * real(floor)};
            for (const float side : {-0.9F, 0.9F}) add(middle + Vec2{side, 1}, box(0.1F, 1));
            add(middle + Vec2{0, 2.1F}, box(1.08F, 0.1F));
        }
    }
    scene.bodies.push_back({.position = {-13, 5},
                            .velocity = {27, 2},
                            .shapes = {made_of({.radius = 0.8F}, 4000, 0.2F)},
                            .is_bullet = true});
    return scene;
}

// Each plank is cut along its diagonals.
Scene shards() {
    const std::array<Vec2, 5> corners{{{-1, -0.1F}, {1, -0.1F}, {1, 0.1F}, {-1, 0.1F}, {-1, -0.1F}}};
    std::mt19937 random(1);
    Scene scene{{ground(100)}};
    for (int layer = 0; layer < 15; ++layer) {
        for (int place = 0; place < 4; ++place) {
            const Vec2 middle{2.1F * real(place) + 0.7F * real(layer % 2), 0.5F + 0.3F * real(layer)};
            const float tilt = uniform(random, -0.03F, 0.03F);
            for (std::size_t side = 0; side < 4; ++side) {
                const ShapeSpec shard{.points = {{0, 0}, corners[side], corners[side + 1]}};
                scene.bodies.push_back(
                    {.position = middle, .angle = tilt, .velocity = {0, -8}, .shapes = {made_of(shard, 600, 0.1F)}});
            }
        }
    }
    return scene;
}

Scene blast() {
    Scene scene{{ground(500)}};
    for (int row = 0; row < 25; ++row) {
        for (int column = 0; column < 80; ++column) {
            const Vec2 place{real(column) - 39.5F, real(row) + 0.5F};
            const Vec2 outward = place - Vec2{2, 6};
            scene.bodies.push_back(
                {.position = place,
                 .velocity = glm::length(outward) < 10 ? 25.0F * glm::normalize(outward) : Vec2{0, 0},
                 .shapes = {made_of(box(0.5F, 0.5F), 1, 0.3F)}});
        }
    }
    return scene;
}

Scene ball_pit() {
    return poured(2000, 50, 0.7F,
                  [](std::mt19937& /*random*/) { return std::vector{made_of({.radius = 0.25F}, 1, 0.8F)}; });
}

Scene bouncy_rain() {
    Scene scene = rain(50, 40);
    for (BodySpec& body : scene.bodies) body.shapes.front().restitution = body.type == BodyType::Dynamic ? 0.3F : 0;
    return scene;
}

Scene stirrer() {
    constexpr int staves = 48;
    std::mt19937 random(1);
    Scene scene{{{.type = BodyType::Static}, {.position = {0, -12.5F}, .shapes = {box(11, 0.5F)}}}};
    for (int stave = 0; stave < staves; ++stave) {
        const Vec2 from = direction(2 * std::numbers::pi_v<float> * real(stave) / staves);
        const Vec2 to = direction(2 * std::numbers::pi_v<float> * real(stave + 1) / staves);
        scene.bodies[0].shapes.push_back({.points = {25.0F * from, 27.0F * from, 27.0F * to, 25.0F * to}});
    }
    scene.joints.push_back({0, 1, RevoluteJoint{.anchor = {0, -12.5F}, .motor = Motor{3, 1e7F}}});
    for (int row = -15; row < 26; ++row) {
        for (int column = -35; column < 35; ++column) {
            const Vec2 place{0.72F * real(column) + uniform(random, -0.005F, 0.005F), 0.72F * real(row)};
            if (glm::length(place) < 24.3F)
                scene.bodies.push_back(
                    {.position = place,
                     .shapes = {{.radius = 0.35F, .density = 0.25F, .friction = 0.1F, .restitution = 0.1F}}});
        }
    }
    return scene;
}

Scene concave_rubble() {
    return poured(1500, 40, 2.9F, [](std::mt19937& /*random*/) {
        return std::vector<ShapeSpec>{{.points = {{-1, -1}, {0.5F, 0}, {0, 1}}},
                                      {.points = {{1, -1}, {0, 1}, {-0.5F, 0}}}};
    });
}

Scene cargo_lift() {
    const Vec2 pace{2, 2};
    Scene scene{{{.type = BodyType::Kinematic, .position = {0, -1}, .velocity = pace, .shapes = {box(60, 1)}}}};
    for (int level = 0; level < 12; ++level) {
        for (int stack = 0; stack < 100; ++stack)
            scene.bodies.push_back({.position = {1.1F * real(stack) - 55, real(level) + 0.5F},
                                    .velocity = pace,
                                    .shapes = {box(0.5F, 0.5F)}});
    }
    return scene;
}

Scene horde() {
    std::mt19937 random(1);
    Scene scene{.gravity = {0, 0}, .pull = 20};
    for (int row = -35; row <= 35; ++row) {
        for (int column = -35; column <= 35; ++column) {
            scene.bodies.push_back({.position = {1.2F * real(column) + uniform(random, -0.1F, 0.1F), 1.2F * real(row)},
                                    .shapes = {{.radius = 0.4F, .friction = 0}},
                                    .damping = 4,
                                    .fixed_rotation = true});
        }
    }
    return scene;
}

Scene shooter() {
    std::mt19937 random(1);
    Scene scene{.gravity = {0, 0}, .lifetime = 60};
    for (int row = 0; row < 40; ++row) {
        for (int pair = 0; pair < 25; ++pair) {
            const Vec2 place{5 * real(pair) - 61, 2.5F * real(row) + 5};
            scene.bodies.push_back(
                {.type = BodyType::Static, .position = place, .shapes = {{.radius = 0.8F, .sensor = true}}});
            scene.bodies.push_back({.position = place + Vec2{2.5F, 0}, .shapes = {box(0.4F, 0.4F)}, .damping = 2});
        }
    }
    for (int step = 1; step < 240; ++step) {
        for (int gun = 0; gun < 20; ++gun) {
            scene.bodies.push_back({.position = {3 * real(gun) - 28.5F, 0},
                                    .velocity = 60.0F * direction(uniform(random, 0.6F, 2.5F)),
                                    .birth_step = step,
                                    .shapes = {{.radius = 0.05F, .density = 5, .group = -1}},
                                    .is_bullet = true});
        }
    }
    return scene;
}

} // namespace

std::span<const Game, 13> pile_games() {
    static const std::array<Game, 13> games{{
        {"dice_cup", "A dozen things bounce about in a turning box.", 1800, {{-7, -7}, {7, 7}}, dice_cup},
        {"jar", "Discs of radii 1 to 6 drop one at a time.", 1700, {{-12, -2}, {12, 22}}, jar},
        {"mixed_bin", "300 pieces, of radii 1 to 5 and densities 1 to 10.", 300, {{-12, -2}, {12, 22}}, mixed_bin},
        {"castle", "A boulder hits posts and beams.", 300, {{-15, -2}, {45, 20}}, castle},
        {"shards", "240 thin shards land at 8 m/s.", 120, {{-6, -1}, {12, 7}}, shards},
        {"blast", "A blast inside a stack of 2,000 crates.", 240, {{-60, -2}, {60, 50}}, blast},
        {"ball_pit", "2,000 bouncy balls.", 300, {{-20, -2}, {20, 30}}, ball_pit},
        {"bouncy_rain", "2,000 bouncy pieces fall into a bin.", 360, {{-25, -3}, {25, 25}}, bouncy_rain},
        {"stirrer", "A motor churns 2,500 discs.", 300, {{-28, -28}, {28, 28}}, stirrer},
        {"concave_rubble", "1,500 bodies of two triangles each.", 420, {{-62, -3}, {62, 70}}, concave_rubble},
        {"cargo_lift", "A platform carries 1,200 crates.", 300, {{-62, -3}, {72, 25}}, cargo_lift},
        {"horde", "Seen from above, 5,000 discs press toward the middle.", 240, {{-45, -45}, {45, 45}}, horde},
        {"shooter",
         "20 bullets a step fly among 1,000 crates and 1,000 sensors.",
         300,
         {{-65, -5}, {65, 105}},
         shooter},
    }};
    return games;
}

} // namespace cairn::scenes
