// Checks of what the public API is given. Each is an error in the call's name, before anything has changed.
#pragma once

#include <cairn/shape.hpp>

#include "world/state.hpp"

namespace cairn::detail {

[[noreturn]] void fail_id(const Call& call, std::string_view kind, std::uint32_t index, std::uint32_t generation);

[[nodiscard]] inline BodyIndex checked(const Call& call, const State& state, BodyId id) {
    if (!state.body_slots.holds(id.index, id.generation)) fail_id(call, "body", id.index, id.generation);
    return index_at<BodyIndex>(id.index);
}

[[nodiscard]] inline ShapeIndex checked(const Call& call, const State& state, ShapeId id) {
    if (!state.shape_slots.holds(id.index, id.generation)) fail_id(call, "shape", id.index, id.generation);
    return index_at<ShapeIndex>(id.index);
}

[[nodiscard]] inline JointIndex checked(const Call& call, const State& state, JointId id) {
    if (!state.joints.slots.holds(id.index, id.generation)) fail_id(call, "joint", id.index, id.generation);
    return index_at<JointIndex>(id.index);
}

void check(const Call& call, const SolverSettings& settings);
void check(const Call& call, const Material& material);
void check(const Call& call, const ShapeDef& def);
void check(const Call& call, const BodyDef& def);
void check(const Call& call, BodyType type);
void check(const Call& call, Simd simd);
void check_scale(const Call& call, float units_per_meter);
void check_threads(const Call& call, int threads);
void check_max_speed(const Call& call, float speed);
void check_dominance(const Call& call, int dominance);
void check_load(const Call& call, float mass, float inertia);
void check_velocity(const Call& call, BodyType type, Vec freedom, const Vec2& velocity);
void check_angular_velocity(const Call& call, BodyType type, bool fixed_rotation, float angular_velocity);

} // namespace cairn::detail
