#include "tools/hand.hpp"

#include <cmath>

#include <glm/geometric.hpp>

namespace cairn::testbed {
namespace {

// Shots and blasts are matched to this, since a game's world may be in any units.
struct Sample {
    float density = 1;
    float mass = 1;
};

Sample sample_of(const World& world) {
    for (const BodyId body : world.bodies()) {
        if (world[body].type() != BodyType::Dynamic) continue;
        for (const ShapeId shape : world[body].shapes()) {
            if (world[shape].density() > 0) return {world[shape].density(), world[body].mass()};
        }
    }
    return {};
}

void take_hold(World& world, Play& play, const Vec2& point, float view_height) {
    const BodyId body = body_at(world, point, view_height);
    if (!body) return;
    const float most_acceleration = 100 * std::max(glm::length(world.gravity()), view_height);
    play.hand = world.create_body({.type = BodyType::Static});
    play.grip = world.create_joint(play.hand, body,
                                   TargetJoint{.anchor = point, .max_force = most_acceleration * world[body].mass()});
}

} // namespace

BodyId body_at(const World& world, const Vec2& point, float view_height) {
    const QueryFilter dynamic{
        .accept = [&](ShapeId shape) { return world[world[shape].body()].type() == BodyType::Dynamic; }};
    std::vector<ShapeId> found = world.overlap_point(point, dynamic);
    if (found.empty()) found = world.overlap_shape(Circle{.radius = view_height / 150}, point, 0, dynamic);
    return found.empty() ? BodyId{} : world[found.back()].body();
}

float shot_radius(float view_height) {
    return view_height / 60;
}

void let_go(World& world, Play& play) {
    world.destroy(play.hand);
    play.hand = {};
    play.grip = {};
}

void use_hand(World& world, Play& play, const Input& input) {
    if (input.grab || !input.holding) let_go(world, play);
    if (input.grab) take_hold(world, play, *input.grab, input.view_height);
    if (world.contains(play.grip)) world[play.grip].set_target(input.pointer);

    if (input.shot) {
        const ShapeDef def{.density = 10 * sample_of(world).density, .user_data = colors::white};
        const BodyId ball = world.create_body({.position = input.shot->position, .velocity = input.shot->velocity});
        world.create_shape(ball, Circle{.radius = shot_radius(input.view_height)}, def);
    }
    if (input.blast) {
        // A square like the sample, whose side is sqrt(mass / density), leaves at 0.7 views a second.
        const auto [density, mass] = sample_of(world);
        const float radius = input.view_height / 12;
        explode(world, {input.pointer, radius, radius, 0.7F * input.view_height * std::sqrt(mass * density)});
        play.flashes.push_back({input.pointer, 2 * radius, play.step});
    }
}

} // namespace cairn::testbed
