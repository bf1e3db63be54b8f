// Joints give the same bits on any lanes and threads, and after a rollback or a save.
#include "support/allocations.hpp"
#include "support/joint_samples.hpp"

namespace cairn::test {
namespace {

// One island of all types, some of which break, that hangs from static and kinematic bodies and has balls in it.
// A side of 42 gives over 3,200 joints, which are cut into four zones.
World mixed_net(int side, const WorldDef& def) {
    World world(def);
    Random random(5);
    std::vector<BodyId> knots;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side;
        const int column = i % side;
        const Vec2 place = 2.0F * Vec2(column, -row);
        BodyDef body{.position = place, .velocity = random.point(1)};
        if (row == 0 && column % 2 == 0) body.type = BodyType::Kinematic;
        if (row == 0 && column % 2 == 1) body = {.type = BodyType::Static, .position = place};
        knots.push_back(add(world, body, random_solid(random, 0.8F)).id());
        const auto tie = [&](int other, const Vec2& middle) {
            world.create_joint(knots[static_cast<std::size_t>(other)], knots.back(), random.pick(sample_joints(middle)),
                               {.collide = random.chance(0.5F), .break_force = random.chance(0.05F) ? 10.0F : 1e9F});
        };
        if (column > 0) tie(i - 1, place - Vec2{1, 0});
        if (row > 0) tie(i - side, place + Vec2{0, 1});
        if (random.chance(0.2F)) add(world, {.position = place + Vec2{1, -1}, .velocity = random.point(8)}, disc(0.6F));
    }
    return world;
}

void meddle(World& world, Random& random) {
    const std::vector<JointId> joints(world.joints().begin(), world.joints().end());
    const Joint joint = world[random.pick(joints)];
    const Body a = world[joint.body_a()];
    const Body b = world[joint.body_b()];
    switch (random.integer(0, 7)) {
    case 0:
        world.destroy(joint.id());
        break;
    case 1:
        world.destroy(b.id());
        break;
    case 2:
        world.create_joint(b.id(), a.id(), random.pick(sample_joints(a.position())));
        break;
    case 3:
        joint.set_collide(!joint.collide());
        break;
    case 4:
        a.set_enabled(!a.enabled());
        break;
    case 5:
        a.set_type(static_cast<BodyType>(random.integer(0, 2)));
        break;
    case 6:
        b.set_transform(b.position(), random.uniform(-3, 3));
        break;
    default:
        b.apply_angular_impulse(0.1F);
    }
}

// The hashes of the state and the events after each step.
std::vector<std::uint64_t> meddle_and_step(World& world, int first, int end) {
    std::vector<std::uint64_t> hashes;
    for (int step = first; step < end; ++step) {
        Random random(static_cast<std::uint64_t>(step));
        for (int edit = 0; edit < step % 3; ++edit) meddle(world, random);
        world.step(tick);
        hashes.push_back(world.state_hash());
        for (const JointEvent& event : world.events().joints_broken) hashes.push_back(event.joint.to_bits());
    }
    EXPECT_EQ(broken_invariant(world), "");
    return hashes;
}

TEST(JointBits, AreTheSameOnAnyLanesAndThreads) {
    for (const int substeps : {1, 2}) {
        const auto hashes = [&](Simd cap, int threads) {
            World world = mixed_net(42, {.solver = {.substeps = substeps}, .threads = threads, .max_simd = cap});
            const std::size_t joints = world.joint_count();
            std::vector<std::uint64_t> result = meddle_and_step(world, 0, 12);
            EXPECT_GT(world.profile().contacts, 200U);
            EXPECT_LT(world.joint_count() + 20, joints);
            return result;
        };
        const std::vector<std::uint64_t> expected = hashes(Simd::Scalar, 1);
        for (const Simd cap : {Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512}) {
            if (World({.max_simd = cap}).simd() != cap) continue;
            EXPECT_EQ(hashes(cap, 1), expected) << to_string(cap);
        }
        for (const int threads : {2, 3}) EXPECT_EQ(hashes(Simd::Best, threads), expected) << threads;
    }
}

TEST(JointBits, AreTheSameInACloneAfterARestoreAndFromASave) {
    for (const auto& [side, steps] : {std::pair(42, 6), std::pair(9, 60)}) {
        World world = mixed_net(side, {});
        World restored = mixed_net(5, {.threads = 2});
        for (int first = 0; first < 3 * steps; first += steps) {
            Random random(static_cast<std::uint64_t>(first));
            meddle(world, random);
            World copy = world.clone();
            World loaded = World::load(world.save());
            restored.restore(world);
            const std::vector<std::uint64_t> expected = meddle_and_step(world, first, first + steps);
            EXPECT_EQ(meddle_and_step(copy, first, first + steps), expected) << side << ", " << first;
            EXPECT_EQ(meddle_and_step(restored, first, first + steps), expected) << side << ", " << first;
            EXPECT_EQ(meddle_and_step(loaded, first, first + steps), expected) << side << ", " << first;
        }
    }
}

// Its rows are absent, beside those of a joint that has them.
TEST(JointLanes, LeaveABodyFreeWhoseTargetsSpringIsTooWeakForAFloat) {
    World world;
    const BodyId ground = world.create_body({.type = BodyType::Static});
    const BodyId held = world.create_body({.mass_properties = MassProperties{}});
    const BodyId free = world.create_body({.mass_properties = MassProperties{}});
    world.create_joint(ground, held, TargetJoint{.spring = {5, 1}});
    world.create_joint(ground, free, TargetJoint{.spring = {1e-30F, 0}});
    run(world, 1);
    EXPECT_NEAR(world[free].velocity().y, world.gravity().y, 1e-3);
}

TEST(JointMemory, IsNotAskedForInASteadyStep) {
    World world(sleepless);
    const BodyId ground = world.create_body({.type = BodyType::Static});
    std::vector<Joint> motors;
    for (int i = 0; i < 90; ++i) {
        const Vec2 place{40 * static_cast<float>(i), 0};
        BodyId last = ground;
        for (int link = 0; link < 5; ++link) {
            const Vec2 at = place + Vec2(2 * link, 0);
            const BodyId body = world.create_body({.position = at + Vec2{1, 0}, .mass_properties = MassProperties{}});
            motors.push_back(world[world.create_joint(last, body, sample_joints(at)[0])]);
            world.create_joint(last, body, sample_joints(at)[static_cast<std::size_t>(i % 9)]);
            last = body;
        }
    }
    run(world, 1);
    const World snapshot = world.clone();
    EXPECT_EQ(allocations_in([&] {
                  for (int step = 0; step < 60; ++step) {
                      motors[0].set_motor(Motor{static_cast<float>(step % 2), 3});
                      world.step(tick);
                  }
                  world.restore(snapshot);
              }),
              0U);
}

} // namespace
} // namespace cairn::test
