#include "game/mover/pushes.hpp"

#include <algorithm>

#include "game/pushes.hpp"

namespace cairn::detail {

namespace {

// The speed that a unit impulse gives a dynamic body's point:  1 / mass + (arm x d)^2 / inertia,  along the direction
// d.
float softness_of(const ConstBody& body, Vec point, Vec direction) {
    const float lever = cross(point - to_vec(body.center()), direction);
    return 1 / body.mass() + (body.inertia() > 0 ? lever * lever / body.inertia() : 0);
}

} // namespace

void MoverPushes::push(const Obstacle& obstacle, float speed) {
    const Body body = world_[obstacle.body];
    if (body.type() != BodyType::Dynamic) return;
    const Vec2 point{obstacle.point.x, obstacle.point.y};
    const Vec direction = -obstacle.normal;
    const float needed =
        (speed - dot(to_vec(body.velocity_at(point)), direction)) / softness_of(body, obstacle.point, direction);
    const float impulse = std::min(needed, mover_.push_force * dt_ - spent_);
    if (impulse <= 0) return;
    spent_ += impulse;
    body.apply_impulse({direction.x * impulse, direction.y * impulse}, point);
}

// A light body will not yield either, where something that will not is behind it.
bool MoverPushes::would_yield(const MoverSenses& senses, const Obstacle& obstacle) const {
    const auto is_light = [&](const ConstBody& body) { return senses.is_light(body, obstacle.normal); };
    const ConstBody body = world_[obstacle.body];
    if (!is_light(body)) return false;
    std::vector<Contact>& contacts = ForceScratch::of(Call("Mover::move"), world_).contacts;
    body.contacts(contacts);
    return std::ranges::none_of(contacts, [&](const Contact& contact) {
        return dot(to_vec(contact.normal), obstacle.normal) > 0.5F && !is_light(world_[contact.body_a]);
    });
}

// An inelastic collision with a point mass.
void MoverPushes::share_momentum(const Obstacle& ground, Vec velocity) {
    const Body body = world_[ground.body];
    const Vec2 point{ground.point.x, ground.point.y};
    const Vec change = velocity - to_vec(body.velocity_at(point));
    if (body.type() != BodyType::Dynamic || dt_ == 0 || mover_.mass == 0 || !(length(change) > 0)) return;
    const Vec impulse = change / (softness_of(body, ground.point, change / length(change)) + 1 / mover_.mass);
    body.apply_impulse({impulse.x, impulse.y}, point);
}

// Its weight alone would shoot a light body away. With its inertia too, the two fall no faster than it would.
void MoverPushes::weigh_on(const Obstacle& ground) {
    const Body body = world_[ground.body];
    if (body.type() != BodyType::Dynamic || dt_ == 0) return;
    const Vec2 point{ground.point.x, ground.point.y};
    const Vec rest = to_vec(world_.gravity()) * ((mover_.gravity_scale - body.gravity_scale()) * mover_.mass);
    body.carry(mover_.mass, point);
    body.apply_force({rest.x, rest.y}, point);
}

} // namespace cairn::detail
