// The graph follows changes, and ends up as one that is made afresh.
#include <map>

#include <gmock/gmock.h>

#include "support/insides.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

const detail::Stepper& stepper_of(const World& world) {
    return *WorldAccess::engine_of(world).stepper;
}

// Each batch's bodies and contacts, in the order of their slots and lanes, by its first body.
auto layout_of(const World& world) {
    const detail::ConstraintGraph& graph = stepper_of(world).graph();
    std::map<std::uint32_t, std::vector<std::uint32_t>> layout;
    for (const detail::Batch& batch : graph.batches) {
        std::vector<std::uint32_t>& items = layout[raw(graph.bodies[batch.bodies.begin])];
        for (const detail::BodyIndex body : batch.bodies.of(graph.bodies)) items.push_back(raw(body));
        for (const detail::Block& block : batch.blocks.of(graph.blocks)) {
            for (const detail::ContactIndex contact : block.contacts) items.push_back(raw(contact));
        }
        for (const detail::JointBlock& block : batch.joint_blocks.of(graph.joint_blocks)) {
            for (const detail::JointIndex joint : block.joints) items.push_back(raw(joint));
        }
    }
    return layout;
}

// Towers of five on one floor, from x = 0 on and 2 m apart. Gives their top boxes.
Bodies add_towers(World& world, int count, BodyType floor = BodyType::Static) {
    add(world, {.type = floor, .position = {0, -1}}, Polygon::box({4.0F * static_cast<float>(count), 1}));
    Bodies tops;
    for (int i = 0; i < count; ++i) tops.push_back(add_tower(world, 5, 0, {2 * i, 0}).back());
    return tops;
}

TEST(GraphChanges, CostInProportionToTheBatchesThatTheyTouch) {
    for (const int towers : {800, 3200}) {
        World world(sleepless);
        add_towers(world, towers);
        run(world, 3 * tick);
        add(world, {.position = {100, 5.5}});
        world.step(tick);
        EXPECT_EQ(world.profile().contacts, 5 * towers + 1);
        EXPECT_THAT(stepper_of(world).graph_builder().work_done(),
                    testing::AllOf(testing::Ge(12), testing::Le(2 * detail::batch_weight + 2)));
    }
}

void edit_at_random(World& world, Random& random, Bodies& tops) {
    const auto pick = [&] { return static_cast<std::size_t>(random.integer(0, static_cast<int>(tops.size()) - 2)); };
    const std::size_t at = pick();
    const Vec2 place = tops[at].position();
    switch (random.integer(0, 4)) {
    case 0:
        return static_cast<void>(add(world, {.position = place + Vec2{1, 0.75}}, Polygon::box({1.2F, 0.2F})));
    case 1:
        return tops[at].set_velocity({0, 2});
    case 2:
        return tops[at].set_awake(false);
    case 3:
        world.destroy(tops[at].id());
        tops[at] = add(world, {.position = {2 * pick() + 1, 0.3}}, square(0.3F));
        return;
    default:
        world.create_joint(tops[at].id(), tops[at + 1].id(),
                           DistanceJoint{.anchor_a = place, .anchor_b = tops[at + 1].position()});
    }
}

// A clone has no graph, and so makes one from nothing.
TEST(GraphChangesSlow, LeaveTheBatchesThatAFreshStartMakes) {
    for (const BodyType floor : {BodyType::Static, BodyType::Kinematic}) {
        Random random(floor == BodyType::Static ? 1 : 2);
        World world({.threads = 2});
        Bodies tops = add_towers(world, 1500, floor);
        add_pyramid(world, 40, 0, {-100, 0});
        int partial_updates = 0;
        for (int step = 0; step < 60; ++step) {
            for (int edits = random.integer(0, 2); edits > 0; --edits) edit_at_random(world, random, tops);
            World fresh = world.clone();
            fresh.set_threads(1);
            fresh.step(tick);
            world.step(tick);
            ASSERT_EQ(layout_of(world), layout_of(fresh)) << step;
            ASSERT_EQ(world.state_hash(), fresh.state_hash()) << step;
            if (stepper_of(world).graph_builder().work_done() < stepper_of(fresh).graph_builder().work_done())
                ++partial_updates;
        }
        EXPECT_GT(partial_updates, 10);
    }
}

} // namespace
} // namespace cairn::test
