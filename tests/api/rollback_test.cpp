// Clones, restoring, the state's hash, and what may allocate.
#include <array>
#include <set>

#include "support/allocations.hpp"
#include "support/game.hpp"
#include "support/invariants.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

World played_level(std::uint64_t seed, const WorldDef& def = {}) {
    World world = make_level(seed, def);
    play(world, seed, 70);
    return world;
}

void expect_exact_reruns(std::uint64_t seed, int rounds) {
    World world = make_level(seed);
    World snapshot;
    for (int round = 0; round < rounds; ++round) {
        snapshot.restore(world);
        const auto first_run = play(world, ++seed, 25);
        world.restore(snapshot);
        play(world, seed + 1000, 7);
        world.restore(snapshot);
        ASSERT_EQ(play(world, seed, 25), first_run) << "seed " << seed;
    }
}

TEST(Rollback, RerunsAreExactAfterAnotherFuture) {
    for (const std::uint64_t seed : {100U, 200U}) expect_exact_reruns(seed, 4);
}

TEST(RollbackSlow, RerunsAreExactThroughLongGames) {
    for (std::uint64_t seed = 300; seed < 1500; seed += 100) expect_exact_reruns(seed, 30);
}

TEST(Rollback, ACloneHasTheSameFutureAndSharesNothing) {
    World world = played_level(1);
    World copy = world.clone();
    const std::uint64_t hash = world.state_hash();
    EXPECT_EQ(copy.state_hash(), hash);
    const auto future = play(copy, 2, 60);
    EXPECT_EQ(world.state_hash(), hash);
    copy = World();
    EXPECT_EQ(play(world, 2, 60), future);
}

TEST(Rollback, RestoresBetweenAnyTwoWorlds) {
    const WorldDef unusual{
        .gravity = {1, -3}, .sleep = false, .units_per_meter = 2, .solver = SolverSettings::classic()};
    const auto make = [&](int kind) {
        return kind == 0 ? World() : kind == 1 ? played_level(3) : played_level(4, unusual);
    };
    for (int from = 0; from < 3; ++from) {
        for (int to = 0; to < 3; ++to) {
            World source = make(from);
            World target = make(to);
            target.restore(source);
            EXPECT_EQ(target.solver(), source.solver());
            EXPECT_EQ(play(target, 5, 20), play(source, 5, 20)) << from << " to " << to;
        }
    }
}

TEST(Rollback, RestoringAWorldToItselfChangesNothing) {
    World world = played_level(5);
    World copy = world.clone();
    world.restore(world);
    EXPECT_EQ(play(world, 6, 10), play(copy, 6, 10));
}

TEST(Rollback, BringsBackIdsAndTheirViews) {
    World world;
    const Body kept = add(world, {.position = {1, 2}, .user_data = 7});
    const World snapshot = world.clone();
    const BodyId later = world.create_body();
    world.destroy(kept.id());
    world.restore(snapshot);
    EXPECT_TRUE(is_near(kept.position(), {1, 2}));
    EXPECT_EQ(kept.user_data(), 7U);
    EXPECT_FALSE(world.contains(later));
    EXPECT_EQ(world.create_body(), later);
}

// A restore skips the shapes where it knows them to be the same.
TEST(Rollback, UndoesAnySingleEdit) {
    World world = make_level(2);
    SeededChoices choices(2);
    World snapshot;
    for (int count = 0; count < 1500; ++count) {
        snapshot.restore(world);
        const std::uint64_t hash = world.state_hash();
        edit(world, choices);
        if (count % 20 == 0) continue;
        world.restore(snapshot);
        ASSERT_EQ(world.state_hash(), hash) << count;
        ASSERT_EQ(broken_invariant(world), "") << count;
    }
}

TEST(Rollback, TellsApartWorldsThatHaveHadOneAddress) {
    std::array<std::byte, 1 << 16> room{};
    World snapshot;
    for (const float radius : {1.0F, 2.0F}) {
        std::pmr::monotonic_buffer_resource memory(room.data(), room.size());
        World world({.memory = &memory});
        const ShapeId shape = first_shape(world, add(world, {}, disc(radius), {.density = radius})).id();
        snapshot.restore(world);
        EXPECT_EQ(std::get<Circle>(snapshot[shape].geometry()).radius, radius);
        EXPECT_EQ(snapshot[shape].density(), radius);
    }
}

TEST(Rollback, KeepsTheWorldsOwnTargetAndProfile) {
    World world({.max_simd = Simd::Scalar});
    add(world, {});
    world.step(tick);
    world.restore(played_level(6));
    EXPECT_EQ(world.max_simd(), Simd::Scalar);
    EXPECT_EQ(world.simd(), Simd::Scalar);
    EXPECT_EQ(world.profile().bodies, 1U);
}

TEST(Rollback, RemembersHowLongAStackHasBeenStill) {
    World world;
    add_ground(world);
    const Bodies tower = add_tower(world, 3);
    World restored_every_step = world.clone();
    for (int step = 0; step < 180; ++step) {
        world.step(tick);
        restored_every_step = restored_every_step.clone();
        restored_every_step.step(tick);
        ASSERT_EQ(visible_hash(restored_every_step), visible_hash(world)) << step;
    }
    EXPECT_EQ(count_awake(tower), 0U);
}

TEST(StateHash, TellsApartAllThatAffectsTheFuture) {
    World world(sleepless);
    add_ground(world);
    const Body box = add(world, {.position = {0, 0.5F}});
    const Shape shape = first_shape(world, box);
    run(world, 0.2F);
    std::set<std::uint64_t> seen{world.state_hash()};
    const auto is_new = [&] { return seen.insert(world.state_hash()).second; };
    const std::array<std::function<void()>, 21> edits{
        [&] {
            box.set_velocity({1e-9F, 0});
        },
        [&] { box.set_angular_velocity(1); },
        [&] {
            box.set_transform({0, 0.5F}, 1e-3F);
        },
        [&] {
            box.apply_force({1, 0});
        },
        [&] { box.apply_torque(1); },
        [&] { box.set_linear_damping(1); },
        [&] { box.set_angular_damping(1); },
        [&] { box.set_gravity_scale(2); },
        [&] { box.set_can_sleep(false); },
        [&] { box.set_mass_properties(MassProperties{}); },
        [&] { shape.set_density(2); },
        [&] { shape.set_material({.static_friction = 1}); },
        [&] { shape.set_geometry(square(0.49F)); },
        [&] { box.set_fixed_rotation(true); },
        [&] { box.set_type(BodyType::Kinematic); },
        [&] { box.set_enabled(false); },
        [&] { world.destroy(world.create_body()); },
        [&] {
            world.set_gravity({0, -9});
        },
        [&] { world.set_sleep(true); },
        [&] { world.set_units_per_meter(2); },
        [&] { world.set_solver({.iterations = 9}); },
    };
    for (const auto& edit : edits) {
        edit();
        ASSERT_TRUE(is_new()) << "edit " << seen.size();
    }
}

TEST(Allocation, IsCounted) {
    EXPECT_GT(allocations_in([] { return make_level(1); }), 0U);
}

TEST(Allocation, NoneInRestoringAUsedWorld) {
    World world = played_level(7);
    const World earlier = world.clone();
    play(world, 8, 40);
    const World later = world.clone();
    const World empty;
    for (const World* snapshot : {&earlier, &later, &empty, &later, &earlier}) {
        EXPECT_EQ(allocations_in([&] { world.restore(*snapshot); }), 0U);
    }
}

TEST(Allocation, NoneInASteadyStep) {
    for (const WorldDef& def : {sleepless, WorldDef{}, WorldDef{.sleep = false, .solver = SolverSettings::classic()},
                                WorldDef{.sleep = false, .solver = {.substeps = 4}}}) {
        World world(def);
        add_ground(world);
        add_pyramid(world, 10);
        add_tower(world, 6, 0.01F, {10, 0});
        first_shape(world, add_tower(world, 2, 0, {14, 0}).back()).set_density(20);
        add(world, {.type = BodyType::Kinematic, .position = {-20, 5}, .velocity = {-1, 0}, .angular_velocity = 1});
        run(world, 6); // The pyramid takes 5 s to settle its last half millimetre.
        EXPECT_EQ(allocations_in([&] { run(world, 2); }), 0U);
    }
}

TEST(Allocation, NoneInRollingBackAndSteppingAgain) {
    World world = played_level(9);
    const World snapshot = world.clone();
    const auto roll_back = [&] {
        run(world, 10 * tick);
        world.restore(snapshot);
    };
    roll_back();
    roll_back();
    EXPECT_EQ(allocations_in(roll_back), 0U);
}

} // namespace
} // namespace cairn::test
