#include "support/edits.hpp"

#include <algorithm>
#include <array>

#include "support/scene.hpp"

namespace cairn::test {
namespace {

constexpr std::array body_types{BodyType::Static, BodyType::Kinematic, BodyType::Dynamic, BodyType::Dynamic};
constexpr std::array filters{Filter{}, Filter{.category = 2}, Filter{.mask = 1}, Filter{.group = -1},
                             Filter{.mask = 1, .group = 1}};

Material chosen_material(Choices& choices) {
    if (!choices.one_in(3))
        return choices.pick(
            std::array{Material{}, materials::rubber, materials::wood, materials::ice, materials::clay});
    return {.friction = choices.number(0, 1),
            .restitution = choices.number(0, 0.5F),
            .friction_mix = static_cast<Mix>(choices.index(6)),
            .restitution_mix = static_cast<Mix>(choices.index(6)),
            .surface_speed = choices.one_in(2) ? choices.number(-2, 2) : 0,
            .rolling_resistance = choices.one_in(2) ? choices.number(0, 0.2F) : 0,
            .user_id = static_cast<std::uint32_t>(choices.index(9)),
            .boost = choices.one_in(4) ? choices.number(1, 1.5F) : 1};
}

// Round the origin, and as far from it as `radius` says.
template <class Radius>
std::vector<Vec2> chosen_ring(Choices& choices, std::size_t most_corners, Radius radius) {
    std::vector<Vec2> corners(4 + choices.index(most_corners - 3));
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const float angle = 2 * pi * static_cast<float>(i) / static_cast<float>(corners.size());
        corners[i] = radius() * Vec2{trig::cos(angle), trig::sin(angle)};
    }
    return corners;
}

Geometry chosen_solid(Choices& choices) {
    const Vec2 offset = choices.one_in(3) ? choices.point(0.5F) : Vec2{0, 0};
    const float size = choices.number(0.4F, 0.7F);
    const float other_size = choices.number(0.15F, 0.4F);
    switch (choices.index(5)) {
    case 0:
        return Circle{offset, size};
    case 1:
        return Polygon::box({size, other_size}, offset);
    case 2:
        return Polygon::hull(chosen_ring(choices, 20, [&] { return size; })).transformed(offset);
    case 3:
        return Capsule{offset, {size, 0}, other_size};
    default:
        return square(size / 2).rounded(other_size);
    }
}

ShapeDef chosen_shape(Choices& choices) {
    return {.density = choices.number(0.5F, 5),
            .material = chosen_material(choices),
            .filter = choices.pick(filters),
            .sensor = choices.one_in(16),
            .hooked = choices.one_in(16),
            .user_data = choices.index(1000),
            .sees_sensors = choices.one_in(2)};
}

void edit_motion(const Body& body, Choices& choices) {
    const Vec2 vector = choices.point(5);
    const float scalar = choices.number(-3, 3);
    const bool moves = body.type() != BodyType::Static;
    const Vec2 point = body.center() + Vec2{0.1F, 0};
    const Wake wake = choices.one_in(2) ? Wake::No : Wake::Yes;
    switch (choices.index(11)) {
    case 0:
        return body.set_transform(choices.place(), scalar, wake);
    case 1:
        return body.set_velocity({moves && !body.fixed_x() ? vector.x : 0, moves && !body.fixed_y() ? vector.y : 0});
    case 9:
        return body.carry(std::abs(scalar), point);
    case 2:
        return body.set_angular_velocity(moves && !body.fixed_rotation() ? scalar : 0);
    case 3:
        return body.apply_impulse(body.mass() * vector, point, wake);
    case 4:
        return body.apply_impulse(body.mass() * vector, wake);
    case 5:
        return body.apply_angular_impulse(body.inertia() * scalar, wake);
    case 6:
        return body.apply_force(10 * body.mass() * vector, point, wake);
    case 7:
        return body.apply_force(10 * body.mass() * vector, wake);
    case 8:
        return body.apply_torque(10 * body.inertia() * scalar, wake);
    default:
        if (body.type() == BodyType::Kinematic) body.drive_to(body.position() + vector, scalar, choices.number(2, 5));
    }
}

void edit_properties(const Body& body, Choices& choices) {
    const float amount = choices.number(0.2F, 2);
    const bool flag = !choices.one_in(3);
    switch (choices.index(13)) {
    case 9:
        return choices.one_in(2) ? body.set_fixed_x(flag) : body.set_fixed_y(flag);
    case 10:
        return flag ? body.set_max_speed(5 * amount) : body.set_sleep_speed(amount / 10);
    case 11:
        return body.set_dominance(static_cast<int>(choices.index(3)) - 1);
    case 0:
        return body.set_type(choices.pick(body_types));
    case 1:
        return body.set_enabled(flag);
    case 2:
        return body.set_awake(!flag);
    case 3:
        return body.set_can_sleep(flag);
    case 4:
        return body.set_fixed_rotation(flag);
    case 5:
        return body.set_gravity_scale(amount);
    case 6:
        return flag ? body.set_linear_damping(amount) : body.set_angular_damping(amount);
    case 7:
        return body.set_user_data(choices.index(1000));
    case 8:
        return body.drop_through();
    default:
        return body.set_mass_properties(
            flag ? std::optional(MassProperties{amount, choices.point(0.2F), choices.number(0.2F, 2)}) : std::nullopt);
    }
}

void add_shapes(World& world, BodyId body, Choices& choices) {
    const ShapeDef def = chosen_shape(choices);
    const bool replace = choices.one_in(2);
    const auto add_all = [&](const auto& source) {
        replace ? world.replace_shapes(body, source, def) : world.create_shapes(body, source, def);
    };
    const auto star = [&] { return chosen_ring(choices, 8, [&] { return choices.number(0.3F, 0.9F); }); };
    switch (choices.index(6)) {
    case 0:
        return add_all(Outline{.points = star()});
    case 1:
        return add_all(
            Chain{.points = star(), .loop = choices.one_in(2), .solid = static_cast<Side>(choices.index(3))});
    case 2:
        world.create_shape(body, Segment{choices.point(0.4F), {0.5F, 0}}, def);
        return;
    default:
        world.create_shape(body, chosen_solid(choices), def);
    }
}

void edit_shape(World& world, const Body& body, Choices& choices) {
    const std::vector<ShapeId> ids(body.shapes().begin(), body.shapes().end());
    if (ids.empty()) return add_shapes(world, body.id(), choices);
    const Shape shape = world[choices.pick(ids)];
    const bool flag = !choices.one_in(3);
    const bool is_polygon = std::holds_alternative<Polygon>(shape.geometry());
    switch (choices.index(12)) {
    case 8:
        return choices.one_in(2) ? shape.set_sees_sensors(flag) : shape.set_solid_ends(flag);
    case 9:
        if (is_polygon) slice(world, shape.id(), body.position(), body.position() + Vec2{choices.number(-1, 1), 1});
        return;
    case 10:
        if (is_polygon) shatter(world, shape.id(), choices.place(), 3);
        return;
    case 0:
        return shape.set_geometry(chosen_solid(choices));
    case 1:
        return shape.set_density(choices.number(0.5F, 5));
    case 2:
        return shape.set_material(chosen_material(choices));
    case 3:
        return shape.set_filter(choices.pick(filters));
    case 4:
        return shape.set_sensor(flag);
    case 5:
        return shape.set_one_way(flag ? choices.point(1) : Vec2{0, 0});
    case 6:
        return shape.set_hooked(flag);
    case 7:
        return shape.set_user_data(choices.index(1000));
    default:
        world.destroy(shape.id());
    }
}

void edit_settings(World& world, Choices& choices) {
    switch (choices.index(8)) {
    case 6:
        return world.set_hit_speed(choices.number(0, 2));
    case 0:
        return world.set_gravity({choices.number(-1, 1), choices.number(-12, -8)});
    case 1:
        return world.set_sleep(!choices.one_in(4));
    case 2:
        return world.set_units_per_meter(choices.number(1, 1.5F));
    case 3:
        return world.set_solver(choices.one_in(2) ? SolverSettings::classic() : SolverSettings{});
    case 4:
        return world.set_solver({.iterations = 4 + static_cast<int>(choices.index(5)),
                                 .substeps = 1 + static_cast<int>(choices.index(4)),
                                 .baumgarte = choices.number(0.1F, 0.3F),
                                 .warm_start = choices.number(0.9F, 1),
                                 .max_impulse = choices.number(1e4F, 1e5F),
                                 .bounce_threshold = choices.number(0, 1),
                                 .impact_speed = choices.number(1, 2),
                                 .slop = choices.number(0, 0.005F)});
    case 5:
        return world.shift_origin(choices.point(0.5F));
    default:
        ContactHooks* const hooks = world.hooks();
        world.set_hooks(nullptr);
        world.set_hooks(hooks);
    }
}

// One of the three that are nearest, so that joints do not span the room.
void join_a_neighbour(World& world, const Body& body, Choices& choices) {
    std::vector<std::pair<float, BodyId>> others;
    for (const BodyId id : world.bodies()) {
        const Vec2 gap = world[id].position() - body.position();
        const float distance = std::abs(gap.x) + std::abs(gap.y);
        if (id != body.id()) others.emplace_back(distance < 1e30F ? distance : 1e30F, id);
    }
    std::ranges::sort(others);
    const BodyId other = others[choices.index(std::min<std::size_t>(others.size(), 3))].second;
    join(world, other, body.id(), static_cast<JointType>(choices.index(std::variant_size_v<AnyJoint>)), choices);
}

} // namespace

void spawn(World& world, Choices& choices) {
    const BodyDef body{.position = choices.place(),
                       .angle = choices.number(-3, 3),
                       .velocity = choices.point(8),
                       .angular_velocity = choices.number(-2, 2),
                       .awake = !choices.one_in(8),
                       .enabled = !choices.one_in(30)};
    const ShapeDef shape = chosen_shape(choices);
    add(world, body, chosen_solid(choices), shape);
}

void edit(World& world, Choices& choices) {
    std::vector<BodyId> ids;
    std::ranges::copy_if(world.bodies(), std::back_inserter(ids),
                         [&](BodyId id) { return world[id].user_data() != spared; });
    if (ids.size() < 2 || choices.one_in(8)) return spawn(world, choices);
    if (choices.one_in(25)) return edit_settings(world, choices);
    const Body body = world[choices.pick(ids)];
    const std::vector<JointId> joints(world.joints().begin(), world.joints().end());
    switch (choices.index(7)) {
    case 0:
        return edit_motion(body, choices);
    case 1:
        return edit_properties(body, choices);
    case 2:
        return edit_shape(world, body, choices);
    case 3:
        return choices.one_in(2) ? add_shapes(world, body.id(), choices) : edit_shape(world, body, choices);
    case 4:
        return join_a_neighbour(world, body, choices);
    case 5:
        return joints.empty() ? spawn(world, choices) : edit_joint(world, choices.pick(joints), choices);
    default:
        world.destroy(body.id());
    }
}

} // namespace cairn::test
