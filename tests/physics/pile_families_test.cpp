// Families of ordinary scenes of loose bodies. None starts flush and still.
#include <algorithm>
#include <cmath>

#include "support/trial.hpp"

namespace cairn::test {
namespace {

// Pours `count` bodies, each within `reach` of its origin, into a bin of `columns`. `dress` gives each its shapes.
Bodies pour(Trial& trial, int count, int columns, float reach, const std::function<void(BodyId)>& dress) {
    const float pitch = 2.1F * reach;
    const float half = pitch * static_cast<float>(columns + 1) / 2;
    const BodyId bin = trial.world.create_body({.type = BodyType::Static});
    trial.world.create_shapes(bin, Chain{{{-half, 200}, {-half, 0}, {half, 0}, {half, 200}}});
    Bodies pile;
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const Vec2 place{i % columns - (columns - 1) / 2.0 + trial.random.uniform(-0.02F, 0.02F), row + 1};
        const BodyId body = trial.world.create_body({.position = pitch * place, .angle = trial.random.uniform(-3, 3)});
        dress(body);
        pile.push_back(trial.world[body]);
    }
    return pile;
}

float lowest_of(const Bodies& bodies) {
    return std::ranges::min(bodies, {}, [](const Body& body) { return body.position().y; }).position().y;
}

// All but the fastest one in a hundred are still, and the bin has held.
void expect_rest(Trial& trial, const Bodies& pile, float seconds) {
    trial.run(seconds);
    EXPECT_LT(trial.worst_during(0.5F, [&] { return top_speed(pile, pile.size() / 100); }), 0.05F) << pile.size();
    EXPECT_GT(lowest_of(pile), 0);
}

void expect_nudged_tower_stands(Trial& trial) {
    trial.limit_rate(60, 240);
    trial.size = worse(trial.size, 0.4F);
    add_ground(trial.world);
    const int height = trial.random.integer(10, 28);
    const float gap = trial.random.uniform(0, 0.01F);
    Bodies boxes;
    for (int level = 0; level < height; ++level) {
        const Vec2 place{trial.random.uniform(-0.01F, 0.01F), 0.5F + static_cast<float>(level) * (1 + gap)};
        boxes.push_back(trial.add_box(place, {0.5F, 0.5F}));
    }
    boxes.back().set_velocity({trial.random.uniform(0.05F, 0.3F) * std::sqrt(trial.size), 0});
    trial.run(12);
    EXPECT_TRUE(is_near(boxes.back().position() / trial.size, {0, height - 0.5}, 0.25F)) << height << " boxes";
}

void expect_wall_bears_a_slab(Trial& trial) {
    trial.limit_rate(60, 120);
    trial.size = worse(trial.size, 0.8F);
    add_ground(trial.world);
    const int columns = trial.random.integer(6, 40);
    const int rows = trial.random.integer(5, 12);
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < columns - row % 2; ++i)
            trial.add_box({i + 0.5 * (row % 2 - columns), row + 0.5}, {0.498F, 0.5F});
    }
    const float level = static_cast<float>(rows) + 0.5F;
    const Vec2 place{trial.random.uniform(-1, 0), level + trial.random.uniform(0, 0.2F)};
    const Body slab = trial.add_box(place, {1, 0.5F}, trial.random.log_uniform(30, 1000));
    EXPECT_LT(trial.worst_during(3, [&] { return level - slab.position().y / trial.size; }), 0.1F);
}

// The tray and the floor each have more contacts than there are colours.
void expect_busy_floor_holds_a_loaded_tray(Trial& trial) {
    const int cargo = trial.random.integer(35, 90);
    const float half = 0.25F * static_cast<float>(cargo) + 0.5F;
    const float sunk = trial.random.uniform(0, 0.005F) / trial.size;
    const Body tray = trial.add_box({0, 0.25F - sunk}, {half, 0.25F}, 50);
    for (int i = 0; i < cargo; ++i) {
        const float x = 0.5F * static_cast<float>(i);
        trial.add_box({0.5F - half + x, 0.7F - sunk}, {0.2F, 0.2F});
        trial.add_box({half + 1 + x, 0.2F}, {0.2F, 0.2F});
    }
    add_static(trial.world, {0, -1}, Polygon::box({200, 1}));
    EXPECT_LT(trial.worst_during(1, [&] { return 0.25F * trial.size - tray.position().y; }), 0.01F);
}

void expect_bouncy_pile_gains_no_energy(Trial& trial) {
    trial.limit_rate(30, 120);
    const ShapeDef shape{.material = {.restitution = trial.random.uniform(0.1F, 0.9F)}};
    const Bodies pile = pour(trial, trial.random.integer(60, 250), 12, 0.3F, [&](BodyId body) {
        trial.world.create_shape(body, random_solid(trial.random, 0.3F), shape);
    });
    const float start = energy(trial.world);
    float least = start;
    const auto rise = [&] {
        const float now = energy(trial.world);
        least = std::min(least, now);
        return (now - least) / start;
    };
    EXPECT_LT(trial.worst_during(4, rise), 0.01F);
    EXPECT_GT(lowest_of(pile), 0);
}

void expect_overfull_room_is_calm(Trial& trial) {
    trial.limit_rate(60, 120);
    trial.world.set_gravity({0, 0});
    const int side = trial.random.integer(6, 14);
    const float pitch = trial.random.uniform(0.8F, 0.9F);
    const float half = pitch * static_cast<float>(side) / 2;
    add_room(trial.world, {half, half});
    Bodies discs;
    for (int i = 0; i < side * side; ++i) {
        const Vec2 place = pitch * (Vec2{i % side, i / side} + 0.5F) - half + trial.random.point(0.01F);
        discs.push_back(add(trial.world, {.position = place}, disc(0.5F), {.density = trial.density}));
    }
    EXPECT_LT(trial.worst_during(6, [&] { return top_speed(discs); }), 0.01F);
    for (const Body& body : discs) EXPECT_LT(worse(std::abs(body.position().x), std::abs(body.position().y)), half);
}

// With no friction and a restitution of 1, each part of the velocity keeps its size.
void expect_true_bounces_in_a_chains_corner(Trial& trial) {
    trial.world.set_gravity({0, 0});
    const BodyId room = trial.world.create_body({.type = BodyType::Static});
    trial.world.create_shapes(room, Chain{{{-2, -3}, {2, -3}, {2, 3}, {-2, 3}}, true}, elastic);
    const float radius = trial.random.uniform(0.05F, 0.4F);
    const Vec2 velocity{trial.random.log_uniform(0.25F, 20), trial.random.log_uniform(0.25F, 20)};
    const Vec2 before{trial.random.uniform(0, 2), trial.random.uniform(0, 2)};
    const Vec2 place = Vec2{2, 3} - radius - velocity * before * trial.dt;
    const Body ball = add(trial.world, {.position = place, .velocity = velocity}, disc(radius), elastic);
    trial.run(3 * trial.dt);
    EXPECT_TRUE(is_near(ball.velocity(), -velocity, 0.002F));
}

TEST(PileFamilies, NudgedTowersStand) {
    for_each_trial(0, 4, expect_nudged_tower_stands);
}

TEST(PileFamilies, ABusyFloorHoldsALoadedTray) {
    for_each_trial(100, 4, expect_busy_floor_holds_a_loaded_tray);
}

TEST(PileFamilies, BouncyPilesGainNoEnergy) {
    for_each_trial(200, 2, expect_bouncy_pile_gains_no_energy);
}

TEST(PileFamilies, OverfullRoomsAreCalm) {
    for_each_trial(300, 2, expect_overfull_room_is_calm);
}

TEST(PileFamilies, BallsBounceTrulyInAChainsCorner) {
    for_each_trial(400, 400, expect_true_bounces_in_a_chains_corner);
}

TEST(PileFamiliesSlow, ManyMoreOfTheSmallOnesHold) {
    for_each_trial(1000, 24, expect_nudged_tower_stands);
    for_each_trial(1100, 12, expect_bouncy_pile_gains_no_energy);
    for_each_trial(1200, 8, expect_overfull_room_is_calm);
}

TEST(PileFamiliesSlow, WallsBearHeavySlabs) {
    for_each_trial(1300, 12, expect_wall_bears_a_slab);
}

TEST(PileFamiliesSlow, DeepPilesOfMixedMassesComeToRest) {
    for_each_trial(1400, 2, [](Trial& trial) {
        trial.limit_rate(60, 60);
        const float reach = trial.random.log_uniform(0.1F, 0.4F);
        const float ratio = trial.random.log_uniform(1, 100);
        const auto dress = [&](BodyId body) {
            const ShapeDef shape{.density = trial.density * trial.random.log_uniform(1, ratio)};
            trial.world.create_shape(body, random_solid(trial.random, reach), shape);
        };
        expect_rest(trial, pour(trial, trial.random.integer(1000, 2500), 36, reach, dress), 12);
    });
}

TEST(PileFamiliesSlow, ConcaveBodiesComeToRest) {
    for_each_trial(1500, 2, [](Trial& trial) {
        trial.limit_rate(60, 60);
        const float arm = 0.5F * trial.size;
        const auto dress = [&](BodyId body) {
            trial.world.create_shape(body, Polygon::box({arm, arm / 4}, {0, -0.75F * arm}));
            trial.world.create_shape(body, Polygon::box({arm / 4, 0.75F * arm}, {-0.75F * arm, arm / 4}));
        };
        expect_rest(trial, pour(trial, trial.random.integer(300, 700), 20, 1.42F * arm, dress), 12);
    });
}

TEST(PileFamiliesSlow, HeapsOfThinPlanksComeToRest) {
    for_each_trial(1600, 6, [](Trial& trial) {
        trial.limit_rate(60, 120);
        const float half = trial.random.uniform(0.5F, 1.5F);
        const auto dress = [&](BodyId body) {
            const Vec2 extent{half * trial.random.uniform(0.6F, 1), half * trial.random.uniform(0.02F, 0.06F)};
            trial.world.create_shape(body, Polygon::box(extent), {.density = trial.density});
        };
        expect_rest(trial, pour(trial, trial.random.integer(60, 250), 10, half, dress), 12);
    });
}

// The game sets each body's velocity in every step, so the whole crowd strikes the wall again and again.
TEST(PileFamiliesSlow, AThinWallHoldsACrowd) {
    for_each_trial(1700, 4, [](Trial& trial) {
        trial.limit_rate(30, 60);
        trial.world.set_gravity({0, 0});
        add_static(trial.world, {0, 0}, Segment{{-200, 0}, {200, 0}});
        Bodies crowd;
        for (int i = trial.random.integer(600, 1500); i >= 0; --i) {
            const Vec2 place = 0.7F * Vec2{i % 40 - 20, i / 40 + 1} + trial.random.point(0.02F);
            crowd.push_back(add(trial.world, {.position = place, .fixed_rotation = true}, disc(0.3F), slippery));
        }
        const float pace = trial.random.uniform(3, 8);
        const auto depth = [&] {
            for (const Body& body : crowd) body.set_velocity(pace * glm::normalize(Vec2{0, -4} - body.position()));
            return -lowest_of(crowd);
        };
        EXPECT_LT(trial.worst_during(4, depth), 0);
    });
}

} // namespace
} // namespace cairn::test
