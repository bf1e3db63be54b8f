#pragma once

#include <glm/vec2.hpp>

// For what returns a Vec2. The linker would otherwise give the library a game's copy of the function, which under
// GLM_FORCE_CTOR_INIT returns it in another way.
#if defined(__GNUC__)
#define CAIRN_ALWAYS_INLINE __attribute__((always_inline)) inline
#else
#define CAIRN_ALWAYS_INLINE __forceinline
#endif

namespace cairn {

/// `glm::vec2` under GLM's defaults, and convertible to it otherwise.
using Vec2 = glm::vec<2, float, glm::packed_highp>;

/// `velocity` after a perfect bounce off a wall with the unit normal `normal`: v - 2 (v.n) n.
[[nodiscard]] inline Vec2 reflect(const Vec2& velocity, const Vec2& normal) {
    return velocity - 2 * (velocity.x * normal.x + velocity.y * normal.y) * normal;
}

/// For lockstep game code: these give the same bits on every platform, which the standard library's do not.
/// They are within 2e-7 of the true value, or of its size where that is greater. NaN in gives NaN out.
namespace trig {

/// These two also give NaN for an infinite angle.
[[nodiscard]] float sin(float angle);
[[nodiscard]] float cos(float angle);
/// The angle of (x, y), in (-pi, pi]; 0 for (0, 0).
[[nodiscard]] float atan2(float y, float x);

} // namespace trig

namespace detail {

class Call;
struct Engine;

// How compiled code returns a vector. A game's GLM_FORCE_CTOR_INIT changes how a Vec2 is passed by value.
struct Float2 {
    float x = 0;
    float y = 0;
};

[[nodiscard]] CAIRN_ALWAYS_INLINE Vec2 to_vec2(Float2 value) {
    return {value.x, value.y};
}

} // namespace detail
} // namespace cairn
