// Moving bodies of many shapes, which keep them in a tree of their own.
#include <gmock/gmock.h>

#include "support/insides.hpp"
#include "support/invariants.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

constexpr int many = detail::tuning::fewest_for_a_tree;

int count_proxies(const World& world, const ConstBody& body) {
    const detail::State& state = WorldAccess::engine_of(world).state;
    int count = 0;
    for (const ShapeId shape : body.shapes())
        count += state.has_proxy(detail::index_at<detail::ShapeIndex>(shape.index)) ? 1 : 0;
    return count;
}

// Discs of 10 cm that just overlap, in a circle about the body's origin.
Body add_ring(World& world, const BodyDef& def, int count) {
    const Body ring = world[world.create_body(def)];
    const float radius = static_cast<float>(count) * 0.15F / (2 * pi);
    for (int i = 0; i < count; ++i) {
        const Vec2 center = turned({radius, 0}, 2 * pi * static_cast<float>(i) / static_cast<float>(count));
        world.create_shape(ring.id(), Circle{center, 0.1F});
    }
    return ring;
}

TEST(CompoundTrees, MoveOnlyTheBoxesThatAreNearSomething) {
    World world;
    const Body ring = add_ring(world, {.type = BodyType::Kinematic, .angular_velocity = 0.01F}, 4000);
    const float radius = 4000 * 0.15F / (2 * pi);
    const Body box = add(world, {.position = {0, 1 - radius}});
    run(world, 2);
    EXPECT_NEAR(glm::length(box.position()), radius - 0.6F, 0.02F);
    EXPECT_THAT(count_proxies(world, ring), testing::AllOf(testing::Ge(6), testing::Le(20)));
}

// Two rings roll at each other with things inside, and are shot at. Shapes that meet nothing bring each to `count`.
std::vector<Vec2> play_with_rings(int count, std::uint32_t seed) {
    Random random(seed);
    World world(sleepless);
    add_ground(world);
    Bodies bodies;
    for (const float side : {-1.0F, 1.0F}) {
        bodies.push_back(add_ring(world,
                                  {.position = {2 * side, 1.7},
                                   .velocity = {-side * random.uniform(2, 9), 0},
                                   .mass_properties = MassProperties{.mass = 20, .inertia = 40}},
                                  many - 1));
        for (const float x : {-0.5F, 0.0F, 0.5F})
            bodies.push_back(add(world, {.position = {2 * side + x, 1.7}}, random_solid(random, 0.2F)));
    }
    bodies.push_back(add(world, {.position = {-30, 2}, .velocity = {90, 0}}, disc(0.2F)));
    for (int extra = many - 1; extra < count; ++extra) {
        for (const std::size_t ring : {0U, 4U})
            world.create_shape(bodies[ring].id(), disc(0.1F), {.filter = {.mask = 0}});
    }
    run(world, 1);
    EXPECT_EQ(count_proxies(world, bodies[0]) < count, count >= many);
    EXPECT_EQ(broken_invariant(world), "");
    std::vector<Vec2> places;
    for (const Body& body : bodies) places.push_back(body.position());
    return places;
}

TEST(CompoundTrees, ChangeNoTrajectory) {
    for (std::uint32_t seed = 1; seed <= 6; ++seed) {
        const std::vector<Vec2> without = play_with_rings(many - 1, seed);
        const std::vector<Vec2> with = play_with_rings(many, seed);
        for (std::size_t i = 0; i < with.size(); ++i)
            EXPECT_LT(glm::distance(with[i], without[i]), 1e-3F) << seed << ", " << i;
    }
}

// The oracle is a static copy, whose shapes are all in the broadphase.
TEST(CompoundTrees, AreSeenByQueries) {
    Random random(4);
    World world(weightless);
    const Body ring = add_ring(world, {.position = {300, -200}, .velocity = {3, 1}, .angular_velocity = 2}, 200);
    add(world, {.position = {304.8, -200}}, disc(1), {.filter = {.category = 2}, .sensor = true});
    run(world, 0.2F);
    ASSERT_THAT(count_proxies(world, ring), testing::AllOf(testing::Gt(0), testing::Lt(100)));
    World copy;
    add_ring(copy, {.type = BodyType::Static, .position = ring.position(), .angle = ring.angle()}, 200);
    std::size_t found = 0;
    for (int i = 0; i < 300; ++i) {
        const Vec2 from = ring.position() + random.point(6);
        const Vec2 size{random.uniform(0, 3), random.uniform(0, 3)};
        std::vector<ShapeId> shapes;
        std::vector<ShapeId> expected;
        world.overlap_box(from, from + size, shapes);
        copy.overlap_box(from, from + size, expected);
        EXPECT_EQ(shapes, expected);
        found += shapes.size();
        const Vec2 path = random.point(10);
        EXPECT_EQ(world.cast_ray(from, path).value_or(CastHit{}).shape,
                  copy.cast_ray(from, path).value_or(CastHit{}).shape);
    }
    EXPECT_GT(found, 300U);
}

TEST(CompoundTrees, SleepWakeAndFollowEdits) {
    World world;
    add_ground(world);
    const Body raft = world[world.create_body({.position = {0, 0.1}})];
    std::vector<ShapeId> planks;
    for (int i = 0; i < 2 * many; ++i) {
        const int column = (i - many - i % 2) / 2;
        const Vec2 center{0.2F * static_cast<float>(column), 0.4F * static_cast<float>(i % 2)};
        planks.push_back(world.create_shape(raft.id(), Circle{center, 0.1F}));
    }
    run(world, 1);
    ASSERT_FALSE(raft.awake());
    EXPECT_EQ(count_proxies(world, raft), many);

    const Body box = add(world, {.position = {0, 3}});
    run(world, 2);
    EXPECT_NEAR(box.position().y, 1.1F, 0.01F);
    for (std::size_t i = 1; i < planks.size(); i += 2) world.destroy(planks[i]);
    run(world, 2);
    EXPECT_NEAR(box.position().y, 0.7F, 0.01F);

    raft.set_transform({50, 0.1}, 0);
    run(world, 1);
    EXPECT_NEAR(box.position().y, 0.5F, 0.01F);
    EXPECT_NEAR(raft.position().y, 0.1F, 0.01F);
    EXPECT_EQ(broken_invariant(world), "");
}

TEST(CompoundTrees, HaveTheSameFutureOnceLoaded) {
    World world;
    add_ground(world);
    const Body ring = add_ring(world, {.position = {0, 5}, .angular_velocity = 1}, 150);
    add(world, {.position = {0, 4}});
    for (int step = 0; step < 60; ++step) {
        if (step == 40) ring.set_enabled(false);
        if (step == 42) ring.set_enabled(true);
        World loaded = World::load(world.save());
        world.step(tick);
        loaded.step(tick);
        ASSERT_EQ(loaded.state_hash(), world.state_hash()) << step;
        ASSERT_EQ(broken_invariant(loaded), "") << step;
    }
}

} // namespace
} // namespace cairn::test
