#include <cmath>

#include <cairn/cairn.hpp>

#include "check.hpp"

namespace {

// [control]
struct Input {
    float run = 0; // From -1 to 1.
    bool jump = false;
    bool down = false;
};

void play_step(cairn::World& world, cairn::Mover& hero, const Input& input, float dt) {
    world.step(dt);
    hero.velocity.x = 4 * input.run;
    if (hero.ground && input.jump) hero.velocity.y = 6; // Rises v^2 / 2g = 1.8 m.
    hero.drop_through = input.down;
    hero.move(world, dt);
}
// [/control]

} // namespace

int main() {
    // [level]
    cairn::World world;
    const cairn::BodyId level = world.create_body({.type = cairn::BodyType::Static});
    world.create_shapes(level, cairn::Chain{{{-5, 0}, {2, 0}, {2, 0.25F}, {6, 0.25F}, {6, 5}}});
    world.create_shape(level, cairn::Segment{{4, 1.5F}, {6, 1.5F}}, {.one_way = {0, 1}});

    cairn::Mover hero{.position = {0, 0}, .radius = 0.3F, .height = 1.8F};
    // [/level]

    const auto play = [&](const Input& first, const Input& rest) {
        for (int step = 0; step < 120; ++step) play_step(world, hero, step == 0 ? first : rest, 1.0F / 60);
    };
    const auto stands_at = [&](float height) { return hero.ground && std::abs(hero.position.y - height) < 0.01F; };
    play({}, {.run = 1});
    check(stands_at(0.25F) && hero.hit_wall, "the hero takes the step and reaches the wall");
    play({.jump = true}, {});
    check(stands_at(1.5F), "a jump passes the ledge from below and lands on it");
    play({.down = true}, {});
    check(stands_at(0.25F), "the hero drops through the ledge");
}
