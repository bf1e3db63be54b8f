// Filters, groups, and the game's hooks.
#include <cmath>
#include <stdexcept>

#include "support/event_copy.hpp"
#include "support/measure.hpp"
#include "support/refusal.hpp"

namespace cairn::test {
namespace {

bool stands(const Body& box) {
    return box.position().y > 0.49F;
}

TEST(Filters, BitsMustAgreeBothWaysUnlessAGroupDecides) {
    struct Case {
        Filter a;
        Filter b;
        bool meet;
    };
    constexpr std::uint64_t top = std::uint64_t{1} << 63U;
    for (const Case& each :
         {Case{{}, {}, true}, Case{{1, 2}, {2, 1}, true}, Case{{1, 2}, {2, 2}, false},
          Case{{top, top}, {top | 1U, top}, true}, Case{{top, 1}, {1, ~top}, false}, Case{{0}, {}, false},
          Case{{1, 0, 5}, {1, 0, 5}, true}, Case{{1, 0, 5}, {1, 0, 6}, false}, Case{{1, 1, -5}, {1, 1, -5}, false},
          Case{{1, 1, -5}, {1, 1, -6}, true}, Case{{1, 1, -5}, {1, 1, 5}, true}}) {
        for (const bool swapped : {false, true}) {
            World world;
            add_ground(world, {.filter = swapped ? each.b : each.a});
            const Body box = add(world, {.position = {0, 0.5F}}, square(), {.filter = swapped ? each.a : each.b});
            const Body bullet = add(world, {.position = {5, 3}, .velocity = {0, -500}}, square(),
                                    {.filter = swapped ? each.a : each.b});
            EXPECT_EQ(record(world, 0.2F).began.size(), each.meet ? 2U : 0U);
            EXPECT_EQ(stands(box), each.meet);
            EXPECT_EQ(stands(bullet), each.meet);
        }
    }
}

TEST(Filters, AChangeReachesSleepersBothWays) {
    World world;
    const Shape floor = first_shape(world, add_ground(world));
    const Body box = add(world, {.position = {0, 0.5F}});
    run(world, 1);
    floor.set_filter({.mask = 2});
    EXPECT_TRUE(box.contacts().empty());
    run(world, 0.2F);
    EXPECT_LT(box.position().y, 0.35F);
    box.set_awake(false);
    world.step(tick);
    floor.set_filter({});
    run(world, 1);
    EXPECT_TRUE(stands(box));
}

class Hooks : public testing::Test, public ContactHooks {
protected:
    bool should_meet(ShapeId a, ShapeId b) override {
        ++questions;
        return world[a].user_data() + world[b].user_data() == 0;
    }

    void before_solve(const Contact& contact, ContactSettings& settings) override {
        calls.emplace_back(contact, settings);
        if (change) change(settings);
    }

    int questions = 0;
    std::vector<std::pair<Contact, ContactSettings>> calls;
    std::function<void(ContactSettings&)> change;
    World world{{.hooks = this}};
    Shape floor = first_shape(world, add_ground(world, {.hooked = true}));
    Body box = add(world, {.position = {0, 0.5F}});
};

TEST_F(Hooks, ShouldMeetIsAskedOnceAndAgainAfterSetFilter) {
    add(world, {.position = {5, 0.5F}}, square(), {.filter = {.mask = 0}});
    run(world, 0.2F);
    EXPECT_EQ(questions, 1);
    floor.set_user_data(1);
    run(world, 1);
    EXPECT_TRUE(stands(box));

    floor.set_filter(floor.filter());
    EXPECT_EQ(record(world, 0.2F).ended.size(), 1U);
    EXPECT_FALSE(stands(box));
    floor.set_user_data(0);
    floor.set_filter(floor.filter());
    run(world, 1);
    EXPECT_TRUE(stands(box));
}

TEST_F(Hooks, ARefusalHoldsUntilTheShapesHaveParted) {
    floor.set_user_data(1);
    run(world, 0.1F);
    floor.set_user_data(0);
    EXPECT_TRUE(record(world, 1.5F).began.empty());
    EXPECT_EQ(questions, 1);
    box.set_transform({0, 3}, 0);
    box.set_velocity({0, 0});
    run(world, 1);
    EXPECT_TRUE(stands(box));
}

TEST_F(Hooks, ShouldMeetAlsoRulesSensors) {
    add_static(world, {0, 1}, square(), {.sensor = true, .user_data = 1});
    add_static(world, {0, 1}, square(), {.sensor = true});
    EXPECT_EQ(record(world, 0.1F).entered.size(), 1U);
}

TEST_F(Hooks, BeforeSolveSeesTheMixOnceAStepWhileAwakeAndHooked) {
    floor.set_material({.friction = 0.9F, .static_friction = 1, .restitution = 0.3F, .surface_speed = 2});
    first_shape(world, box).set_material({.friction = 0.4F, .static_friction = 0.64F, .surface_speed = -2});
    run(world, 10 * tick);
    ASSERT_EQ(calls.size(), 10U);
    const auto [contact, settings] = calls.back();
    EXPECT_TRUE(is_near(contact.normal, {0, contact.body_b == box.id() ? 1 : -1}, 1e-4F));
    EXPECT_EQ(contact.point_count, 2);
    EXPECT_TRUE(settings.enabled);
    EXPECT_FLOAT_EQ(settings.friction, 0.6F);
    EXPECT_FLOAT_EQ(settings.static_friction, 0.8F);
    EXPECT_FLOAT_EQ(settings.restitution, 0.3F);
    EXPECT_EQ(settings.surface_speed, 0);

    run(world, 1);
    calls.clear();
    run(world, 0.1F);
    floor.set_hooked(false);
    box.set_awake(true);
    run(world, 0.1F);
    EXPECT_TRUE(calls.empty());
    first_shape(world, box).set_hooked(true);
    run(world, 0.1F);
    EXPECT_EQ(calls.size(), 6U);
}

TEST_F(Hooks, ADisabledContactEndsAndLetsEvenABulletThrough) {
    run(world, 0.1F);
    change = [](ContactSettings& settings) { settings.enabled = false; };
    const Body bullet = add(world, {.position = {5, 3}, .velocity = {0, -500}}, disc(0.1F));
    const EventCopy events = record(world, 0.2F);
    EXPECT_NEAR(box.velocity().y, -2, 1e-3F);
    EXPECT_NEAR(bullet.velocity().y, -502, 1e-2F);
    EXPECT_TRUE(events.ended.size() == 1 && events.began.empty() && events.hits.empty());
    change = {};
    EXPECT_EQ(record(world, 1).began.size(), 1U);
    EXPECT_TRUE(stands(box));
}

TEST_F(Hooks, ChangedFrictionLastsOnlyWhileTheHookSetsIt) {
    box.set_velocity({5, 0});
    change = [](ContactSettings& settings) { settings.friction = 0.1F; };
    run(world, 0.5F);
    EXPECT_NEAR(box.velocity().x, 4.5F, 0.01F);
    change = {};
    run(world, 0.5F);
    EXPECT_NEAR(box.velocity().x, 1.5F, 0.01F);
}

TEST_F(Hooks, RemovingThemUndoesTheirChanges) {
    change = [](ContactSettings& settings) { settings.friction = 0; };
    run(world, 0.1F);
    world.set_hooks(nullptr);
    box.apply_force({3, 0});
    world.step(tick);
    EXPECT_NEAR(box.velocity().x, 0, 1e-3F);
}

TEST_F(Hooks, ChangeRestitutionAndSurfaceSpeed) {
    change = [](ContactSettings& settings) { settings.surface_speed = 1.5F; };
    run(world, 1);
    EXPECT_NEAR(box.velocity().x, 1.5F, 1e-3F);

    world.set_gravity({0, 0});
    change = [](ContactSettings& settings) { settings.restitution = 0.75F; };
    const Body ball = add(world, {.position = {-9, 2}, .velocity = {0, -8}}, disc(0.5F));
    run(world, 0.5F);
    EXPECT_NEAR(ball.velocity().y, 6, 1e-2F);
}

TEST_F(Hooks, BadSettingsAreErrorsAfterWhichARestoreRecovers) {
    const World start = world.clone();
    World untroubled = world.clone();
    run(untroubled, 0.1F);
    const auto refuses = [&](std::string_view field, float ContactSettings::*member, float value) {
        world.restore(start);
        change = [=](ContactSettings& settings) { settings.*member = value; };
        return is_refused({"before_solve", field}, [&] { world.step(tick); });
    };
    EXPECT_TRUE(refuses("friction", &ContactSettings::friction, -1));
    EXPECT_TRUE(refuses("static_friction", &ContactSettings::static_friction, std::nanf("")));
    EXPECT_TRUE(refuses("restitution", &ContactSettings::restitution, 1.5F));
    EXPECT_TRUE(refuses("surface_speed", &ContactSettings::surface_speed, std::nanf("")));
    EXPECT_TRUE(is_refused({"World::step"}, [&] { world.step(tick); }));
    change = {};
    world.restore(start);
    run(world, 0.1F);
    EXPECT_EQ(world.state_hash(), untroubled.state_hash());
}

TEST_F(Hooks, MayReadTheWorldButNotChangeIt) {
    const World start = world.clone();
    const std::vector<std::function<void()>> edits{[&] { world.destroy(box.id()); },
                                                   [&] { world.create_body(); },
                                                   [&] { world.create_shape(box.id(), disc(1)); },
                                                   [&] { world.step(tick); },
                                                   [&] { world.step(0); },
                                                   [&] { world.restore(start); },
                                                   [&] { world.set_gravity({1, 0}); },
                                                   [&] { world.set_threads(2); },
                                                   [&] { world.set_hooks(nullptr); },
                                                   [&] { box.set_velocity({1, 0}); },
                                                   [&] { box.apply_force({1, 0}); },
                                                   [&] { box.set_enabled(false); },
                                                   [&] { box.drop_through(); },
                                                   [&] { floor.set_sensor(true); },
                                                   [&] { floor.set_filter({}); },
                                                   [&] { floor.set_geometry(disc(1)); }};
    change = [&](ContactSettings& /*settings*/) {
        EXPECT_TRUE(stands(box) && world.contains(floor.id()) && box.contacts().empty());
        EXPECT_EQ(world.overlap_point({0, 0.5F}).size(), 1U);
        for (std::size_t i = 0; i < edits.size(); ++i) EXPECT_TRUE(is_refused({"cairn"}, edits[i])) << i;
    };
    world.step(tick);
    EXPECT_EQ(calls.size(), 1U);
}

TEST_F(Hooks, AnExceptionReachesTheGameOnAnyNumberOfThreads) {
    world.set_threads(3);
    add_pyramid(world, 30, 0, {30, 0});
    const World start = world.clone();
    change = [](ContactSettings& /*settings*/) { throw std::logic_error("game"); };
    EXPECT_THROW(world.step(tick), std::logic_error);
    change = {};
    world.restore(start);
    run(world, 0.1F);
    EXPECT_TRUE(stands(box));
}

} // namespace
} // namespace cairn::test
