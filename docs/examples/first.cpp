#include <cairn/cairn.hpp>
#include <cstdio>

int main() {
    cairn::World world({.gravity = {0, -10}});

    const cairn::BodyId ground = world.create_body({.type = cairn::BodyType::Static, .position = {0, -1}});
    world.create_shape(ground, cairn::Polygon::box({50, 1}));

    const cairn::BodyId crate = world.create_body({.position = {0, 4}});
    world.create_shape(crate, cairn::Polygon::box({0.5F, 0.5F}), {.material = cairn::materials::wood});

    for (int frame = 0; frame < 180; ++frame) world.step(1.0F / 60);
    std::printf("The crate rests at y = %.2f\n", world[crate].position().y);
}
