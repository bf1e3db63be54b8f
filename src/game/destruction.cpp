#include <cairn/destruction.hpp>

#include <numbers>

#include "core/call.hpp"
#include "game/cells.hpp"

namespace cairn {

using namespace detail;

namespace {

// In its body's frame.
Cell corners_of(const Call& call, const World& world, ShapeId shape) {
    if (!world.contains(shape)) call.fail("shape", "the id of a live shape", shape ? "stale" : "null");
    const Geometry geometry = world[shape].geometry();
    const auto* polygon = std::get_if<Polygon>(&geometry);
    if (polygon == nullptr) call.fail("the shape must be a polygon");
    Cell cell;
    for (const Vec2& vertex : polygon->vertices()) cell.push_back(wide_of(vertex));
    return cell;
}

WideVec local_point_of(const Call& call, std::string_view field, const ConstBody& body, const Vec2& point) {
    call.finite(field, point);
    const Vec2 local = body.local_point(point);
    return widen(call.finite(field, local));
}

// With the rounding:  area + perimeter r + pi r^2
double whole_area(const Cell& core, double radius) {
    double area = area_of(core) + std::numbers::pi * radius * radius;
    for (std::size_t i = 0; i < core.size(); ++i) area += length(core[(i + 1) % core.size()] - core[i]) * radius;
    return area;
}

ShapeDef def_of(const ConstShape& shape, float density) {
    return {density,        shape.material(),  shape.filter(),       shape.sensor(),    shape.one_way(),
            shape.hooked(), shape.user_data(), shape.sees_sensors(), shape.solid_ends()};
}

// For a piece whose origin is at this point of the body.
BodyDef def_of(const ConstBody& body, const Vec2& local) {
    const Vec2 position = body.world_point(local);
    return {.position = position,
            .angle = body.angle(),
            .velocity = body.velocity_at(position),
            .angular_velocity = body.angular_velocity(),
            .linear_damping = body.linear_damping(),
            .angular_damping = body.angular_damping(),
            .gravity_scale = body.gravity_scale(),
            .can_sleep = body.can_sleep(),
            .enabled = body.enabled(),
            .user_data = body.user_data(),
            .max_speed = body.max_speed(),
            .sleep_speed = body.sleep_speed(),
            .dominance = body.dominance()};
}

struct Shard {
    Vec2 center;
    Polygon polygon;
};

// What is left of a body goes on as it did, about its new centre of mass.
void remove_shape(World& world, const Body& body, ShapeId shape, bool is_last) {
    if (is_last) return static_cast<void>(world.destroy(body.id()));
    const Vec before = to_vec(body.center());
    world.destroy(shape);
    const Vec gain = perp(to_vec(body.center()) - before) * body.angular_velocity();
    const Vec velocity = to_vec(body.velocity()) + Vec{body.fixed_x() ? 0 : gain.x, body.fixed_y() ? 0 : gain.y};
    body.set_velocity({velocity.x, velocity.y});
}

// Tries the pieces in a world of their own first, so that one whose mass a float cannot hold changes nothing.
std::vector<BodyId> break_into(World& world, ShapeId id, const Cell& core, const std::vector<Cell>& cells) {
    std::vector<Shard> shards;
    double area = 0;
    for (const Cell& cell : cells) {
        if (!(area_of(cell) > 1e-9 * area_of(core))) continue;
        const Vec center = narrow(centroid_of(cell));
        std::vector<Vec2> corners;
        for (const WideVec corner : cell)
            corners.emplace_back(narrow(corner - widen(center)).x, narrow(corner - widen(center)).y);
        std::optional<Polygon> polygon = Polygon::try_hull(corners);
        if (!polygon) continue;
        shards.push_back({{center.x, center.y}, *std::move(polygon)});
        area += area_of(cell);
    }
    if (shards.size() < 2) return {};

    const Shape shape = world[id];
    const Body body = world[shape.body()];
    const bool is_last = std::next(body.shapes().begin()) == body.shapes().end();
    const double mass = is_last && body.mass_properties() ? static_cast<double>(body.mass_properties()->mass)
                                                          : static_cast<double>(shape.density()) *
                                                                whole_area(core, static_cast<double>(shape.radius()));
    const ShapeDef def = def_of(shape, static_cast<float>(mass / area));
    const auto add_pieces = [&](World& to) {
        std::vector<BodyId> pieces;
        for (const Shard& shard : shards) {
            pieces.push_back(to.create_body(def_of(body, shard.center)));
            to.create_shape(pieces.back(), shard.polygon, def);
        }
        return pieces;
    };
    World trial;
    add_pieces(trial);
    std::vector<BodyId> pieces = add_pieces(world);
    remove_shape(world, body, id, is_last);
    return pieces;
}

} // namespace

std::vector<BodyId> slice(World& world, ShapeId shape, const Vec2& from, const Vec2& to) {
    const Call call("slice");
    const Cell core = corners_of(call, world, shape);
    const ConstBody body = world[world[shape].body()];
    const WideVec start = local_point_of(call, "from", body, from);
    const WideVec left = perp(local_point_of(call, "to", body, to) - start);
    call.require(to_vec(from) != to_vec(to), "to", "different from `from`", to_vec(to));
    if (left == WideVec{0, 0}) return {};
    const Cell whole = with_round_corners(core, static_cast<double>(world[shape].radius()));
    return break_into(world, shape, core,
                      {clipped(whole, {-left, -dot(left, start)}), clipped(whole, {left, dot(left, start)})});
}

std::vector<BodyId> shatter(World& world, ShapeId shape, const Vec2& point, int count, std::uint32_t seed) {
    const Call call("shatter");
    const Cell core = corners_of(call, world, shape);
    const WideVec local = local_point_of(call, "point", world[world[shape].body()], point);
    call.require(count >= 2 && count <= 256, "count", "from 2 to 256", count);
    const Cell whole = with_round_corners(core, static_cast<double>(world[shape].radius()));
    return break_into(world, shape, core, shards_of(whole, local, count, seed));
}

} // namespace cairn
