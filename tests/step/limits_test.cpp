// Long steps, crowds on one spot, and polygons of many vertices.
#include <algorithm>

#include "support/invariants.hpp"
#include "support/measure.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

World scattered_boxes(int count) {
    Random random(1);
    World world;
    add_ground(world);
    for (int i = 0; i < count; ++i) {
        const int row = i / 50;
        add(world, {.position = {1.5 * (i % 50), 0.5 + 1.5 * row}, .velocity = random.point(6)});
    }
    return world;
}

// Enough awake bodies for a long step to be taken in parts.
void add_bystanders(World& world) {
    for (int i = 0; i < 300; ++i) add(world, {.position = {2 * i, 100}, .gravity_scale = 0, .can_sleep = false});
}

TEST(LongStep, MakesPairsInProportionToTheBodies) {
    World world = scattered_boxes(500);
    world.step(1);
    EXPECT_LT(world.profile().pairs, 500U * 15);
    EXPECT_LT(world.profile().bytes, 500U * 12'000);
}

TEST(LongStep, LetsAFewStacksLand) {
    for (const int columns : {2, 5, 10}) {
        World world;
        add_ground(world);
        Bodies boxes;
        for (int i = 0; i < 10 * columns; ++i) {
            const int row = i / columns;
            boxes.push_back(add(world, {.position = {2 * (i % columns), 0.5 + 0.5 * row}}, square(0.2F)));
        }
        world.step(4);
        EXPECT_LT(top_speed(boxes), 10) << columns;
        for (const Body& box : boxes) EXPECT_GT(box.position().y, 0.15F);
    }
}

TEST(LongStep, KeepsAForceThroughAllItsParts) {
    for (const float dt : {0.09F, 0.11F, 1.0F, 100.0F}) {
        World world(weightless);
        add_bystanders(world);
        const Body body = add(world, {});
        body.apply_force({3, 0});
        world.step(dt);
        world.step(dt);
        EXPECT_NEAR(body.velocity().x / dt, 3, 1e-4F) << dt;
    }
}

TEST(LongStep, GivesEachBeginOneEndInALaterStep) {
    World world;
    add_ground(world);
    add_bystanders(world);
    add_static(world, {0, 1}, Polygon::box({5, 0.1F}), {.sensor = true});
    add(world, {.position = {0, 2}}, disc(0.1F), {.material = {.restitution = 0.8F}});
    std::ptrdiff_t touching = 0;
    std::ptrdiff_t inside = 0;
    for (int step = 0; step < 8; ++step) {
        world.step(1.5F);
        const Events events = world.events();
        ASSERT_GE(touching -= std::ssize(events.contacts_ended), 0);
        ASSERT_LE(touching += std::ssize(events.contacts_began), 1);
        ASSERT_GE(inside -= std::ssize(events.sensors_exited), 0);
        ASSERT_LE(inside += std::ssize(events.sensors_entered), 1);
        ASSERT_LE(events.hits.size(), 1U);
        EXPECT_TRUE(step > 0 || (touching == 1 && inside == 1 && events.hits.size() == 1));
    }
    EXPECT_TRUE(touching == 1 && inside == 0);
}

// On both sides of the size at which the filters are asked first.
TEST(Crowds, TakeNoMemoryForPairsThatFiltersRuleOut) {
    for (const std::size_t count : {400U, 3000U}) {
        World world(weightless);
        add_static(world, {0, 0}, square(), {.sensor = true});
        for (std::size_t i = 0; i < count; ++i) add(world, {}, disc(0.5F), {.filter = {.group = -1}});
        world.step(tick);
        EXPECT_EQ(world.profile().pairs, count);
        EXPECT_LT(world.profile().bytes, count * 3000);
    }
}

TEST(CrowdsSlow, AreRefusedPastTheLimitAndCanBeMended) {
    World world;
    add_ground(world);
    const Body box = add(world, {.position = {50, 0.6}, .velocity = {1, -1}});
    run(world, 2 * tick);
    const Vec2 place = box.position();
    Bodies crowd;
    for (int i = 0; i < 3000; ++i) crowd.push_back(add(world, {.position = {0, 9}}));
    EXPECT_TRUE(is_refused({"World::step", "too many shapes overlap"}, [&] { world.step(tick); }));
    EXPECT_TRUE(is_near(box.position(), place));
    EXPECT_EQ(broken_invariant(world), "");
    for (const Body& body : crowd) world.destroy(body.id());
    run(world, 1);
    EXPECT_NEAR(box.position().y, 0.5F, 0.002F);
}

TEST(Iterations, HaveALimit) {
    EXPECT_TRUE(is_refused({"iterations", "100,000"}, [] { return World({.solver = {.iterations = 100'001}}); }));
}

// On both sides of the count at which calipers take over. The oracle is the distance query, which works in doubles.
TEST(ManyVertices, MeetWhereTheyTouch) {
    Random random(8);
    for (const int sides : {22, 24, 25, 46, 47, 200, 3000}) {
        for (int trial = 0; trial < 24; ++trial) {
            World world(weightless);
            const Geometry round = regular_polygon(sides, 1);
            const Geometry other = trial % 3 == 0 ? round : random_solid(random, 1);
            const Shape a = first_shape(world, add(world, {.type = BodyType::Static, .angle = random.uniform(-3, 3)},
                                                   trial % 2 == 0 ? round : other));
            const Body body = add(world,
                                  {.position = turned({3, 0}, random.uniform(-3, 3)),
                                   .angle = random.uniform(-3, 3),
                                   .fixed_rotation = true},
                                  trial % 2 == 0 ? other : round, slippery);
            const Separation apart = world.distance(a.id(), first_shape(world, body).id());
            body.set_transform(body.position() - apart.normal * (apart.distance - 0.005F), body.angle());
            body.set_velocity(-apart.normal * 0.6F);
            world.step(tick);
            EXPECT_NEAR(world.distance(a.id(), first_shape(world, body).id()).distance, 0, 5e-4F)
                << sides << ", " << trial;
        }
    }
}

} // namespace
} // namespace cairn::test
