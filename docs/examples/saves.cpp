#include <cairn/cairn.hpp>

#include "check.hpp"

int main() {
    cairn::World world;
    const cairn::BodyId ball = world.create_body({.position = {0, 4}});
    world.create_shape(ball, cairn::Circle{.radius = 0.5F});
    world.step(1.0F / 60);

    // [save]
    const std::vector<std::byte> bytes = world.save();

    std::string problem;
    std::optional<cairn::World> loaded = cairn::World::try_load(bytes, {.threads = 4}, &problem);
    if (!loaded) std::printf("Cannot open it: %s\n", problem.c_str());
    // [/save]
    check(loaded && loaded->contains(ball) && loaded->state_hash() == world.state_hash(), "the same world loads");

    // [rollback]
    cairn::World snapshot;
    snapshot.restore(world); // As `clone`, but it reuses the snapshot's memory.

    const cairn::BodyId predicted = world.create_body();
    world.step(1.0F / 60);

    world.restore(snapshot);                          // A late input has arrived.
    const cairn::BodyId actual = world.create_body(); // The same id as `predicted`.
    world[ball].apply_impulse({1, 0});
    world.step(1.0F / 60);
    // [/rollback]
    check(actual == predicted, "ids are issued again after a restore");
}
