#include "scenes/load.hpp"

namespace cairn::scenes {
namespace {

Geometry geometry_of(const ShapeSpec& shape) {
    if (shape.points.empty()) return Circle{.radius = shape.radius};
    return Polygon::hull(shape.points);
}

} // namespace

std::vector<BodyId> load(World& world, const Scene& scene, int step) {
    std::vector<BodyId> ids;
    for (const BodySpec& body : scene.born_at(step)) {
        ids.push_back(world.create_body({.type = body.type,
                                         .position = body.position,
                                         .angle = body.angle,
                                         .velocity = body.velocity,
                                         .angular_velocity = body.angular_velocity}));
        for (const ShapeSpec& shape : body.shapes) {
            const Material material{.friction = shape.friction, .restitution = shape.restitution};
            world.create_shape(ids.back(), geometry_of(shape), {.density = shape.density, .material = material});
        }
    }
    for (const PinSpec& pin : scene.pins) {
        if (step == 0) world.create_joint(ids[pin.a], ids[pin.b], RevoluteJoint{.anchor = pin.anchor});
    }
    return ids;
}

void play(World& world, const Scene& scene, int first, int end) {
    for (int step = first; step < end; ++step) {
        load(world, scene, step);
        world.step(time_step);
    }
}

} // namespace cairn::scenes
