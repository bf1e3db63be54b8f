#include "box2d.hpp"

#include <cmath>
#include <vector>

#include "benchmarks.hpp"

namespace cairn::bench {
namespace {

b2BodyType box2d_type(BodyType type) {
    if (type == BodyType::Static) return b2_staticBody;
    return type == BodyType::Kinematic ? b2_kinematicBody : b2_dynamicBody;
}

void add_shape(b2BodyId body, const scenes::ShapeSpec& spec) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = spec.density;
    def.material.friction = spec.friction;
    def.material.restitution = spec.restitution;
    if (spec.points.empty()) {
        const b2Circle circle{{0, 0}, spec.radius};
        b2CreateCircleShape(body, &def, &circle);
        return;
    }
    std::vector<b2Vec2> points;
    points.reserve(spec.points.size());
    for (const Vec2& point : spec.points) points.push_back({point.x, point.y});
    const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    b2CreatePolygonShape(body, &def, &polygon);
}

void add_pin(b2WorldId world, b2BodyId a, b2BodyId b, const Vec2& anchor) {
    b2RevoluteJointDef def = b2DefaultRevoluteJointDef();
    def.base.bodyIdA = a;
    def.base.bodyIdB = b;
    def.base.localFrameA.p = b2Body_GetLocalPoint(a, {anchor.x, anchor.y});
    def.base.localFrameB.p = b2Body_GetLocalPoint(b, {anchor.x, anchor.y});
    b2CreateRevoluteJoint(world, &def);
}

} // namespace

void take_step(b2WorldId world, const scenes::Scene& scene, int step) {
    std::vector<b2BodyId> bodies;
    for (const scenes::BodySpec& spec : scene.born_at(step)) {
        b2BodyDef def = b2DefaultBodyDef();
        def.type = box2d_type(spec.type);
        def.position = {spec.position.x, spec.position.y};
        def.rotation = {std::cos(spec.angle), std::sin(spec.angle)};
        def.linearVelocity = {spec.velocity.x, spec.velocity.y};
        def.angularVelocity = spec.angular_velocity;
        const b2BodyId body = b2CreateBody(world, &def);
        for (const scenes::ShapeSpec& shape : spec.shapes) add_shape(body, shape);
        if (step == 0) bodies.push_back(body);
    }
    if (step == 0) {
        for (const scenes::PinSpec& pin : scene.pins) add_pin(world, bodies[pin.a], bodies[pin.b], pin.anchor);
    }
    constexpr int substeps = 4;
    b2World_Step(world, scenes::time_step, substeps);
}

void time_box2d(benchmark::State& state, const scenes::Scene& scene, Steps steps, int threads) {
    b2WorldDef def = b2DefaultWorldDef();
    def.enableSleep = false;
    def.workerCount = threads;
    const b2WorldId world = b2CreateWorld(&def);
    for (int step = 0; step < steps.first; ++step) take_step(world, scene, step);
    for (int step = steps.first; state.KeepRunning(); ++step) take_step(world, scene, step);
    b2DestroyWorld(world);
}

} // namespace cairn::bench
