// Bodies that are squeezed with no way out must not be flung, nor their islands explode.
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

enum class Ram : std::uint8_t { Kinematic, Welded, Motor, Heavy };

// A wall that starts with its face at -`gap`, and goes toward +x at 1 m/s whatever it meets.
void add_ram(World& world, Ram ram, float gap) {
    const Vec2 middle{-gap - 3, 5.1F};
    const Polygon wall = Polygon::box({3, 5});
    const BodyDef driven{.type = BodyType::Kinematic, .position = middle, .velocity = {1, 0}};
    const BodyDef floating{.position = middle, .velocity = {1, 0}, .gravity_scale = 0};
    switch (ram) {
    case Ram::Kinematic:
        add(world, driven, wall);
        return;
    case Ram::Welded:
        world.create_joint(world.create_body(driven), add(world, floating, wall).id(), WeldJoint{.anchor = middle});
        return;
    case Ram::Motor:
        world.create_joint(world.create_body({.type = BodyType::Static}), add(world, floating, wall).id(),
                           PrismaticJoint{.anchor = middle, .motor = Motor{.speed = 1}});
        return;
    case Ram::Heavy:
        add(world, floating, wall, {.density = 2000});
    }
}

// In rows of `columns` about x = 0, clear of each other.
Bodies add_victims(World& world, Random& random, int count, int columns, const ShapeDef& shape = {}) {
    Bodies victims;
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        const Vec2 place{0.55 * (i % columns - (columns - 1) / 2.0), 0.3 + 0.55 * row};
        const float angle = random.uniform(-3, 3);
        victims.push_back(add(world, {.position = place, .angle = angle}, random_solid(random, 0.27F), shape));
    }
    return victims;
}

// One that is squeezed through the ground falls freely, which is not counted. One that is lost counts as infinite.
float top_speed_above_ground(const Bodies& bodies) {
    float top = 0;
    for (const Body& body : bodies) {
        if (!body.enabled()) return INFINITY;
        if (!(body.position().y < -1)) top = worse(top, speed(body));
    }
    return top;
}

void expect_no_fling(Ram ram, int count, int columns, std::uint64_t seed, const SolverSettings& solver = {},
                     const ShapeDef& shape = {}) {
    Random random(seed);
    World world({.sleep = false, .solver = solver});
    const float gap = 0.3F * static_cast<float>(columns);
    add_ground(world);
    add_static(world, {gap + 3, 5}, Polygon::box({3, 5}));
    add_ram(world, ram, gap);
    const Bodies victims = add_victims(world, random, count, columns, shape);
    const float limit = ram == Ram::Kinematic && count < 10 ? 15 : 25; // Of a ram at 1 m/s.
    EXPECT_LT(worst_during(world, 2 * gap + 1, [&] { return top_speed_above_ground(victims); }), limit)
        << "ram " << static_cast<int>(ram) << ", seed " << seed;
}

constexpr std::array rams{Ram::Kinematic, Ram::Welded, Ram::Motor, Ram::Heavy};

TEST(Crushing, BetweenKinematicWallsDoesNotFlingABody) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Random random(seed);
        World world(sleepless);
        add_ground(world);
        for (const float side : {-1.0F, 1.0F}) {
            add(world, {.type = BodyType::Kinematic, .position = {side * 4, 5}, .velocity = {-side, 0}},
                Polygon::box({3, 5}));
        }
        const float angle = random.uniform(-3, 3);
        const Body victim = add(world, {.position = {0, 0.6F}, .angle = angle}, random_solid(random, 0.5F));
        EXPECT_LT(worst_during(world, 4, [&] { return speed(victim); }), 10) << "seed " << seed;
        EXPECT_TRUE(victim.enabled());
        EXPECT_LT(glm::length(victim.position()), 30) << "seed " << seed;
    }
}

TEST(Crushing, ByAnyRamDoesNotFlingAFewBodies) {
    for (const Ram ram : rams) {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) expect_no_fling(ram, 5, 2, seed);
    }
}

TEST(CrushingSlow, DoesNotFlingBodiesOfAnyMaterialUnderAnySettings) {
    for (const SolverSettings& solver :
         {SolverSettings{}, SolverSettings{.substeps = 4}, SolverSettings{.direct_solve = false}}) {
        for (const ShapeDef& shape : {ShapeDef{}, slippery, ShapeDef{.material = materials::rubber}}) {
            for (std::uint64_t seed = 1; seed <= 30; ++seed) expect_no_fling(Ram::Kinematic, 2, 2, seed, solver, shape);
        }
    }
}

TEST(CrushingSlow, ByAnyRamDoesNotBlowUpAPile) {
    for (const Ram ram : rams) expect_no_fling(ram, 60, 8, 1);
}

// A slab that falls at v may squeeze bodies out at 3 v, and the pile may pass a little more to one of them.
TEST(CrushingSlow, ByAFallingSlabDoesNotBlowUpAPile) {
    for (const auto& [count, columns] : {std::pair(30, 10), std::pair(600, 30)}) {
        for (const float density : {10.0F, 1000.0F}) {
            Random random(1);
            World world(sleepless);
            const float half_width = 0.3F * static_cast<float>(columns);
            add_ground(world);
            for (const float side : {-1.0F, 1.0F})
                add_static(world, {side * (half_width + 3), 15}, Polygon::box({3, 15}));
            const Bodies pile = add_victims(world, random, count, columns);
            const float height = pile.back().position().y + 2;
            add(world, {.position = {0, height}}, Polygon::box({half_width - 0.1F, 1}), {.density = density});
            EXPECT_LT(worst_during(world, 3, [&] { return top_speed_above_ground(pile); }),
                      4 * std::sqrt(2 * 10 * height))
                << count << " bodies, density " << density;
        }
    }
}

TEST(CrushingSlow, OfALightBridgeByFarHeavierBodiesMakesLittleEnergy) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        Random random(seed);
        World world(sleepless);
        add_static(world, {0, -50}, Polygon::box({200, 50}));
        const BodyId bank = world.create_body({.type = BodyType::Static});
        BodyId last = bank;
        for (int i = 0; i < 30; ++i) {
            const BodyId plank = add(world, {.position = {i - 14.5, 20}}, Polygon::box({0.5F, 0.1F})).id();
            world.create_joint(std::exchange(last, plank), plank, RevoluteJoint{.anchor = {i - 15, 20}});
        }
        world.create_joint(last, bank, RevoluteJoint{.anchor = {15, 20}});
        for (int i = 0; i < 20; ++i) {
            const int row = i / 7;
            const Geometry solid = random_solid(random, 0.5F);
            add(world, {.position = {1.1 * (i % 7 - 3), 23.6 + 1.1 * row}}, solid,
                {.density = std::pow(10.0F, random.uniform(0, 6))});
        }
        const float start = energy(world);
        EXPECT_LT(worst_during(world, 3, [&] { return energy(world); }), 1.1F * start) << "seed " << seed;
    }
}

// A hinge whose island is squeezed elsewhere: a heavy load rests on a light box, and that on the hinge's base.
Body add_squeezed_base(World& world, float unit) {
    add_static(world, {0, -unit}, Polygon::box({50 * unit, unit}));
    const Body base = add(world, {.position = {0, unit / 2}}, Polygon::box({2 * unit, unit / 2}), {.density = 1000});
    add(world, {.position = {0, 1.5F * unit}}, square(unit / 2));
    add(world, {.position = {0, 2.5F * unit}}, square(unit / 2), {.density = 10'000});
    return base;
}

TEST(Crushing, DoesNotSlowAMotorsLongArmInAnyUnits) {
    for (const float unit : {0.01F, 1.0F, 100.0F}) {
        for (const int substeps : {1, 4}) {
            World world({.gravity = {0, -10 * unit},
                         .sleep = false,
                         .units_per_meter = unit,
                         .solver = {.substeps = substeps}});
            const Body base = add_squeezed_base(world, unit);
            const Body arm = add(world, {.position = {5 * unit, 20 * unit}}, Polygon::box({5 * unit, unit / 20}),
                                 {.density = 0.01F});
            world.create_joint(base.id(), arm.id(),
                               RevoluteJoint{.anchor = {0, 20 * unit}, .motor = Motor{.speed = 2}});
            run(world, 0.5F);
            EXPECT_NEAR(arm.angle(), 1, 0.01) << unit << " units, " << substeps << " substeps";
        }
    }
}

// The light box is squeezed as hard as in a press, but nothing is wrong.
TEST(Crushing, LeavesAHeavyLoadOnALiftAlone) {
    World world(sleepless);
    const Body lift = add(world, {.position = {0, -0.5F}}, Polygon::box({2, 0.5F}));
    world.create_joint(world.create_body({.type = BodyType::Static}), lift.id(),
                       PrismaticJoint{.axis = {0, 1}, .motor = Motor{.speed = 2}});
    add(world, {.position = {0, 0.5F}});
    const Body load = add(world, {.position = {0, 1.5F}}, square(), {.density = 10'000});
    run(world, 1);
    EXPECT_TRUE(is_near(load.velocity(), {0, 2}, 0.001F));
    EXPECT_NEAR(load.position().y, 3.5, 0.01);
    EXPECT_NEAR(glm::length((*load.contacts().begin()).impulse), 10'000 * 10 * tick, 1);
}

} // namespace
} // namespace cairn::test
