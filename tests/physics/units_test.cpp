// Physics does not depend on the unit of length, on which way is up, or on where the origin is.
#include <cmath>

#include "support/measure.hpp"

namespace cairn::test {
namespace {

// A world that is built and read in metres with y up, whatever its own units.
class ScaledWorld {
public:
    explicit ScaledWorld(const Vec2& scale, bool sleep = false)
        : world({.gravity = {0, -10 * scale.y}, .sleep = sleep, .units_per_meter = scale.x}), scale_(scale) {
        add_box({.type = BodyType::Static, .position = {0, -1}}, {3, 1});
    }

    Body add_box(const BodyDef& def, const Vec2& half, const ShapeDef& shape = {}) {
        return add_scaled(def, Polygon::box(half * scale_.x), shape);
    }
    Body add_disc(const BodyDef& def, float radius, const ShapeDef& shape = {}) {
        return add_scaled(def, disc(radius * scale_.x), shape);
    }

    [[nodiscard]] Vec2 position(const Body& body) const { return body.position() / scale_; }
    [[nodiscard]] Vec2 velocity(const Body& body) const { return body.velocity() / scale_; }

    World world;

private:
    Body add_scaled(BodyDef def, const Geometry& geometry, ShapeDef shape) {
        def.position *= scale_;
        def.velocity *= scale_;
        def.angle *= scale_.y / scale_.x;
        shape.density /= scale_.x * scale_.x;
        return add(world, def, geometry, shape);
    }

    Vec2 scale_;
};

const Vec2 pixels_down{100, -100};

using ScaledScene = Bodies (*)(ScaledWorld&);

void expect_same_in_pixels(ScaledScene scene, float seconds) {
    ScaledWorld metres({1, 1});
    ScaledWorld pixels(pixels_down);
    const Bodies in_metres = scene(metres);
    const Bodies in_pixels = scene(pixels);
    for (long step = 0; step < std::lround(seconds / tick); ++step) {
        metres.world.step(tick);
        pixels.world.step(tick);
        for (std::size_t i = 0; i < in_metres.size(); ++i) {
            ASSERT_TRUE(is_near(pixels.position(in_pixels[i]), metres.position(in_metres[i]), 0.005F))
                << "body " << i << ", step " << step;
        }
    }
}

TEST(PixelUnits, BouncesAreTheSame) {
    expect_same_in_pixels(
        [](ScaledWorld& scaled) {
            const ShapeDef bouncy{.material = {.restitution = 0.6F}};
            return Bodies{scaled.add_disc({.position = {-2, 3}, .velocity = {0.3F, 0}}, 0.25F, bouncy),
                          scaled.add_box({.position = {2, 2}}, {0.5F, 0.2F}, bouncy)};
        },
        5);
}

TEST(PixelUnits, SlidingRollingAndTippingAreTheSame) {
    expect_same_in_pixels(
        [](ScaledWorld& scaled) {
            const ShapeDef rough{.material = {.friction = 0.4F, .static_friction = 0.7F}};
            return Bodies{scaled.add_box({.position = {-2.5F, 0.1F}, .velocity = {3, 0}}, {0.3F, 0.1F}, rough),
                          scaled.add_box({.position = {0, 1}, .angle = 0.3F}, {0.4F, 0.3F}, rough),
                          scaled.add_disc({.position = {1, 0.2F}, .velocity = {0.8F, 0}}, 0.2F, rough)};
        },
        3);
}

TEST(PixelUnits, ATowerWithAHeavyTopIsTheSame) {
    expect_same_in_pixels(
        [](ScaledWorld& scaled) {
            Bodies tower;
            for (int level = 0; level < 15; ++level) {
                tower.push_back(scaled.add_box({.position = {0.01 * (level % 2), level + 0.5}}, {0.5F, 0.5F},
                                               {.density = level == 14 ? 100.0F : 1.0F}));
            }
            return tower;
        },
        5);
}

TEST(PixelUnits, OverlapsPartTheSame) {
    expect_same_in_pixels(
        [](ScaledWorld& scaled) {
            return Bodies{scaled.add_box({.position = {0, 0.2F}}, {0.5F, 0.5F})};
        },
        1);
}

TEST(PixelUnits, ABulletReboundsFromAThinWall) {
    ScaledWorld pixels(pixels_down);
    pixels.add_box({.type = BodyType::Static, .position = {20, 5}}, {0.01F, 2});
    const Body bullet = pixels.add_disc({.position = {0, 5}, .velocity = {700, 0}}, 0.02F, elastic);
    run(pixels.world, 5 * tick);
    EXPECT_NEAR(pixels.velocity(bullet).x / -700, 1, 0.005);
}

TEST(PixelUnits, TilesWithinAMillimetreOfFlushAreOneFloor) {
    ScaledWorld pixels(pixels_down);
    for (int x = -1; x < 12; ++x) {
        pixels.add_box({.type = BodyType::Static, .position = {x, 4.5 - 0.0005 * (x % 2)}}, {0.5F, 0.5F}, slippery);
    }
    const Body box = pixels.add_box({.position = {0, 5.3F}, .velocity = {4, 0}}, {0.35F, 0.3F}, slippery);
    run(pixels.world, 2);
    EXPECT_NEAR(pixels.velocity(box).x, 4, 0.01);
}

TEST(PixelUnits, SleepComesAtTheSameSpeeds) {
    for (const float pace : {0.005F, 0.02F}) {
        ScaledWorld metres({1, 1}, true);
        ScaledWorld pixels(pixels_down, true);
        for (ScaledWorld* scaled : {&metres, &pixels}) {
            const Body box = scaled->add_box({.position = {0, 0.5F}, .velocity = {pace, 0}}, {0.5F, 0.5F}, slippery);
            run(scaled->world, 3);
            EXPECT_EQ(box.awake(), pace > 0.01F) << pace << " m/s, units " << scaled->world.units_per_meter();
        }
    }
}

class FarFromTheOrigin : public testing::TestWithParam<int> {
protected:
    Vec2 base = turned({1000, 0}, static_cast<float>(GetParam()) * pi / 180);
    World world{sleepless};
    Body ground = add_ground(world, {}, base);
};

TEST_P(FarFromTheOrigin, ATowerStands) {
    const Bodies tower = add_tower(world, 20, 0.01F, base);
    EXPECT_LT(drift(world, 5, 5), 0.05F);
    EXPECT_LT(top_speed(tower), 0.01F);
}

TEST_P(FarFromTheOrigin, APyramidStands) {
    const Bodies pyramid = add_pyramid(world, 10, 0, base);
    EXPECT_LT(drift(world, 3, 2), 0.03F);
    EXPECT_LT(top_speed(pyramid), 0.01F);
}

TEST_P(FarFromTheOrigin, ABoxBears1000TimesItsMass) {
    add_tower(world, 1, 0, base);
    const Body heavy = add(world, {.position = base + Vec2{0, 1.7F}}, square(), {.density = 1000});
    run(world, 3);
    EXPECT_TRUE(is_near(heavy.position() - base, {0, 1.5F}, 0.05F));
}

TEST_P(FarFromTheOrigin, TilesAreOneFloor) {
    for (int i = -2; i < 40; ++i) add_static(world, base + Vec2{0.3 * i, 4.85}, square(0.15F), slippery);
    const Body box = add(world, {.position = base + Vec2{0, 5.3F}, .velocity = {4, 0}}, square(0.3F));
    EXPECT_LT(worst_during(world, 2, [&] { return glm::distance(box.velocity(), {4, 0}); }), 0.01F);
}

INSTANTIATE_TEST_SUITE_P(AtBearing, FarFromTheOrigin, testing::Values(0, 90, 225));

} // namespace
} // namespace cairn::test
