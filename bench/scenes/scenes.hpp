// Scenes as plain data, in metres, kilograms and seconds, for any engine to load. Those in this file are the same
// bits on every platform.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <cairn/body.hpp>
#include <cairn/joints.hpp>
#include <cairn/math.hpp>

namespace cairn::scenes {

inline constexpr float time_step = 1.0F / 60;

// A circle about the body's origin where there are no `points`, a capsule where there are two, and otherwise their
// hull.
struct ShapeSpec {
    std::vector<Vec2> points{};
    float radius = 0; // Of a circle or a capsule.
    float density = 1;
    float friction = 0.6F;
    float restitution = 0;
    int group = 0;
    bool sensor = false;
    bool is_chain = false; // Ground that runs through the points, from left to right.
};

struct BodySpec {
    BodyType type = BodyType::Dynamic;
    Vec2 position{0, 0};
    float angle = 0;
    Vec2 velocity{0, 0};
    float angular_velocity = 0;
    int birth_step = 0; // The body is created just before this step.
    std::vector<ShapeSpec> shapes{};
    float damping = 0;
    bool fixed_rotation = false;
    bool is_bullet = false; // For an engine that must be told which bodies are fast.
};

// A revolute, wheel or distance joint between two bodies of step 0, by their places in the scene.
struct JointSpec {
    std::size_t a = 0;
    std::size_t b = 0;
    AnyJoint joint{};
};

struct Scene {
    std::vector<BodySpec> bodies{}; // In the order of their birth.
    std::vector<JointSpec> joints{};
    Vec2 gravity{0, -10};
    float pull = 0;   // An acceleration of every body toward the origin, which the game applies as a force.
    int lifetime = 0; // The steps after which a body that was born after step 0 is destroyed; 0 for never.

    [[nodiscard]] std::span<const BodySpec> born_at(int step) const;

    // The game's part of a step, for any engine. Both functions take a body's place in the scene.
    template <class Pull, class Destroy>
    void edit(int step, Pull pull_body, Destroy destroy) const {
        for (std::size_t body = 0; pull > 0 && body < bodies.size(); ++body) pull_body(body);
        if (lifetime == 0 || step <= lifetime) return;
        for (const BodySpec& body : born_at(step - lifetime)) destroy(static_cast<std::size_t>(&body - bodies.data()));
    }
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
