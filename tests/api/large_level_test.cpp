// Rollback where most of a world is static, and snapshots share that part.
#include <array>
#include <thread>

#include "support/game.hpp"
#include "support/insides.hpp"
#include "support/invariants.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

constexpr BodyId tile_map{0, 1};

// Half of the tiles are shapes of one body, and half are bodies.
void add_tiles(World& world, int count) {
    const BodyId map = world.create_body({.type = BodyType::Static});
    for (int i = 0; i < count; ++i) {
        const int row = i / 100;
        const Vec2 place{0.3 * (i % 100) - 15, -7.8 - 0.4 * row};
        const BodyId body =
            i % 2 == 0 ? map : world.create_body({.type = BodyType::Static, .user_data = i < 100 ? 0 : spared});
        world.create_shape(body, Polygon::box({0.15F, 0.2F}, place));
    }
}

std::size_t snapshot_bytes(int tiles) {
    World world;
    add_tiles(world, tiles);
    add_pyramid(world, 10, 0, {0, -7.6F});
    World snapshot;
    for (int frame = 0; frame < 3; ++frame) {
        add(world, {.position = {9, frame}}, disc(0.1F));
        world.destroy(*world[tile_map].shapes().begin());
        world.step(tick);
        snapshot.restore(world);
    }
    EXPECT_TRUE(WorldAccess::is_packed(snapshot));
    return WorldAccess::own_bytes(snapshot);
}

TEST(LargeLevel, TakesOnlyAFewBitsATileInASnapshot) {
    EXPECT_LT(snapshot_bytes(12'000), snapshot_bytes(2000) + 10'000 * 3);
}

// The oracle is a save, which holds the whole world.
void expect_restores_like_saves(std::uint64_t seed, int tiles) {
    Random random(seed);
    World world = make_level(seed);
    add_tiles(world, tiles);
    std::array<World, 4> ring;
    std::array<std::vector<std::byte>, 4> saves;
    for (int round = 0; round < 24; ++round) {
        const std::size_t slot = random.index(ring.size());
        const std::size_t other = random.index(ring.size());
        if (saves[slot].empty() || random.chance(0.4F)) {
            ring[slot].restore(world);
            saves[slot] = world.save();
        } else if (random.chance(0.2F)) {
            ring[other].restore(ring[slot]);
            saves[other] = saves[slot];
        } else {
            world.restore(ring[slot]);
            ASSERT_EQ(world.save(), saves[slot]) << "seed " << seed << ", round " << round;
            ASSERT_EQ(broken_invariant(world), "") << "seed " << seed << ", round " << round;
            World loaded = World::load(saves[slot]);
            ASSERT_EQ(play(world, seed + 1, 2), play(loaded, seed + 1, 2)) << "seed " << seed << ", round " << round;
        }
        play(world, random.index(1000), random.integer(1, 4));
    }
    for (std::size_t slot = 0; slot < ring.size(); ++slot)
        EXPECT_TRUE(saves[slot].empty() || ring[slot].save() == saves[slot]);
}

// On both sides of the size from which a level is shared.
TEST(LargeLevel, IsRestoredAsASaveOfItIsLoaded) {
    expect_restores_like_saves(1, 400);
    expect_restores_like_saves(2, 700);
}

TEST(LargeLevelSlow, IsRestoredAsASaveOfItIsLoaded) {
    for (std::uint64_t seed = 10; seed < 40; ++seed)
        expect_restores_like_saves(seed, 380 + 30 * static_cast<int>(seed));
}

TEST(LargeLevel, OutlivesItsWorldAndOpensOnceForManyReaders) {
    World snapshot;
    std::uint64_t hash = 0;
    {
        World world;
        add_tiles(world, 1000);
        world.step(tick);
        hash = world.state_hash();
        snapshot = world.clone();
    }
    ASSERT_TRUE(WorldAccess::is_packed(snapshot));
    std::vector<std::jthread> readers;
    readers.emplace_back([&] { EXPECT_EQ(snapshot.state_hash(), hash); });
    readers.emplace_back([&] { EXPECT_EQ(snapshot.clone().state_hash(), hash); });
    readers.emplace_back([&] { EXPECT_TRUE(snapshot.cast_ray_any({0, 0}, {0, -9})); });
}

TEST(LargeLevel, IsNotSharedWithAnotherSourceOfMemory) {
    World snapshot;
    {
        std::pmr::monotonic_buffer_resource pool;
        World world({.memory = &pool});
        add_tiles(world, 1000);
        world.step(tick);
        snapshot.restore(world.clone());
    }
    EXPECT_FALSE(WorldAccess::is_packed(snapshot));
    EXPECT_EQ(snapshot.shape_count(), 1000U);
}

} // namespace
} // namespace cairn::test
