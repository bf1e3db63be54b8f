#include "support/measure.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <variant>

namespace cairn::test {
namespace {

// Any geometry, as the points within `radius` of the hull of `points`.
struct Skeleton {
    std::vector<Vec2> points;
    float radius = 0;
};

struct SkeletonOf {
    Skeleton operator()(const Circle& circle) const { return {{circle.center}, circle.radius}; }
    Skeleton operator()(const Capsule& capsule) const { return {{capsule.a, capsule.b}, capsule.radius}; }
    Skeleton operator()(const Segment& segment) const { return {{segment.a, segment.b}, 0}; }
    Skeleton operator()(const Polygon& polygon) const {
        return {{polygon.vertices().begin(), polygon.vertices().end()}, polygon.radius()};
    }
};

} // namespace

float worse(float a, float b) {
    return std::isnan(a) || a > b ? a : b;
}

testing::AssertionResult is_near(const Vec2& actual, const Vec2& expected, float tolerance) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "(" << actual.x << ", " << actual.y << ") is not within " << tolerance
                                       << " of (" << expected.x << ", " << expected.y << ")";
}

float speed(const ConstBody& body) {
    return glm::length(body.velocity());
}

float top_speed(const Bodies& bodies, std::size_t skip) {
    std::vector<float> speeds;
    for (const Body& body : bodies) {
        speeds.push_back(speed(body));
        if (std::isnan(speeds.back())) return speeds.back();
    }
    const auto nth = speeds.begin() + static_cast<std::ptrdiff_t>(skip);
    std::nth_element(speeds.begin(), nth, speeds.end(), std::greater{});
    return *nth;
}

std::size_t count_awake(const Bodies& bodies) {
    return static_cast<std::size_t>(std::ranges::count_if(bodies, &Body::awake));
}

Vec2 momentum(const World& world) {
    Vec2 sum{0, 0};
    for (const BodyId id : world.bodies()) sum += world[id].mass() * world[id].velocity();
    return sum;
}

float angular_momentum(const World& world) {
    float sum = 0;
    for (const BodyId id : world.bodies()) {
        const ConstBody body = world[id];
        const Vec2 r = body.center();
        const Vec2 v = body.velocity();
        sum += body.mass() * (r.x * v.y - r.y * v.x) + body.inertia() * body.angular_velocity();
    }
    return sum;
}

float energy(const World& world) {
    float sum = 0;
    for (const BodyId id : world.bodies()) {
        const ConstBody body = world[id];
        const Vec2 v = body.velocity();
        const float spin = body.angular_velocity();
        sum += body.mass() * (glm::dot(v, v) / 2 - glm::dot(world.gravity(), body.center()));
        sum += body.inertia() * spin * spin / 2;
    }
    return sum;
}

float reach_along(const World& world, const ConstBody& body, const Vec2& direction) {
    float reach = -std::numeric_limits<float>::infinity();
    for (const ShapeId shape : body.shapes()) {
        const Skeleton skeleton = std::visit(SkeletonOf{}, world[shape].geometry());
        for (const Vec2& point : skeleton.points) {
            reach = worse(reach, glm::dot(body.world_point(point), direction) + skeleton.radius);
        }
    }
    return reach;
}

float drift(World& world, float settle, float watch, float dt) {
    const Places start(world);
    run(world, settle, dt);
    const auto farthest_move = [&] { return start.farthest_move(); };
    return worst_during(world, watch, farthest_move, dt);
}

Places::Places(const World& world) {
    for (const BodyId id : world.bodies()) places_.push_back({world[id], world[id].position()});
}

float Places::farthest_move() const {
    float farthest = 0;
    for (const Place& place : places_) farthest = worse(farthest, glm::distance(place.body.position(), place.position));
    return farthest;
}

float worst_during(World& world, float seconds, const std::function<float()>& measure, float dt) {
    float worst = -std::numeric_limits<float>::infinity();
    for (long steps = std::lround(seconds / dt); steps > 0; --steps) {
        world.step(dt);
        worst = worse(worst, measure());
    }
    return worst;
}

} // namespace cairn::test
