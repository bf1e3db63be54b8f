// The mover under random input on random levels, checked by brute force.
#include <algorithm>

#include <gtest/gtest.h>

#include "game/mover_level.hpp"
#include "support/solids.hpp"

namespace cairn::test {
namespace {

// A closed room of thin walls, with rubble in it.
struct RandomRoom : MoverLevel {
    RandomRoom(std::uint64_t seed, bool busy) : random(seed), center(seed % 4 == 3 ? Vec2{9000, -7000} : Vec2{0, 0}) {
        const BodyId room = world.create_body({.type = BodyType::Static, .position = center});
        for (const ShapeId wall : world.create_shapes(room, Chain{{{-8, -6}, {8, -6}, {8, 6}, {-8, 6}}, true}))
            walls.push_back(solid_of(world, wall));
        mover.radius = random.uniform(0.1F, 0.5F);
        mover.height = mover.radius * (random.chance(0.2F) ? 2 : random.uniform(2, 5));
        mover.max_slope = random.uniform(0, 1.5F);
        mover.step_height = random.uniform(0, 0.6F);
        mover.position = center;
        for (int i = 0; i < 35; ++i) add_rubble(busy && i % 2 == 0);
    }

    void add_rubble(bool moving) {
        const Geometry geometry = random_geometry(random, 1.2F);
        BodyDef def{.type = BodyType::Static, .position = center + random.point(7), .angle = random.uniform(-3, 3)};
        if (moving) def.type = random.chance(0.5F) ? BodyType::Kinematic : BodyType::Dynamic;
        if (moving) def.velocity = random.point(2);
        if (moving) def.angular_velocity = random.uniform(-1, 1);
        const Solid solid = solid_of(geometry, def.position, def.angle);
        if (signed_distance(capsule(), solid) < 0.1) return;
        const bool one_way = random.chance(0.15F);
        world.create_shape(world.create_body(def), geometry, {.one_way = {0, one_way ? 1 : 0}});
        if (!moving && !one_way) walls.push_back(solid);
    }

    [[nodiscard]] Solid capsule() const {
        return solid_of(Capsule{{0, mover.radius}, {0, mover.height - mover.radius}, mover.radius}, mover.position, 0);
    }

    [[nodiscard]] double clearance() const {
        const Solid self = capsule();
        double least = 1;
        for (const Solid& wall : walls) {
            const auto clear_along = [&](Wide axis) { return gap_along(self, wall, axis) > 0; };
            if (std::ranges::none_of(std::array<Wide, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, clear_along))
                least = std::min(least, signed_distance(self, wall));
        }
        return least;
    }

    void play() {
        if (random.chance(0.05F)) speed = random.uniform(-1, 1) * random.pick(std::array{0.5F, 8.0F, 8.0F, 300.0F});
        if (random.chance(mover.ground ? 0.05F : 0.005F)) mover.velocity.y = random.uniform(0, 12);
        mover.drop_through = random.chance(0.02F);
        walk(speed, 1);
    }

    Random random;
    Vec2 center;
    std::vector<Solid> walls;
    float speed = 0;
};

void expect_clear_of_walls(bool busy, std::uint64_t levels) {
    std::uint64_t grounded = 0;
    std::uint64_t blocked = 0;
    for (std::uint64_t seed = 0; seed < levels; ++seed) {
        RandomRoom room(seed, busy);
        for (int step = 0; step < 300; ++step) {
            room.play();
            const Vec2 at = room.mover.position - room.center;
            ASSERT_GE(room.clearance(), 0) << "seed " << seed << ", step " << step;
            ASSERT_TRUE(std::abs(at.x) < 8 && std::abs(at.y) < 6) << "seed " << seed << ", step " << step;
            ASSERT_TRUE(busy || !room.mover.crushed) << "seed " << seed << ", step " << step;
            grounded += room.mover.ground ? 1 : 0;
            blocked += room.mover.hit_wall ? 1 : 0;
        }
    }
    EXPECT_GT(grounded, 30 * levels);
    EXPECT_GT(blocked, 30 * levels);
}

TEST(RandomMovers, NeverEndInsideAWall) {
    expect_clear_of_walls(false, 12);
}

TEST(RandomMovers, AreNeverPushedIntoAWall) {
    expect_clear_of_walls(true, 12);
}

TEST(RandomMoversSlow, NeverEndInsideAWall) {
    expect_clear_of_walls(false, 150);
    expect_clear_of_walls(true, 150);
}

TEST(RandomMovers, ReplayFromACopy) {
    RandomRoom room(5, true);
    for (int step = 0; step < 60; ++step) room.play();
    MoverLevel copy{room.world.clone(), room.mover};
    for (MoverLevel* level : {static_cast<MoverLevel*>(&room), &copy}) {
        level->walk(4, 100);
        level->walk(-4, 100);
    }
    EXPECT_EQ(copy.mover.position, room.mover.position);
    EXPECT_EQ(copy.world.state_hash(), room.world.state_hash());
}

} // namespace
} // namespace cairn::test
