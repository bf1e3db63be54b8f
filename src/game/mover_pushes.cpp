#include "game/mover_pushes.hpp"

#include <algorithm>

namespace cairn::detail {

// impulse = (speed - v.d) / (1 / mass + (arm x d)^2 / inertia), along the direction d.
void MoverPushes::push(const Obstacle& obstacle, float speed) {
    const Body body = world_[obstacle.body];
    if (body.type() != BodyType::Dynamic) return;
    const Vec2 point{obstacle.point.x, obstacle.point.y};
    const Vec direction = -obstacle.normal;
    const float lever = cross(obstacle.point - to_vec(body.center()), direction);
    const float softness = 1 / body.mass() + (body.inertia() > 0 ? lever * lever / body.inertia() : 0);
    const float needed = (speed - dot(to_vec(body.velocity_at(point)), direction)) / softness;
    const float impulse = std::min(needed, mover_.push_force * dt_ - spent_);
    if (impulse <= 0) return;
    spent_ += impulse;
    body.apply_impulse({direction.x * impulse, direction.y * impulse}, point);
}

void MoverPushes::weigh_on(const Obstacle& ground) {
    const Vec impulse = to_vec(world_.gravity()) * (mover_.gravity_scale * mover_.mass * dt_);
    if (impulse == Vec{0, 0}) return;
    world_[ground.body].apply_impulse({impulse.x, impulse.y}, {ground.point.x, ground.point.y});
}

} // namespace cairn::detail
