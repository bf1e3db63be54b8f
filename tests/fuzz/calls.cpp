// Fuzzes sequences of calls: every edit, steps, queries, rollbacks and saves, with any numbers.
#include "fuzz/fuzzing.hpp"
#include "support/event_copy.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

namespace cairn::test {
namespace {

World small_level(ContactHooks* hooks) {
    World world({.hooks = hooks});
    add_room(world, {15, 4}).set_user_data(spared);
    add_pyramid(world, 3, 0, {-3, -4});
    add_static(world, {4, -1}, Polygon::box({3, 0.1F}), {.one_way = {0, 1}});
    world.step(tick);
    return world;
}

void query(const World& world, Tape& tape) {
    const Vec2 from = tape.place();
    const Vec2 move = tape.point(20);
    const Capsule capsule{tape.point(1), {0, 0}, tape.number(0.1F, 1)};
    require(world.cast_ray(from, move).has_value() == world.cast_ray_any(from, move), "the two rays agree");
    static_cast<void>(world.cast_shape_all(capsule, from, 0, move));
    static_cast<void>(world.overlap_shape(capsule, from, 0));
    for (const BodyId body : world.bodies()) static_cast<void>(world[body].contacts());
}

// The world goes on from its save, which must have the future of a clone.
void reload(World& world, Tape& tape) {
    const bool exactly = !tape.one_in(4);
    std::string problem;
    std::optional<World> loaded = World::try_load(exactly ? world.save() : with_foreign_history(world.save()),
                                                  {.hooks = world.hooks()}, &problem);
    require(loaded.has_value(), "a save loads; " + problem);
    require_invariants(*loaded);
    if (exactly) {
        require(loaded->state_hash() == world.state_hash(), "a loaded world has the saved one's hash");
        world.step(tick);
        loaded->step(tick);
        require(loaded->state_hash() == world.state_hash() && hash_of(loaded->events()) == hash_of(world.events()),
                "a loaded world has the saved one's future");
    }
    world = *std::move(loaded);
}

void call_with_any_numbers(World& world, Tape& tape) {
    const std::uint64_t hash = world.state_hash();
    const std::size_t bodies = world.body_count();
    try {
        const std::size_t kind = tape.index(16);
        if (kind < 4) return world.step(tape.number(0, 0.04F));
        if (kind == 4) return query(world, tape);
        if (kind > 5) return edit(world, tape);
        explode(world, {tape.place(), tape.number(0, 3), tape.number(0, 3), tape.number(-3, 3)});
    } catch (const Error& error) {
        // A spawn is two calls, of which the first may have passed.
        require(world.body_count() > bodies || world.state_hash() == hash,
                std::string("an error changes nothing; ") + error.what());
    }
}

void fuzz_calls(Tape tape) {
    World world = small_level(tape.one_in(2) ? &level_hooks() : nullptr);
    World snapshot = world.clone();
    while (!tape.is_spent()) {
        const std::size_t kind = tape.index(32);
        if (kind == 31) {
            reload(world, tape);
        } else if (kind == 30) {
            tape.one_in(4) ? world.restore(snapshot) : snapshot.restore(world);
        } else {
            call_with_any_numbers(world, tape);
        }
        require_invariants(world);
    }
}

} // namespace
} // namespace cairn::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    cairn::test::fuzz_calls(cairn::test::Tape({data, size}));
    return 0;
}
