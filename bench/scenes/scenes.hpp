// Scenes as plain data, in metres, kilograms and seconds, for any engine to load. Each is the same bits on every
// platform. They assume a gravity of 10 m/s^2 toward -y.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <cairn/body.hpp>
#include <cairn/math.hpp>

namespace cairn::scenes {

inline constexpr float time_step = 1.0F / 60;

// The convex hull of `points` or, where there are none, a circle about the body's origin.
struct ShapeSpec {
    std::vector<Vec2> points{};
    float radius = 0; // Of a circle.
    float density = 1;
    float friction = 0.6F;
    float restitution = 0;
};

struct BodySpec {
    BodyType type = BodyType::Dynamic;
    Vec2 position{0, 0};
    float angle = 0;
    Vec2 velocity{0, 0};
    float angular_velocity = 0;
    int birth_step = 0; // The body is created just before this step.
    std::vector<ShapeSpec> shapes{};
};

// A revolute joint between two bodies of step 0, by their places in the scene.
struct PinSpec {
    std::size_t a = 0;
    std::size_t b = 0;
    Vec2 anchor{0, 0};
};

struct Scene {
    std::vector<BodySpec> bodies{}; // In the order of their birth.
    std::vector<PinSpec> pins{};

    [[nodiscard]] std::span<const BodySpec> born_at(int step) const;
};

// Unit boxes on the ground, whose top is at y = 0: `base` of them in the lowest row. The apex is the last body.
[[nodiscard]] Scene pyramid(int base);

// `count` separate pyramids, on shelves that make a square.
[[nodiscard]] Scene many_pyramids(int count, int base = 10);

// `count` separate towers of unit boxes, each box up to 1 cm off centre. They stand 100 to a shelf.
[[nodiscard]] Scene towers(int count, int height = 10);

// Boxes, circles and pentagons that fall into a bin, a wave every 5 steps: contacts begin and end in every step.
// The bin is `per_wave` + 2 wide, about x = 0.
[[nodiscard]] Scene rain(int waves, int per_wave, std::uint32_t seed = 7);

// `side` by `side` small boxes in a square drum, which turns about the origin and is 0.45 `side` + 1 wide.
[[nodiscard]] Scene tumbler(int side);

// A pyramid, and a heavy ball that is thrown through it. The ball is the last body.
[[nodiscard]] Scene topple(int base);

// `side` by `side` balls that are pinned to their neighbours, and hang from the middle of the top row.
[[nodiscard]] Scene joint_net(int side);

// `count` chains of 16 light links, each of which swings a ball of 100 times a link's mass.
[[nodiscard]] Scene loaded_chains(int count);

} // namespace cairn::scenes
