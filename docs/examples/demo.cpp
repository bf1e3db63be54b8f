// A small game loop: a ball knocks a pyramid over. Prints the profile of a step, and draws three moments as SVG.
// Usage: cairn_demo [PICTURE.svg]
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include <cairn/cairn.hpp>

#include "picture.hpp"

namespace {

constexpr int frames_per_second = 60;

struct Crate {
    cairn::BodyId body;
    cairn::Vec2 start;
};

std::vector<Crate> build_pyramid(cairn::World& world, int base) {
    const cairn::Polygon box = cairn::Polygon::box({0.5F, 0.5F});
    std::vector<Crate> crates;
    for (int row = 0; row < base; ++row) {
        for (int place = 0; place < base - row; ++place) {
            const cairn::Vec2 start = cairn::Vec2(row + 2 * place + 1 - base, 2 * row + 1) / 2.0F;
            crates.push_back({world.create_body({.position = start}), start});
            world.create_shape(crates.back().body, box);
        }
    }
    return crates;
}

void throw_ball(cairn::World& world) {
    const cairn::BodyId ball = world.create_body({.position = {-18, 4}, .velocity = {24, 2}, .angular_damping = 2});
    world.create_shape(ball, cairn::Circle{.radius = 1.5F}, {.density = 8});
}

void print_profile(const cairn::World& world) {
    const cairn::Profile& profile = world.profile();
    std::printf("A step just after the impact, on %s:\n", std::string(to_string(world.simd())).c_str());
    std::printf("  broadphase %7.3f ms    bodies   %6zu\n", profile.broadphase_ms, profile.bodies);
    std::printf("  contacts   %7.3f ms    awake    %6zu\n", profile.contacts_ms, profile.awake_bodies);
    std::printf("  islands    %7.3f ms    pairs    %6zu\n", profile.islands_ms, profile.pairs);
    std::printf("  solve      %7.3f ms    contacts %6zu\n", profile.solve_ms, profile.contacts);
    std::printf("  integrate  %7.3f ms    islands  %6zu\n", profile.integrate_ms, profile.islands);
    std::printf("  total      %7.3f ms    KiB      %6zu\n", profile.total_ms, profile.bytes / 1024);
}

void print_score(const cairn::World& world, const std::vector<Crate>& crates) {
    int score = 0;
    for (const Crate& crate : crates) {
        const cairn::Vec2 moved = world[crate.body].position() - crate.start;
        if (std::hypot(moved.x, moved.y) > 1) ++score;
    }
    std::printf("The ball knocked over %d of %zu crates.\n", score, crates.size());
}

} // namespace

int main(int argc, char** argv) {
    cairn::World world;
    const cairn::BodyId ground = world.create_body({.type = cairn::BodyType::Static, .position = {0, -1}});
    world.create_shape(ground, cairn::Polygon::box({200, 1}));
    const std::vector<Crate> crates = build_pyramid(world, 12);

    Picture picture;
    for (int frame = 1; frame <= 12 * frames_per_second; ++frame) {
        if (frame == 2 * frames_per_second) throw_ball(world);

        world.step(1.0F / frames_per_second);

        if (frame == 2 * frames_per_second) picture.add_panel(world, "2 s: the throw. Grey bodies are asleep.");
        if (frame == 3 * frames_per_second) {
            picture.add_panel(world, "3 s");
            print_profile(world);
        }
    }
    picture.add_panel(world, "12 s");
    print_score(world, crates);

    const char* path = argc > 1 ? argv[1] : "demo.svg";
    std::ofstream file(path);
    picture.write(file);
    if (!file.flush()) {
        std::perror(path);
        return EXIT_FAILURE;
    }
    std::printf("Wrote %s\n", path);
}
