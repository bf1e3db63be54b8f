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

// Its chains are solid on their right, and use their end points as ghost vertices.
void add_chain(b2BodyId body, const std::vector<b2Vec2>& points, const b2SurfaceMaterial& material) {
    const std::vector<b2Vec2> leftward(points.rbegin(), points.rend());
    b2ChainDef def = b2DefaultChainDef();
    def.points = leftward.data();
    def.count = static_cast<int>(leftward.size());
    def.materials = &material;
    def.materialCount = 1;
    b2CreateChain(body, &def);
}

void add_shape(b2BodyId body, const scenes::ShapeSpec& spec) {
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = spec.density;
    def.material.friction = spec.friction;
    def.material.restitution = spec.restitution;
    def.filter.groupIndex = spec.group;
    def.isSensor = spec.sensor;
    def.enableSensorEvents = spec.sensor || b2Body_GetType(body) == b2_dynamicBody;
    if (spec.points.empty()) {
        const b2Circle circle{{0, 0}, spec.radius};
        b2CreateCircleShape(body, &def, &circle);
        return;
    }
    std::vector<b2Vec2> points;
    points.reserve(spec.points.size());
    for (const Vec2& point : spec.points) points.push_back({point.x, point.y});
    if (spec.is_chain) return add_chain(body, points, def.material);
    if (points.size() == 2) {
        const b2Capsule capsule{points[0], points[1], spec.radius};
        b2CreateCapsuleShape(body, &def, &capsule);
        return;
    }
    const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
    const b2Polygon polygon = b2MakePolygon(&hull, 0);
    b2CreatePolygonShape(body, &def, &polygon);
}

// No body of a joint is turned at step 0.
template <class Def>
Def between(Def def, b2BodyId a, const Vec2& on_a, b2BodyId b, const Vec2& on_b, const Vec2& axis = {1, 0}) {
    def.base.bodyIdA = a;
    def.base.bodyIdB = b;
    def.base.localFrameA = {b2Body_GetLocalPoint(a, {on_a.x, on_a.y}), {axis.x, axis.y}};
    def.base.localFrameB = {b2Body_GetLocalPoint(b, {on_b.x, on_b.y}), {axis.x, axis.y}};
    return def;
}

template <class Def>
void set_motor(Def& def, const std::optional<Motor>& motor) {
    if (!motor) return;
    def.enableMotor = true;
    def.motorSpeed = motor->speed;
    def.maxMotorTorque = motor->max_force;
}

template <class Def>
void set_spring(Def& def, const std::optional<Spring>& spring) {
    if (!spring) return;
    def.enableSpring = true;
    def.hertz = spring->hertz;
    def.dampingRatio = spring->damping_ratio;
}

void add_joint(b2WorldId world, b2BodyId a, b2BodyId b, const AnyJoint& joint) {
    if (const auto* hinge = std::get_if<RevoluteJoint>(&joint)) {
        b2RevoluteJointDef def = between(b2DefaultRevoluteJointDef(), a, hinge->anchor, b, hinge->anchor);
        set_motor(def, hinge->motor);
        def.enableLimit = hinge->limits.has_value();
        def.lowerAngle = hinge->limits ? hinge->limits->lower : 0;
        def.upperAngle = hinge->limits ? hinge->limits->upper : 0;
        b2CreateRevoluteJoint(world, &def);
    } else if (const auto* wheel = std::get_if<WheelJoint>(&joint)) {
        b2WheelJointDef def = between(b2DefaultWheelJointDef(), a, wheel->anchor, b, wheel->anchor, wheel->axis);
        set_motor(def, wheel->motor);
        set_spring(def, wheel->spring);
        b2CreateWheelJoint(world, &def);
    } else {
        const auto& rod = std::get<DistanceJoint>(joint);
        b2DistanceJointDef def = between(b2DefaultDistanceJointDef(), a, rod.anchor_a, b, rod.anchor_b);
        def.length = b2Distance({rod.anchor_a.x, rod.anchor_a.y}, {rod.anchor_b.x, rod.anchor_b.y});
        set_spring(def, rod.spring);
        b2CreateDistanceJoint(world, &def);
    }
}

b2BodyId add_body(b2WorldId world, const scenes::BodySpec& spec) {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = box2d_type(spec.type);
    def.position = {spec.position.x, spec.position.y};
    def.rotation = {std::cos(spec.angle), std::sin(spec.angle)};
    def.linearVelocity = {spec.velocity.x, spec.velocity.y};
    def.angularVelocity = spec.angular_velocity;
    def.linearDamping = spec.damping;
    def.motionLocks.angularZ = spec.fixed_rotation;
    def.isBullet = spec.is_bullet;
    const b2BodyId body = b2CreateBody(world, &def);
    for (const scenes::ShapeSpec& shape : spec.shapes) add_shape(body, shape);
    return body;
}

} // namespace

void take_step(b2WorldId world, const scenes::Scene& scene, int step, std::vector<b2BodyId>& bodies) {
    for (const scenes::BodySpec& spec : scene.born_at(step)) bodies.push_back(add_body(world, spec));
    if (step == 0) {
        for (const scenes::JointSpec& spec : scene.joints) add_joint(world, bodies[spec.a], bodies[spec.b], spec.joint);
    }
    const auto pull = [&](std::size_t place) {
        const b2Vec2 position = b2Body_GetPosition(bodies[place]);
        const float scale = -scene.pull * b2Body_GetMass(bodies[place]) / (b2Length(position) + 0.1F);
        b2Body_ApplyForceToCenter(bodies[place], scale * position, true);
    };
    scene.edit(step, pull, [&](std::size_t place) { b2DestroyBody(bodies[place]); });
    constexpr int substeps = 4;
    b2World_Step(world, scenes::time_step, substeps);
}

void time_box2d(benchmark::State& state, const scenes::Scene& scene, Steps steps, int threads) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = {scene.gravity.x, scene.gravity.y};
    def.enableSleep = false;
    def.workerCount = threads;
    const b2WorldId world = b2CreateWorld(&def);
    std::vector<b2BodyId> bodies;
    for (int step = 0; step < steps.first; ++step) take_step(world, scene, step, bodies);
    time_steps(state, steps.first, [&](int step) { take_step(world, scene, step, bodies); });
    state.counters["bytes"] = static_cast<double>(b2GetByteCount());
    b2DestroyWorld(world);
}

} // namespace cairn::bench
