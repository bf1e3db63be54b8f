// Nothing passes through anything, at any speed, and what misses is left alone.
#include <array>
#include <cmath>
#include <cstdint>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

enum class Walls : std::uint8_t { Boxes, Segments, Loop };

void add_thin_room(World& world, Walls walls, const Vec2& half, const ShapeDef& shape) {
    const Chain loop{.points = {-half, {half.x, -half.y}, half, {-half.x, half.y}}, .loop = true};
    if (walls == Walls::Boxes) {
        add_room(world, half, shape);
    } else if (walls == Walls::Loop) {
        world.create_shapes(world.create_body({.type = BodyType::Static}), loop, shape);
    } else {
        for (std::size_t i = 0; i < 4; ++i) {
            add_static(world, {0, 0}, Segment{.a = loop.points[i], .b = loop.points[(i + 1) % 4]}, shape);
        }
    }
}

Body add_random_shot(World& world, Random& random, const Vec2& position) {
    const float reach = 0.02F * std::pow(25.0F, random.uniform(0, 1));
    const Geometry geometry = random.chance(0.15F) ? Polygon::box({reach, reach / 10}) : random_solid(random, reach);
    const float heading = random.uniform(-pi, pi);
    const BodyDef def{.position = position,
                      .angle = random.uniform(-pi, pi),
                      .velocity = turned({random.uniform(10, 1000), 0}, heading),
                      .angular_velocity = random.chance(0.5F) ? random.uniform(-100, 100) : 0};
    const Material material{.friction = random.chance(0.3F) ? 0 : random.uniform(0, 1),
                            .restitution = random.pick(std::array{0.0F, 0.3F, 0.8F, 1.0F})};
    return add(world, def, geometry, {.material = material});
}

bool is_inside_room(const ConstBody& body, const Vec2& half) {
    return std::abs(body.center().x) < half.x && std::abs(body.center().y) < half.y;
}

testing::AssertionResult shot_stays_in(int seed) {
    Random random(static_cast<std::uint64_t>(seed));
    World world(seed % 2 == 0 ? sleepless : weightless);
    const Vec2 half{random.uniform(2, 8), random.uniform(2, 8)};
    add_thin_room(world, static_cast<Walls>(seed % 3), half, {});
    const Body shot = add_random_shot(world, random, random.point(1.4F));
    const float start = energy(world);
    for (int step = 0; step < 20; ++step) {
        world.step(tick);
        if (!is_inside_room(shot, half)) {
            return testing::AssertionFailure() << "shot " << seed << " is out after step " << step;
        }
        if (const float ratio = energy(world) / start; !(ratio < 1.01F) && world.gravity().y == 0) {
            return testing::AssertionFailure() << "shot " << seed << " has " << ratio << " of its energy at " << step;
        }
    }
    return testing::AssertionSuccess();
}

TEST(Shots, StayInAClosedRoomAndGainNoEnergy) {
    for (int seed = 0; seed < 500; ++seed) EXPECT_TRUE(shot_stays_in(seed));
}

TEST(ShotsSlow, TenThousandStayInAClosedRoomAndGainNoEnergy) {
    for (int seed = 500; seed < 10'500; ++seed) EXPECT_TRUE(shot_stays_in(seed));
}

TEST(Shots, ThatHitEachOtherStayInTheRoom) {
    for (int seed = 0; seed < 12; ++seed) {
        Random random(static_cast<std::uint64_t>(seed));
        World world(sleepless);
        const Vec2 half{4, 3};
        add_thin_room(world, static_cast<Walls>(seed % 3), half, {});
        Bodies shots;
        for (int i = 0; i < 12; ++i) shots.push_back(add_random_shot(world, random, 1.2F * Vec2{i % 4 - 2, i / 4 - 1}));
        const auto count_outside = [&] {
            float count = 0;
            for (const Body& shot : shots) count += is_inside_room(shot, half) ? 0.0F : 1.0F;
            return count;
        };
        EXPECT_EQ(worst_during(world, 0.5F, count_outside), 0) << seed;
    }
}

TEST(Shots, HaveNoSpeedCap) {
    World world(weightless);
    const Body shot = add(world, {.velocity = {60'000, 0}, .angular_velocity = 5000}, square(0.1F));
    run(world, 1);
    EXPECT_EQ(shot.velocity().x, 60'000);
    EXPECT_EQ(shot.angular_velocity(), 5000);
    EXPECT_NEAR(shot.position().x, 60'000, 1);
}

// A frictionless disc flies along x from the left, toward x = 0.
struct Bullet {
    float pace;
    float radius;
    float restitution;
    float start;

    explicit Bullet(Random& random)
        : pace(random.uniform(20, 1000)), radius(random.uniform(0.01F, 0.1F)), restitution(random.uniform(0, 1)),
          start(-0.5F - random.uniform(0, 2) * pace * tick) {}

    [[nodiscard]] Body fire(World& world, float y = 0) const {
        return add(world, {.position = {start, y}, .velocity = {pace, 0}}, disc(radius),
                   {.density = 10, .material = {.friction = 0, .restitution = restitution}});
    }
};

TEST(Bullets, ShareTheirMomentumWithAThinPlate) {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        World world(weightless);
        const Bullet bullet(random);
        const Body plate = add(world, {}, Polygon::box({0.01F, 1}), {.density = random.uniform(0.1F, 50)});
        const Body shot = bullet.fire(world);
        const float impulse = (1 + bullet.restitution) * bullet.pace / (1 / shot.mass() + 1 / plate.mass());
        run(world, 6 * tick);
        EXPECT_TRUE(is_near(shot.velocity(), {bullet.pace - impulse / shot.mass(), 0}, 0.01F * bullet.pace)) << round;
        EXPECT_NEAR(plate.velocity().x * plate.mass() / impulse, 1, 0.01) << round;
        EXPECT_LT(shot.position().x, plate.position().x) << round;
    }
}

// The rod is heavy enough for the bullet to bounce back, so they meet once.
TEST(Bullets, SpinARodThatTheyHitOffCentre) {
    Random random(2);
    for (int round = 0; round < 200; ++round) {
        World world(weightless);
        Bullet bullet(random);
        bullet.restitution = random.uniform(0.5F, 1);
        const float lever = random.uniform(0.2F, 0.9F);
        const Body rod = add(world, {}, Polygon::box({0.01F, 1}), {.density = 2000});
        const Body shot = bullet.fire(world, lever);
        const float impulse =
            (1 + bullet.restitution) * bullet.pace / (1 / shot.mass() + 1 / rod.mass() + lever * lever / rod.inertia());
        run(world, 6 * tick);
        EXPECT_NEAR(rod.angular_velocity() * rod.inertia() / (-lever * impulse), 1, 0.01) << round;
        EXPECT_TRUE(is_near(shot.velocity(), {bullet.pace - impulse / shot.mass(), 0}, 0.01F * bullet.pace)) << round;
    }
}

TEST(Bullets, BounceOffAThinKinematicWall) {
    Random random(3);
    for (int round = 0; round < 200; ++round) {
        World world(weightless);
        const Bullet bullet(random);
        const float wall_pace = random.uniform(-300, bullet.pace / 3);
        const Geometry geometry = round % 2 == 0 ? Geometry(Polygon::box({0.01F, 1})) : Segment{{0, -1}, {0, 1}};
        const Body wall = add(world, {.type = BodyType::Kinematic, .velocity = {wall_pace, 0}}, geometry);
        const Body shot = bullet.fire(world);
        const float closing = bullet.pace - wall_pace;
        run(world, 8 * tick);
        EXPECT_TRUE(is_near(shot.velocity(), {wall_pace - bullet.restitution * closing, 0}, 0.01F * closing)) << round;
        EXPECT_LT(shot.position().x, wall.position().x) << round;
    }
}

TEST(Bullets, DoNotKnockAPlateThroughTheWallBehindIt) {
    Random random(4);
    for (int round = 0; round < 100; ++round) {
        World world(weightless);
        const Bullet bullet(random);
        const float wall = random.uniform(0.02F, 2);
        add_static(world, {wall, 0}, Segment{{0, -1000}, {0, 1000}});
        const Body plate = add(world, {}, Polygon::box({0.01F, 0.5F}), {.density = random.uniform(1, 20)});
        const Body shot = bullet.fire(world);
        const auto farthest = [&] { return worse(plate.position().x, shot.position().x); };
        EXPECT_LT(worst_during(world, 10 * tick, farthest), wall) << round;
    }
}

TEST(Bullets, OnCrossingPathsMeetOnlyIfTheyArriveTogether) {
    for (const float pace : {50.0F, 300.0F, 1000.0F}) {
        for (const float lag : {0.0F, 0.3F}) {
            World world(weightless);
            const Body east = add(world, {.position = {-7, 0}, .velocity = {pace, 0}}, disc(0.1F), elastic);
            add(world, {.position = {0, -7 - lag}, .velocity = {0, pace}}, disc(0.1F), elastic);
            run(world, 0.25F);
            // They come within lag / sqrt(2), and touch within 0.2.
            EXPECT_TRUE(is_near(east.velocity(), lag == 0 ? Vec2{0, pace} : Vec2{pace, 0}, 0.01F * pace))
                << pace << " m/s, lag " << lag;
        }
    }
}

TEST(NearMisses, StayMissesAtAnySpeed) {
    Random random(5);
    for (int round = 0; round < 400; ++round) {
        World world(weightless);
        const BodyType type = random.pick(std::array{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic});
        const BodyDef still{.type = type, .angle = random.uniform(-pi, pi)};
        const Body obstacle = add(world, still, random_solid(random, 1));
        const float pace = 2 * std::pow(500.0F, random.uniform(0, 1));
        const BodyDef flying{.angle = random.uniform(-pi, pi), .velocity = {pace, 0}};
        const Body shot = add(world, flying, random_solid(random, 0.2F));
        const float height = reach_along(world, obstacle, {0, 1}) + reach_along(world, shot, {0, -1}) + 0.002F;
        shot.set_transform({-1.5F - random.uniform(0, 1) * pace * tick, height}, flying.angle);
        run(world, 3 / pace + 3 * tick);
        EXPECT_TRUE(is_near(shot.velocity(), {pace, 0}, 1e-4F)) << round;
    }
}

TEST(NearMisses, StayMissesBesideASpinningRod) {
    for (const float spin : {10.0F, 60.0F, 300.0F}) {
        World world(weightless);
        const Body rod = add(world, {.angular_velocity = spin}, Capsule{.a = {-1, 0}, .b = {1, 0}, .radius = 0.02F});
        add_static(world, {0, 1.125F}, disc(0.1F));
        run(world, 1);
        EXPECT_NEAR(rod.angular_velocity() / spin, 1, 1e-4) << spin;
    }
}

TEST(SpinningRods, BounceOffAPin) {
    Random random(6);
    for (int round = 0; round < 100; ++round) {
        World world(weightless);
        const float spin = random.uniform(20, 400);
        const float lever = random.uniform(0.6F, 0.9F);
        // So heavy that it only turns. It meets the pin when it lies along x.
        const BodyDef def{.angle = random.uniform(-2.8F, -0.3F),
                          .angular_velocity = spin,
                          .mass_properties = MassProperties{.mass = 1e4F, .inertia = 1}};
        const Body rod = add(world, def, Polygon::box({1, 0.01F}), elastic);
        add_static(world, {lever, 0.03F}, disc(0.02F), elastic);
        // Until it is half way back to the pin's other side.
        const float seconds = (1.5F - def.angle) / spin;
        const float steps = std::ceil(seconds / tick);
        run(world, seconds, seconds / steps);
        EXPECT_NEAR(rod.angular_velocity() / -spin, 1, 0.01) << round << ": " << spin << " rad/s";
    }
}

// The ball leaves along the flipper's normal at twice the speed of the point that hits it.
TEST(Flippers, HitABallThatTheySweepPastWithinAStep) {
    Random random(7);
    for (int round = 0; round < 100; ++round) {
        World world(weightless);
        const float spin = random.uniform(10, 150);
        const float lever = random.uniform(0.5F, 0.9F); // Nearer the pivot, the flipper would catch it again.
        const BodyDef def{.type = BodyType::Kinematic, .angle = random.uniform(-1, -0.1F), .angular_velocity = spin};
        add(world, def, Capsule{.a = {0, 0}, .b = {1, 0}, .radius = 0.01F}, elastic);
        const Body ball = add(world, {.position = {lever, 0.04F}}, disc(0.03F), elastic);
        run(world, -def.angle / spin + 2 * tick);
        const float expected = 2 * spin * lever;
        EXPECT_TRUE(is_near(ball.velocity(), {0, expected}, 0.02F * expected)) << round << ": " << spin << " rad/s";
    }
}

} // namespace
} // namespace cairn::test
