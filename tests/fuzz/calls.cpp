// Fuzzes sequences of calls: every edit, steps, queries, rollbacks and saves, with any numbers.
#include "fuzz/fuzzing.hpp"
#include "support/event_copy.hpp"
#include "support/game.hpp"
#include "support/saves.hpp"

namespace cairn::test {
namespace {

// A large one is shared by its snapshots, and has a body with a tree of its own.
World small_level(ContactHooks* hooks, bool is_large) {
    World world({.hooks = hooks});
    add_room(world, {15, 4}).set_user_data(spared);
    add_pyramid(world, 3, 0, {-3, -4});
    add_static(world, {4, -1}, Polygon::box({3, 0.1F}), {.one_way = {0, 1}});
    if (is_large) {
        const auto zigzag = [](int points, float y) {
            Chain chain;
            for (int i = 0; i < points; ++i)
                chain.points.emplace_back(0.04 * i - 12, y + 0.01F * static_cast<float>(i % 2));
            return chain;
        };
        world.create_shapes(world.create_body({.type = BodyType::Static}), zigzag(600, -4));
        world.create_shapes(world.create_body({.type = BodyType::Kinematic}), zigzag(65, 0));
    }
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
    std::vector<MovedBody> moved;
    world.moved_bodies(moved);
    for (const BodyId body : world.bodies()) {
        static_cast<void>(world[body].contacts());
        for (const ShapeId shape : world[body].shapes()) static_cast<void>(world[shape].visitors());
    }
}

// A move is many calls, so one that overflows may have pushed some bodies already.
void walk(World& world, Mover& mover, Tape& tape) {
    if (tape.one_in(4))
        mover = {.position = tape.place(),
                 .mass = tape.number(0, 100),
                 .shape = static_cast<MoverShape>(tape.index(2)),
                 .body = mover.body};
    mover.has_body = !tape.one_in(3);
    mover.velocity = tape.point(9);
    try {
        mover.move(world, tick);
    } catch (const Error& /*error*/) {
        mover = {};
    }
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
        if (kind < 4) return world.step(tape.number(0, kind == 3 ? 0.25F : 0.04F));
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
    ContactHooks* const hooks = tape.one_in(2) ? &level_hooks() : nullptr;
    World world = small_level(hooks, tape.one_in(8));
    World snapshot = world.clone();
    Mover mover;
    while (!tape.is_spent()) {
        const std::size_t kind = tape.index(32);
        if (kind == 31) {
            reload(world, tape);
        } else if (kind == 29) {
            walk(world, mover, tape);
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
