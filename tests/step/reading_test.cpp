// What a game reads after a step: sensors, hits and moved bodies; and edits that wake nothing.
#include <algorithm>

#include "support/allocations.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

TEST(Sensors, ListWhatIsInThemNow) {
    World world(weightless);
    const Shape zone = first_shape(world, add_static(world, {0, 0}, square(2), {.sensor = true}));
    const Shape stays = first_shape(world, add(world, {}, disc(0.2F)));
    const Shape leaves = first_shape(world, add(world, {.position = {1, 0}, .velocity = {3, 0}}, disc(0.2F)));
    world.step(tick);
    EXPECT_EQ(zone.visitors(), (std::vector{stays.id(), leaves.id()}));
    EXPECT_TRUE(stays.visitors().empty());
    run(world, 1);
    EXPECT_EQ(zone.visitors(), std::vector{stays.id()});
}

TEST(Sensors, SeeSensorsOnRequest) {
    World world(weightless);
    const Shape sword =
        first_shape(world, add(world, {.type = BodyType::Kinematic}, square(), {.sensor = true, .sees_sensors = true}));
    const Shape skin = first_shape(world, add(world, {}, square(), {.sensor = true}));
    world.step(tick);
    ASSERT_EQ(world.events().sensors_entered.size(), 1U);
    EXPECT_EQ(world.events().sensors_entered[0].sensor_shape, sword.id());
    EXPECT_TRUE(skin.visitors().empty());
    skin.set_sees_sensors(true);
    world.step(tick);
    EXPECT_EQ(world.events().sensors_exited.size(), 1U);
    EXPECT_EQ(world.events().sensors_entered.size(), 2U);
    EXPECT_EQ(skin.visitors(), std::vector{sword.id()});
}

// The ball's path is a V. One sensor lies at its tip, and one on the line between its ends.
TEST(Sensors, FollowABounceWithinAStep) {
    Random random(5);
    for (int trial = 0; trial < 40; ++trial) {
        World world(weightless);
        add_ground(world, elastic);
        const Vec2 velocity{random.uniform(60, 90), -random.uniform(60, 120)};
        const Vec2 way = velocity * (tick * random.uniform(0.4F, 0.6F));
        const Shape tip = first_shape(world, add_static(world, {0, 0}, square(0.05F), {.sensor = true}));
        const Body ball = add(world, {.position = Vec2{0, 0.05F} - way, .velocity = velocity}, disc(0.05F), elastic);
        add_static(world, {0, -way.y}, square(0.1F), {.sensor = true});
        world.step(tick);
        ASSERT_GT(ball.position().y, 0.3F);
        ASSERT_EQ(world.events().sensors_entered.size(), 1U) << trial;
        EXPECT_EQ(world.events().sensors_entered[0].sensor_shape, tip.id());
        world.step(tick);
        EXPECT_EQ(world.events().sensors_exited.size(), 1U);
    }
}

std::vector<HitEvent> hits_during(World& world, float seconds) {
    std::vector<HitEvent> hits;
    for (int step = 0; static_cast<float>(step) * tick < seconds; ++step) {
        world.step(tick);
        hits.insert(hits.end(), world.events().hits.begin(), world.events().hits.end());
    }
    return hits;
}

TEST(HitSpeed, SaysWhichHitsAreReportedAndChangesNoMotion) {
    for (const float pace : {0.08F, 0.3F, 0.9F, 1.1F, 4.0F}) {
        std::vector<Vec2> ends;
        for (const float threshold : {0.05F, 0.5F, 3.0F}) {
            World world({.gravity = {0, 0}, .hit_speed = threshold});
            add_static(world, {1.03F, 0}, square());
            const Body box = add(world, {.velocity = {pace, 0}});
            const std::vector<HitEvent> hits = hits_during(world, 1);
            ASSERT_EQ(hits.size(), pace > threshold ? 1U : 0U) << pace << ", " << threshold;
            for (const HitEvent& hit : hits) {
                EXPECT_NEAR(hit.speed, pace, 1e-4F);
                EXPECT_TRUE(is_near(hit.point, {0.53F, 0}, 0.02F));
            }
            ends.push_back(box.position());
        }
        EXPECT_TRUE(ends[0] == ends[1] && ends[0] == ends[2]);
    }
}

// Four equal boxes go on at 3 m/s. The contacts pass on 9, 6 and 3 N s, and each has an effective mass of 0.5 kg.
TEST(HitSpeed, CountsAKnockThatIsPassedOn) {
    World world(weightless);
    Bodies row;
    for (const float x : {0.0F, 1.0F, 2.0F}) row.push_back(add(world, {.position = {x, 0}, .fixed_rotation = true}));
    add(world, {.position = {-1.5F, 0}, .velocity = {12, 0}, .fixed_rotation = true});
    const std::vector<HitEvent> hits = hits_during(world, 0.5F);
    ASSERT_EQ(hits.size(), 3U);
    const auto last = std::ranges::find_if(hits, [&](const HitEvent& hit) { return hit.involves(row[2].id()); });
    ASSERT_NE(last, hits.end());
    EXPECT_NEAR(last->impulse, 3, 0.1F);
    EXPECT_NEAR(last->speed, 6, 0.2F);
}

TEST(MovedBodies, HaveThePosesThatTheViewsGive) {
    World world;
    add_ground(world);
    const Body gone = add(world, {.position = {9, 9}});
    add(world, {.position = {0, 5}, .angular_velocity = 9, .user_data = 7}, Circle{{1, 0}, 0.5F});
    add_tower(world, 3, 0, {5, 0});
    run(world, 0.4F);
    world.destroy(gone.id());
    std::vector<MovedBody> moved;
    world.moved_bodies(moved);
    ASSERT_EQ(moved.size(), 4U);
    for (const MovedBody& each : moved) {
        const Body body = world[each.body];
        EXPECT_TRUE(each.position == body.position() && each.angle == body.angle() &&
                    each.user_data == body.user_data());
    }
}

TEST(Reading, AllocatesNothingOnceWarm) {
    World world;
    add_ground(world);
    const Bodies boxes = add_pyramid(world, 6);
    world.create_joint(boxes[0].id(), boxes[1].id(), WeldJoint{});
    const Fluid pool{.region = Polygon::box({9, 2}), .density = 0.1F};
    std::vector<MovedBody> moved;
    std::vector<Contact> contacts;
    std::vector<JointId> joints;
    const auto read = [&] {
        world.moved_bodies(moved);
        boxes[0].contacts(contacts);
        boxes[0].joints(joints);
        apply_fluid(world, pool, tick);
        explode(world, {.radius = 9, .impulse_per_length = 1e-6F});
    };
    run(world, 0.4F);
    read();
    EXPECT_EQ(allocations_in(read), 0U);
    EXPECT_TRUE(!moved.empty() && !contacts.empty() && joints.size() == 1);
}

TEST(Sleepers, AreLeftAloneByEditsThatChangeNothingAndByCorrections) {
    World world;
    add_ground(world);
    const Bodies tower = add_tower(world, 2);
    run(world, 1);
    tower[0].set_transform(tower[0].position(), tower[0].angle());
    tower[0].set_velocity(tower[0].velocity());
    tower[1].set_transform(tower[1].position() + Vec2{0.1F, 0}, 0, Wake::No);
    world.step(tick);
    EXPECT_EQ(count_awake(tower), 0U);
    EXPECT_NEAR(tower[1].position().x, 0.1F, 1e-4F);
    tower[1].set_transform(tower[1].position() - Vec2{0, 0.1F}, 0, Wake::No);
    world.step(tick);
    EXPECT_EQ(count_awake(tower), 2U);
}

} // namespace
} // namespace cairn::test
