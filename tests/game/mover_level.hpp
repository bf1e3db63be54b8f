#pragma once

#include <cairn/cairn.hpp>

namespace cairn::test {

// A world and a mover, which are stepped as a game would.
struct MoverLevel {
    static constexpr float dt = 1.0F / 60;
    static constexpr float skin = 0.005F;

    ShapeId add_box(const Vec2& lower, const Vec2& upper, const ShapeDef& def = {}, BodyType type = BodyType::Static) {
        const BodyId body = world.create_body({.type = type, .position = (lower + upper) / 2.0F});
        return world.create_shape(body, Polygon::box((upper - lower) / 2.0F), def);
    }

    ShapeId add_floor(const ShapeDef& def = {}) { return add_box({-100, -1}, {100, 0}, def); }

    ShapeId add_static(const Geometry& geometry) {
        return world.create_shape(world.create_body({.type = BodyType::Static}), geometry);
    }

    Body body_of(ShapeId shape) { return world[world[shape].body()]; }

    void wait(int steps) {
        for (int step = 0; step < steps; ++step) {
            world.step(dt);
            mover.move(world, dt, &hits);
        }
    }

    // Gives the number of steps that ended in the air.
    int walk(float speed, int steps) {
        int in_air = 0;
        for (int step = 0; step < steps; ++step) {
            mover.velocity.x = speed;
            wait(1);
            in_air += mover.ground ? 0 : 1;
        }
        return in_air;
    }

    void place(const Vec2& feet) {
        mover.position = feet;
        mover.velocity = {0, 0};
        mover.move(world, 0);
    }

    World world{};
    Mover mover{};
    std::vector<MoverContact> hits{};
};

} // namespace cairn::test
