// Begins and ends of contacts, the events of bodies, and how long the lists hold.
#include <gmock/gmock.h>

#include "support/event_copy.hpp"
#include "support/game.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

class ContactEvents : public testing::Test {
protected:
    void SetUp() override {
        ground.set_user_data(10);
        const EventCopy events = record(world, 1);
        ASSERT_THAT(events.began, SizeIs(1));
        ASSERT_THAT(events.ended, IsEmpty());
        ASSERT_FALSE(box.awake());
        begin = events.began[0];
    }

    World world;
    Body ground = add_ground(world, {.user_data = 11});
    Body box = add(world, {.position = {0, 0.5F}, .user_data = 20}, square(), {.user_data = 21});
    Shape shape = first_shape(world, box);
    ContactEvent begin;
};

TEST_F(ContactEvents, NameBothSides) {
    const ShapeId floor = first_shape(world, ground).id();
    EXPECT_THAT(begin, testing::AnyOf(ContactEvent{ground.id(), box.id(), floor, shape.id(), 10, 20, 11, 21},
                                      ContactEvent{box.id(), ground.id(), shape.id(), floor, 20, 10, 21, 11}));
    EXPECT_TRUE(begin.involves(box.id()) && begin.involves(ground.id()) && !begin.involves({}));
    EXPECT_EQ(begin.other(box.id()), ground.id());
    EXPECT_EQ(begin.other(ground.id()), box.id());
}

TEST_F(ContactEvents, EveryWayOfPartingGivesOneEndWithTheIdsAndData) {
    const World resting = world.clone();
    const std::vector<std::function<void()>> edits{[&] { world.destroy(box.id()); },
                                                   [&] { world.destroy(shape.id()); },
                                                   [&] { world.destroy(ground.id()); },
                                                   [&] { box.set_enabled(false); },
                                                   [&] { ground.set_enabled(false); },
                                                   [&] { shape.set_filter({.mask = 0}); },
                                                   [&] { shape.set_sensor(true); },
                                                   [&] { box.set_type(BodyType::Static); },
                                                   [&] { box.set_type(BodyType::Kinematic); },
                                                   [&] {
                                                       box.set_transform({0, 50}, 0);
                                                   },
                                                   [&] {
                                                       ground.set_transform({0, -50}, 0);
                                                   },
                                                   [&] {
                                                       shape.set_geometry(Circle{.center = {0, 9}, .radius = 1});
                                                   },
                                                   [&] {
                                                       box.set_velocity({0, 9});
                                                   }};
    for (std::size_t i = 0; i < edits.size(); ++i) {
        world.restore(resting);
        edits[i]();
        add(world, {.position = {0, 90}, .user_data = 99}); // Takes any slot that is free.
        const EventCopy events = record(world, 0.2F);
        EXPECT_THAT(events.ended, ElementsAre(begin)) << i;
        EXPECT_THAT(events.began, IsEmpty()) << i;
    }
}

TEST_F(ContactEvents, SleepAndHarmlessEditsEndNothing) {
    box.set_awake(true);
    shape.set_material(materials::ice);
    shape.set_density(3);
    shape.set_filter({.category = 4});
    shape.set_sensor(false);
    shape.set_hooked(true);
    box.set_enabled(true);
    box.set_type(BodyType::Dynamic);
    const EventCopy events = record(world, 1);
    EXPECT_THAT(events.ended, IsEmpty());
    EXPECT_THAT(events.began, IsEmpty());
    EXPECT_THAT(box.contacts(), SizeIs(1));
}

TEST_F(ContactEvents, APairThatIsPartedAndRejoinedIsInBothLists) {
    box.set_enabled(false);
    box.set_enabled(true);
    const EventCopy events = record(world, tick);
    EXPECT_THAT(events.ended, ElementsAre(begin));
    EXPECT_THAT(events.began, SizeIs(1));
}

TEST_F(ContactEvents, AWaitingEndOutlastsAnEmptyStepACloneAndARestore) {
    box.set_awake(true);
    world.step(tick);
    world.destroy(box.id());
    World copy = world.clone();
    World restored = make_level(1);
    restored.step(tick);
    restored.restore(world);
    ASSERT_NE(hash_of(world.events()), hash_of({}));
    world.step(0);
    for (World* each : {&world, &copy, &restored}) {
        EXPECT_EQ(hash_of(each->events()), hash_of({}));
        EXPECT_THAT(record(*each, 0.1F).ended, ElementsAre(begin));
    }
}

TEST_F(ContactEvents, RestoringToBeforeAnEditForgetsItsEnd) {
    const World resting = world.clone();
    world.destroy(box.id());
    world.restore(resting);
    EXPECT_THAT(record(world, 0.1F).ended, IsEmpty());
}

TEST(EventLists, HoldThroughAnyEditsUntilTheNextStep) {
    World world = make_level(2);
    while (world.events().hits.empty() || world.events().contacts_ended.empty()) world.step(tick);
    const Events events = world.events();
    const std::uint64_t before = hash_of(events);
    for (const BodyEvent& event : events.bodies_moved) world.destroy(event.body);
    add_pyramid(world, 30);
    world.set_gravity({1, 0});
    const World moved = std::move(world);
    EXPECT_EQ(hash_of(events), before);
    EXPECT_EQ(hash_of(moved.events()), before);
}

TEST(EventLists, AreTheSameOnOneThreadAndOnThree) {
    const auto crowded_game = [](int threads) {
        World world = make_level(5, {.threads = threads, .hooks = &level_hooks()});
        Random random(5);
        for (int i = 0; i < 600; ++i) {
            const BodyDef def{.position = Vec2{i % 60 - 30, i / 60 - 5} * 0.45F, .velocity = random.point(6)};
            add(world, def, random_solid(random, 0.2F), {.sensor = i % 31 == 0, .hooked = i % 7 == 0});
        }
        auto hashes = play(world, 5, 40);
        EXPECT_GT(world.profile().awake_bodies, 500U);
        return hashes;
    };
    EXPECT_EQ(crowded_game(3), crowded_game(1));
}

TEST(BodyEvents, FollowABodyIntoSleepAndOutOfIt) {
    World world;
    add_ground(world);
    const Body box = add(world, {.position = {0, 0.5F}, .user_data = 7});
    const BodyEvent of_box{box.id(), 7};
    while (box.awake()) {
        const EventCopy events = record(world, tick);
        ASSERT_THAT(events.moved, ElementsAre(of_box));
        ASSERT_THAT(events.woke, IsEmpty());
        ASSERT_EQ(events.slept, std::vector(box.awake() ? 0 : 1, of_box));
    }
    world.step(tick);
    EXPECT_EQ(hash_of(world.events()), hash_of({}));

    box.apply_impulse({0, 1});
    EXPECT_THAT(record(world, 0.1F).woke, ElementsAre(of_box));
    box.set_user_data(8);
    EXPECT_THAT(record(world, tick).moved, ElementsAre(BodyEvent{box.id(), 8}));
    box.set_awake(false);
    EXPECT_THAT(record(world, 0.1F).slept, ElementsAre(BodyEvent{box.id(), 8}));
}

TEST(BodyEvents, AFallingBodyWakesAWholeTower) {
    World world;
    add_ground(world);
    const Bodies tower = add_tower(world, 3);
    ASSERT_THAT(record(world, 1).slept, SizeIs(3));
    add(world, {.position = {0, 4}});
    while (!tower[0].awake()) world.step(tick);
    EXPECT_THAT(world.events().bodies_woke, SizeIs(3));
    EXPECT_THAT(world.events().bodies_moved, SizeIs(4));
}

TEST(BodyEvents, AKinematicBodyMovesWhileItHasAVelocity) {
    World world;
    const Body lift = add(world, {.type = BodyType::Kinematic});
    world.step(tick);
    EXPECT_THAT(record(world, 0.1F).moved, IsEmpty());
    lift.set_velocity({1, 0});
    EXPECT_THAT(record(world, 0.1F).moved, SizeIs(6));
    lift.set_velocity({0, 0});
    world.step(tick);
    EXPECT_THAT(record(world, 0.1F).moved, IsEmpty());
}

Vec2 impulse_on(const ConstBody& body) {
    Vec2 sum{0, 0};
    for (const Contact& contact : body.contacts()) sum += contact.impulse;
    return sum;
}

TEST(BodyContacts, CarryTheWeightAwakeAndAsleep) {
    for (const int substeps : {1, 2, 4}) {
        World world({.solver = {.substeps = substeps}});
        const Body ground = add_ground(world);
        const Bodies pyramid = add_pyramid(world, 3);
        for (const bool awake : {true, false}) {
            run(world, 0.45F);
            ASSERT_EQ(pyramid[0].awake(), awake);
            for (const Body& box : pyramid) EXPECT_TRUE(is_near(impulse_on(box) / tick, {0, 10}, 0.05F)) << substeps;
            EXPECT_TRUE(is_near(impulse_on(ground) / tick, {0, -60}, 0.05F)) << substeps;
        }
    }
}

TEST(BodyContacts, ExplainEveryChangeOfMomentum) {
    for (const int substeps : {1, 4}) {
        World world({.sleep = false, .solver = {.substeps = substeps}});
        Random random(3);
        const Bodies bodies = pour_into_pit(world, random, 40, [&] { return random_solid(random, 0.35F); });
        for (const Body& body : bodies) first_shape(world, body).set_material({.restitution = 0.5F});
        float worst = 0;
        for (int step = 0; step < 120; ++step) {
            std::vector<Vec2> falling;
            for (const Body& body : bodies) falling.push_back(body.velocity() + tick * world.gravity());
            world.step(tick);
            for (std::size_t i = 0; i < bodies.size(); ++i)
                worst = worse(
                    worst, glm::length(bodies[i].velocity() - falling[i] - impulse_on(bodies[i]) / bodies[i].mass()));
        }
        EXPECT_LT(worst, 1e-3F) << substeps;
    }
}

TEST(BodyContacts, GiveThePointsOfASlidingSlab) {
    World world;
    const Body ground = add_ground(world, {.material = {.friction = 0.25F}});
    const Body slab = add(world, {.position = {0, 0.1F}, .velocity = {3, 0}}, Polygon::box({1, 0.1F}),
                          {.material = {.friction = 0.25F}});
    run(world, 0.5F);
    ASSERT_THAT(slab.contacts(), SizeIs(1));
    const Contact contact = slab.contacts()[0];
    const float load = slab.mass() * 10 * tick;
    EXPECT_EQ(contact.body_a, ground.id());
    EXPECT_EQ(contact.shape_b, first_shape(world, slab).id());
    EXPECT_TRUE(is_near(contact.normal, {0, 1}, 1e-4F));
    EXPECT_TRUE(is_near(contact.impulse, {-0.25F * load, load}, 1e-4F));
    ASSERT_EQ(contact.point_count, 2);
    for (const ContactPoint& point : contact.points) {
        // Friction 10 cm below the centre shifts load to the front.
        const float side = point.point.x > slab.position().x ? 1 : -1;
        EXPECT_TRUE(is_near(point.point, {slab.position().x + side, 0}, 2e-3F));
        EXPECT_NEAR(point.impulse, load * (1 + side * 0.025F) / 2, 1e-4F);
        EXPECT_NEAR(point.gap, 0, 1.1e-3F);
    }
    EXPECT_EQ(ground.contacts().at(0).normal, -contact.normal);
}

} // namespace
} // namespace cairn::test
