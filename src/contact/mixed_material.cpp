#include "contact/mixed_material.hpp"

#include <algorithm>
#include <cmath>

namespace cairn::detail {
namespace {

float mix(Mix rule, Mix fallback, float a, float b) {
    switch (rule == Mix::Default ? fallback : rule) {
    case Mix::Average:
        return (a + b) / 2;
    case Mix::Larger:
        return std::max(a, b);
    case Mix::Multiply:
        return a * b;
    case Mix::Smaller:
        return std::min(a, b);
    default:
        return std::sqrt(a * b);
    }
}

} // namespace

Surface to_surface(const Material& material) {
    return {.friction = material.friction,
            .static_friction = material.static_friction.value_or(material.friction),
            .restitution = material.restitution,
            .friction_mix = material.friction_mix,
            .restitution_mix = material.restitution_mix,
            .has_static_friction = static_cast<std::uint16_t>(material.static_friction.has_value()),
            .surface_speed = material.surface_speed,
            .rolling_resistance = material.rolling_resistance,
            .user_id = material.user_id,
            .boost = material.boost};
}

Material to_material(const Surface& surface) {
    return {.friction = surface.friction,
            .static_friction = surface.has_static_friction != 0 ? std::optional(surface.static_friction) : std::nullopt,
            .restitution = surface.restitution,
            .friction_mix = surface.friction_mix,
            .restitution_mix = surface.restitution_mix,
            .surface_speed = surface.surface_speed,
            .rolling_resistance = surface.rolling_resistance,
            .user_id = surface.user_id,
            .boost = surface.boost};
}

MixedMaterial mix(const Surface& a, const Surface& b) {
    const auto friction = [rule = std::max(a.friction_mix, b.friction_mix)](float of_a, float of_b) {
        return std::min(mix(rule, Mix::GeometricMean, of_a, of_b), greatest_friction);
    };
    return {.friction = friction(a.friction, b.friction),
            .static_friction = friction(a.static_friction, b.static_friction),
            .restitution =
                mix(std::max(a.restitution_mix, b.restitution_mix), Mix::Larger, a.restitution, b.restitution) *
                std::max(a.boost, b.boost),
            .surface_speed = a.surface_speed + b.surface_speed};
}

} // namespace cairn::detail
