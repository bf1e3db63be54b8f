// Families of ordinary jointed scenes.
#include <cmath>

#include "support/rigging.hpp"
#include "support/trial.hpp"

namespace cairn::test {
namespace {

void expect_pendulum_keeps_its_swing(Trial& trial) {
    Rigging rig(trial.world);
    const float length = 2 * trial.size;
    const float amplitude = trial.random.uniform(0.3F, 1.2F);
    const Vec2 place = turned({0, -length}, amplitude);
    const Body bob = rig.add_ball(place, length * trial.random.log_uniform(0.01F, 0.2F), trial.density);
    rig.join(rig.ground, bob, trial.random.chance(0.5F) ? AnyJoint(RevoluteJoint{}) : DistanceJoint{.anchor_b = place});
    trial.run(15);
    EXPECT_NEAR(trial.worst_during(5, [&] { return std::atan2(bob.position().x, -bob.position().y); }), amplitude,
                0.03);
}

void expect_whirling_ball_keeps_its_speed(Trial& trial) {
    trial.limit_rate(60, 240);
    trial.world.set_gravity({0, 0});
    Rigging rig(trial.world);
    const float spin = trial.random.uniform(1, 10);
    const Body ball = rig.add_ball({2 * trial.size, 0}, trial.size * trial.random.uniform(0.05F, 0.4F), trial.density);
    rig.join(rig.ground, ball, RevoluteJoint{});
    ball.set_velocity({0, 2 * trial.size * spin});
    ball.set_angular_velocity(spin);
    trial.run(10);
    EXPECT_NEAR(speed(ball) / (2 * trial.size * spin), 1, 0.03);
}

void expect_rope_bears_its_load(Trial& trial) {
    trial.limit_rate(60, 240);
    Rigging rig(trial.world);
    const int beads = trial.random.integer(5, 30);
    const Vec2 link = turned({0.3F, 0}, trial.random.uniform(-0.9F, 0));
    const float ratio = trial.random.log_uniform(10, 300);
    const auto limits = trial.random.chance(0.5F) ? std::optional(Limits{0, 0.3F}) : std::nullopt;
    Body last = rig.ground;
    for (int i = 1; i <= beads; ++i) {
        const Body bead = rig.add_ball(link * static_cast<float>(i), 0.1F, trial.density * (i == beads ? ratio : 1));
        rig.join(last, bead, DistanceJoint{.anchor_a = last.position(), .anchor_b = bead.position(), .limits = limits});
        last = bead;
    }
    const float length = 0.3F * static_cast<float>(beads);
    float leftmost = 0;
    const auto stretch = [&] {
        leftmost = std::min(leftmost, last.position().x);
        return glm::length(last.position()) / length - 1;
    };
    EXPECT_LT(trial.worst_during(5, stretch), 0.02F);
    EXPECT_LT(leftmost, -length / 3) << "it did not swing";
}

void expect_cloth_hangs(Trial& trial) {
    Rigging rig(trial.world);
    const auto side = static_cast<std::size_t>(trial.random.integer(8, 22));
    Bodies beads;
    for (std::size_t i = 0; i < side * side; ++i) {
        const Body bead = rig.add_ball(0.25F * Vec2{i % side, -static_cast<int>(i / side)}, 0.05F, trial.density);
        bead.set_velocity(trial.random.point(0.3F));
        const auto tie = [&](const Body& to) {
            rig.join(to, bead, DistanceJoint{.anchor_a = to.position(), .anchor_b = bead.position()});
        };
        if (i % side > 0) tie(beads[i - 1]);
        if (i >= side) tie(beads[i - side]);
        beads.push_back(bead);
    }
    for (const Body& corner : {beads[0], beads[side - 1]})
        rig.join(rig.ground, corner, RevoluteJoint{.anchor = corner.position()});
    trial.run(2);
    EXPECT_LT(trial.worst_during(2, [&] { return rig.widest_gap(); }), 0.05F * 0.25F) << side << " beads a side";
}

// A Warren truss between a pin and a roller. At rest each support bears its share by the law of the lever.
void expect_truss_bears_its_load(Trial& trial) {
    trial.limit_rate(60, 240);
    Rigging rig(trial.world);
    const std::size_t count = 2 * static_cast<std::size_t>(trial.random.integer(3, 9)) + 1;
    const std::size_t loaded = 2 * (1 + trial.random.index(count / 2 - 1));
    const float load = trial.random.log_uniform(10, 300);
    Bodies nodes;
    float mass = 0;
    float moment = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Body node = rig.add_ball(trial.size * Vec2{i, i % 2}, 0.05F, trial.density * (i == loaded ? load : 1));
        for (std::size_t j = i - std::min<std::size_t>(i, 2); j < i; ++j)
            rig.join(nodes[j], node, DistanceJoint{.anchor_a = nodes[j].position(), .anchor_b = node.position()});
        nodes.push_back(node);
        mass += node.mass();
        moment += node.mass() * node.position().x;
    }
    const Vec2 end = nodes.back().position();
    const Joint pin = rig.join(rig.ground, nodes[0], RevoluteJoint{});
    const Joint roller = rig.join(rig.ground, nodes.back(), WheelJoint{.anchor = end, .axis = {1, 0}, .spring = {}});
    const float sag = count <= 13 ? 0.003F : 0.01F; // Of the span. Each loop is left to the iterations.
    EXPECT_LT(trial.worst_during(4, [&] { return -nodes[loaded].position().y; }), sag * end.x);
    EXPECT_LT(top_speed(nodes), 0.01F);
    EXPECT_NEAR(roller.force().y, 10 * moment / end.x, 0.1F * mass);
    EXPECT_NEAR(pin.force().y, 10 * (mass - moment / end.x), 0.1F * mass);
}

// By a ball, or by an impulse that the game applies. It may then turn by about a radian in a step.
void expect_struck_door_gains_no_energy(Trial& trial) {
    trial.world.set_gravity({0, 0});
    Rigging rig(trial.world);
    const float width = 2 * trial.size;
    const Body door = trial.add_box({1, 0}, {1, 0.05F});
    rig.join(rig.ground, door, RevoluteJoint{});
    const Vec2 point{width * trial.random.uniform(0.3F, 0.98F), 0};
    const float pace = trial.random.log_uniform(0.05F, 0.35F) * width / trial.dt;
    float start = 0;
    if (trial.random.chance(0.7F)) {
        const float radius = 0.1F * trial.size;
        const Vec2 place = point - Vec2{0, 2 * radius + pace * trial.dt * trial.random.uniform(0, 2)};
        const ShapeDef shape{.density = door.mass() * trial.random.log_uniform(0.1F, 10) / (pi * radius * radius),
                             .material = {.restitution = trial.random.pick(std::array{0.0F, 0.5F, 1.0F})}};
        add(trial.world, {.position = place, .velocity = {0, pace}}, disc(radius), shape);
        start = energy(trial.world);
    } else {
        // The hinge leaves it  L^2 / 2 I  of the angular momentum L about itself.
        const float impulse = door.mass() * pace / 3;
        door.apply_impulse({0, impulse}, point);
        start = std::pow(impulse * point.x, 2.0F) / (2 * (door.inertia() + door.mass() * width * width / 4));
    }
    float gap = 0;
    const auto share = [&] {
        gap = worse(gap, rig.widest_gap());
        return energy(trial.world) / start;
    };
    EXPECT_LT(trial.worst_during(20 * trial.dt, share), 1.05F) << pace << " m/s";
    EXPECT_LT(gap, trial.scaled(0.02F)) << pace << " m/s";
}

// Fast balls meet a bar that a motor spins.
void expect_paddle_keeps_its_hinge(Trial& trial) {
    trial.limit_rate(60, 120);
    Rigging rig(trial.world);
    add_room(trial.world, {3, 3}, elastic);
    const Body paddle = add(trial.world, {}, Polygon::box({2, 0.1F}), {.density = trial.density});
    rig.join(rig.ground, paddle, RevoluteJoint{.motor = Motor{trial.random.uniform(3, 20), 500 * trial.density}});
    Bodies balls;
    for (int i = 0; i < 12; ++i) {
        const BodyDef ball{.position = {0.45 * i - 2.5, 2.5}, .velocity = trial.random.point(30)};
        balls.push_back(add(trial.world, ball, disc(0.15F), {.density = trial.density, .material = materials::rubber}));
    }
    EXPECT_LT(trial.worst_during(2, [&] { return rig.widest_gap(); }), 0.01F);
    for (const Body& ball : balls) EXPECT_LT(worse(std::abs(ball.position().x), std::abs(ball.position().y)), 3);
}

// Five driven wheels in a loop of hinged links. It covers what its wheels' rims do.
void expect_tank_drives(Trial& trial) {
    trial.limit_rate(60, 120);
    Rigging rig(trial.world);
    add_ground(trial.world, {.material = {.friction = 1}});
    const ShapeDef inner{.density = 5 * trial.density, .material = {.friction = 1}, .filter = {.group = -1}};
    const ShapeDef outer{.density = 5 * trial.density, .material = {.friction = 1}, .filter = {.group = -2}};
    const float bend = 0.45F + trial.random.uniform(0.02F, 0.05F);
    const float axle = bend + 0.06F;
    const float spin = trial.random.uniform(3, 8);
    const Body hull = add(trial.world, {.position = {0, axle + 1}}, Polygon::box({2.5F, 0.3F}), inner);
    for (int i = -2; i <= 2; ++i) {
        const Body wheel = add(trial.world, {.position = {i, axle}}, disc(0.4F), inner);
        rig.join(hull, wheel, WheelJoint{.anchor = wheel.position(), .motor = Motor{-spin, 50 * trial.density}});
    }
    const int count = trial.random.integer(28, 44);
    const auto pin = [&](int number) {
        const float along = (8 + 2 * pi * bend) * static_cast<float>(number % count) / static_cast<float>(count);
        const float part = std::fmod(along, 4 + pi * bend);
        const Vec2 offset = Vec2{std::min(part, 4.0F) - 2, 0} + turned({0, -bend}, worse(part - 4, 0) / bend);
        return Vec2{0, axle} + (part == along ? offset : -offset);
    };
    Bodies links;
    for (int i = 0; i < count; ++i) links.push_back(rig.add_bar(pin(i), pin(i + 1), 0.04F, outer));
    for (int i = 0; i < count; ++i) {
        const auto link = static_cast<std::size_t>(i);
        rig.join(links[link], links[(link + 1) % links.size()], RevoluteJoint{.anchor = pin(i + 1)});
    }
    EXPECT_LT(trial.worst_during(6, [&] { return rig.widest_gap(); }), 0.03F);
    EXPECT_NEAR(hull.position().x / (6 * 0.4F * spin), 1, 0.15);
}

void expect_ragdolls_come_to_rest(Trial& trial, int count) {
    trial.limit_rate(60, 120);
    trial.world.set_sleep(true);
    Rigging rig(trial.world);
    trial.world.create_shapes(rig.ground.id(), Chain{{{-4, 60}, {-4, 0}, {4, 0}, {4, 60}}});
    Bodies bones;
    for (int i = 0; i < count; ++i) {
        const int row = i / 10;
        const Vec2 feet = Vec2{0.75 * (i % 10 - 4.5), 1.8 * row + 0.2} + trial.random.point(0.1F);
        for (const Body& bone : rig.add_ragdoll(feet, i + 1)) bones.push_back(bone);
    }
    EXPECT_LT(trial.worst_during(12, [&] { return rig.widest_gap(); }), 0.1F);
    EXPECT_LT(rig.widest_gap(), 0.005F);
    EXPECT_LT(top_speed(bones), 0.05F) << count << " ragdolls";
}

TEST(MachineFamilies, PendulumsKeepTheirSwing) {
    for_each_trial(0, 12, expect_pendulum_keeps_its_swing);
}

TEST(MachineFamilies, WhirlingBallsKeepTheirSpeed) {
    for_each_trial(100, 8, expect_whirling_ball_keeps_its_speed);
}

TEST(MachineFamilies, RopesBearTheirLoads) {
    for_each_trial(200, 4, expect_rope_bears_its_load);
}

TEST(MachineFamilies, TrussesBearTheirLoads) {
    for_each_trial(300, 8, expect_truss_bears_its_load);
}

TEST(MachineFamilies, StruckDoorsGainNoEnergy) {
    for_each_trial(400, 200, expect_struck_door_gains_no_energy);
}

TEST(MachineFamilies, FastPaddlesKeepTheirHinges) {
    for_each_trial(700, 6, expect_paddle_keeps_its_hinge);
}

TEST(MachineFamiliesSlow, ManyMoreOfTheSmallOnesHold) {
    for_each_trial(1000, 24, expect_rope_bears_its_load);
    for_each_trial(1100, 24, expect_truss_bears_its_load);
    for_each_trial(1200, 24, expect_paddle_keeps_its_hinge);
}

TEST(MachineFamiliesSlow, ClothHangs) {
    for_each_trial(1300, 8, expect_cloth_hangs);
}

TEST(MachineFamiliesSlow, TanksDrive) {
    for_each_trial(1400, 12, expect_tank_drives);
}

TEST(MachineFamiliesSlow, TwoHundredRagdollsKeepTheirLimbsAndFallAsleep) {
    for_each_trial(1601, 3, [](Trial& trial) {
        trial.limit_rate(60, 60);
        expect_ragdolls_come_to_rest(trial, 200);
        EXPECT_EQ(trial.world.profile().awake_bodies, 0U);
    });
}

TEST(MachineFamiliesSlow, HeapsOfRagdollsComeToRest) {
    for_each_trial(1500, 4, [](Trial& trial) { expect_ragdolls_come_to_rest(trial, trial.random.integer(20, 100)); });
}

} // namespace
} // namespace cairn::test
