// Overflows, exceptions and calls at the wrong time.
#include <limits>
#include <memory_resource>
#include <stdexcept>

#include <gmock/gmock.h>

#include "scenes/load.hpp"
#include "support/game.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Bystanders : public testing::Test {
protected:
    void expect_only_loss(const Body& body) {
        body.set_user_data(7);
        std::vector<BodyEvent> lost;
        for (int step = 0; step < 30; ++step) {
            world.step(tick);
            lost.insert(lost.end(), world.events().bodies_lost.begin(), world.events().bodies_lost.end());
        }
        EXPECT_THAT(lost, ElementsAre(BodyEvent{body.id(), 7}));
        EXPECT_FALSE(body.enabled());
        EXPECT_EQ(body.velocity(), Vec2(0, 0));
        EXPECT_LT(glm::length(body.position()), 2e9);
        EXPECT_LT(places.farthest_move(), 0.005);
    }

    World world{sleepless};
    Body ground = add_ground(world);
    Bodies tower = add_tower(world, 4);
    Places places{world};
};

TEST_F(Bystanders, OutliveANeighbourThatIsGivenAnAbsurdSpeed) {
    expect_only_loss(add(world, {.position = {1, 0.5F}, .velocity = {-3e38F, 0}}));
    expect_only_loss(add(world, {.position = {1, 0.5F}, .angular_velocity = 1e30F}));
    expect_only_loss(add(world, {.type = BodyType::Kinematic, .position = {5, 1}, .velocity = {-1e20F, 0}}));
    expect_only_loss(add(world, {.position = {0, 4.5F}, .gravity_scale = 3e38F}));
}

TEST_F(Bystanders, OutliveABodyThatFliesOutOfRange) {
    expect_only_loss(add(world, {.position = {9.9e8F, 0}, .velocity = {1e8F, 0}}));
}

TEST_F(Bystanders, OutliveAnOverflowInTheirOwnBatch) {
    const Body giant = add(
        world, {.position = {5, 0.5F}, .velocity = {0, 1e4F}, .mass_properties = MassProperties{1e36F, {0, 0}, 1e36F}});
    const Body anchor = add(world, {.type = BodyType::Static, .position = {9, 20}});
    world.create_joint(anchor.id(), giant.id(), WeldJoint{.anchor = {5, 1}});
    expect_only_loss(giant);
}

TEST_F(Bystanders, SeeALostBodyComeBack) {
    const Body body = add(world, {.position = {5, 2}, .velocity = {1e30F, 0}});
    expect_only_loss(body);
    body.set_enabled(true);
    run(world, 2);
    EXPECT_TRUE(is_near(body.position(), {5, 0.5F}, 0.002F));
}

class Meddler final : public ContactHooks {
public:
    std::function<void()> act;
    int patience = 0;

    bool should_meet(ShapeId /*a*/, ShapeId /*b*/) override {
        if (patience-- == 0) act();
        return true;
    }
};

TEST(Failures, AWorldCannotBeChangedFromInsideItsStep) {
    Meddler meddler;
    World world({.hooks = &meddler});
    const Body ground = add_ground(world);
    const Body box = add(world, {.position = {0, 0.5F}});
    const Joint joint = world[world.create_joint(ground.id(), box.id(), MotorJoint{}, {.collide = true})];
    const World other;
    const std::vector<std::function<void()>> edits{
        [&] { world.step(tick); },        [&] { world.create_body(); },
        [&] { world.destroy(box.id()); }, [&] { world.set_gravity({0, 1}); },
        [&] { world.restore(other); },    [&] { world.shift_origin({1, 1}); },
        [&] { box.apply_force({1, 0}); }, [&] { first_shape(world, box).set_density(2); },
        [&] { joint.set_max_force(1); }};
    meddler.act = [&] {
        for (const auto& edit : edits) EXPECT_THAT(edit, ThrowsMessage<Error>(HasSubstr("during its own step")));
        EXPECT_EQ(box.position().y, 0.5F);
    };
    run(world, 0.1F);
    EXPECT_LT(meddler.patience, 0);
    EXPECT_NEAR(box.position().y, 0.5, 0.001);
}

TEST(Failures, AWorldWhoseHookThrewCanBeRestored) {
    for (const int threads : {1, 3}) {
        Meddler meddler;
        meddler.act = [] { throw std::logic_error("the game's own"); };
        meddler.patience = 3000;
        World world({.threads = threads, .hooks = &meddler});
        scenes::load(world, scenes::tumbler(24));
        World twin = world.clone();
        twin.set_hooks(nullptr);
        EXPECT_THROW(run(world, 3), std::logic_error);
        EXPECT_THAT([&] { world.step(tick); }, ThrowsMessage<Error>(HasSubstr("restore or destroy")));
        world.restore(twin);
        run(world, 1.5F);
        run(twin, 1.5F);
        EXPECT_EQ(world.state_hash(), twin.state_hash());
    }
}

class Rationed final : public std::pmr::memory_resource {
public:
    int left = -1; // Requests before one fails.

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        if (left-- == 0) throw std::bad_alloc();
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

TEST(Failures, AWorldThatRanOutOfMemoryAnywhereCanBeRestored) {
    const World level = make_level(1);
    World reference = level.clone();
    const std::vector<std::uint64_t> expected = play(reference, 1, 6);
    bool failed = true;
    for (int requests = 0; failed; requests += 3) {
        Rationed memory;
        World world({.memory = &memory});
        memory.left = requests;
        try {
            world.restore(level);
            play(world, 1, 6);
            failed = false;
            EXPECT_GT(requests, 100);
        } catch (const std::bad_alloc&) {
            EXPECT_THROW(world.create_body(), Error);
            world.restore(level);
            ASSERT_EQ(play(world, 1, 6), expected) << requests;
        }
    }
}

TEST(Origin, AShiftMovesEverythingAlikeAndWakesNothing) {
    World world;
    add_ground(world, {}, {4096, 0});
    const Bodies tower = add_tower(world, 5, 0, {4096, 0});
    const Body a = add(world, {.position = {4100, 5}, .can_sleep = false});
    const Body b = add(world, {.position = {4104, 5}});
    world.create_joint(a.id(), b.id(), PulleyJoint{a.position(), b.position(), {4100, 9}, {4104, 9}});
    run(world, 2);
    world.shift_origin({4096, -2});
    EXPECT_EQ(world.cast_ray({0, 20}, {0, -20}).value().body, tower.back().id());
    for (int step = 0; step < 30; ++step) {
        world.step(tick);
        ASSERT_TRUE(world.events().contacts_ended.empty() && world.events().bodies_woke.empty());
    }
    EXPECT_TRUE(is_near(tower.back().position(), {0, 6.5F}, 0.005F));
    EXPECT_TRUE(is_near(a.position(), {4, 7}, 0.005F));
    tower.front().set_awake(true);
    EXPECT_LT(drift(world, 0, 1), 0.002);
    EXPECT_THROW(world.shift_origin({std::numeric_limits<float>::quiet_NaN(), 0}), Error);
}

} // namespace
} // namespace cairn::test
