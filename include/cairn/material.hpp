#pragma once

#include <cstdint>
#include <optional>

namespace cairn {

/// How the values of two touching materials become one. Where their rules differ, the later in this list wins.
enum class Mix : std::uint8_t {
    Default,       ///< The geometric mean for friction, the larger for restitution.
    GeometricMean, ///< sqrt(a b)
    Average,       ///< (a + b) / 2
    Larger,
    Multiply,
    Smaller,
};

/// What a surface is like.
struct Material {
    float friction = 0.6F;                               ///< While sliding; not negative.
    std::optional<float> static_friction = std::nullopt; ///< While sticking; at least `friction`, and that if unset.
    float restitution = 0;                               ///< Parting speed over closing speed, from 0 to 1.
    Mix friction_mix = Mix::Default;
    Mix restitution_mix = Mix::Default;
    /// Makes a conveyor: the surface runs round the shape at this speed, from y toward x. So where y points up, a
    /// positive speed carries what lies on top toward +x.
    float surface_speed = 0;
    /// Resists rolling with a torque of up to this times the radius times the load; not negative. A contact takes the
    /// larger of the two values, and the larger of the two shapes' radii.
    float rolling_resistance = 0;
    std::uint32_t user_id = 0; ///< For the game's own table of sounds or effects.
    /// From 1 to 10. The larger of the two multiplies the mixed restitution, so a bumper can give back more than it
    /// got.
    float boost = 1;

    friend bool operator==(const Material&, const Material&) = default;
};

/// Typical values, to start from.
namespace materials {

inline constexpr Material rubber{.friction = 0.8F, .static_friction = 1.0F, .restitution = 0.8F};
inline constexpr Material steel{.friction = 0.42F, .static_friction = 0.74F, .restitution = 0.95F};
inline constexpr Material wood{.friction = 0.4F, .static_friction = 0.5F, .restitution = 0.3F};
inline constexpr Material ice{.friction = 0.02F, .static_friction = 0.1F, .friction_mix = Mix::Smaller};
/// Never bounces, whatever it meets.
inline constexpr Material clay{.friction = 0.9F, .restitution = 0, .restitution_mix = Mix::Smaller};

} // namespace materials
} // namespace cairn
