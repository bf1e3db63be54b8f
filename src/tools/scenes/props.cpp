#include "tools/scenes/props.hpp"

#include <sstream>

namespace cairn::testbed {

Vec2 heading(float angle) {
    return {trig::cos(angle), trig::sin(angle)};
}

float noise(int seed) {
    auto bits = static_cast<std::uint32_t>(seed) + 1;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15U) * 0x9E3779B1U;
    return static_cast<float>(bits >> 8U) * 0x1p-23F - 1;
}

Color assorted(int number) {
    return colors::assorted[static_cast<std::size_t>(number) % colors::assorted.size()];
}

std::string text_of(float value) {
    std::ostringstream text;
    text << value;
    return text.str();
}

Polygon regular(int sides, float radius) {
    std::vector<Vec2> corners(static_cast<std::size_t>(sides));
    int count = 0;
    for (Vec2& corner : corners) corner = radius * heading(2 * pi * real(count++) / real(sides));
    return Polygon::hull(corners);
}

Outline star(int points, float inner, float outer) {
    Outline outline;
    for (int i = 0; i < 2 * points; ++i)
        outline.points.push_back((i % 2 == 0 ? outer : inner) * heading(pi * real(i) / real(points)));
    return outline;
}

Geometry trinket(int seed, float radius) {
    switch (seed % 5) {
    case 0:
        return Circle{.radius = 0.9F * radius};
    case 1:
        return Polygon::box(Vec2{0.7F * radius});
    case 2:
        return Capsule{{-radius / 2, 0}, {radius / 2, 0}, radius / 2};
    case 3:
        return regular(5 + seed % 2, radius);
    default:
        return regular(3, 0.7F * radius).rounded(0.3F * radius);
    }
}

BodyId add(World& world, const BodyDef& body, const Geometry& geometry, const ShapeDef& shape) {
    const BodyId id = world.create_body(body);
    world.create_shape(id, geometry, shape);
    return id;
}

BodyId add_box(World& world, const Vec2& center, const Vec2& half_extents, const ShapeDef& shape) {
    return add(world, {.position = center}, Polygon::box(half_extents), shape);
}

BodyId add_ball(World& world, const Vec2& center, float radius, const ShapeDef& shape) {
    return add(world, {.position = center}, Circle{.radius = radius}, shape);
}

void add_pyramid(World& world, const Vec2& foot, int base, float half_side, const ShapeDef& shape) {
    for (int row = 0; row < base; ++row) {
        for (int place = 0; place < base - row; ++place)
            add_box(world, foot + half_side * Vec2(row + 2 * place + 1 - base, 2 * row + 1), Vec2{half_side}, shape);
    }
}

BodyId add_slab(World& world, const Vec2& center, const Vec2& half_extents, float angle, const ShapeDef& shape) {
    return add(world, {.type = BodyType::Static, .position = center, .angle = angle}, Polygon::box(half_extents),
               shape);
}

BodyId add_ground(World& world, float half_width) {
    return add_slab(world, {0, -10}, {half_width, 10});
}

void add_bin(World& world, float half_width, float height) {
    add_ground(world);
    for (const float side : {-1.0F, 1.0F})
        add_slab(world, {side * (half_width + 0.2F), height / 2}, {0.2F, height / 2});
}

void remove_fallen(World& world, float below) {
    for (const BodyEvent& moved : world.events().bodies_moved) {
        if (world.contains(moved.body) && world[moved.body].position().y < below) world.destroy(moved.body);
    }
}

} // namespace cairn::testbed
