// Chains, trees and loops of joints under heavy loads.
#include <algorithm>
#include <cmath>

#include "support/rigging.hpp"

namespace cairn::test {
namespace {

TEST(Chains, BearTheWeightBelowEachLink) {
    World world(sleepless);
    Rigging rig(world);
    const Body last = rig.add_chain(rig.ground, {0, 0}, {0, -0.5F}, 20);
    rig.join(last, rig.add_ball({0, -10.5F}, 0.5F, 500), RevoluteJoint{.anchor = {0, -10}});
    run(world, 1);
    for (std::size_t i = 0; i < rig.joints.size(); ++i) {
        EXPECT_TRUE(is_near(rig.joints[i].force(), {0, 10 * static_cast<float>(520 - i)}, 2)) << i;
    }
    EXPECT_LT(rig.total_gap(), 0.005);
}

TEST(Chains, SwingHeavyLoadsWithoutStretchingOrGainingEnergy) {
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
        Random random(seed);
        const int count = random.integer(3, 40);
        const Vec2 link = turned({random.uniform(0.2F, 1), 0}, random.uniform(-1.5F, 0));
        const float mass = std::pow(10.0F, random.uniform(0, 3));
        const float dt = 1 / random.pick(std::array{60.0F, 60.0F, 120.0F});
        const Vec2 end = link * static_cast<float>(count);
        World world(sleepless);
        Rigging rig(world);
        const Body last = rig.add_chain(rig.ground, {0, 0}, link, count);
        rig.join(last, rig.add_ball(end + link, glm::length(link), mass), RevoluteJoint{.anchor = end});
        const float start = energy(world);
        const float drop = 10 * glm::length(end) * (mass + static_cast<float>(count) / 2);
        float gain = 0;
        const float gap = worst_during(
            world, 8,
            [&] {
                gain = worse(gain, energy(world) - start);
                return rig.total_gap();
            },
            dt);
        EXPECT_LT(gap / glm::length(end), 0.01) << "seed " << seed << ", " << count << " links, " << mass << " kg";
        EXPECT_LT(gain / drop, 0.03) << "seed " << seed << ", " << count << " links, " << mass << " kg";
    }
}

TEST(Chains, OfRodsOrRopesHoldAHeavyLoadOnLightBeads) {
    for (const std::optional<Limits>& limits : {std::optional<Limits>(), std::optional(Limits{0, 0.5F})}) {
        World world(sleepless);
        Rigging rig(world);
        Body last = rig.ground;
        for (int i = 1; i <= 16; ++i) {
            const Body bead = rig.add_ball(turned({0.5F * static_cast<float>(i), 0}, -0.6F), 0.1F, i == 16 ? 200 : 1);
            rig.join(last, bead,
                     DistanceJoint{.anchor_a = last.position(), .anchor_b = bead.position(), .limits = limits});
            last = bead;
        }
        const float start = energy(world);
        EXPECT_LT(worst_during(world, 10, [&] { return rig.total_gap(); }), 8.08F);
        EXPECT_LT(energy(world), start + 100);
    }
}

TEST(Trees, HoldHeavyLeaves) {
    World world(sleepless);
    Rigging rig(world);
    Bodies level{rig.ground};
    for (int depth = 0; depth <= 7; ++depth) {
        Bodies next;
        const float half = 8.0F / static_cast<float>(1 << depth);
        for (const Body& parent : level) {
            for (const float side : {-1.0F, 1.0F}) {
                const Vec2 pin = parent.position() + Vec2{side * 2 * half, 0};
                next.push_back(rig.add_ball(pin + Vec2{0.05F, -0.5F}, 0.5F, depth == 7 ? 100 : 1));
                rig.join(parent, next.back(), RevoluteJoint{.anchor = pin, .limits = Limits{-0.2F, 0.2F}});
            }
        }
        level = next;
    }
    const auto widest = [&] { return std::ranges::max(rig.joints, {}, &Joint::travel).travel(); };
    EXPECT_LT(worst_during(world, 2, widest), 0.02);
}

TEST(Bridges, CarryAHeavyCrateAndComeToRest) {
    for (const float sag : {0.0F, 0.1F}) {
        World world;
        Rigging rig(world);
        const Body middle = rig.add_chain(rig.ground, {-5, 0}, {0.5F, -sag}, 10);
        rig.join(rig.add_chain(middle, {0, -10 * sag}, {0.5F, sag}, 10), rig.ground, RevoluteJoint{.anchor = {5, 0}});
        const Body crate = add(world, {.position = {0.1F, 2}, .linear_damping = 0.5F, .angular_damping = 0.5F},
                               square(), {.density = 100});
        for (const BodyId body : world.bodies()) world[body].set_linear_damping(1);
        EXPECT_LT(worst_during(world, 20, [&] { return rig.total_gap(); }), 0.2) << "as the crate lands, " << sag;
        EXPECT_LT(rig.total_gap(), 0.005) << sag;
        EXPECT_GT(crate.position().y, -10 * sag) << sag;
        EXPECT_FALSE(crate.awake()) << sag << ": " << speed(crate);
        EXPECT_NEAR(rig.joints.front().force().y - rig.joints.back().force().y, 1200, 12) << sag;
    }
}

TEST(Chains, HoldWhileTheyTouchALargePile) {
    World world(sleepless);
    Rigging rig(world);
    add_ground(world, {}, {0, -20});
    add_pyramid(world, 36, 0, {22, -20});
    const Body last = rig.add_chain(rig.ground, {0, -10}, {-0.5F, 0}, 16);
    rig.join(last, rig.add_ball({-8.5F, -10}, 0.5F, 200), RevoluteJoint{.anchor = {-8, -10}});
    EXPECT_LT(worst_during(world, 4, [&] { return rig.total_gap(); }), 0.08F);
}

TEST(LoopsSlow, ThatCannotBeMetStayBounded) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Random random(seed);
        World world(sleepless);
        Rigging rig(world);
        Bodies bodies{rig.ground};
        for (int i = 0; i < 6; ++i) {
            const float mass = random.uniform(0.5F, 20);
            bodies.push_back(rig.add_ball(random.point(2), 0.3F, mass));
        }
        for (std::size_t i = 0; i < 12; ++i) {
            const std::size_t b = 1 + i % 6;
            const JointFrames frames{random.point(1), random.uniform(-3, 3), random.point(1), 0};
            const std::array<AnyJoint, 4> kinds{RevoluteJoint{}, WeldJoint{}, DistanceJoint{.length = 3},
                                                PrismaticJoint{.limits = Limits{1, 2}}};
            const std::size_t a = random.index(b);
            world.create_joint(bodies[a].id(), bodies[b].id(), random.pick(kinds), {.frames = frames});
        }
        const auto farthest = [&] {
            float most = 0;
            for (const Body& body : bodies) most = worse(most, glm::length(body.position()));
            return most;
        };
        EXPECT_LT(worst_during(world, 20, farthest), 30) << "seed " << seed;
        EXPECT_LT(top_speed(bodies), 30) << "seed " << seed;
    }
}

TEST(Chains, ThatArePulledTooFarStayCalmAndRecover) {
    World world(sleepless);
    Rigging rig(world);
    const Body winch = add(world, {.type = BodyType::Kinematic, .position = {4, 0}, .velocity = {1, 0}}, disc(0.01F));
    const Body middle = rig.add_chain(rig.ground, {0, 0}, {0.4F, -0.3F}, 5);
    rig.join(rig.add_chain(middle, {2, -1.5F}, {0.4F, 0.3F}, 5), winch, RevoluteJoint{.anchor = {4, 0}});
    run(world, 1.5F); // It snaps straight after a second.
    EXPECT_LT(worst_during(world, 1.5F, [&] { return speed(middle); }), 5);
    winch.set_velocity({0, 0});
    EXPECT_LT(worst_during(world, 10, [&] { return speed(middle); }), 5);
    winch.set_velocity({-1, 0});
    run(world, 3); // It buckles after two seconds.
    EXPECT_LT(speed(middle), 5);
    EXPECT_LT(glm::length(rig.joints[0].force()), 1000);
    EXPECT_LT(rig.total_gap(), 0.02);
}

TEST(Chains, SwingAlikeInPixels) {
    const auto end_after_a_swing = [](float unit) {
        World world({.gravity = {0, -10 * unit}, .units_per_meter = unit});
        Rigging rig(world);
        const Body last = rig.add_chain(rig.ground, {0, 0}, Vec2{0.3F, -0.4F} * unit, 10);
        const Body ball = rig.add_ball(Vec2{3.3F, -4.4F} * unit, 0.5F * unit, 100);
        rig.join(last, ball, WeldJoint{.anchor = Vec2{3, -4} * unit});
        run(world, 3);
        return ball.position() / unit;
    };
    EXPECT_TRUE(is_near(end_after_a_swing(100), end_after_a_swing(1), 0.01F));
}

} // namespace
} // namespace cairn::test
