// Ids, views and iteration.
#include <iterator>
#include <set>
#include <type_traits>
#include <unordered_set>
#include <utility>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

static_assert(!std::is_convertible_v<BodyId, ShapeId>);
static_assert(std::is_trivially_copyable_v<BodyId> && std::is_trivially_copyable_v<Body>);
static_assert(std::is_same_v<decltype(std::declval<const World&>()[BodyId{}]), ConstBody>);
static_assert(std::is_same_v<decltype(std::declval<const World&>()[ShapeId{}]), ConstShape>);
static_assert(std::forward_iterator<IdRange<BodyId>::Iterator>);

template <class IdType>
std::vector<IdType> listed(const IdRange<IdType>& range) {
    return {range.begin(), range.end()};
}

std::vector<BodyId> create_bodies(World& world, std::size_t count) {
    std::vector<BodyId> ids(count);
    for (BodyId& id : ids) id = world.create_body();
    return ids;
}

TEST(Ids, AreNullByDefault) {
    World world;
    add(world, {});
    EXPECT_FALSE(BodyId{});
    EXPECT_EQ(BodyId{}.to_bits(), 0U);
    EXPECT_FALSE(world.contains(BodyId{}));
    EXPECT_FALSE(world.contains(ShapeId{}));
    EXPECT_FALSE(world.destroy(BodyId{}));
    EXPECT_FALSE(world.destroy(ShapeId{}));
    EXPECT_EQ(world.body_count(), 1U);
}

TEST(Ids, NeverRepeatThoughSlotsDo) {
    World world;
    std::unordered_set<BodyId> seen;
    for (int i = 0; i < 1000; ++i) {
        const BodyId id = world.create_body();
        ASSERT_TRUE(id);
        ASSERT_TRUE(seen.insert(id).second);
        ASSERT_EQ(BodyId::from_bits(id.to_bits()), id);
        ASSERT_LT(id.index, 100U);
        world.destroy(id);
    }
}

TEST(Ids, GoStaleWithTheirObject) {
    World world;
    const BodyId body = world.create_body();
    const ShapeId shape = world.create_shape(body, square());
    EXPECT_TRUE(world.destroy(body));

    const Body successor = add(world, {});
    EXPECT_FALSE(world.contains(body));
    EXPECT_FALSE(world.contains(shape));
    EXPECT_FALSE(world.destroy(body));
    EXPECT_FALSE(world.destroy(shape));
    EXPECT_TRUE(world.contains(successor.id()));
    EXPECT_EQ(world.shape_count(), 1U);
}

TEST(Ids, ThatWereNeverGivenOutNameNothing) {
    World world;
    const BodyId gone = add(world, {}).id();
    world.destroy(gone);
    for (std::uint32_t generation = 0; generation < 4; ++generation) {
        for (const std::uint32_t index : {gone.index, gone.index + 1, 0xFFFFFFFFU}) {
            EXPECT_FALSE(world.contains(BodyId{index, generation}));
            EXPECT_FALSE(world.destroy(ShapeId{index, generation}));
        }
    }
}

TEST(Views, SurviveOtherEdits) {
    World world;
    const std::vector<BodyId> earlier = create_bodies(world, 10);
    const Body body = add(world, {.position = {3, 4}}, square(), {.user_data = 7});
    const Shape shape = first_shape(world, body);
    for (const BodyId id : earlier) world.destroy(id);
    add_pyramid(world, 30);
    EXPECT_TRUE(is_near(body.position(), {3, 4}));
    EXPECT_EQ(shape.user_data(), 7U);
    EXPECT_EQ(shape.body(), body.id());
}

TEST(Views, FollowAMovedWorld) {
    World first;
    const Body body = add(first, {});
    World second(std::move(first));
    World third;
    third = std::move(second);
    third.step(0.5F);
    EXPECT_TRUE(is_near(body.velocity(), {0, -5}));
}

TEST(Iteration, ListsTheLiveBodiesByIndex) {
    World world;
    EXPECT_TRUE(world.bodies().empty());
    Random random(1);
    std::set<BodyId> live;
    for (int edit = 0; edit < 500; ++edit) {
        if (live.empty() || random.chance(0.55F)) {
            live.insert(world.create_body(
                {.type = random.chance(0.3F) ? BodyType::Static : BodyType::Dynamic, .enabled = random.chance(0.8F)}));
        } else {
            const BodyId victim = random.pick(listed(world.bodies()));
            world.destroy(victim);
            live.erase(victim);
        }
        ASSERT_EQ(listed(world.bodies()), std::vector(live.begin(), live.end()));
        ASSERT_EQ(world.body_count(), live.size());
    }
}

TEST(Iteration, ListsShapesInTheOrderOfTheirCreation) {
    World world;
    const BodyId body = world.create_body();
    const BodyId other = world.create_body();
    EXPECT_TRUE(world[body].shapes().empty());
    Random random(2);
    std::vector<ShapeId> live;
    for (int edit = 0; edit < 300; ++edit) {
        if (live.empty() || random.chance(0.55F)) {
            live.push_back(world.create_shape(body, disc(1)));
        } else {
            const ShapeId victim = random.pick(live);
            world.destroy(victim);
            std::erase(live, victim);
        }
        if (random.chance(0.1F)) world.create_shape(other, disc(1));
        ASSERT_EQ(listed(world[body].shapes()), live);
    }
}

TEST(Iteration, MayDestroyTheBodyThatItVisits) {
    World world;
    const std::vector<BodyId> created = create_bodies(world, 20);
    std::vector<BodyId> visited;
    for (const BodyId id : world.bodies()) {
        visited.push_back(id);
        world.destroy(id);
    }
    EXPECT_EQ(visited, created);
    EXPECT_EQ(world.body_count(), 0U);
}

TEST(Iteration, MayDestroyTheShapeThatItVisits) {
    World world;
    const Body body = add(world, {});
    for (int i = 0; i < 5; ++i) world.create_shape(body.id(), disc(1));
    int visits = 0;
    for (const ShapeId id : body.shapes()) visits += world.destroy(id) ? 1 : 0;
    EXPECT_EQ(visits, 6);
    EXPECT_TRUE(body.shapes().empty());
    EXPECT_EQ(world.shape_count(), 0U);
}

TEST(Iteration, SkipsWhatTheLoopDestroysAhead) {
    World world;
    const std::vector<BodyId> bodies = create_bodies(world, 4);
    std::vector<ShapeId> shapes(4);
    for (ShapeId& id : shapes) id = world.create_shape(bodies[3], disc(1));
    const auto expect_first_and_last = [&](const auto& range, const auto& ids) {
        std::decay_t<decltype(ids)> visited;
        for (const auto id : range) {
            visited.push_back(id);
            for (const std::size_t doomed : {1U, 0U, 2U}) world.destroy(ids[doomed]);
        }
        EXPECT_EQ(visited, (std::vector{ids[0], ids[3]}));
    };
    expect_first_and_last(world.bodies(), bodies);
    expect_first_and_last(world[bodies[3]].shapes(), shapes);
}

TEST(Iteration, MayEditAnyBody) {
    World world;
    const std::vector<BodyId> created = create_bodies(world, 20);
    std::vector<BodyId> visited;
    for (const BodyId id : world.bodies()) {
        visited.push_back(id);
        world[id].set_type(BodyType::Static);
        world[created.back()].set_enabled(id.index % 2 == 0);
    }
    EXPECT_EQ(visited, created);
}

} // namespace
} // namespace cairn::test
