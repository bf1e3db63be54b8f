#include "support/scene.hpp"

#include <cmath>

namespace cairn::test {

Vec2 turned(const Vec2& vector, float angle) {
    return std::cos(angle) * vector + std::sin(angle) * Vec2{-vector.y, vector.x};
}

Circle disc(float radius) {
    return {.radius = radius};
}

Polygon square(float half_side) {
    return Polygon::box({half_side, half_side});
}

Polygon regular_polygon(int sides, float radius) {
    std::vector<Vec2> corners;
    corners.reserve(static_cast<std::size_t>(sides));
    for (int i = 0; i < sides; ++i) {
        corners.push_back(turned({radius, 0}, 2 * pi * static_cast<float>(i) / static_cast<float>(sides)));
    }
    return Polygon::hull(corners);
}

Geometry random_solid(Random& random, float reach) {
    const float size = reach * random.uniform(0.6F, 1);
    switch (random.integer(0, 4)) {
    case 0:
        return disc(size);
    case 1:
        return Polygon::box({0.7F * size, random.uniform(0.3F, 0.7F) * size});
    case 2:
        return regular_polygon(random.integer(3, 12), size);
    case 3:
        return Capsule{.a = {-0.6F * size, 0}, .b = {0.6F * size, 0}, .radius = 0.4F * size};
    default:
        return square(0.5F * size).rounded(0.25F * size);
    }
}

Body add(World& world, const BodyDef& body, const Geometry& geometry, const ShapeDef& shape) {
    const BodyId id = world.create_body(body);
    world.create_shape(id, geometry, shape);
    return world[id];
}

Body add_static(World& world, const Vec2& position, const Geometry& geometry, const ShapeDef& shape) {
    return add(world, {.type = BodyType::Static, .position = position}, geometry, shape);
}

Shape first_shape(World& world, const ConstBody& body) {
    return world[*body.shapes().begin()];
}

Body add_ground(World& world, const ShapeDef& shape, const Vec2& top) {
    return add_static(world, top - Vec2{0, 1}, Polygon::box({100, 1}), shape);
}

Body add_room(World& world, const Vec2& half_inside, const ShapeDef& shape) {
    const BodyId room = world.create_body({.type = BodyType::Static});
    for (const float side : {-1.0F, 1.0F}) {
        const Vec2 middle = side * (half_inside + 0.05F);
        world.create_shape(room, Polygon::box({0.05F, half_inside.y + 0.1F}, {middle.x, 0}), shape);
        world.create_shape(room, Polygon::box({half_inside.x + 0.1F, 0.05F}, {0, middle.y}), shape);
    }
    return world[room];
}

Body add_slab_on_slope(World& world, float degrees, const Material& material, float speed) {
    const float angle = degrees * pi / 180;
    add(world, {.type = BodyType::Static, .position = turned({0, -1}, angle), .angle = angle}, Polygon::box({300, 1}),
        {.material = material});
    return add(world, {.position = turned({0, 0.15F}, angle), .angle = angle, .velocity = turned({-speed, 0}, angle)},
               Polygon::box({0.5F, 0.15F}), {.material = material});
}

Bodies add_tower(World& world, int height, float jitter, const Vec2& base) {
    Random random(1);
    Bodies boxes;
    for (int level = 0; level < height; ++level) {
        const Vec2 place{random.uniform(-jitter, jitter), 0.5 + level};
        boxes.push_back(add(world, {.position = base + place}));
    }
    return boxes;
}

Bodies add_pyramid(World& world, int rows, float gap, const Vec2& base) {
    Bodies boxes;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i) {
            const Vec2 place{0.5 * (row + 2 * i + 1 - rows), 0.5F + static_cast<float>(row) * (1 + gap)};
            boxes.push_back(add(world, {.position = base + place}));
        }
    }
    return boxes;
}

Bodies pour_into_pit(World& world, Random& random, int count, const std::function<Geometry()>& next_geometry) {
    add_ground(world);
    for (const float x : {-4.5F, 4.5F}) add_static(world, {x, 20}, Polygon::box({0.5F, 20}));
    Bodies drops;
    for (int i = 0; i < count; ++i) {
        const Vec2 place = 0.75F * Vec2{i % 10, i / 10} + Vec2{random.uniform(-0.02F, 0.02F) - 3.4F, 1};
        const BodyDef drop{.position = place, .angle = random.uniform(-3, 3)};
        drops.push_back(add(world, drop, next_geometry()));
    }
    return drops;
}

void run(World& world, float seconds, float dt) {
    for (long steps = std::lround(seconds / dt); steps > 0; --steps) world.step(dt);
}

} // namespace cairn::test
