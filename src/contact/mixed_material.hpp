#pragma once

#include <cairn/material.hpp>

namespace cairn::detail {

// A Material, in less room.
struct Surface {
    float friction = 0;
    float static_friction = 0;
    float restitution = 0;
    Mix friction_mix = Mix::Default;
    Mix restitution_mix = Mix::Default;
    std::uint16_t has_static_friction = 0;
    float surface_speed = 0;
    float rolling_resistance = 0;
    std::uint32_t user_id = 0;
    float boost = 1;

    friend bool operator==(const Surface&, const Surface&) = default;
};

// Keeps friction times an impulse finite. A larger coefficient would behave the same.
inline constexpr float greatest_friction = 1e6F;
inline constexpr float greatest_boost = 10;

// What two surfaces make of a contact.
struct alignas(16) MixedMaterial {
    float friction = 0;
    float static_friction = 0;
    float restitution = 0;
    float surface_speed = 0;
};

[[nodiscard]] Surface to_surface(const Material& material);
[[nodiscard]] Material to_material(const Surface& surface);
[[nodiscard]] MixedMaterial mix(const Surface& a, const Surface& b);

} // namespace cairn::detail
