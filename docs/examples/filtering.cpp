// A shot that spares its own side, a door that opens for a key, and a floor that is icy on its left.
#include <cairn/cairn.hpp>
#include <cmath>

#include "check.hpp"

namespace {

// [hooks]
class Rules : public cairn::ContactHooks {
public:
    explicit Rules(const cairn::World& world) : world_(world) {}

    // A door lets through whatever has its key.
    bool should_meet(cairn::ShapeId a, cairn::ShapeId b) override {
        return (world_[a].user_data() & world_[b].user_data()) == 0;
    }

    // The floor is frozen left of x = 0.
    void before_solve(const cairn::Contact& contact, cairn::ContactSettings& settings) override {
        if (contact.points[0].point.x < 0) settings.friction = settings.static_friction = 0;
    }

private:
    const cairn::World& world_;
};
// [/hooks]

void run(cairn::World& world, int steps) {
    for (int step = 0; step < steps; ++step) world.step(1.0F / 60);
}

void shoot() {
    cairn::World world({.gravity = {0, 0}});
    const cairn::BodyId shot = world.create_body({.velocity = {50, 0}});
    const cairn::BodyId ally = world.create_body({.position = {2, 0}});
    const cairn::BodyId enemy = world.create_body({.position = {4, 0}});

    // [bits]
    enum Category : std::uint64_t { Level = 1, Players = 2, Enemies = 4, Shots = 8 };

    world.create_shape(ally, cairn::Circle{.radius = 0.5F}, {.filter = {.category = Players}});
    world.create_shape(enemy, cairn::Circle{.radius = 0.5F}, {.filter = {.category = Enemies}});
    world.create_shape(shot, cairn::Circle{.radius = 0.1F}, {.filter = {.category = Shots, .mask = Level | Enemies}});
    // [/bits]

    run(world, 10);
    check(world[ally].velocity().x == 0 && world[enemy].velocity().x > 1,
          "the shot passes the ally and hits the enemy");
}

void slide_through_a_door() {
    cairn::World world;
    const cairn::BodyId level = world.create_body({.type = cairn::BodyType::Static});

    // [use]
    Rules rules(world);
    world.set_hooks(&rules);
    world.create_shape(level, cairn::Polygon::box({50, 1}, {0, -1}), {.hooked = true});
    // [/use]

    constexpr std::uint64_t red_key = 1;
    world.create_shape(level, cairn::Polygon::box({0.1F, 2}, {-5, 2}), {.user_data = red_key});
    const cairn::BodyId player = world.create_body({.position = {-9, 0.5F}, .velocity = {4, 0}});
    world.create_shape(player, cairn::Polygon::box({0.5F, 0.5F}), {.user_data = red_key});

    run(world, 90);
    check(std::abs(world[player].velocity().x - 4) < 1e-3F, "the player glides through the door");
    run(world, 150);
    check(std::abs(world[player].velocity().x) < 1e-3F, "and stops beyond the ice");
}

} // namespace

int main() {
    shoot();
    slide_through_a_door();
}
