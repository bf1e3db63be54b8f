#include "world/checks.hpp"

#include "geometry/extent.hpp"

namespace cairn::detail {

void fail_id(const Call& call, std::string_view kind, std::uint32_t index, std::uint32_t generation) {
    const std::string id = "(index " + std::to_string(index) + ", generation " + std::to_string(generation) + ")";
    call.fail(kind, "the id of a live " + std::string(kind), generation == 0 ? "null" : "stale " + id);
}

void check(const Call& call, const SolverSettings& settings) {
    const int iterations = settings.iterations;
    call.require(iterations >= 1, "iterations", "at least 1", iterations);
    call.require(iterations <= 100'000, "iterations", "at most 100,000", iterations);
    call.require(settings.substeps >= 1 && settings.substeps <= iterations, "substeps", "from 1 to iterations",
                 settings.substeps);
    call.fraction("baumgarte", settings.baumgarte);
    call.fraction("warm_start", settings.warm_start);
    call.require(settings.max_impulse > 0, "max_impulse", "positive", settings.max_impulse);
    const int extra = settings.extra_friction_iterations;
    call.require(extra >= 0 && extra <= iterations, "extra_friction_iterations", "from 0 to iterations", extra);
    call.not_negative("bounce_threshold", settings.bounce_threshold);
    call.not_negative("impact_speed", settings.impact_speed);
    call.not_negative("slop", settings.slop);
}

void check(const Call& call, const Material& material) {
    call.not_negative("friction", material.friction);
    if (const std::optional<float> sticking = material.static_friction) {
        call.require(is_finite(*sticking) && *sticking >= material.friction, "static_friction",
                     "finite and at least friction", *sticking);
    }
    call.fraction("restitution", material.restitution);
    call.require(material.boost >= 1 && material.boost <= greatest_boost, "boost", "from 1 to 10", material.boost);
    call.finite("surface_speed", material.surface_speed);
    call.not_negative("rolling_resistance", material.rolling_resistance);
    call.require(material.friction_mix <= Mix::Smaller, "friction_mix", "a Mix",
                 static_cast<int>(material.friction_mix));
    call.require(material.restitution_mix <= Mix::Smaller, "restitution_mix", "a Mix",
                 static_cast<int>(material.restitution_mix));
}

void check(const Call& call, const ShapeDef& def) {
    call.not_negative("density", def.density);
    check(call, def.material);
    call.finite("one_way", def.one_way);
}

void check(const Call& call, const BodyDef& def) {
    check(call, def.type);
    static_cast<void>(checked_point(call, "position", def.position));
    call.finite("angle", def.angle);
    check_velocity(call, def.type, Vec{def.fixed_x ? 0 : 1, def.fixed_y ? 0 : 1}, def.velocity);
    check_angular_velocity(call, def.type, def.fixed_rotation, def.angular_velocity);
    call.not_negative("linear_damping", def.linear_damping);
    call.not_negative("angular_damping", def.angular_damping);
    call.finite("gravity_scale", def.gravity_scale);
    check_max_speed(call, def.max_speed);
    call.not_negative("sleep_speed", def.sleep_speed.value_or(0));
    check_dominance(call, def.dominance);
}

void check_max_speed(const Call& call, float speed) {
    call.require(speed > 0, "max_speed", "positive", speed);
}

void check_dominance(const Call& call, int dominance) {
    call.require(dominance >= -1000 && dominance <= 1000, "dominance", "from -1,000 to 1,000", dominance);
}

void check_load(const Call& call, float mass, float inertia) {
    for (const float value : {mass, inertia})
        call.require(value >= 0 && value <= 1e36F, "the carried mass and inertia", "from 0 to 1e+36", value);
}

void check(const Call& call, BodyType type) {
    call.require(type <= BodyType::Dynamic, "type", "a BodyType", static_cast<int>(type));
}

void check(const Call& call, Simd simd) {
    call.require(simd <= Simd::Wasm || simd == Simd::Best, "max_simd", "a Simd", static_cast<int>(simd));
}

// Within these, the supported range is within the extent, and no tolerance underflows.
void check_scale(const Call& call, float units_per_meter) {
    call.require(units_per_meter >= 1e-9F && units_per_meter <= 1e9F, "units_per_meter", "from 1e-9 to 1e9",
                 units_per_meter);
}

void check_threads(const Call& call, int threads) {
    call.require(threads >= 1 && threads <= 1024, "threads", "from 1 to 1024", threads);
}

void check_velocity(const Call& call, BodyType type, Vec freedom, const Vec2& velocity) {
    const Vec value = call.finite("velocity", velocity);
    call.require(value * freedom == value, "velocity", "zero along a fixed axis", value);
    call.require(type != BodyType::Static || value == Vec{0, 0}, "velocity", "zero for a static body", value);
}

void check_angular_velocity(const Call& call, BodyType type, bool fixed_rotation, float angular_velocity) {
    call.finite("angular_velocity", angular_velocity);
    if (angular_velocity == 0) return;
    call.require(type != BodyType::Static, "angular_velocity", "zero for a static body", angular_velocity);
    call.require(!fixed_rotation, "angular_velocity", "zero with fixed_rotation", angular_velocity);
}

} // namespace cairn::detail
