#include "scenes/load.hpp"

#include <glm/geometric.hpp>

namespace cairn::scenes {
namespace {

Geometry geometry_of(const ShapeSpec& shape) {
    if (shape.points.empty()) return Circle{.radius = shape.radius};
    if (shape.points.size() == 2) return Capsule{shape.points[0], shape.points[1], shape.radius};
    return Polygon::hull(shape.points);
}

bool has_edits(const Scene& scene) {
    return scene.pull > 0 || scene.lifetime > 0;
}

} // namespace

std::vector<BodyId> load(World& world, const Scene& scene, int step) {
    if (step == 0 && scene.gravity != Scene{}.gravity) world.set_gravity(scene.gravity);
    std::vector<BodyId> ids;
    for (const BodySpec& body : scene.born_at(step)) {
        ids.push_back(world.create_body(
            {.type = body.type,
             .position = body.position,
             .angle = body.angle,
             .velocity = body.velocity,
             .angular_velocity = body.angular_velocity,
             .linear_damping = body.damping,
             .fixed_rotation = body.fixed_rotation,
             .user_data = has_edits(scene) ? static_cast<std::uint64_t>(&body - scene.bodies.data()) + 1 : 0}));
        for (const ShapeSpec& shape : body.shapes) {
            const Material material{.friction = shape.friction, .restitution = shape.restitution};
            const ShapeDef def{.density = shape.density,
                               .material = material,
                               .filter = {.group = shape.group},
                               .sensor = shape.sensor};
            if (shape.is_chain) {
                world.create_shapes(ids.back(), Chain{shape.points}, def);
            } else {
                world.create_shape(ids.back(), geometry_of(shape), def);
            }
        }
    }
    if (step > 0) return ids;
    for (const JointSpec& joint : scene.joints) world.create_joint(ids[joint.a], ids[joint.b], joint.joint);
    return ids;
}

void edit(World& world, const Scene& scene, int step, std::span<const BodyId> ids) {
    const auto pull = [&](std::size_t place) {
        if (!ids[place]) return;
        const Body body = world[ids[place]];
        const Vec2 position = body.position();
        body.apply_force(position * (-scene.pull * body.mass() / (glm::length(position) + 0.1F)));
    };
    scene.edit(step, pull, [&](std::size_t place) { world.destroy(ids[place]); });
}

void edit(World& world, const Scene& scene, int step) {
    if (!has_edits(scene)) return;
    std::vector<BodyId> ids(scene.bodies.size());
    for (const BodyId body : world.bodies()) {
        if (const auto place = static_cast<std::size_t>(world[body].user_data() - 1); place < ids.size())
            ids[place] = body;
    }
    edit(world, scene, step, ids);
}

void play(World& world, const Scene& scene, int first, int end) {
    for (int step = first; step < end; ++step) {
        load(world, scene, step);
        edit(world, scene, step);
        world.step(time_step);
    }
}

} // namespace cairn::scenes
