// Materials and their mixing, as seen in bounces and slides.
#include <array>
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

// Parting speed over closing speed.
float measured_restitution(const Material& floor, const Material& ball) {
    World world(weightless);
    add_ground(world, {.material = floor});
    const Body body = add(world, {.position = {0, 1.01F}, .velocity = {0, -4}}, disc(0.5F), {.material = ball});
    run(world, 0.5F);
    return body.velocity().y / 4;
}

Body add_slab(World& world, const Material& material) {
    return add(world, {.position = {0, 0.1F}}, Polygon::box({0.5F, 0.1F}), {.material = material});
}

// The slowing of a sliding slab, over gravity.
float measured_friction(World& world, const Body& slab) {
    slab.set_velocity({10, 0});
    run(world, 0.5F);
    return (10 - slab.velocity().x) / 5;
}

float measured_friction(const Material& floor, const Material& slab) {
    World world;
    add_ground(world, {.material = floor});
    return measured_friction(world, add_slab(world, slab));
}

// Whether a slab at rest holds against a sideways pull of `share` times its weight.
bool holds(const Material& floor, const Material& slab, float share) {
    World world(sleepless);
    add_ground(world, {.material = floor});
    add_slab(world, slab);
    run(world, 0.5F);
    world.set_gravity({10 * share, -10});
    return drift(world, 0, 1) < 0.001F;
}

struct Rule {
    Mix mix;
    float of_02_and_08;
};

constexpr std::array rules{Rule{Mix::GeometricMean, 0.4F}, Rule{Mix::Average, 0.5F}, Rule{Mix::Larger, 0.8F},
                           Rule{Mix::Multiply, 0.16F}, Rule{Mix::Smaller, 0.2F}};

Material with(float value, Mix mix) {
    return {.friction = value, .restitution = value, .friction_mix = mix, .restitution_mix = mix};
}

void expect_mix(const Material& a, const Material& b, float friction, float restitution) {
    EXPECT_NEAR(measured_friction(a, b), friction, 0.002);
    EXPECT_NEAR(measured_friction(b, a), friction, 0.002);
    EXPECT_NEAR(measured_restitution(a, b), restitution, 0.002);
    EXPECT_NEAR(measured_restitution(b, a), restitution, 0.002);
}

TEST(Mixing, TakesTheGeometricMeanOfFrictionAndTheLargerRestitution) {
    expect_mix(with(0.2F, Mix::Default), with(0.8F, Mix::Default), 0.4F, 0.8F);
}

TEST(Mixing, FollowsTheLaterOfTheTwoRules) {
    for (const Rule& rule : rules) {
        SCOPED_TRACE(static_cast<int>(rule.mix));
        expect_mix(with(0.2F, Mix::Default), with(0.8F, rule.mix), rule.of_02_and_08, rule.of_02_and_08);
        for (const Rule& other : rules) {
            if (other.mix > rule.mix) continue;
            expect_mix(with(0.2F, rule.mix), with(0.8F, other.mix), rule.of_02_and_08, rule.of_02_and_08);
        }
    }
}

TEST(Mixing, TreatsStaticFrictionAlike) {
    const Material floor{.friction = 0.1F, .static_friction = 0.9F};
    const Material slab{.friction = 0.4F};
    EXPECT_TRUE(holds(floor, slab, 0.58F));
    EXPECT_FALSE(holds(floor, slab, 0.62F));
    EXPECT_TRUE(holds(floor, materials::ice, 0.09F));
    EXPECT_FALSE(holds(floor, materials::ice, 0.11F));
}

TEST(Materials, PresetsBounceAsTheyShould) {
    EXPECT_NEAR(measured_restitution({}, materials::rubber), 0.8, 0.002);
    EXPECT_NEAR(measured_restitution({}, materials::steel), 0.95, 0.002);
    EXPECT_NEAR(measured_restitution(materials::steel, materials::clay), 0, 0.002);
    EXPECT_NEAR(measured_restitution({}, {}), 0, 0.002);
}

TEST(Materials, AnEditReachesTheContactsThatExist) {
    World world;
    const Body ground = add_ground(world);
    const Body slab = add_slab(world, {});
    run(world, 0.2F);
    first_shape(world, ground).set_material({.friction = 0.15F});
    EXPECT_NEAR(measured_friction(world, slab), std::sqrt(0.15 * 0.6), 0.002);
    first_shape(world, slab).set_material(materials::ice);
    EXPECT_NEAR(measured_friction(world, slab), materials::ice.friction, 0.002);
}

TEST(Materials, EachShapeOfABodyHasItsOwn) {
    World world(weightless);
    const Body floor = add_static(world, {0, 0}, square(), elastic);
    world.create_shape(floor.id(), square().transformed({3, 0}));
    const Body left = add(world, {.position = {0, 2}, .velocity = {0, -3}}, disc(0.2F));
    const Body right = add(world, {.position = {3, 2}, .velocity = {0, -3}}, disc(0.2F));
    run(world, 1);
    EXPECT_TRUE(is_near(left.velocity(), {0, 3}, 0.003F));
    EXPECT_TRUE(is_near(right.velocity(), {0, 0}, 0.003F));
}

} // namespace
} // namespace cairn::test
