// The scene of stack.c, in C++.
#include <cinttypes>
#include <cstdio>

#include <cairn/cairn.hpp>

int main() {
    cairn::World world;
    world.create_shape(world.create_body({.type = cairn::BodyType::Static, .position = {0, -1}}),
                       cairn::Polygon::box({50, 1}));
    for (int row = 0; row < 8; ++row)
        world.create_shape(world.create_body({.position = {0, 0.5F + static_cast<float>(row)}}),
                           cairn::Polygon::box({0.5F, 0.5F}));
    const cairn::BodyId ball = world.create_body({.position = {-5, 3}});
    world.create_shape(ball, cairn::Circle{.radius = 0.75F});
    world[ball].set_velocity({20, 0});

    std::size_t hit_count = 0;
    for (int frame = 0; frame < 180; ++frame) {
        world.step(1.0F / 60);
        hit_count += world.events().hits.size();
    }
    std::printf("%d hits, hash %016" PRIx64 "\n", static_cast<int>(hit_count), world.state_hash());
}
