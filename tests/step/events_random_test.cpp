// A game that knows its world only from events, checked against the world itself under random edits.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "support/game.hpp"
#include "support/measure.hpp"

namespace cairn::test {
namespace {

using PairOfShapes = std::pair<ShapeId, ShapeId>;

PairOfShapes unordered(ShapeId a, ShapeId b) {
    return {std::min(a, b), std::max(a, b)};
}

struct Listener {
    std::set<PairOfShapes> touching;
    std::set<PairOfShapes> visiting; // The sensor is first.
    std::map<ShapeId, BodyId> owners;
    std::size_t ends = 0;
    std::size_t exits = 0;

    void hear(const World& world) {
        const Events events = world.events();
        for (const ContactEvent& event : events.contacts_ended) {
            ASSERT_EQ(touching.erase(unordered(event.shape_a, event.shape_b)), 1U);
            ASSERT_TRUE(owners[event.shape_a] == event.body_a && owners[event.shape_b] == event.body_b);
        }
        for (const ContactEvent& event : events.contacts_began) {
            ASSERT_TRUE(touching.insert(unordered(event.shape_a, event.shape_b)).second);
            owners.insert({{event.shape_a, event.body_a}, {event.shape_b, event.body_b}});
        }
        for (const SensorEvent& event : events.sensors_exited)
            ASSERT_EQ(visiting.erase({event.sensor_shape, event.visitor_shape}), 1U);
        for (const SensorEvent& event : events.sensors_entered)
            ASSERT_TRUE(visiting.insert({event.sensor_shape, event.visitor_shape}).second);
        std::set<PairOfShapes> hit;
        for (const HitEvent& event : events.hits) {
            ASSERT_TRUE(hit.insert(unordered(event.shape_a, event.shape_b)).second);
            ASSERT_TRUE(touching.contains(unordered(event.shape_a, event.shape_b)));
            ASSERT_TRUE(event.speed >= world.hit_speed().value_or(1) && event.impulse > 0)
                << event.speed << ", " << event.impulse;
        }
        ends += events.contacts_ended.size();
        exits += events.sensors_exited.size();
    }
};

std::set<PairOfShapes> listed_contacts(const World& world) {
    std::set<PairOfShapes> pairs;
    for (const BodyId body : world.bodies()) {
        for (const Contact& contact : world[body].contacts()) pairs.insert(unordered(contact.shape_a, contact.shape_b));
    }
    return pairs;
}

TEST(RandomEvents, BeginsAndEndsPairUpThroughEditsAndRestores) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        World world = make_level(
            seed, {.solver = {.substeps = seed % 3 == 0 ? 2 : 1}, .hooks = seed % 2 == 0 ? &level_hooks() : nullptr});
        Listener listener;
        const auto listen = [&] {
            if (!testing::Test::HasFatalFailure()) listener.hear(world);
        };
        for (std::uint64_t round = 0; round < 5; ++round) {
            play(world, 10 * seed + round, 40, listen);
            const World snapshot = world.clone();
            const Listener saved = listener;
            play(world, round, 10, listen);
            world.restore(snapshot);
            listener = saved;
            world.step(tick);
            listen();
            ASSERT_EQ(listed_contacts(world), listener.touching) << seed;
        }
        for (const BodyId body : world.bodies()) world.destroy(body);
        world.step(tick);
        listen();
        EXPECT_TRUE(listener.touching.empty() && listener.visiting.empty()) << seed;
        EXPECT_TRUE(listener.ends > 100 && listener.exits > 5) << seed;
    }
}

TEST(RandomEvents, NameEveryBodyThatMovedSleptOrWoke) {
    World world = make_level(7);
    std::size_t changes = 0;
    for (std::uint64_t round = 0; round < 40; ++round) {
        play(world, round, 5);
        world.step(tick);
        std::map<BodyId, std::pair<Vec2, bool>> before;
        for (const BodyId id : world.bodies()) before[id] = {world[id].position(), world[id].awake()};
        world.step(tick);
        const auto names = [](std::span<const BodyEvent> list, BodyId id) {
            return std::ranges::count(list, id, &BodyEvent::body);
        };
        for (const auto& [id, was] : before) {
            const ConstBody body = world[id];
            const bool moved = was.second || body.awake() || body.position() != was.first;
            ASSERT_EQ(names(world.events().bodies_moved, id), moved ? 1 : 0);
            if (body.type() != BodyType::Dynamic) continue;
            ASSERT_EQ(names(world.events().bodies_slept, id), was.second && !body.awake() ? 1 : 0);
            ASSERT_EQ(names(world.events().bodies_woke, id), !was.second && body.awake() ? 1 : 0);
            changes += was.second == body.awake() ? 0U : 1U;
        }
    }
    EXPECT_GT(changes, 0U);
}

// Discs, whose distances need no library, in a dish.
class DiscCrowd {
public:
    explicit DiscCrowd(std::uint64_t seed) : random_(seed) {
        add_room(world, {3, 3});
        for (int i = 0; i < 40; ++i) discs.push_back(spawn());
    }

    void edit() {
        Body& body = discs[random_.index(discs.size())];
        const Vec2 place = random_.point(2.5F);
        switch (random_.integer(0, 5)) {
        case 0:
            world.destroy(body.id());
            body = spawn();
            return;
        case 1:
            return body.set_enabled(!body.enabled());
        case 2:
            return first_shape(world, body)
                .set_filter({.category = 1 + random_.index(3), .mask = 1 + 2 * random_.index(2)});
        case 3:
            return first_shape(world, body).set_sensor(random_.chance(0.3F));
        case 4:
            return body.set_type(
                random_.pick(std::array{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic, BodyType::Dynamic}));
        default:
            return body.set_transform(place, 0);
        }
    }

    World world;
    Bodies discs;

private:
    Body spawn() {
        const BodyDef def{.position = random_.point(2.5F), .velocity = random_.point(2)};
        return add(world, def, disc(0.3F), {.sensor = random_.chance(0.2F)});
    }

    Random random_;
};

// `travel` is how far the two may have moved in the step.
void check_pair(World& world, const Listener& listener, const Body& a, const Body& b, float travel) {
    const Shape one = first_shape(world, a);
    const Shape other = first_shape(world, b);
    const float gap = glm::distance(a.position(), b.position()) - 0.6F;
    const bool meet = a.enabled() && b.enabled() && (one.filter().category & other.filter().mask) != 0 &&
                      (other.filter().category & one.filter().mask) != 0;
    const bool solid =
        meet && !one.sensor() && !other.sensor() && (a.type() == BodyType::Dynamic || b.type() == BodyType::Dynamic);
    const bool sensed =
        meet && one.sensor() && !other.sensor() && (a.type() != BodyType::Static || b.type() != BodyType::Static);
    if (listener.touching.contains(unordered(one.id(), other.id()))) {
        ASSERT_TRUE(solid && gap < 0.025F + travel) << "touching at " << gap;
    } else {
        ASSERT_FALSE(solid && gap < -0.002F - travel) << "not touching at " << gap;
    }
    if (listener.visiting.contains({one.id(), other.id()})) {
        ASSERT_TRUE(sensed && gap < 0.002F + travel) << "visiting at " << gap;
    } else {
        ASSERT_FALSE(sensed && gap < -0.002F) << "not visiting at " << gap;
    }
}

TEST(RandomEvents, AgreeWithTheDistancesOfAllPairs) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        DiscCrowd crowd(seed);
        Listener listener;
        for (int step = 0; step < 300; ++step) {
            if (step % 4 == 0 && step < 220) crowd.edit();
            std::vector<Vec2> starts;
            for (const Body& body : crowd.discs) starts.push_back(body.position());
            crowd.world.step(tick);
            ASSERT_NO_FATAL_FAILURE(listener.hear(crowd.world));
            const auto travel = [&](std::size_t i) {
                return glm::distance(crowd.discs[i].position(), starts[i]) + speed(crowd.discs[i]) * tick;
            };
            for (std::size_t i = 0; i < starts.size() && step % 3 == 0; ++i) {
                for (std::size_t j = 0; j < starts.size(); ++j) {
                    if (i == j) continue;
                    ASSERT_NO_FATAL_FAILURE(
                        check_pair(crowd.world, listener, crowd.discs[i], crowd.discs[j], travel(i) + travel(j)))
                        << seed << ", step " << step;
                }
            }
        }
        EXPECT_TRUE(listener.ends > 100 && listener.exits > 20);
    }
}

} // namespace
} // namespace cairn::test
