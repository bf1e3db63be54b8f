#include <cmath>
#include <vector>

#include <cairn/cairn.hpp>

#include "check.hpp"

int main() {
    cairn::World world;
    const cairn::BodyId player = world.create_body({.position = {0, 0}});
    world.create_shape(player, cairn::Circle{.radius = 0.5F});
    const cairn::BodyId crate = world.create_body({.position = {5, 0}, .user_data = 7});
    const cairn::ShapeId crate_shape = world.create_shape(crate, cairn::Polygon::box({1, 1}));

    // [ray]
    if (const auto hit = world.cast_ray(world[player].position(), {20, 0}, {.ignore = player})) {
        world[hit->body].apply_impulse({2, 0}, hit->point);
    }
    // [/ray]
    check(world[crate].velocity().x == 0.5F, "the shot pushes the crate");

    // [overlap]
    const cairn::Geometry reach = cairn::Circle{.radius = 4.5F};
    const auto is_loot = [&](cairn::ShapeId shape) { return world[world[shape].body()].user_data() == 7; };
    std::vector<cairn::ShapeId> loot; // Keep it from frame to frame, and nothing is allocated.
    world.overlap_shape(reach, world[player].position(), 0, loot, {.accept = is_loot});
    // [/overlap]
    check(loot == std::vector{crate_shape}, "the crate alone is loot within reach");

    // [distance]
    const cairn::Separation gap = world.distance({4.25F, 0}, crate_shape); // -0.25: the point is inside.
    // [/distance]
    check(std::abs(gap.distance + 0.25F) < 1e-6F, "the point is 0.25 deep");
}
