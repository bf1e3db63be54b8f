// Flush pieces are one surface, and real steps are still steps.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <ostream>
#include <vector>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

constexpr float snag_limit = 0.01F; // m/s

enum class Slider : std::uint8_t { Box, Disc, Capsule, RoundedBox };
constexpr std::array all_sliders{Slider::Box, Slider::Disc, Slider::Capsule, Slider::RoundedBox};

// Reaches `size` above and below its centre. All but the disc are too wide to tip.
Geometry slider_geometry(Slider slider, float size) {
    switch (slider) {
    case Slider::Box:
        return Polygon::box({1.2F * size, size});
    case Slider::Disc:
        return disc(size);
    case Slider::Capsule:
        return Capsule{.a = {-size, 0}, .b = {size, 0}, .radius = size};
    default:
        return Polygon::box({size, 0.7F * size}).rounded(0.3F * size);
    }
}

// A trip at a steady speed along the x axis of a frame that is turned by `angle`. The surface is below that axis.
struct Crossing {
    int seed = 0;
    Slider slider = Slider::Box;
    float size = 0;
    float pace = 0; // Signed.
    float friction = 0;
    float angle = 0;
    std::vector<float> joins{}; // Where the pieces begin and end, rising.

    [[nodiscard]] float length() const { return std::max(1.5F, 0.7F * std::abs(pace)); }
    [[nodiscard]] ShapeDef shape() const { return {.material = {.friction = friction}}; }
    [[nodiscard]] std::size_t tile_count() const { return joins.size() - 1; }
    [[nodiscard]] Vec2 tile_half(std::size_t i) const { return {(joins[i + 1] - joins[i]) / 2, 0.25F}; }
    [[nodiscard]] Vec2 tile_center(std::size_t i) const { return {(joins[i + 1] + joins[i]) / 2, -0.25F}; }
    [[nodiscard]] Polygon tile(std::size_t i) const { return Polygon::box(tile_half(i), tile_center(i)); }
};

std::ostream& operator<<(std::ostream& out, const Crossing& trip) {
    return out << "seed " << trip.seed << ", slider " << static_cast<int>(trip.slider) << " of size " << trip.size
               << " at " << trip.pace << " m/s, friction " << trip.friction << ", angle " << trip.angle;
}

// The frame makes a floor, a wall, a ceiling or any slope.
Crossing random_crossing(int seed) {
    Random random(static_cast<std::uint64_t>(seed));
    Crossing trip{.seed = seed, .slider = all_sliders[static_cast<std::size_t>(seed % 4)]};
    trip.size = random.uniform(0.1F, 0.6F);
    trip.pace = 0.1F * std::pow(300.0F, random.uniform(0, 1));
    if (random.chance(0.5F)) trip.pace = -trip.pace;
    trip.friction = seed % 8 < 4 ? 0 : 0.3F;
    trip.angle = random.chance(0.5F) ? static_cast<float>(random.integer(-1, 2)) * pi / 2 : random.uniform(-pi, pi);
    const float widest = random.uniform(0.2F, 1.2F);
    trip.joins = {(trip.pace > 0 ? 0 : -trip.length()) - 2};
    while (trip.joins.back() < (trip.pace > 0 ? trip.length() : 0) + 2) {
        trip.joins.push_back(trip.joins.back() + random.uniform(0.1F, widest));
    }
    return trip;
}

// Gravity presses the slider down, and pulls it along just as hard as friction holds it back. A disc rolls instead.
World world_for(const Crossing& trip) {
    const float pull = trip.slider == Slider::Disc ? 0 : std::copysign(10 * trip.friction, trip.pace);
    return World({.gravity = turned({pull, -10}, trip.angle), .sleep = false});
}

// The worst error of the slider's velocity. `edit` is called before each step, with the slider's place along the axis.
float worst_snag(World& world, const Crossing& trip, const Vec2& surface_velocity = {0, 0},
                 const std::function<void(float)>& edit = {}) {
    const Vec2 velocity = turned({trip.pace, 0}, trip.angle) + surface_velocity;
    const bool rolls = trip.slider == Slider::Disc && trip.friction > 0;
    const Body slider = add(world,
                            {.position = turned({0, trip.size}, trip.angle),
                             .angle = trip.angle,
                             .velocity = velocity,
                             .angular_velocity = rolls ? -trip.pace / trip.size : 0},
                            slider_geometry(trip.slider, trip.size), trip.shape());
    return worst_during(world, trip.length() / std::abs(trip.pace), [&] {
        if (edit) edit(turned(slider.position(), -trip.angle).x);
        return glm::distance(slider.velocity(), velocity);
    });
}

Body add_loose_tile(World& world, const Crossing& trip, std::size_t i) {
    return add(world,
               {.type = BodyType::Static, .position = turned(trip.tile_center(i), trip.angle), .angle = trip.angle},
               Polygon::box(trip.tile_half(i)), trip.shape());
}

std::vector<ShapeId> add_tile_strip(World& world, const Crossing& trip, BodyDef def = {.type = BodyType::Static}) {
    def.angle = trip.angle;
    const BodyId strip = world.create_body(def);
    std::vector<ShapeId> tiles;
    tiles.reserve(trip.tile_count());
    for (std::size_t i = 0; i < trip.tile_count(); ++i) {
        tiles.push_back(world.create_shape(strip, trip.tile(i), trip.shape()));
    }
    return tiles;
}

// It zigzags by a micrometre, as an editor's rounding would, so that its points are not merged away.
Chain rough_line(const Crossing& trip) {
    Chain chain;
    for (const float x : trip.joins) chain.points.emplace_back(x, chain.points.size() % 2 == 0 ? 0 : -1e-6F);
    return chain;
}

// Its underside is a saw, so that it takes many convex pieces.
Outline saw_backed_slab(const Crossing& trip, float depth) {
    Outline outline{.points = rough_line(trip).points};
    for (std::size_t i = trip.joins.size(); i-- > 0;) {
        outline.points.emplace_back(trip.joins[i], i % 2 == 0 ? -depth : -0.05F);
    }
    return outline;
}

std::size_t tile_under(const Crossing& trip, float x) {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(trip.joins, x) - trip.joins.begin());
    return std::clamp<std::size_t>(next, 1, trip.tile_count()) - 1;
}

void for_each_crossing(int first_seed, int count, const std::function<float(World&, const Crossing&)>& snag) {
    for (int seed = first_seed; seed < first_seed + count; ++seed) {
        const Crossing trip = random_crossing(seed);
        World world = world_for(trip);
        EXPECT_LT(snag(world, trip), snag_limit) << trip;
    }
}

float snag_on_loose_tiles(World& world, const Crossing& trip) {
    for (std::size_t i = 0; i < trip.tile_count(); ++i) add_loose_tile(world, trip, i);
    return worst_snag(world, trip);
}

float snag_on_chain(World& world, const Crossing& trip) {
    const BodyId ground = world.create_body({.type = BodyType::Static, .angle = trip.angle});
    EXPECT_EQ(world.create_shapes(ground, rough_line(trip), trip.shape()).size(), trip.tile_count());
    return worst_snag(world, trip);
}

float snag_on_outline(World& world, const Crossing& trip) {
    const BodyId ground = world.create_body({.type = BodyType::Static, .angle = trip.angle});
    EXPECT_GT(world.create_shapes(ground, saw_backed_slab(trip, 1), trip.shape()).size(), trip.tile_count() / 3);
    return worst_snag(world, trip);
}

TEST(Seams, BetweenStaticBodiesAreNotFelt) {
    for_each_crossing(0, 48, snag_on_loose_tiles);
}

TEST(Seams, BetweenTheShapesOfABodyAreNotFelt) {
    for_each_crossing(100, 48, [](World& world, const Crossing& trip) {
        add_tile_strip(world, trip);
        return worst_snag(world, trip);
    });
}

TEST(Seams, OfAChainAreNotFelt) {
    for_each_crossing(200, 48, snag_on_chain);
}

TEST(Seams, OfAnOutlineAreNotFelt) {
    for_each_crossing(300, 48, snag_on_outline);
}

TEST(SeamsSlow, AreNotFeltOnManyMoreTrips) {
    for_each_crossing(1000, 400, snag_on_loose_tiles);
    for_each_crossing(2000, 400, snag_on_chain);
    for_each_crossing(3000, 400, snag_on_outline);
}

TEST(Seams, OfAMovingPlatformAreNotFelt) {
    for_each_crossing(400, 48, [](World& world, const Crossing& trip) {
        const Vec2 velocity = Random(static_cast<std::uint64_t>(trip.seed)).point(2);
        add_tile_strip(world, trip, {.type = BodyType::Kinematic, .velocity = velocity});
        return worst_snag(world, trip, velocity);
    });
}

TEST(Seams, AreNotFeltWhileTilesAreMadeAgain) {
    for_each_crossing(500, 24, [](World& world, const Crossing& trip) {
        Bodies tiles;
        for (std::size_t i = 0; i < trip.tile_count(); ++i) tiles.push_back(add_loose_tile(world, trip, i));
        Random random(1);
        return worst_snag(world, trip, {0, 0}, [&](float x) {
            if (!random.chance(0.2F)) return;
            const std::size_t i = tile_under(trip, x + random.uniform(-1, 1));
            world.destroy(tiles[i].id());
            tiles[i] = add_loose_tile(world, trip, i);
        });
    });
}

TEST(Seams, AreNotFeltWhileTilesChangeTheirGeometry) {
    for_each_crossing(600, 24, [](World& world, const Crossing& trip) {
        const std::vector<ShapeId> tiles = add_tile_strip(world, trip);
        Random random(1);
        return worst_snag(world, trip, {0, 0}, [&](float x) {
            if (!random.chance(0.2F)) return;
            const std::size_t i = tile_under(trip, x + random.uniform(-1, 1));
            const float half_depth = random.uniform(0.05F, 1);
            world[tiles[i]].set_geometry(
                Polygon::box({trip.tile_half(i).x, half_depth}, {trip.tile_center(i).x, -half_depth}));
        });
    });
}

TEST(Seams, AreNotFeltWhileAnOutlineIsDugFromBelow) {
    for_each_crossing(700, 24, [](World& world, const Crossing& trip) {
        const BodyId ground = world.create_body({.type = BodyType::Static, .angle = trip.angle});
        world.create_shapes(ground, saw_backed_slab(trip, 1), trip.shape());
        Random random(1);
        return worst_snag(world, trip, {0, 0}, [&](float) {
            if (!random.chance(0.05F)) return;
            world.replace_shapes(ground, saw_backed_slab(trip, random.uniform(0.2F, 1)), trip.shape());
        });
    });
}

// Square cells, four rows deep, under the x axis.
void add_cell_floor(World& world, float cell, float length, const ShapeDef& shape) {
    for (int column = 0; static_cast<float>(column) * cell < length + 2; ++column) {
        for (int row = 0; row < 4; ++row) {
            add_static(world, cell * Vec2{column, -0.5 - row} - Vec2{1, 0}, square(cell / 2), shape);
        }
    }
}

TEST(Seams, OfAFineTileMapAreNotFelt) {
    for (const Slider slider : all_sliders) {
        for (const float pace : {1.0F, 20.0F}) {
            const Crossing trip{.slider = slider, .size = 0.4F, .pace = pace};
            World world = world_for(trip);
            add_cell_floor(world, 0.08F, trip.length(), trip.shape());
            EXPECT_LT(worst_snag(world, trip), snag_limit) << trip;
        }
    }
}

TEST(Seams, DoNotDeflectABounce) {
    Random random(3);
    for (int round = 0; round < 500; ++round) {
        World world(weightless);
        add_cell_floor(world, random.uniform(0.2F, 1), 4, elastic);
        const float pace = std::pow(100.0F, random.uniform(0, 1));
        const Vec2 velocity = turned({pace, 0}, -random.uniform(0.3F, pi / 2));
        const BodyDef start{.position = {random.uniform(0, 1), 0.8F}, .velocity = velocity, .fixed_rotation = true};
        const Body body = add(world, start, slider_geometry(random.pick(all_sliders), 0.3F), elastic);
        run(world, 2 / pace + 2 * tick);
        EXPECT_TRUE(is_near(body.velocity(), {velocity.x, -velocity.y}, 0.005F * pace)) << round;
    }
}

TEST(Seams, DoNotCatchABodyThatStartsSunk) {
    for (const Slider slider : all_sliders) {
        for (const float depth : {0.005F, 0.03F, 0.1F}) {
            for (const float pace : {1.0F, 8.0F}) {
                World world(sleepless);
                add_cell_floor(world, 0.5F, pace, slippery);
                const BodyDef start{.position = {0, 0.3F - depth}, .velocity = {pace, 0}, .fixed_rotation = true};
                const Body body = add(world, start, slider_geometry(slider, 0.3F));
                run(world, 1);
                SCOPED_TRACE(testing::Message() << static_cast<int>(slider) << ", " << depth << " deep at " << pace);
                EXPECT_TRUE(is_near(body.velocity(), {pace, 0}, snag_limit));
                EXPECT_NEAR(body.position().y, 0.3, 0.003);
            }
        }
    }
}

TEST(Seams, OfADynamicRaftAreNotFelt) {
    for (const Slider slider : all_sliders) {
        World world(sleepless);
        add_ground(world, slippery, {0, -0.5F});
        const BodyId raft = world.create_body();
        for (int x = -2; x < 10; ++x) world.create_shape(raft, Polygon::box({0.5F, 0.25F}, {x, -0.25F}), slippery);
        const Crossing trip{.slider = slider, .size = 0.3F, .pace = 8};
        EXPECT_LT(worst_snag(world, trip), snag_limit) << trip;
    }
}

TEST(Seams, AreNotFeltByABodyOfSeveralShapes) {
    for (const float pace : {0.5F, 4.0F, 20.0F}) {
        World world(sleepless);
        add_cell_floor(world, 0.5F, pace, slippery);
        const BodyId sled = world.create_body({.position = {0, 0.2F}, .velocity = {pace, 0}});
        for (const float x : {-0.4F, 0.0F, 0.4F}) world.create_shape(sled, Polygon::box({0.2F, 0.2F}, {x, 0}));
        const auto change = [&] { return glm::distance(world[sled].velocity(), {pace, 0}); };
        EXPECT_LT(worst_during(world, 1, change), snag_limit) << pace;
    }
}

TEST(Seams, DoNotCatchAJumpOutOfACorner) {
    for (const Slider slider : all_sliders) {
        World world(sleepless);
        add_cell_floor(world, 0.25F, 1, slippery);
        const Body body = add(world, {.position = {0, 0.3F}, .fixed_rotation = true}, slider_geometry(slider, 0.3F));
        const float wall = reach_along(world, body, {1, 0});
        for (int row = 0; row < 20; ++row) add_static(world, {wall + 0.125F, 0.25 * row}, square(0.125F), slippery);
        for (int step = -30; step < 60; ++step) {
            if (step == 0) body.set_velocity({3, 8});
            body.apply_force({30 * body.mass(), 0});
            world.step(tick);
        }
        EXPECT_TRUE(is_near(body.velocity(), {0, -2}, snag_limit)) << static_cast<int>(slider);
    }
}

TEST(Seams, DoNotSlowAFallAlongAWall) {
    for (const Slider slider : all_sliders) {
        for (const float press : {0.0F, 5.0F, 50.0F}) {
            World world(sleepless);
            for (int y = -25; y < 2; ++y) add_static(world, {0.5F, y}, square(), slippery);
            const Body body = add(world, {.position = {-0.3F, 0}, .angle = pi / 2}, slider_geometry(slider, 0.3F));
            for (int step = 1; step <= 120; ++step) {
                body.apply_force({press * body.mass(), 0});
                world.step(tick);
                ASSERT_TRUE(is_near(body.velocity(), {0, -10 * tick * static_cast<float>(step)}, snag_limit))
                    << "slider " << static_cast<int>(slider) << ", pressed at " << press << ", step " << step;
            }
        }
    }
}

TEST(Seams, DoNotJamACorridorThatJustFits) {
    for (const Slider slider : all_sliders) {
        for (const float pace : {0.5F, 4.0F, 20.0F}) {
            World world(sleepless);
            for (int x = -2; x < 44; ++x) {
                add_static(world, {x, -1}, square(), slippery);
                add_static(world, {x + 0.3, 1}, square(), slippery);
            }
            const Body body = add(world, {.velocity = {pace, 0}}, slider_geometry(slider, 0.5F));
            const auto change = [&] { return glm::distance(body.velocity(), {pace, 0}); };
            EXPECT_LT(worst_during(world, 2, change), snag_limit) << static_cast<int>(slider) << " at " << pace;
        }
    }
}

TEST(Seams, DoNotDeflectALanding) {
    Random random(2);
    for (int round = 0; round < 100; ++round) {
        World world(sleepless);
        for (int x = -3; x < 25; ++x) add_static(world, {x, -0.5F}, square(), slippery);
        const BodyDef start{.position = {random.uniform(0, 1), random.uniform(0.4F, 1.5F)},
                            .velocity = {random.uniform(0, 20), random.uniform(-20, 0)}};
        const Body body = add(world, start, slider_geometry(random.pick(all_sliders), 0.3F));
        run(world, 1);
        EXPECT_TRUE(is_near(body.velocity(), {start.velocity.x, 0}, snag_limit)) << round;
    }
}

// Each corner takes the part of the velocity that points into the next side, and no more.
TEST(Seams, ADiscGoesRoundTheInsideOfALoop) {
    constexpr int sides = 48;
    constexpr float corner = 2 * pi / sides;
    for (const float pace : {1.0F, 5.0F, 15.0F}) {
        World world(weightless);
        Chain loop{.loop = true};
        for (int i = 0; i < sides; ++i) loop.points.push_back(turned({0, -5}, corner * (static_cast<float>(i) + 0.5F)));
        world.create_shapes(world.create_body({.type = BodyType::Static}), loop, slippery);
        const Body ball =
            add(world, {.position = {0, 0.3F - 5 * std::cos(corner / 2)}, .velocity = {pace, 0}}, disc(0.3F));
        for (int step = 0; step < 1000 && ball.position().y < 0; ++step) world.step(tick);
        EXPECT_NEAR(speed(ball) / pace, std::pow(std::cos(corner), sides / 4), 0.02) << pace;
    }
}

// Slides a body along tiles into `obstacle`, whose left face is at x = 0.
void expect_stop_at(const Geometry& obstacle, Slider slider, float pace) {
    World world(sleepless);
    for (int x = -4; x < 4; ++x) add_static(world, {x + 0.5, -0.5F}, square(), slippery);
    add_static(world, {0, 0}, obstacle, slippery);
    const Body body = add(world, {.position = {-1, 0.3F}, .velocity = {pace, 0}, .fixed_rotation = true},
                          slider_geometry(slider, 0.3F));
    const auto nose = [&] { return reach_along(world, body, {1, 0}); };
    EXPECT_NEAR(worst_during(world, 2, nose), 0, 0.005) << static_cast<int>(slider) << " at " << pace;
    EXPECT_LT(speed(body), snag_limit) << static_cast<int>(slider) << " at " << pace;
}

TEST(RealEdges, AStepStopsABox) {
    for (const float height : {0.005F, 0.02F, 0.2F}) {
        SCOPED_TRACE(height);
        for (const float pace : {0.5F, 4.0F, 30.0F}) {
            expect_stop_at(Polygon::box({0.5F, 0.5F}, {0.5F, height - 0.5F}), Slider::Box, pace);
        }
    }
}

TEST(RealEdges, AWallStopsEveryShape) {
    for (const Slider slider : all_sliders) {
        for (const float pace : {0.5F, 4.0F, 30.0F}) {
            expect_stop_at(Polygon::box({0.5F, 0.5F}, {0.5F, 0.5F}), slider, pace);
            expect_stop_at(Segment{.a = {0, 0}, .b = {0, 1}}, slider, pace);
        }
    }
}

TEST(RealEdges, ALowLintelStopsABox) {
    for (const float pace : {0.5F, 4.0F, 30.0F}) {
        expect_stop_at(Polygon::box({0.5F, 0.5F}, {0.5F, 1.09F}), Slider::Box, pace);
    }
}

TEST(RealEdges, ARampTurnsABodyUpward) {
    for (const Slider slider : {Slider::Box, Slider::Disc}) {
        for (const float slope : {0.05F, 0.3F, 0.8F}) {
            World world(weightless);
            for (int x = -4; x < 4; ++x) add_static(world, {x + 0.5, -0.5F}, square(), slippery);
            add_static(world, {0, 0}, Polygon::hull({{0, 0}, {9, 0}, {9, 9 * std::tan(slope)}}), slippery);
            const Body body = add(world, {.position = {-1, 0.3F}, .velocity = {4, 0}, .fixed_rotation = true},
                                  slider_geometry(slider, 0.3F));
            run(world, 1);
            EXPECT_TRUE(is_near(body.velocity(), turned({4 * std::cos(slope), 0}, slope), snag_limit)) << slope;
        }
    }
}

TEST(RealEdges, ADiscRestsOnTheCornersOfAGap) {
    World world(sleepless);
    for (const float x : {-1.8F, -0.8F, 0.8F, 1.8F}) add_static(world, {x, -0.5F}, square(), slippery);
    const Body ball = add(world, {.position = {0.05F, 0.6F}}, disc(0.5F));
    run(world, 5);
    EXPECT_TRUE(is_near(ball.position(), {0, 0.4F}, 0.003F));
}

// From a few contacts on one body, past the last colour, to hundreds.
TEST(Seams, LetALongPlankRestOnAnyNumberOfTiles) {
    for (const int tiles : {6, 9, 12, 16, 20, 25, 31, 33, 40, 64, 300}) {
        World world;
        const float half = 0.1F * static_cast<float>(tiles);
        for (int i = 0; i < tiles; ++i)
            add_static(world, {0.2F * static_cast<float>(i) + 0.1F - half, -0.1F}, square(0.1F));
        const Body plank = add(world, {.position = {0, 0.1}}, Polygon::box({half, 0.1F}));
        run(world, 1);
        EXPECT_FALSE(plank.awake()) << tiles;
        EXPECT_NEAR(plank.position().y, 0.1F, 0.001F) << tiles;
    }
}

} // namespace
} // namespace cairn::test
