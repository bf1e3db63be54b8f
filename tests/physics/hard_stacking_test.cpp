// Towers, heavy loads and piles of random sizes, masses and step rates, with sleep off.
#include <array>
#include <cmath>

#include "support/trial.hpp"

namespace cairn::test {
namespace {

constexpr float resting_speed = 0.01F;

void expect_tower_stands(Trial& trial, int height, bool mixed) {
    add_ground(trial.world);
    Bodies boxes;
    float top = 0;
    for (int level = 0; level < height; ++level) {
        const Vec2 half = mixed ? Vec2{trial.random.uniform(0.4F, 0.8F), trial.random.uniform(0.2F, 0.6F)} : Vec2(0.5F);
        const float weight = mixed ? std::pow(10.0F, trial.random.uniform(-1, 1)) : 1;
        boxes.push_back(trial.add_box({trial.random.uniform(-0.01F, 0.01F), top + half.y}, half, weight));
        top += 2 * half.y;
    }
    EXPECT_LT(drift(trial.world, 4, 4, trial.dt), trial.scaled(height <= 20 ? 0.05F : 0.1F)) << height << " boxes";
    EXPECT_LT(top_speed(boxes), resting_speed) << height << " boxes";
}

void expect_equal_tower_stands(Trial& trial) {
    expect_tower_stands(trial, trial.random.integer(10, 30), false);
}

void expect_mixed_tower_stands(Trial& trial) {
    expect_tower_stands(trial, trial.random.integer(8, 20), true);
}

float random_ratio(Trial& trial) {
    return trial.random.pick(std::array{30.0F, 100.0F, 300.0F, 1000.0F});
}

// The load ends level and still at `height`, and never has more energy than it began with.
void expect_load_rests(Trial& trial, const Body& load, float height, float ratio) {
    SCOPED_TRACE(testing::Message() << "ratio " << ratio);
    const float start = energy(trial.world);
    const auto gain = [&] { return energy(trial.world) / start - 1; };
    EXPECT_LT(worst_during(trial.world, 3, gain, trial.dt), 0.01F);
    const auto pace = [&] { return speed(load); };
    EXPECT_LT(worst_during(trial.world, 1, pace, trial.dt), resting_speed);
    EXPECT_NEAR(load.position().y, height * trial.size, ratio <= 100 ? 0.015 : 0.05);
    EXPECT_NEAR(load.angle(), 0, 0.02);
}

void expect_tilted_load_rests(Trial& trial) {
    add_ground(trial.world);
    const float ratio = random_ratio(trial);
    trial.add_box({0, 0.5F}, {0.7F, 0.5F});
    const Vec2 place{trial.random.uniform(-0.1F, 0.1F), 1.7F};
    expect_load_rests(trial, trial.add_box(place, {0.5F, 0.5F}, ratio, trial.random.uniform(-0.2F, 0.2F)), 1.5F, ratio);
}

void expect_load_rests_on_columns(Trial& trial) {
    add_ground(trial.world);
    const float ratio = random_ratio(trial);
    const int columns = trial.random.integer(2, 5);
    const int levels = trial.random.integer(1, 3);
    for (int level = 0; level < levels; ++level) {
        for (int i = 0; i < columns; ++i) trial.add_box({0.75 * (2 * i + 1 - columns), level + 0.5}, {0.5F, 0.5F});
    }
    const float height = static_cast<float>(levels) + 0.5F;
    const Vec2 half{0.75F * static_cast<float>(columns), 0.5F};
    const Body load = trial.add_box({0, height + 0.1F}, half, ratio, trial.random.uniform(-0.02F, 0.02F));
    expect_load_rests(trial, load, height, ratio);
}

void expect_load_rests_on_pyramid(Trial& trial) {
    add_ground(trial.world);
    const float ratio = random_ratio(trial);
    const int rows = trial.random.integer(2, 6);
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i) trial.add_box({0.5 * (row + 2 * i + 1 - rows), row + 0.5}, {0.5F, 0.5F});
    }
    const float height = static_cast<float>(rows) + 0.5F;
    expect_load_rests(trial, trial.add_box({0, height + 0.05F}, {0.5F, 0.5F}, ratio), height, ratio);
}

// Of boxes and polygons of few sides, since nothing resists rolling.
void expect_pile_rests(Trial& trial, int count) {
    const Bodies pile = pour_into_pit(trial.world, trial.random, count, [&]() -> Geometry {
        if (trial.random.chance(0.5F)) return regular_polygon(trial.random.integer(3, 6), 0.3F);
        return Polygon::box({trial.random.uniform(0.12F, 0.25F), trial.random.uniform(0.12F, 0.25F)});
    });
    for (const Body& body : pile) {
        first_shape(trial.world, body).set_density(trial.density * std::pow(10.0F, trial.random.uniform(0, 1)));
    }
    run(trial.world, count > 100 ? 15 : 7, trial.dt);
    const auto fastest = [&] { return top_speed(pile); };
    EXPECT_LT(worst_during(trial.world, 1, fastest, trial.dt), resting_speed);
}

TEST(HardStacking, TowersOfEqualBoxesStand) {
    for_each_trial(0, 4, expect_equal_tower_stands);
}

TEST(HardStacking, TowersOfMixedBoxesStand) {
    for_each_trial(100, 4, expect_mixed_tower_stands);
}

TEST(HardStacking, ATiltedHeavyBoxSettlesOnALightOne) {
    for_each_trial(200, 12, expect_tilted_load_rests);
}

TEST(HardStacking, AHeavySlabSettlesOnLightColumns) {
    for_each_trial(300, 8, expect_load_rests_on_columns);
}

TEST(HardStacking, AHeavyBoxSettlesOnALightPyramid) {
    for_each_trial(400, 4, expect_load_rests_on_pyramid);
}

TEST(HardStacking, SmallPilesComeToRest) {
    for_each_trial(500, 2, [](Trial& trial) { expect_pile_rests(trial, 50); });
}

TEST(HardStackingSlow, ManyTowersStand) {
    for_each_trial(1000, 20, expect_equal_tower_stands);
    for_each_trial(1100, 20, expect_mixed_tower_stands);
}

TEST(HardStackingSlow, ManyHeavyLoadsSettle) {
    for_each_trial(1200, 40, expect_tilted_load_rests);
    for_each_trial(1300, 24, expect_load_rests_on_columns);
    for_each_trial(1400, 16, expect_load_rests_on_pyramid);
}

TEST(HardStackingSlow, DeepPilesComeToRest) {
    for_each_trial(1500, 2, [](Trial& trial) { expect_pile_rests(trial, 200); });
}

// The plate would speed up or slow down if the stack pressed on it with anything but its weight.
TEST(TrueForces, APlateThatIsHeldUpByTheTotalWeightStaysPut) {
    for_each_trial(600, 8, [](Trial& trial) {
        const Body plate = trial.add_box({0, -0.25F}, {2, 0.25F});
        plate.set_fixed_rotation(true);
        float mass = plate.mass();
        const int height = trial.random.integer(2, 15);
        for (int level = 0; level < height; ++level) {
            mass += trial.add_box({0, level + 0.5}, {0.5F, 0.5F}, level == height - 1 ? random_ratio(trial) : 1).mass();
        }
        const Places start(trial.world);
        for (long step = std::lround(3 / trial.dt); step > 0; --step) {
            plate.apply_force({0, 10 * mass});
            trial.world.step(trial.dt);
        }
        EXPECT_LT(start.farthest_move(), trial.scaled(0.05F));
        EXPECT_LT(speed(plate), resting_speed);
    });
}

// A plate lies on the ground under a tower. It slides only when pulled harder than friction times the whole weight.
TEST(TrueForces, FrictionUnderAStackFollowsItsWeight) {
    for (const float share : {0.9F, 1.1F}) {
        for (const float ratio : {1.0F, 100.0F}) {
            World world(sleepless);
            add_ground(world, {.material = {.friction = 0.05F, .friction_mix = Mix::Smaller}});
            const Body plate = add(world, {.position = {0, 0.25F}}, Polygon::box({2, 0.25F}));
            const Bodies tower = add_tower(world, 8, 0, {0, 0.5F});
            first_shape(world, tower.back()).set_density(ratio);
            const float mass = plate.mass() + 7 + ratio;
            run(world, 1);
            for (int step = 0; step < 120; ++step) {
                plate.apply_force({share * 0.05F * 10 * mass, 0});
                world.step(tick);
            }
            EXPECT_NEAR(plate.velocity().x, worse(share - 1, 0) * 0.05F * 10 * 2, 0.005) << share << ", " << ratio;
        }
    }
}

// A tower stands on one arm, and on the other one box that is a little lighter or heavier than the whole tower.
TEST(TrueForces, ABalanceTipsToTheHeavierSide) {
    for (const int height : {3, 10}) {
        for (const float excess : {-0.03F, 0.03F}) {
            World world(sleepless);
            add_static(world, {0, -0.2F}, Polygon::hull({{-1, -2}, {1, -2}, {0, 0}}));
            const Body beam = add(world, {.position = {0, -0.1F}}, Polygon::box({4, 0.1F}));
            add_tower(world, height, 0, {-3, 0});
            add(world, {.position = {3, 0.5F}}, square(), {.density = static_cast<float>(height) * (1 + excess)});
            run(world, 1);
            EXPECT_LT(beam.angle() * std::copysign(1.0F, excess), -0.005F) << height << " boxes, " << excess;
        }
    }
}

TEST(TrueForces, AnOverhangFallsOnlyPastItsTippingPoint) {
    for (const float ratio : {1.0F, 1000.0F}) {
        for (const float offset : {0.45F, 0.55F}) {
            World world(sleepless);
            add_ground(world);
            add_tower(world, 3);
            const Body top = add(world, {.position = {offset, 3.5F}}, square(), {.density = ratio});
            run(world, 4);
            EXPECT_EQ(top.position().y > 3.4F, offset < 0.5F) << "ratio " << ratio << ", offset " << offset;
        }
    }
}

TEST(TrueForces, ALoadSlidesOnWhereOnlyStaticFrictionActs) {
    constexpr ShapeDef sticky{.material = {.friction = 0, .static_friction = 1}};
    World world(sleepless);
    add_ground(world, sticky);
    const Body sledge = add(world, {.position = {0, 0.5F}, .velocity = {2, 0}}, Polygon::box({2, 0.5F}), sticky);
    const Body load = add(world, {.position = {0, 1.5F}, .velocity = {2, 0}}, square(), {.density = 4000});
    run(world, 1);
    for (const Body& body : {sledge, load}) EXPECT_NEAR(body.velocity().x, 2, 1e-3F);
}

} // namespace
} // namespace cairn::test
