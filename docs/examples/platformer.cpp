// A platformer on a tile map. It is played in a terminal; with none, it plays itself from a script.
#include <array>
#include <cairn/cairn.hpp>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

#include "check.hpp"
#include "terminal.hpp"

namespace {

// Each tile is a metre square: # rock, / a ramp, - a one-way ledge, = a ferry, X a crate, o a coin, @ the start.
constexpr std::array<std::string_view, 9> tiles{"#                                            #", //
                                                "#               o                     o      #", //
                                                "#                                    ---     #", //
                                                "#                                            #", //
                                                "#          /###   ###=         ###   ---     #", //
                                                "# @   o   /####   ###          ###   o X     #", //
                                                "###############   ###          ###############", //
                                                "###############   ###          ###############", //
                                                "###############   ###          ###############"};

cairn::Vec2 middle_of(std::size_t row, std::size_t column) {
    return {static_cast<float>(column) + 0.5F, static_cast<float>(tiles.size() - row) - 0.5F};
}

class Game {
public:
    cairn::World world{{.gravity = {0, -25}}};
    cairn::Mover hero{.radius = 0.3F, .height = 0.9F, .max_slope = 0.9F, .push_force = 40};
    int coins_left = 0;
    int falls = 0;

    Game() {
        for (std::size_t row = 0; row < tiles.size(); ++row) {
            for (std::size_t column = 0; column < tiles[row].size(); ++column)
                add_tile(tiles[row][column], middle_of(row, column));
        }
        hero.position = start_;
    }

    // A terminal does not say when a key is let go, so the hero runs until stopped.
    void press(char key) {
        if (key == 'a') run_ = -1;
        if (key == 'd') run_ = 1;
        if (key == 's') {
            hero.drop_through = run_ == 0;
            run_ = 0;
        }
        if ((key == 'w' || key == ' ') && hero.ground) hero.velocity.y = 11; // Rises v^2 / 2g = 2.4 m.
    }

    void step(float dt) {
        time_ += dt;
        world[ferry_].drive_to(dock_ + cairn::Vec2{3.5F * (1 - cairn::trig::cos(time_)), 0}, 0, dt);
        world.step(dt);
        hero.velocity.x = 5 * run_;
        hero.move(world, dt);

        // A mover is no body, and sets off no sensor, so it asks what it overlaps.
        const cairn::Capsule reach{{0, hero.radius}, {0, hero.height - hero.radius}, hero.radius};
        for (const cairn::ShapeId shape : world.overlap_shape(reach, hero.position, 0, {.sensors = true})) {
            if (world[shape].sensor() && world.destroy(shape)) --coins_left;
        }
        if (hero.position.y < -3) {
            hero.position = start_;
            run_ = 0;
            ++falls;
        }
    }

    // Two characters make a metre. Each shows the shape that lies under it.
    void draw() const {
        const cairn::Vec2 chest = hero.position + cairn::Vec2{0, hero.height / 2};
        std::string picture;
        std::vector<cairn::ShapeId> found;
        for (std::size_t row = 0; row < tiles.size(); ++row) {
            for (std::size_t cell = 0; cell < 2 * tiles[row].size(); ++cell) {
                const cairn::Vec2 point{0.5F * static_cast<float>(cell) + 0.25F, middle_of(row, 0).y};
                world.overlap_box(point - cairn::Vec2{0.01F, 0.2F}, point + cairn::Vec2{0.01F, 0.45F}, found,
                                  {.sensors = true});
                const char scenery = found.empty() ? ' ' : static_cast<char>(world[found.back()].user_data());
                picture += std::abs(chest.x - point.x) <= 0.25F && std::abs(chest.y - point.y) <= 0.5F ? '@' : scenery;
            }
            picture += '\n';
        }
        std::printf("%sCoins left: %d   A, D: run   W: jump   S: stop, or drop   Q: quit\n", picture.c_str(),
                    coins_left);
    }

private:
    void add_tile(char tile, const cairn::Vec2& at) {
        cairn::ShapeDef def{.user_data = static_cast<std::uint64_t>(tile)};
        if (tile == '#') {
            world.create_shape(level_, cairn::Polygon::box({0.5F, 0.5F}, at), def);
        } else if (tile == '/') {
            world.create_shape(
                level_, cairn::Polygon::hull({{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}}).transformed(at), def);
        } else if (tile == '-') {
            def.one_way = {0, 1};
            world.create_shape(level_, cairn::Polygon::box({0.5F, 0.1F}, at + cairn::Vec2{0, 0.4F}), def);
        } else if (tile == 'o') {
            def.sensor = true;
            world.create_shape(level_, cairn::Circle{at, 0.3F}, def);
            ++coins_left;
        } else if (tile == 'X') {
            world.create_shape(world.create_body({.position = at}), cairn::Polygon::box({0.5F, 0.5F}), def);
        } else if (tile == '=') {
            dock_ = at;
            ferry_ = world.create_body({.type = cairn::BodyType::Kinematic, .position = at});
            world.create_shape(ferry_, cairn::Polygon::box({1.5F, 0.1F}, {1, 0.4F}), def);
        } else if (tile == '@') {
            start_ = at;
        }
    }

    cairn::BodyId level_ = world.create_body({.type = cairn::BodyType::Static});
    cairn::BodyId ferry_;
    cairn::Vec2 dock_{0, 0};
    cairn::Vec2 start_{0, 0};
    float time_ = 0;
    float run_ = 0;
};

constexpr float tick = 1.0F / 60;

void play(Game& game, const Terminal& terminal) {
    constexpr char ctrl_c = 3;
    for (auto due = std::chrono::steady_clock::now(); game.coins_left > 0; std::this_thread::sleep_until(due)) {
        while (const char key = terminal.key()) {
            if (key == 'q' || key == ctrl_c) return;
            game.press(key);
        }
        game.step(tick);
        std::printf("\033[H"); // To the top left.
        game.draw();
        due += std::chrono::microseconds(16'667);
    }
    std::printf("You have them all.\n");
}

void play_script(Game& game) {
    struct Press {
        char key;
        int steps; // Until the next.
    };
    constexpr std::array<Press, 13> script{{{'d', 150},
                                            {'w', 70},
                                            {'s', 130},
                                            {'d', 26},
                                            {'s', 170},
                                            {'d', 120},
                                            {'s', 5},
                                            {'a', 18},
                                            {'s', 5},
                                            {'w', 60},
                                            {'w', 60},
                                            {'d', 12},
                                            {'s', 10}}};
    for (const auto& [key, steps] : script) {
        game.press(key);
        for (int step = 0; step < steps; ++step) game.step(tick);
    }
    game.draw();
    check(game.coins_left == 0 && game.falls == 0, "the script gathers every coin, with no fall");
}

} // namespace

int main() {
    Game game;
    const Terminal terminal;
    terminal.is_open() ? play(game, terminal) : play_script(game);
}
