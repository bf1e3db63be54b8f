#include <algorithm>

#include "save/model.hpp"
#include "world/joints/settings.hpp"
#include "world/joints/winding.hpp"

namespace cairn::detail {
namespace {

SavedWorld saved_world(const State& state) {
    const SolverSettings& solver = state.solver;
    return {.flags = flag_if(state.sleep, SavedWorld::Sleep) | flag_if(solver.accelerate, SavedWorld::Accelerate) |
                     flag_if(solver.direct_solve, SavedWorld::DirectSolve),
            .gravity = state.gravity,
            .units_per_meter = state.units_per_meter,
            .iterations = solver.iterations,
            .substeps = solver.substeps,
            .baumgarte = solver.baumgarte,
            .warm_start = solver.warm_start,
            .max_impulse = solver.max_impulse,
            .extra_friction_iterations = solver.extra_friction_iterations,
            .bounce_threshold = solver.bounce_threshold,
            .impact_speed = solver.impact_speed,
            .slop = solver.slop};
}

SavedJoint saved_joint(const State& state, JointIndex joint) {
    const JointRecord& record = state.joints.records[joint];
    const JointSettings& settings = state.joints.settings[joint];
    const std::optional<Limits> limits = limits_of(settings);
    const bool has_motor = settings.drive.max_force >= 0;
    return {.user_data = record.user_data,
            .type = static_cast<std::uint32_t>(record.type),
            .flags = flag_if(record.collide, SavedJoint::Collide) | flag_if(limits.has_value(), SavedJoint::HasLimits) |
                     flag_if(has_motor, SavedJoint::HasMotor),
            .body_a = raw(settings.bodies.a),
            .body_b = raw(settings.bodies.b),
            .anchor_a = settings.anchors.a,
            .angle_a = settings.angles.a,
            .anchor_b = settings.anchors.b,
            .angle_b = settings.angles.b,
            .angle = joint_angle(state, joint),
            .break_force = settings.strength.break_force,
            .break_torque = settings.strength.break_torque,
            .lower = limits ? limits->lower : 0,
            .upper = limits ? limits->upper : 0,
            .motor_speed = settings.drive.speed,
            .motor_max_force = has_motor ? settings.drive.max_force : 0,
            .hertz = settings.springs.hertz,
            .damping_ratio = settings.springs.damping_ratio,
            .linear_hertz = settings.springs.linear_hertz,
            .linear_damping_ratio = settings.springs.linear_damping_ratio,
            .rest_or_length = settings.angles.rest,
            .ratio = settings.angles.ratio,
            .max_force = settings.strength.max_force,
            .velocity_or_wheel_a = settings.vectors.first,
            .wheel_b = settings.vectors.second};
}

SavedJointExtras joint_extras(const Joints& joints, JointIndex joint) {
    const JointCaps& caps = joints.settings[joint].caps;
    const auto [a, b] = joints.records[joint].coupled;
    return {caps.spring_force, caps.linear_spring_force, caps.overload_force, caps.overload_torque, {raw(a), raw(b)}};
}

template <class Index>
void write_slots(const Slots<Index>& slots, SlotTags tags, RecordSink& sink) {
    sink.section<std::uint32_t>(
        [&](auto add) {
            for (std::uint32_t slot = 0; slot < slots.extent(); ++slot) add(slots.generation(index_at<Index>(slot)));
        },
        tags.generations);
    sink.section<Index>([&](auto add) { std::ranges::for_each(slots.free_slots(), add); }, tags.free);
}

template <class Event>
void write_ends(const Array<Event>& events, std::string_view tag, RecordSink& sink) {
    sink.section<SavedEnd>(
        [&](auto add) {
            for (const auto& [body_a, body_b, shape_a, shape_b, data_1, data_2, data_3, data_4] : events) {
                add({{body_a.to_bits(), body_b.to_bits(), shape_a.to_bits(), shape_b.to_bits()},
                     {data_1, data_2, data_3, data_4}});
            }
        },
        tag);
}

} // namespace

SavedBody saved_body(const State& state, BodyIndex body) {
    const BodyRecord& record = state.bodies[body];
    const Motions& motions = state.motions;
    const Mass given = record.mass_is_given ? record.mass : Mass{};
    return {.user_data = record.user_data,
            .type = static_cast<std::uint32_t>(state.type_of(body)),
            .flags = flag_if(record.fixed_rotation, SavedBody::FixedRotation) |
                     flag_if(record.can_sleep, SavedBody::CanSleep) | flag_if(record.enabled, SavedBody::Enabled) |
                     flag_if(state.awake.contains(body), SavedBody::Awake) |
                     flag_if(state.known_asleep.contains(body), SavedBody::KnownAsleep) |
                     flag_if(record.mass_is_given, SavedBody::MassIsGiven),
            .shape_count = record.shape_count,
            .center = motions.cached_poses[body].center,
            .angle = motions.drifts[body].cached_angle,
            .center_rest = motions.drifts[body].offset,
            .angle_rest = motions.drifts[body].angle,
            .local_center = motions.frames[body].local_center,
            .velocity = motions.velocities[body].linear,
            .angular_velocity = motions.velocities[body].angular,
            .still_time = motions.velocities[body].still_time,
            .force = motions.forces[body].force,
            .torque = motions.forces[body].torque,
            .linear_damping = motions.frames[body].linear_damping,
            .angular_damping = motions.frames[body].angular_damping,
            .gravity_scale = motions.forces[body].gravity_scale,
            .given_mass = static_cast<float>(given.mass),
            .given_center = narrow(given.center),
            .given_inertia = static_cast<float>(given.inertia),
            .reserved = 0};
}

SavedShape saved_shape(const State& state, ShapeIndex shape) {
    const ShapeRecord& record = state.shapes[shape];
    const Surface& surface = record.surface;
    return {.user_data = record.user_data,
            .category = record.category,
            .mask = record.mask,
            .group = record.group,
            .index = raw(shape),
            .flags = flag_if(record.sensor, SavedShape::Sensor) | flag_if(record.hooked, SavedShape::Hooked) |
                     flag_if(surface.has_static_friction != 0, SavedShape::HasStaticFriction),
            .kind = static_cast<std::uint32_t>(record.kind),
            .point_count = state.cores[shape].count,
            .radius = state.cores[shape].radius,
            .density = record.density,
            .one_way = record.one_way,
            .friction = surface.friction,
            .static_friction = surface.static_friction,
            .restitution = surface.restitution,
            .friction_mix = static_cast<std::uint32_t>(surface.friction_mix),
            .restitution_mix = static_cast<std::uint32_t>(surface.restitution_mix),
            .surface_speed = surface.surface_speed,
            .rolling_resistance = surface.rolling_resistance,
            .user_id = surface.user_id,
            .reserved = 0};
}

SavedBodyExtras saved_extras(const State& state, BodyIndex body) {
    const Restraints& restraints = state.motions.restraints[body];
    return {.flags = flag_if(restraints.freedom().x == 0, SavedBodyExtras::FixedX) |
                     flag_if(restraints.freedom().y == 0, SavedBodyExtras::FixedY),
            .dominance = static_cast<std::int32_t>(restraints.dominance),
            .max_speed = restraints.max_speed,
            .sleep_speed = restraints.sleep_speed,
            .carried_mass = state.bodies[body].carried_mass,
            .carried_inertia = state.bodies[body].carried_inertia};
}

SavedShapeExtras saved_extras(const State& state, ShapeIndex shape) {
    const ShapeRecord& record = state.shapes[shape];
    return {flag_if(record.sees_sensors, SavedShapeExtras::SeesSensors) |
                flag_if(record.solid_ends, SavedShapeExtras::SolidEnds),
            record.surface.boost};
}

void write_objects(const State& state, RecordSink& sink) {
    const auto for_each_shape = [&](auto visit) {
        state.body_slots.for_each([&](BodyIndex body) { state.for_each_shape(body, visit); });
    };
    write_slots(state.body_slots, body_slot_tags, sink);
    write_slots(state.shape_slots, shape_slot_tags, sink);
    sink.section<SavedBody>(
        [&](auto add) { state.body_slots.for_each([&](BodyIndex body) { add(saved_body(state, body)); }); });
    sink.section<SavedBodyExtras>(
        [&](auto add) { state.body_slots.for_each([&](BodyIndex body) { add(saved_extras(state, body)); }); });
    sink.section<SavedShape>(
        [&](auto add) { for_each_shape([&](ShapeIndex shape) { add(saved_shape(state, shape)); }); });
    sink.section<SavedShapeExtras>(
        [&](auto add) { for_each_shape([&](ShapeIndex shape) { add(saved_extras(state, shape)); }); });
    sink.section<SavedPoint>([&](auto add) {
        for_each_shape([&](ShapeIndex shape) {
            for (const Vertex& vertex : state.cores.convex(shape).vertices) add({vertex.point});
        });
    });
}

void write_model(const State& state, RecordSink& sink) {
    sink.section<SavedWorld>([&](auto add) { add(saved_world(state)); });
    sink.section<SavedWorldExtras>([&](auto add) { add({state.hit_speed.value_or(-1)}); });
    write_slots(state.joints.slots, joint_slot_tags, sink);
    sink.section<SavedJoint>(
        [&](auto add) { state.joints.slots.for_each([&](JointIndex joint) { add(saved_joint(state, joint)); }); });
    sink.section<SavedJointExtras>([&](auto add) {
        state.joints.slots.for_each([&](JointIndex joint) { add(joint_extras(state.joints, joint)); });
    });
    sink.section<SavedTouch>([&](auto add) {
        state.contacts.reported.for_each([&](ContactIndex contact) {
            const Pairing& pairing = state.contacts.pairings[contact];
            add({raw(pairing.shape_a), raw(pairing.shape_b),
                 flag_if(state.contacts.traits[contact].has(Traits::Dropping), SavedTouch::Dropping)});
        });
    });
    write_ends(state.ends, SavedEnd::tag, sink);
    write_ends(state.exits, SavedEnd::sensor_tag, sink);
}

} // namespace cairn::detail
