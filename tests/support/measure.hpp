// What whole-world tests measure, through the public API alone.
#pragma once

#include <cstddef>
#include <vector>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "support/scene.hpp"

namespace cairn::test {

// The larger, or NaN where either is one, so that a scene that blows up passes no limit.
[[nodiscard]] float worse(float a, float b);

[[nodiscard]] testing::AssertionResult is_near(const Vec2& actual, const Vec2& expected, float tolerance = 1e-5F);

[[nodiscard]] float speed(const ConstBody& body);
// The speed that `skip` of the bodies exceed.
[[nodiscard]] float top_speed(const Bodies& bodies, std::size_t skip = 0);
[[nodiscard]] std::size_t count_awake(const Bodies& bodies);

[[nodiscard]] Vec2 momentum(const World& world);
// About the origin.
[[nodiscard]] float angular_momentum(const World& world);
// Kinetic, plus potential from the origin.
[[nodiscard]] float energy(const World& world);

// How far the body's shapes reach along the unit vector `direction`, from the world's origin.
[[nodiscard]] float reach_along(const World& world, const ConstBody& body, const Vec2& direction);

// The farthest that any body is from where it is now, during the `watch` seconds that follow `settle` seconds.
[[nodiscard]] float drift(World& world, float settle, float watch, float dt = tick);

// Where a world's bodies were at one moment.
class Places {
public:
    explicit Places(const World& world);
    [[nodiscard]] float farthest_move() const;

private:
    struct Place {
        ConstBody body;
        Vec2 position;
    };
    std::vector<Place> places_;
};

} // namespace cairn::test
