#include "world/lifetime.hpp"

#include "world/boxes.hpp"
#include "world/checks.hpp"
#include "world/contact_lifetime.hpp"
#include "world/joints/lifetime.hpp"
#include "world/joints/winding.hpp"
#include "world/masses.hpp"
#include "world/pose.hpp"
#include "world/sleep.hpp"

namespace cairn::detail {
void clear_row(State& state, BodyIndex body) {
    reset_rows(body, state.bodies);
    state.motions.reset(body);
    for (IndexSet<BodyIndex>* set :
         {&state.awake, &state.compound, &state.reshaped, &state.known_asleep, &state.sleep_changed, &state.laden})
        set->cover(state.body_slots.extent());
    state.body_ledger.cover(state.body_slots.extent());
    state.coloring.cover_bodies(state.body_slots.extent());
    state.joint_coloring.cover_bodies(state.body_slots.extent());
    state.joints.lists.cover_nodes(state.body_slots.extent());
}

void clear_row(State& state, ShapeIndex shape) {
    reset_rows(shape, state.shapes, state.swept_boxes);
    state.shape_ledger.cover(state.shape_slots.extent());
    state.broadphase.cover(state.shape_slots.extent());
    state.refiltered.cover(state.shape_slots.extent());
    state.contacts.cover_shapes(state.shape_slots.extent());
}

void install_body(State& state, BodyIndex body, const BodyDef& def, const Mass& mass) {
    clear_row(state, body);
    state.bodies[body] = {.user_data = def.user_data,
                          .mass = mass,
                          .mass_is_given = def.mass_properties.has_value(),
                          .fixed_rotation = def.fixed_rotation,
                          .can_sleep = def.can_sleep,
                          .enabled = def.enabled};
    state.touch(body);
    state.motions.types[body] = def.type;
    state.motions.restrain(body, {Restraints::locks_of(def.fixed_x, def.fixed_y), static_cast<float>(def.dominance),
                                  def.max_speed, def.sleep_speed.value_or(-1)});
    state.motions.velocities[body] = {to_vec(def.velocity), def.angular_velocity};
    state.motions.forces[body].gravity_scale = def.gravity_scale;
    state.motions.frames[body] = {.linear_damping = def.linear_damping, .angular_damping = def.angular_damping};
}

ShapeRecord record_of(GeometryKind kind, const ShapeDef& def) {
    return {.user_data = def.user_data,
            .category = def.filter.category,
            .mask = def.filter.mask,
            .group = def.filter.group,
            .surface = to_surface(def.material),
            .one_way = to_vec(def.one_way),
            .density = def.density,

            .kind = kind,
            .sensor = def.sensor,
            .hooked = def.hooked,
            .sees_sensors = def.sees_sensors,
            .solid_ends = def.solid_ends};
}

void install_shape(State& state, ShapeIndex shape, BodyIndex body, GeometryKind kind, Convex convex,
                   const ShapeDef& def) {
    clear_row(state, shape);
    state.cores.assign(shape, body, convex);

    BodyRecord& record = state.bodies[body];
    state.shapes[shape] = record_of(kind, def);
    state.shapes[shape].previous = record.last_shape;
    (record.shape_count == 0 ? record.first_shape : state.shapes[record.last_shape].next) = shape;
    if (record.shape_count > 0) state.touch(record.last_shape);
    record.last_shape = shape;
    if (++record.shape_count > 1) state.compound.insert(body);
    state.touch(shape);
    state.touch(body);
}

Mass with_shape(const Call& call, const State& state, BodyIndex body, const Mass& mass, Convex convex,
                const ShapeDef& def) {
    return takes_mass_from_shapes(state, body) ? add_shape_mass(call, mass, convex, def.sensor ? 0 : def.density)
                                               : mass;
}

ShapeIndex attach_shape(Editor& editor, BodyIndex body, std::size_t kind, Convex convex, const ShapeDef& def) {
    State& state = editor.state;
    const ShapeIndex shape = state.shape_slots.take();
    install_shape(state, shape, body, static_cast<GeometryKind>(kind), convex, def);
    enter_shape(editor, shape);
    return shape;
}

void detach_shape(Editor& editor, ShapeIndex shape) {
    State& state = editor.state;
    withdraw_shape(editor, shape);
    const BodyIndex body = state.cores[shape].body;
    BodyRecord& record = state.bodies[body];
    const ShapeIndex previous = state.shapes[shape].previous;
    const ShapeIndex next = state.shapes[shape].next;
    (previous == no_index<ShapeIndex> ? record.first_shape : state.shapes[previous].next) = next;
    (next == no_index<ShapeIndex> ? record.last_shape : state.shapes[next].previous) = previous;
    if (--record.shape_count <= 1) state.compound.erase(body);
    state.cores.release(shape);
    state.touch(body);
    for (const ShapeIndex neighbour : {previous, next}) {
        if (neighbour != no_index<ShapeIndex>) state.touch(neighbour);
    }
    state.shape_ledger.settle(shape, 0);
    state.shape_slots.release(shape);
}

Wake unless_new(const State& state, BodyIndex body) {
    return state.reshaped.contains(body) ? Wake::No : Wake::Yes;
}

BodyIndex create_body(const Call& call, Editor& editor, const BodyDef& def) {
    check(call, def);
    const Mass mass = def.mass_properties ? checked_mass(call, *def.mass_properties) : Mass{};

    State& state = editor.state;
    const BodyIndex body = state.body_slots.take();
    install_body(state, body, def, mass);
    place(editor, body, to_vec(def.position), def.angle);
    apply_mass(state, body);
    if (def.awake || !def.can_sleep || !state.sleep || def.type == BodyType::Kinematic) update_awake(editor, body);
    if (!def.awake) state.has_unpaired_sleepers = true;
    state.known_asleep.set(body, state.is_dynamic(body) && def.enabled && !state.awake.contains(body));
    return body;
}

void destroy_body(Editor& editor, BodyIndex body) {
    State& state = editor.state;
    state.for_each_shape(body, [&](ShapeIndex shape) { detach_shape(editor, shape); });
    for (const JointIndex joint : joints_of(editor, body)) destroy_joint(editor, joint);
    deactivate(editor, body);
    for (IndexSet<BodyIndex>* set :
         {&state.reshaped, &state.known_asleep, &state.sleep_changed, &state.laden, &state.motions.restrained})
        set->erase(body);
    state.body_ledger.settle(body, 0);
    state.body_slots.release(body);
}

void disable_body(Editor& editor, BodyIndex body) {
    State& state = editor.state;
    state.for_each_shape(body, [&](ShapeIndex shape) { withdraw_shape(editor, shape); });
    for (const JointIndex joint : joints_of(editor, body)) withdraw_joint(editor, joint);
    deactivate(editor, body);
    state.bodies[body].enabled = false;
    refresh_cached_pose(editor, body);
}

void enable_body(Editor& editor, BodyIndex body) {
    editor.state.bodies[body].enabled = true;
    editor.state.for_each_shape(body, [&](ShapeIndex shape) { enter_shape(editor, shape); });
    update_awake(editor, body);
    for (const JointIndex joint : joints_of(editor, body)) {
        rewind(editor.state, joint);
        enter_joint(editor, joint);
    }
}

void change_mass(Editor& editor, BodyIndex body, const Mass& mass, Wake waking) {
    State& state = editor.state;
    const Vec before = state.motions.frames[body].local_center;
    state.bodies[body].mass = mass;
    apply_mass(state, body);
    if (waking == Wake::Yes) wake(editor, body);

    // Boxes are made about the centre of mass, and bear the rounding of one that was far away.
    if (length(state.motions.frames[body].local_center - before) < 1000 * state.units_per_meter) return;
    state.for_each_shape(body, [&](ShapeIndex shape) {
        if (state.has_proxy(shape)) refresh_shape(editor, shape);
    });
}

ShapeIndex create_shape(const Call& call, Editor& editor, BodyIndex body, const Geometry& geometry,
                        const ShapeDef& def) {
    check(call, def);
    const Convex convex = to_convex(call, geometry, editor.new_vertices);
    const Mass mass = with_shape(call, editor.state, body, editor.state.bodies[body].mass, convex, def);
    const ShapeIndex shape = attach_shape(editor, body, geometry.index(), convex, def);
    change_mass(editor, body, mass, unless_new(editor.state, body));
    return shape;
}

void destroy_shape(const Call& call, Editor& editor, ShapeIndex shape) {
    const State& state = editor.state;
    const BodyIndex body = state.cores[shape].body;
    const Mass mass = mass_with(call, state, shape, state.cores.convex(shape), 0);
    detach_shape(editor, shape);
    change_mass(editor, body, mass, unless_new(editor.state, body));
}

} // namespace cairn::detail
