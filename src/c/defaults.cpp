// The init functions. Their values are those of the C++ structs.
#include "c/marshal/callbacks.hpp"
#include "c/marshal/sized.hpp"

using namespace cairn;
using namespace cairn::capi;

cairn_status cairn_material_init(cairn_material* result, size_t size) {
    return init(__func__, result, size, Material{});
}

cairn_status cairn_filter_init(cairn_filter* result, size_t size) {
    return init(__func__, result, size, Filter{});
}

cairn_status cairn_solver_settings_init(cairn_solver_settings* result, size_t size) {
    return init(__func__, result, size, SolverSettings{});
}

cairn_status cairn_world_def_init(cairn_world_def* result, size_t size) {
    return init(__func__, result, size, WorldSetup{});
}

cairn_status cairn_load_options_init(cairn_load_options* result, size_t size) {
    return init(__func__, result, size, LoadSetup{});
}

cairn_status cairn_profile_init(cairn_profile* result, size_t size) {
    return init(__func__, result, size, Profile{});
}

cairn_status cairn_body_def_init(cairn_body_def* result, size_t size) {
    return init(__func__, result, size, BodyDef{});
}

cairn_status cairn_shape_def_init(cairn_shape_def* result, size_t size) {
    return init(__func__, result, size, ShapeDef{});
}

cairn_status cairn_query_filter_init(cairn_query_filter* result, size_t size) {
    return init(__func__, result, size, QueryFilter{});
}

cairn_status cairn_draw_options_init(cairn_draw_options* result, size_t size) {
    return init(__func__, result, size, DrawOptions{});
}

cairn_status cairn_game_loop_def_init(cairn_game_loop_def* result, size_t size) {
    return init(__func__, result, size, GameLoopDef{});
}

cairn_status cairn_mover_init(cairn_mover* result, size_t size) {
    return init(__func__, result, size, Mover{});
}

cairn_status cairn_explosion_init(cairn_explosion* result, size_t size) {
    return init(__func__, result, size, Explosion{});
}

cairn_status cairn_motor_init(cairn_motor* result, size_t size) {
    return init(__func__, result, size, Motor{});
}

cairn_status cairn_spring_init(cairn_spring* result, size_t size) {
    return init(__func__, result, size, Spring{});
}

cairn_status cairn_revolute_joint_init(cairn_revolute_joint* result, size_t size) {
    return init(__func__, result, size, RevoluteJoint{});
}

cairn_status cairn_prismatic_joint_init(cairn_prismatic_joint* result, size_t size) {
    return init(__func__, result, size, PrismaticJoint{});
}

cairn_status cairn_distance_joint_init(cairn_distance_joint* result, size_t size) {
    return init(__func__, result, size, DistanceJoint{});
}

cairn_status cairn_weld_joint_init(cairn_weld_joint* result, size_t size) {
    return init(__func__, result, size, WeldJoint{});
}

cairn_status cairn_wheel_joint_init(cairn_wheel_joint* result, size_t size) {
    return init(__func__, result, size, WheelJoint{});
}

cairn_status cairn_target_joint_init(cairn_target_joint* result, size_t size) {
    return init(__func__, result, size, TargetJoint{});
}

cairn_status cairn_motor_joint_init(cairn_motor_joint* result, size_t size) {
    return init(__func__, result, size, MotorJoint{});
}

cairn_status cairn_pulley_joint_init(cairn_pulley_joint* result, size_t size) {
    return init(__func__, result, size, PulleyJoint{});
}

cairn_status cairn_gear_joint_init(cairn_gear_joint* result, size_t size) {
    return init(__func__, result, size, GearJoint{});
}

cairn_status cairn_joint_def_init(cairn_joint_def* result, size_t size) {
    return init(__func__, result, size, JointDef{});
}

cairn_status cairn_fluid_init(cairn_fluid* result, size_t size) {
    // A Fluid allocates its region, which can fail.
    return guard(__func__, [&](Entry& call) {
        const Fluid fluid;
        clear_sized(call, result, size, sizeof *result, 4);
        write_sized(call, "result", result, fluid);
    });
}

cairn_status cairn_material_init_rubber(cairn_material* result, size_t size) {
    return init(__func__, result, size, materials::rubber);
}

cairn_status cairn_material_init_steel(cairn_material* result, size_t size) {
    return init(__func__, result, size, materials::steel);
}

cairn_status cairn_material_init_wood(cairn_material* result, size_t size) {
    return init(__func__, result, size, materials::wood);
}

cairn_status cairn_material_init_ice(cairn_material* result, size_t size) {
    return init(__func__, result, size, materials::ice);
}

cairn_status cairn_material_init_clay(cairn_material* result, size_t size) {
    return init(__func__, result, size, materials::clay);
}

cairn_status cairn_solver_settings_init_classic(cairn_solver_settings* result, size_t size) {
    return init(__func__, result, size, SolverSettings::classic());
}

cairn_status cairn_geometry_init(cairn_geometry* result, size_t size) {
    return init_plain(__func__, result, size, sizeof *result);
}

cairn_status cairn_outline_init(cairn_outline* result, size_t size) {
    return init_plain(__func__, result, size, sizeof *result);
}

cairn_status cairn_chain_init(cairn_chain* result, size_t size) {
    return init_plain(__func__, result, size, sizeof *result);
}

cairn_status cairn_contact_hooks_init(cairn_contact_hooks* result, size_t size) {
    return init_plain(__func__, result, size, sizeof *result);
}

cairn_status cairn_job_system_init(cairn_job_system* result, size_t size) {
    return init_plain(__func__, result, size, sizeof *result);
}

cairn_status cairn_allocator_init(cairn_allocator* result, size_t size) {
    return init_plain(__func__, result, size, sizeof *result);
}

cairn_status cairn_canvas_init(cairn_canvas* result, size_t size) {
    return init_plain(__func__, result, size, sizeof *result);
}
