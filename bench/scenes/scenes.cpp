#include "scenes/scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "scenes/parts.hpp"

namespace cairn::scenes {
namespace {

BodySpec unit_box(float x, float y) {
    return {.position = {x, y}, .shapes = {box(0.5F, 0.5F)}};
}

void add_pyramid(Scene& scene, int base, const Vec2& foot) {
    for (int row = 0; row < base; ++row) {
        for (int place = 0; place < base - row; ++place) {
            scene.bodies.push_back(unit_box(foot.x + real(row + 2 * place + 1 - base) / 2, foot.y + real(row) + 0.5F));
        }
    }
}

// Adds shelves with room for `count` stacks, and returns the middle of each one's foot.
std::vector<Vec2> add_shelves(Scene& scene, int count, int per_shelf, const Vec2& pitch) {
    std::vector<Vec2> feet;
    for (int stack = 0; stack < count; ++stack) {
        const int shelf = stack / per_shelf;
        const int place = stack % per_shelf;
        if (place == 0) scene.bodies.push_back(ground(real(per_shelf) * pitch.x / 2 + 1, real(shelf) * pitch.y));
        feet.emplace_back(real(2 * place + 1 - per_shelf) * pitch.x / 2, real(shelf) * pitch.y);
    }
    return feet;
}

} // namespace

std::span<const BodySpec> Scene::born_at(int step) const {
    const auto born = std::ranges::equal_range(bodies, step, {}, &BodySpec::birth_step);
    return {born.begin(), born.end()};
}

Scene pyramid(int base) {
    Scene scene{{ground(real(base))}};
    add_pyramid(scene, base, {0, 0});
    return scene;
}

Scene many_pyramids(int count, int base) {
    Scene scene;
    const auto per_shelf = static_cast<int>(std::ceil(std::sqrt(count)));
    for (const Vec2& foot : add_shelves(scene, count, per_shelf, {real(base + 2), real(base + 4)})) {
        add_pyramid(scene, base, foot);
    }
    return scene;
}

Scene towers(int count, int height) {
    Scene scene;
    std::mt19937 random(1);
    for (const Vec2& foot : add_shelves(scene, count, std::min(count, 100), {2, real(height + 4)})) {
        for (int level = 0; level < height; ++level) {
            scene.bodies.push_back(unit_box(foot.x + uniform(random, -0.01F, 0.01F), foot.y + real(level) + 0.5F));
        }
    }
    return scene;
}

Scene rain(int waves, int per_wave, std::uint32_t seed) {
    const float half_width = real(per_wave) / 2 + 1;
    const float height = real(waves) * 0.3F + 5; // Above the finished pile.
    Scene scene{{ground(half_width + 2)}};
    for (const float side : {-1.0F, 1.0F}) {
        scene.bodies.push_back(
            {.type = BodyType::Static, .position = {side * (half_width + 1), height}, .shapes = {box(1, height)}});
    }

    const std::array kinds{box(0.25F, 0.25F), ShapeSpec{.radius = 0.25F}, pentagon()};
    std::mt19937 random(seed);
    for (int wave = 0; wave < waves; ++wave) {
        for (int place = 0; place < per_wave; ++place) {
            BodySpec drop{.velocity = {0, -10}, .birth_step = 5 * wave};
            drop.position = {real(2 * place + 1 - per_wave) / 2 + uniform(random, -0.15F, 0.15F), height};
            drop.angle = uniform(random, -3, 3);
            drop.shapes = {kinds.at(random() % kinds.size())};
            scene.bodies.push_back(drop);
        }
    }
    return scene;
}

Scene tumbler(int side) {
    const float reach = real(side) * 0.225F + 1; // To the middle of a wall.
    Scene scene{{{.type = BodyType::Kinematic,
                  .angular_velocity = 0.44F,
                  .shapes = {box(0.5F, reach, -reach, 0), box(0.5F, reach, reach, 0), box(reach, 0.5F, 0, -reach),
                             box(reach, 0.5F, 0, reach)}}}};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            scene.bodies.push_back({.position = {real(2 * column + 1 - side) * 0.2F, real(2 * row + 1 - side) * 0.2F},
                                    .shapes = {box(0.125F, 0.125F)}});
        }
    }
    return scene;
}

Scene topple(int base) {
    Scene scene{{ground(400)}};
    add_pyramid(scene, base, {0, 0});
    const float radius = std::max(real(base) / 15, 1.0F);
    scene.bodies.push_back({.position = {-real(base) - radius, 2 * radius},
                            .velocity = {40, 0},
                            .shapes = {{.radius = radius, .density = 20}}});
    return scene;
}

Scene joint_net(int side) {
    Scene scene;
    const auto count = static_cast<std::size_t>(side);
    for (int column = 0; column < side; ++column) {
        for (int row = 0; row < side; ++row) {
            const Vec2 place{real(column), real(-row)};
            const std::size_t index = scene.bodies.size();
            const bool hung = row == 0 && std::abs(column - side / 2) <= 3;
            scene.bodies.push_back(
                {.type = hung ? BodyType::Static : BodyType::Dynamic, .position = place, .shapes = {{.radius = 0.4F}}});
            if (row > 0) scene.joints.push_back({index - 1, index, RevoluteJoint{place + Vec2{0, 0.5F}}});
            if (column > 0 && (!hung || scene.bodies[index - count].type == BodyType::Dynamic))
                scene.joints.push_back({index - count, index, RevoluteJoint{place - Vec2{0.5F, 0}}});
        }
    }
    return scene;
}

Scene loaded_chains(int count) {
    constexpr int links = 16;
    Scene scene{{{.type = BodyType::Static}}};
    ShapeSpec link = box(0.25F, 0.05F);
    link.density = 4;
    for (int chain = 0; chain < count; ++chain) {
        for (int place = 0; place <= links; ++place) {
            const Vec2 pin{20 * real(chain) + 0.5F * real(place), 0};
            scene.joints.push_back({place == 0 ? 0 : scene.bodies.size() - 1, scene.bodies.size(), RevoluteJoint{pin}});
            const bool last = place == links;
            scene.bodies.push_back({.position = pin + Vec2{last ? 0.5F : 0.25F, 0},
                                    .shapes = {last ? ShapeSpec{.radius = 0.5F, .density = 25.5F} : link}});
        }
    }
    return scene;
}

} // namespace cairn::scenes
