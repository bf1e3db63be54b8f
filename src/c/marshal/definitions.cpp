// The fields of the structs that begin with their size, but for those of joints.
#include "c/marshal/callbacks.hpp"
#include "c/marshal/geometry.hpp"
#include "c/marshal/sized.hpp"

namespace cairn::capi {
namespace {

template <class C, class Setup>
void adapt_callbacks(const Copier& copy, const C& c, Setup& cpp) {
    if (copy.reads(c.job_system)) cpp.callbacks.job_system = adapt(copy.call(), c.job_system);
    if (copy.reads(c.memory)) cpp.callbacks.memory = adapt(copy.call(), c.memory);
    if (copy.reads(c.hooks)) cpp.callbacks.hooks = adapt(copy.call(), c.hooks);
    cpp.job_system = cpp.callbacks.job_system.get();
    cpp.memory = cpp.callbacks.memory.get();
    cpp.hooks = cpp.callbacks.hooks.get();
}

} // namespace

void copy_fields(const Copier& copy, cairn_material& c, Material& cpp) {
    copy(c.friction, cpp.friction);
    copy(c.has_static_friction, c.static_friction, cpp.static_friction);
    copy(c.restitution, cpp.restitution);
    copy.choice("friction_mix", c.friction_mix, cpp.friction_mix);
    copy.choice("restitution_mix", c.restitution_mix, cpp.restitution_mix);
    copy(c.surface_speed, cpp.surface_speed);
    copy(c.rolling_resistance, cpp.rolling_resistance);
    copy(c.user_id, cpp.user_id);
    copy(c.boost, cpp.boost);
}

void copy_fields(const Copier& copy, cairn_filter& c, Filter& cpp) {
    copy(c.group, cpp.group);
    copy(c.category, cpp.category);
    copy(c.mask, cpp.mask);
}

void copy_fields(const Copier& copy, cairn_solver_settings& c, SolverSettings& cpp) {
    copy(c.iterations, cpp.iterations);
    copy(c.substeps, cpp.substeps);
    copy(c.baumgarte, cpp.baumgarte);
    copy(c.warm_start, cpp.warm_start);
    copy(c.max_impulse, cpp.max_impulse);
    copy(c.extra_friction_iterations, cpp.extra_friction_iterations);
    copy(c.accelerate, cpp.accelerate);
    copy(c.direct_solve, cpp.direct_solve);
    copy(c.bounce_threshold, cpp.bounce_threshold);
    copy(c.impact_speed, cpp.impact_speed);
    copy(c.slop, cpp.slop);
}

void copy_fields(const Copier& copy, cairn_world_def& c, WorldSetup& cpp) {
    copy(c.gravity, cpp.gravity);
    copy(c.sleep, cpp.sleep);
    copy(c.units_per_meter, cpp.units_per_meter);
    copy(c.threads, cpp.threads);
    copy.choice("max_simd", c.max_simd, cpp.max_simd);
    copy(c.has_hit_speed, c.hit_speed, cpp.hit_speed);
    copy.nested("solver", c.solver, cpp.solver);
    adapt_callbacks(copy, c, cpp);
}

void copy_fields(const Copier& copy, cairn_load_options& c, LoadSetup& cpp) {
    copy(c.threads, cpp.threads);
    copy.choice("max_simd", c.max_simd, cpp.max_simd);
    adapt_callbacks(copy, c, cpp);
}

void copy_fields(const Copier& copy, cairn_profile& c, Profile& cpp) {
    copy(c.broadphase_ms, cpp.broadphase_ms);
    copy(c.contacts_ms, cpp.contacts_ms);
    copy(c.islands_ms, cpp.islands_ms);
    copy(c.solve_ms, cpp.solve_ms);
    copy(c.integrate_ms, cpp.integrate_ms);
    copy(c.continuous_ms, cpp.continuous_ms);
    copy(c.events_ms, cpp.events_ms);
    copy(c.total_ms, cpp.total_ms);
    copy(c.bodies, cpp.bodies);
    copy(c.awake_bodies, cpp.awake_bodies);
    copy(c.shapes, cpp.shapes);
    copy(c.joints, cpp.joints);
    copy(c.pairs, cpp.pairs);
    copy(c.contacts, cpp.contacts);
    copy(c.islands, cpp.islands);
    copy(c.direct_islands, cpp.direct_islands);
    copy(c.bytes, cpp.bytes);
    copy(c.extra_solves, cpp.extra_solves);
    copy(c.most_iterations, cpp.most_iterations);
}

void copy_fields(const Copier& copy, cairn_body_def& c, BodyDef& cpp) {
    copy.choice("type", c.type, cpp.type);
    copy(c.position, cpp.position);
    copy(c.angle, cpp.angle);
    copy(c.velocity, cpp.velocity);
    copy(c.angular_velocity, cpp.angular_velocity);
    copy(c.linear_damping, cpp.linear_damping);
    copy(c.angular_damping, cpp.angular_damping);
    copy(c.gravity_scale, cpp.gravity_scale);
    copy(c.max_speed, cpp.max_speed);
    copy(c.dominance, cpp.dominance);
    copy(c.fixed_rotation, cpp.fixed_rotation);
    copy(c.fixed_x, cpp.fixed_x);
    copy(c.fixed_y, cpp.fixed_y);
    copy(c.can_sleep, cpp.can_sleep);
    copy(c.awake, cpp.awake);
    copy(c.enabled, cpp.enabled);
    copy(c.has_sleep_speed, c.sleep_speed, cpp.sleep_speed);
    copy.nested("mass_properties", c.mass_properties, cpp.mass_properties);
    copy(c.user_data, cpp.user_data);
}

void copy_fields(const Copier& copy, cairn_shape_def& c, ShapeDef& cpp) {
    copy(c.density, cpp.density);
    copy(c.one_way, cpp.one_way);
    copy(c.sensor, cpp.sensor);
    copy(c.sees_sensors, cpp.sees_sensors);
    copy(c.solid_ends, cpp.solid_ends);
    copy(c.hooked, cpp.hooked);
    copy.nested("material", c.material, cpp.material);
    copy.nested("filter", c.filter, cpp.filter);
    copy(c.user_data, cpp.user_data);
}

void copy_fields(const Copier& copy, cairn_query_filter& c, QueryFilter& cpp) {
    copy(c.sensors, cpp.sensors);
    copy(c.two_sided, cpp.two_sided);
    copy(c.category, cpp.category);
    copy(c.mask, cpp.mask);
    copy(c.ignore, cpp.ignore);
    if (copy.reads(c.accept) && c.accept != nullptr) {
        cpp.accept = [accept = c.accept, context = c.context](ShapeId shape) { return accept(context, to_c(shape)); };
    }
}

void copy_fields(const Copier& copy, cairn_draw_options& c, DrawOptions& cpp) {
    copy(c.shapes, cpp.shapes);
    copy(c.joints, cpp.joints);
    copy(c.contacts, cpp.contacts);
    copy(c.impulses, cpp.impulses);
    copy(c.bounds, cpp.bounds);
    copy(c.centers, cpp.centers);
    copy(c.islands, cpp.islands);
    copy(c.sleep, cpp.sleep);
    copy(c.mark_size, cpp.mark_size);
    copy(c.impulse_scale, cpp.impulse_scale);
    copy.nested("view", c.view, cpp.view);
}

void copy_fields(const Copier& copy, cairn_game_loop_def& c, GameLoopDef& cpp) {
    copy(c.dt, cpp.dt);
    copy(c.max_steps, cpp.max_steps);
}

void copy_fields(const Copier& copy, cairn_mover& c, Mover& cpp) {
    copy.choice("shape", c.shape, cpp.shape);
    copy(c.position, cpp.position);
    copy(c.velocity, cpp.velocity);
    copy(c.radius, cpp.radius);
    copy(c.height, cpp.height);
    copy(c.up, cpp.up);
    copy(c.gravity_scale, cpp.gravity_scale);
    copy(c.max_slope, cpp.max_slope);
    copy(c.step_height, cpp.step_height);
    copy(c.snap_distance, cpp.snap_distance);
    copy(c.mass, cpp.mass);
    copy(c.push_force, cpp.push_force);
    copy.nested("filter", c.filter, cpp.filter);
    copy(c.drop_through, cpp.drop_through);
    copy(c.has_body, cpp.has_body);
    copy(c.hit_wall, cpp.hit_wall);
    copy(c.hit_ceiling, cpp.hit_ceiling);
    copy(c.crushed, cpp.crushed);
    copy(c.has_ground, c.ground, cpp.ground);
    copy(c.foothold, cpp.foothold);
    copy(c.last_position, cpp.last_position);
    copy(c.ground_point, cpp.ground_point);
    copy(c.body, cpp.body);
}

void copy_fields(const Copier& copy, cairn_explosion& c, Explosion& cpp) {
    copy(c.center, cpp.center);
    copy(c.radius, cpp.radius);
    copy(c.falloff, cpp.falloff);
    copy(c.impulse_per_length, cpp.impulse_per_length);
    copy.nested("filter", c.filter, cpp.filter);
}

void copy_fields(const Copier& copy, cairn_fluid& c, Fluid& cpp) {
    copy(c.density, cpp.density);
    copy(c.linear_drag, cpp.linear_drag);
    copy(c.angular_drag, cpp.angular_drag);
    copy(c.flow, cpp.flow);
    if (copy.reads(c.region) && c.region != nullptr) cpp.region = read_polygon(copy.call(), "region", c.region);
    copy.nested("filter", c.filter, cpp.filter);
}

} // namespace cairn::capi
