// Reading and setting where a body is, between steps.
#pragma once

#include "world/editor.hpp"

namespace cairn::detail {

[[nodiscard]] WideVec wide_world_point(const Motions& motions, BodyIndex body, Vec local);
[[nodiscard]] Vec local_point(const Motions& motions, BodyIndex body, Vec point);

// The body's (cos, sin).
[[nodiscard]] WideVec wide_rotation(const Motions& motions, BodyIndex body);

// From the centre of mass to a point of the world.
[[nodiscard]] Vec arm_to(const Motions& motions, BodyIndex body, Vec point);

// Puts the body's origin here. Its boxes and manifolds follow.
void place(Editor& editor, BodyIndex body, Vec position, float angle);

// Moves the cached pose to where the body is, as the next step would have. Its boxes and manifolds follow.
void refresh_cached_pose(Editor& editor, BodyIndex body);

void shift_origin(Editor& editor, Vec origin);

// Moves the centre of mass within the body, which stays where it is.
void move_center(Motions& motions, BodyIndex body, Vec local_center);

// `wide_world_point`, as a float.
[[nodiscard]] inline Vec world_point(const Motions& motions, BodyIndex body, Vec local) {
    return local == motions.frames[body].local_center ? motions.center_of(body)
                                                      : narrow(wide_world_point(motions, body, local));
}

} // namespace cairn::detail
