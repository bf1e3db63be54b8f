#include <algorithm>

#include "geometry/extent.hpp"
#include "geometry/hull.hpp"
#include "save/model.hpp"
#include "save/rebuild.hpp"
#include "world/checks.hpp"
#include "world/lifetime.hpp"
#include "world/masses.hpp"

namespace cairn::detail {
namespace {

bool has_model(const File& file) {
    const auto has_slots = [&](SlotTags tags) {
        return file.has<std::uint32_t>(tags.generations) && file.has<std::uint32_t>(tags.free);
    };
    return file.records<SavedWorld>().left() == 1 && has_slots(body_slot_tags) && has_slots(shape_slot_tags) &&
           has_slots(joint_slot_tags) && file.has<SavedBody>() && file.has<SavedShape>() && file.has<SavedPoint>() &&
           file.has<SavedJoint>() && file.has<SavedTouch>() && file.has<SavedEnd>() &&
           file.has<SavedEnd>(SavedEnd::sensor_tag);
}

void read_world(const Call& call, const SavedWorld& saved, State& state) {
    check_flags(call, "the world's flags", saved.flags, SavedWorld::All);
    state.gravity = call.finite("gravity", Vec2{saved.gravity.x, saved.gravity.y});
    state.sleep = has_flag(saved.flags, SavedWorld::Sleep);
    check_scale(call, state.units_per_meter = saved.units_per_meter);
    state.solver = {.iterations = saved.iterations,
                    .substeps = saved.substeps,
                    .baumgarte = saved.baumgarte,
                    .warm_start = saved.warm_start,
                    .max_impulse = saved.max_impulse,
                    .extra_friction_iterations = saved.extra_friction_iterations,
                    .bounce_threshold = saved.bounce_threshold,
                    .impact_speed = saved.impact_speed,
                    .slop = saved.slop,
                    .accelerate = has_flag(saved.flags, SavedWorld::Accelerate),
                    .direct_solve = has_flag(saved.flags, SavedWorld::DirectSolve)};
    check(call, state.solver);
}

// `live` is the number of records that the objects have.
template <class Index>
void read_slots(const Call& call, const File& file, SlotTags tags, std::uint32_t live, Slots<Index>& slots,
                Allocator allocator) {
    Records<std::uint32_t> saved_generations = file.records<std::uint32_t>(tags.generations);
    Records<Index> saved_free = file.records<Index>(tags.free);
    Array<std::uint32_t> generations(saved_generations.left(), allocator);
    Array<Index> free(saved_free.left(), allocator);
    std::ranges::generate(generations, [&] { return saved_generations.next(); });
    std::ranges::generate(free, [&] { return saved_free.next(); });
    slots.assign(generations, free);

    // With each free slot marked as used, all must be.
    for (const Index index : free) {
        if (raw(index) >= generations.size() || generations[raw(index)]++ % 2 == 1)
            return call.require(false, "a free slot is in use, is listed twice or does not exist");
    }
    call.require(std::ranges::all_of(generations, [](std::uint32_t generation) { return generation % 2 == 1; }) &&
                     slots.count() == live,
                 "the ids do not match the objects");
}

// A NaN passes, for its check to refuse.
std::optional<float> unless_negative(float speed) {
    return speed < 0 ? std::nullopt : std::optional(speed);
}

BodyDef def_of(const Call& call, const SavedBody& saved, const SavedBodyExtras& extras) {
    check_flags(call, "a body's flags", extras.flags, SavedBodyExtras::All);
    check_flags(call, "a body's flags", saved.flags, SavedBody::All);
    return {.type = checked_enum(call, "a body's type", saved.type, BodyType::Dynamic),
            .angle = saved.angle + saved.angle_rest,
            .velocity = {saved.velocity.x, saved.velocity.y},
            .angular_velocity = saved.angular_velocity,
            .linear_damping = saved.linear_damping,
            .angular_damping = saved.angular_damping,
            .gravity_scale = saved.gravity_scale,
            .fixed_rotation = has_flag(saved.flags, SavedBody::FixedRotation),
            .can_sleep = has_flag(saved.flags, SavedBody::CanSleep),
            .awake = has_flag(saved.flags, SavedBody::Awake),
            .enabled = has_flag(saved.flags, SavedBody::Enabled),
            .mass_properties =
                has_flag(saved.flags, SavedBody::MassIsGiven)
                    ? std::optional(MassProperties{
                          saved.given_mass, {saved.given_center.x, saved.given_center.y}, saved.given_inertia})
                    : std::nullopt,
            .user_data = saved.user_data,
            .fixed_x = has_flag(extras.flags, SavedBodyExtras::FixedX),
            .fixed_y = has_flag(extras.flags, SavedBodyExtras::FixedY),
            .max_speed = extras.max_speed,
            .sleep_speed = unless_negative(extras.sleep_speed),
            .dominance = extras.dominance};
}

// Edits and shifts of the origin can take a body beyond the extent, but never so far that a sum overflows.
void check_place(const Call& call, const SavedBody& saved) {
    for (const Vec part : {saved.center, saved.center_rest})
        call.require(within_extent(part * 1e-12F), "position", "finite and at most 1e+30 in size", part);
    call.require(within_extent(saved.local_center / 2.0F), "local_center", extent_rule, saved.local_center);
}

void check_sleep(const Call& call, const State& state, const BodyDef& def, const SavedBody& saved) {
    const bool may_move = def.enabled && def.type != BodyType::Static;
    const bool may_rest = def.type == BodyType::Dynamic ? state.sleep && def.can_sleep
                                                        : Velocity{saved.velocity, saved.angular_velocity}.is_zero();
    call.require(def.awake ? may_move : !may_move || may_rest, "a body is awake or asleep, and cannot be");
    call.require((def.enabled && def.type == BodyType::Dynamic) || (saved.force == Vec{0, 0} && saved.torque == 0),
                 "a force waits on a body that cannot take it");
}

void read_body(const Call& call, const SavedBody& saved, const SavedBodyExtras& extras, State& state, BodyIndex body) {
    const BodyDef def = def_of(call, saved, extras);
    check(call, def);
    check_sleep(call, state, def, saved);
    call.require(std::abs(saved.angle) <= 4, "angle", "from -4 to 4", saved.angle);
    check_place(call, saved);
    call.not_negative("still_time", saved.still_time);
    call.finite("force", Vec2{saved.force.x, saved.force.y});
    call.finite("torque", saved.torque);
    check_load(call, extras.carried_mass, extras.carried_inertia);
    const Mass mass = def.mass_properties ? checked_mass(call, *def.mass_properties) : Mass{};
    if (call.has_problem()) return;

    install_body(state, body, def, mass);
    Motions& motions = state.motions;
    motions.cached_poses[body] = {saved.center, rotation_of(saved.angle)};
    motions.drifts[body] = {saved.center_rest, saved.angle_rest, saved.angle};
    motions.frames[body].local_center = saved.local_center;
    motions.velocities[body].still_time = saved.still_time;
    motions.forces[body] = {saved.force, saved.torque, saved.gravity_scale};
    state.bodies[body].carried_mass = extras.carried_mass;
    state.bodies[body].carried_inertia = extras.carried_inertia;
    state.laden.set(body, extras.carried_mass + extras.carried_inertia > 0);
    state.awake.set(body, def.awake);
    state.known_asleep.set(body, has_flag(saved.flags, SavedBody::KnownAsleep));
    state.sleep_changed.insert(body);
}

ShapeDef def_of(const Call& call, const SavedShape& saved, const SavedShapeExtras& extras) {
    check_flags(call, "a shape's flags", extras.flags, SavedShapeExtras::All);
    check_flags(call, "a shape's flags", saved.flags, SavedShape::All);
    return {.density = saved.density,
            .material = {.friction = saved.friction,
                         .static_friction = has_flag(saved.flags, SavedShape::HasStaticFriction)
                                                ? std::optional(saved.static_friction)
                                                : std::nullopt,
                         .restitution = saved.restitution,
                         .friction_mix = checked_enum(call, "friction_mix", saved.friction_mix, Mix::Smaller),
                         .restitution_mix = checked_enum(call, "restitution_mix", saved.restitution_mix, Mix::Smaller),
                         .surface_speed = saved.surface_speed,
                         .rolling_resistance = saved.rolling_resistance,
                         .user_id = saved.user_id,
                         .boost = extras.boost},
            .filter = {saved.category, saved.mask, saved.group},
            .sensor = has_flag(saved.flags, SavedShape::Sensor),
            .one_way = {saved.one_way.x, saved.one_way.y},
            .hooked = has_flag(saved.flags, SavedShape::Hooked),
            .user_data = saved.user_data,
            .sees_sensors = has_flag(extras.flags, SavedShapeExtras::SeesSensors),
            .solid_ends = has_flag(extras.flags, SavedShapeExtras::SolidEnds)};
}

bool is_geometry(GeometryKind kind, std::span<const Vec> points, float radius) {
    if (!std::ranges::all_of(points, within_extent) || !within_extent({radius, 0}) || radius < 0) return false;
    const bool is_line = points.size() == 2 && points[0] != points[1];
    if (kind == GeometryKind::Polygon) return points.size() >= 3 && is_strictly_convex(points);
    if (kind == GeometryKind::Segment) return is_line && radius == 0;
    return radius > 0 && (points.size() == 1 || (kind == GeometryKind::Capsule && is_line));
}

class ShapeReader {
public:
    ShapeReader(const Call& call, const File& file, Editor& editor)
        : call_(call), state_(editor.state), shapes_(file.records<SavedShape>()),
          extras_(call, file, shapes_.left(), "each shape must have one record of extras"),
          points_(file.records<SavedPoint>()), corners_(state_.allocator), vertices_(state_.allocator),
          is_read_(state_.shape_slots.extent(), state_.allocator) {}

    void read_shapes(BodyIndex body, std::uint32_t count) {
        call_.require(count <= shapes_.left(), "the bodies have more shapes than are listed");
        for (; count > 0 && !call_.has_problem(); --count) read_shape(body, shapes_.next());
    }

    [[nodiscard]] bool is_done() const { return shapes_.left() == 0 && points_.left() == 0; }

private:
    void read_shape(BodyIndex body, const SavedShape& saved) {
        const ShapeDef def = def_of(call_, saved, extras_.next());
        check(call_, def);
        const GeometryKind kind = checked_enum(call_, "a shape's kind", saved.kind, GeometryKind::Segment);
        call_.require(is_live(state_.shape_slots, saved.index) && is_read_[saved.index]++ == 0, "a shape's index",
                      "that of a slot of its own", saved.index);
        call_.require(saved.point_count <= points_.left(), "the shapes have more points than are listed");
        if (call_.has_problem()) return;

        corners_.resize(saved.point_count);
        std::ranges::generate(corners_, [&] { return points_.next().point; });
        call_.require(is_geometry(kind, corners_, saved.radius),
                      "a shape's points and radius do not make its kind of geometry");
        if (call_.has_problem()) return;
        vertices_.clear();
        for (const Vec corner : corners_) vertices_.push_back({.point = corner});
        set_normals(vertices_);
        install_shape(state_, index_at<ShapeIndex>(saved.index), body, kind, {vertices_, saved.radius}, def);
    }

    const Call& call_;
    State& state_;
    Records<SavedShape> shapes_;
    Extras<SavedShapeExtras> extras_;
    Records<SavedPoint> points_;
    Array<Vec> corners_;
    Array<Vertex> vertices_;
    Array<std::uint8_t> is_read_;
};

void read_bodies(const Call& call, const File& file, Editor& editor) {
    State& state = editor.state;
    if (const std::uint32_t extent = state.body_slots.extent(); extent > 0)
        clear_row(state, index_at<BodyIndex>(extent - 1));
    if (const std::uint32_t extent = state.shape_slots.extent(); extent > 0)
        clear_row(state, index_at<ShapeIndex>(extent - 1));
    Records<SavedBody> bodies = file.records<SavedBody>();
    Extras<SavedBodyExtras> extras(call, file, bodies.left(), "each body must have one record of extras");
    ShapeReader shapes(call, file, editor);
    state.body_slots.for_each([&](BodyIndex body) {
        if (call.has_problem()) return;
        const SavedBody saved = bodies.next();
        read_body(call, saved, extras.next(), state, body);
        shapes.read_shapes(body, saved.shape_count);
        if (takes_mass_from_shapes(state, body)) state.bodies[body].mass = sum_shape_masses(call, state, body);
    });
    call.require(shapes.is_done(), "some shapes or points belong to nothing");
}

template <class Event>
void read_ends(const Call& call, Records<SavedEnd> ends, const State& state, Array<Event>& events) {
    const auto was_issued = [](auto id, const auto& slots) {
        return id.index < slots.extent() && id.generation % 2 == 1;
    };
    while (ends.left() > 0 && !call.has_problem()) {
        const auto [ids, data] = ends.next();
        const std::array bodies{BodyId::from_bits(ids[0]), BodyId::from_bits(ids[1])};
        const std::array shapes{ShapeId::from_bits(ids[2]), ShapeId::from_bits(ids[3])};
        for (std::size_t side = 0; side < 2; ++side) {
            call.require(was_issued(bodies[side], state.body_slots) && was_issued(shapes[side], state.shape_slots),
                         "an event has an id that was never issued");
        }
        events.push_back({bodies[0], bodies[1], shapes[0], shapes[1], data[0], data[1], data[2], data[3]});
    }
}

} // namespace

void read_model(const Call& call, const File& file, Editor& editor) {
    State& state = editor.state;
    if (!has_model(file))
        return call.require(false, "a section of the model is missing, or has records of another width");
    read_world(call, file.records<SavedWorld>().next(), state);
    state.hit_speed = unless_negative(
        Extras<SavedWorldExtras>(call, file, 1, "the world must have one record of extras").next().hit_speed);
    call.not_negative("hit_speed", state.hit_speed.value_or(0));
    read_slots(call, file, body_slot_tags, file.records<SavedBody>().left(), state.body_slots, state.allocator);
    read_slots(call, file, shape_slot_tags, file.records<SavedShape>().left(), state.shape_slots, state.allocator);
    read_slots(call, file, joint_slot_tags, file.records<SavedJoint>().left(), state.joints.slots, state.allocator);
    if (call.has_problem()) return;
    read_bodies(call, file, editor);
    read_joints(call, file, state);
    read_ends(call, file.records<SavedEnd>(), state, state.ends);
    read_ends(call, file.records<SavedEnd>(SavedEnd::sensor_tag), state, state.exits);
}

} // namespace cairn::detail
