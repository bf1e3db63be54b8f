// A loaded world goes on as the saved one does.
#include <set>

#include <gtest/gtest.h>

#include "scenes/load.hpp"
#include "support/allocations.hpp"
#include "support/event_copy.hpp"
#include "support/game.hpp"
#include "support/invariants.hpp"
#include "support/saves.hpp"
#include "support/scene.hpp"

namespace cairn::test {
namespace {

// `play` ends on edits, so most of these saves are of worlds that have been changed since their last step.
void expect_exact_reloads(std::uint64_t seed, int rounds, ContactHooks* hooks) {
    World world = make_level(seed, {.hooks = hooks});
    World loaded = world.clone();
    for (int round = 0; round < rounds; ++round) {
        const Bytes bytes = loaded.save();
        loaded = World::load(bytes, {.hooks = hooks});
        ASSERT_EQ(broken_invariant(world), "") << "seed " << seed;
        ASSERT_EQ(broken_invariant(loaded), "") << "seed " << seed;
        ASSERT_EQ(loaded.state_hash(), world.state_hash()) << "seed " << seed;
        ASSERT_TRUE(loaded.save() == bytes) << "seed " << seed;
        ++seed;
        ASSERT_EQ(play(loaded, seed, 1 + round % 5), play(world, seed, 1 + round % 5)) << "seed " << seed;
    }
}

TEST(Save, ContinuesBitExactlyUnderRandomEdits) {
    expect_exact_reloads(1000, 60, nullptr);
    expect_exact_reloads(2000, 60, &level_hooks());
}

TEST(SaveSlow, ContinuesBitExactlyThroughLongGames) {
    for (std::uint64_t seed = 3; seed < 11; ++seed)
        expect_exact_reloads(seed * 1000, 300, seed % 2 == 0 ? &level_hooks() : nullptr);
}

TEST(Save, AnEmptyWorldKeepsItsSettings) {
    const World world({.gravity = {1, 2}, .sleep = false, .units_per_meter = 50, .solver = SolverSettings::classic()});
    const World loaded = World::load(world.save());
    EXPECT_EQ(loaded.gravity(), Vec2(1, 2));
    EXPECT_FALSE(loaded.sleep());
    EXPECT_EQ(loaded.units_per_meter(), 50);
    EXPECT_EQ(loaded.solver(), SolverSettings::classic());
    EXPECT_EQ(loaded.body_count(), 0U);
}

TEST(Save, LoadTakesWhatIsNotSaved) {
    const Bytes bytes = make_level(1, {.threads = 2, .hooks = &level_hooks()}).save();
    EXPECT_EQ(World::load(bytes).threads(), 1);
    EXPECT_EQ(World::load(bytes).hooks(), nullptr);
    std::pmr::unsynchronized_pool_resource memory;
    const World world =
        World::load(bytes, {.threads = 3, .max_simd = Simd::Scalar, .memory = &memory, .hooks = &level_hooks()});
    EXPECT_EQ(world.threads(), 3);
    EXPECT_EQ(world.simd(), Simd::Scalar);
    EXPECT_EQ(world.memory(), &memory);
    EXPECT_EQ(world.hooks(), &level_hooks());
}

TEST(Save, ALargeIslandKeepsItsOrderOfSolving) {
    World world;
    scenes::play(world, scenes::pyramid(40), 0, 3);
    for (int round = 0; round < 3; ++round) {
        World loaded = World::load(world.save(), {.threads = 2});
        for (World* each : {&world, &loaded}) {
            each->step(tick);
            if (round == 1) each->destroy(BodyId{400, 1});
        }
        ASSERT_EQ(visible_hash(loaded), visible_hash(world));
        ASSERT_EQ(loaded.state_hash(), world.state_hash());
    }
}

TEST(Save, ACrowdKeepsThePairsThatWait) {
    World world(weightless);
    for (int count = 0; count < 90; ++count)
        add(world, {.velocity = turned({40, 0}, static_cast<float>(count))}, disc(0.5F));
    for (int step = 0; step < 6; ++step) {
        World loaded = World::load(world.save());
        world.step(tick);
        loaded.step(tick);
        ASSERT_EQ(loaded.state_hash(), world.state_hash()) << step;
    }
}

TEST(Save, ABoxRecoversFromACentreOfMassFarAway) {
    World world;
    const Body body = add(world, {.awake = false, .mass_properties = MassProperties{.center = {1e9F, 0}}}, square(5));
    body.set_mass_properties(std::nullopt);
    EXPECT_EQ(world.overlap_point({4, 0}).size(), 1U);
    EXPECT_EQ(World::load(world.save()).state_hash(), world.state_hash());
}

TEST(SaveSlow, APyramidTakesAtMost400BytesABody) {
    for (const bool sleep : {false, true}) {
        World world({.sleep = sleep});
        const scenes::Scene scene = scenes::pyramid(100);
        int done = 0;
        for (const int steps : {1, 5, 20, 100, 300}) {
            scenes::play(world, scene, std::exchange(done, steps), steps);
            EXPECT_LE(world.save().size(), 400 * world.body_count()) << "after " << steps << " steps";
        }
    }
}

// Follows which pairs are in touch by the events alone.
class OpenPairs {
public:
    void follow(const Events& events) {
        for (const ContactEvent& end : events.contacts_ended)
            EXPECT_EQ(pairs_.erase(std::minmax(end.shape_a, end.shape_b)), 1U);
        for (const SensorEvent& end : events.sensors_exited)
            EXPECT_EQ(pairs_.erase(std::minmax(end.sensor_shape, end.visitor_shape)), 1U);
        for (const ContactEvent& begin : events.contacts_began)
            EXPECT_TRUE(pairs_.insert(std::minmax(begin.shape_a, begin.shape_b)).second);
        for (const SensorEvent& begin : events.sensors_entered)
            EXPECT_TRUE(pairs_.insert(std::minmax(begin.sensor_shape, begin.visitor_shape)).second);
    }

    [[nodiscard]] std::size_t size() const { return pairs_.size(); }

private:
    std::set<std::pair<ShapeId, ShapeId>> pairs_;
};

TEST(SaveWithoutHistory, BeginsAndEndsStillPairUp) {
    World world = make_level(7, {.hooks = &level_hooks()});
    OpenPairs open;
    std::size_t carried_over = 0;
    for (std::uint64_t round = 0; round < 60; ++round) {
        play(world, round, 3, [&] { open.follow(world.events()); });
        world = World::load(with_foreign_history(world.save()), {.hooks = &level_hooks()});
        carried_over += open.size();
        ASSERT_EQ(broken_invariant(world), "");
        ASSERT_EQ(World::load(world.save()).state_hash(), world.state_hash());
    }
    EXPECT_GT(carried_over, 60U * 20U);
    for (const BodyId body : world.bodies()) world.destroy(body);
    world.step(tick);
    open.follow(world.events());
    EXPECT_EQ(open.size(), 0U);
}

TEST(SaveWithoutHistory, AStackStandsAndRaisesNoEvent) {
    for (const bool sleep : {false, true}) {
        World world({.sleep = sleep});
        add_ground(world);
        const Body top = add_pyramid(world, 12, 0.05F).back();
        run(world, 2);
        World loaded = World::load(with_foreign_history(world.save()));
        EXPECT_NE(loaded.state_hash(), world.state_hash());
        const EventCopy events = record(loaded, 1);
        EXPECT_EQ(events.began.size() + events.ended.size() + events.woke.size() + events.slept.size(), 0U);
        EXPECT_EQ(loaded[top.id()].awake(), !sleep);
        EXPECT_NEAR(loaded[top.id()].position().y, top.position().y, 0.005F);
    }
}

TEST(StateHash, OwesNothingToWhatIsGone) {
    const auto hash_after = [](const Geometry& geometry, const BodyDef& def) {
        World world;
        const Body gone = add(world, def, geometry);
        add(world, {});
        world.destroy(gone.id());
        return world.state_hash();
    };
    EXPECT_EQ(hash_after(disc(1), {}), hash_after(regular_polygon(12, 3), {.position = {5, 6}, .user_data = 7}));
}

TEST(StateHash, AllocatesNothing) {
    World world = make_level(2);
    play(world, 2, 10);
    EXPECT_EQ(allocations_in([&] { return world.state_hash(); }), 0U);
}

} // namespace
} // namespace cairn::test
