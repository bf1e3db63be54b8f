#include "game/mover/move.hpp"

#include <algorithm>
#include <utility>

#include "game/mover/body.hpp"

namespace cairn::detail {
namespace {

constexpr int most_shoves = 8;

// In radians a move. It keeps its place on a platform that tilts, but is not swung round by a pebble that rolls.
constexpr float greatest_swing = 0.05F;

// The world has moved first, so what follows the mover has shoved it part of the way that it was going anyway.
Vec still_to_go(Vec move, Vec shoved) {
    const float span = dot(shoved, shoved);
    return span > 0 ? move - shoved * std::clamp(dot(move, shoved) / span, 0.0F, 1.0F) : move;
}

} // namespace

MoverMove::MoverMove(World& world, Mover& mover, float dt, std::vector<MoverContact>* hits)
    : world_(world), mover_(mover), dt_(dt), hits_(hits), senses_(world, mover, dt), pushes_(world, mover, dt),
      feet_(to_vec(mover.position)), velocity_(to_vec(mover.velocity)) {}

void MoverMove::run() {
    const Vec up = senses_.up();
    mover_.hit_wall = mover_.hit_ceiling = false;
    ride();
    const Vec carried = feet_;
    leave_overlaps();
    const Vec shoved = feet_ - carried;

    // The ground has carried it for this move already, so a jump takes on the ground's velocity only afterwards.
    const bool jumps = dot(velocity_, up) > 1e-5F * length(velocity_);
    const bool drops = mover_.drop_through && ground_ && senses_.is_one_way(ground_->shape);
    std::optional<Obstacle> left;
    if (ground_ && (jumps || drops)) left = std::exchange(ground_, std::nullopt);
    if (drops) sink(left->normal);

    if (ground_) {
        velocity_ = senses_.side() * dot(velocity_, senses_.side());
        const float speed = dot(velocity_, senses_.side()) + world_[ground_->shape].material().surface_speed;
        walk(dot(still_to_go(senses_.side() * (speed * dt_), shoved), senses_.side()));
    } else {
        const Vec gain = to_vec(world_.gravity()) * (mover_.gravity_scale * dt_);
        const Vec move = (velocity_ + gain / 2.0F) * dt_;
        velocity_ += gain;
        fly(still_to_go(move, shoved), left);
    }
    finish();
}

// Follows the ground to where the world's step has taken it.
void MoverMove::ride() {
    const std::optional<MoverContact>& ground = mover_.ground;
    if (!ground || !senses_.has_ground() || !world_.contains(ground->shape)) return;
    const Vec last = to_vec(mover_.last_position);
    const ConstBody body = world_[world_[ground->shape].body()];
    if (length(feet_ - last) > mover_.radius || !body.enabled()) return;

    const Vec normal = senses_.is_floor(to_vec(ground->normal)) ? to_vec(ground->normal) : senses_.up();
    const Vec start = feet_;
    // An unmoved body gives the same foothold again, so that rounding moves nothing.
    const Vec center = last + senses_.up() * mover_.radius;
    if (to_vec(body.local_point({center.x, center.y})) != to_vec(mover_.foothold)) {
        const Vec travel = to_vec(body.world_point(mover_.ground_point)) - to_vec(ground->point);
        const Vec swing = to_vec(body.world_point(mover_.foothold)) - center - travel;
        const float most = greatest_swing * mover_.radius;
        shove(travel + (length(swing) > most ? swing * (most / length(swing)) : swing),
              {body.id(), body.type() != BodyType::Dynamic});
    }
    ground_ = {ground->shape, body.id(), to_vec(ground->point) + (feet_ - start), normal};
    carrier_ = body.id();
    carried_velocity_ = velocity_of(*ground_);
}

void MoverMove::leave_overlaps() {
    std::optional<Obstacle> intruder = senses_.intruder(feet_);
    for (int round = 0; intruder && round < most_shoves; ++round) {
        if (intruder->distance > senses_.skin()) {
            const bool lifted = senses_.is_floor(intruder->normal);
            const bool resists = dot(velocity_, intruder->normal) < 0;
            if (!lifted) {
                collide(*intruder);
                const float excess = dot(velocity_of(*intruder) - world_velocity(), intruder->normal);
                if (!resists) shove_velocity_ = intruder->normal * std::max(excess, 0.0F);
            } else if (!ground_ && dot(velocity_ - velocity_of(*intruder), intruder->normal) < 0) {
                land(*intruder);
            }
        }
        const Vec before = feet_;
        shove(intruder->normal * intruder->distance,
              {.light_bodies = !senses_.is_light(world_[intruder->body], intruder->normal) &&
                               world_[intruder->body].type() != BodyType::Static});
        if (feet_ == before) break;
        intruder = senses_.intruder(feet_);
    }
    const bool is_stuck = intruder && intruder->distance > senses_.skin();
    mover_.crushed = is_stuck && !pushes_.would_yield(senses_, *intruder);
    // A body that it cannot get away from is asked to leave, by half the depth a move.
    if (is_stuck && dt_ > 0) pushes_.push(*intruder, intruder->distance / (2 * dt_));
}

// Once it is sunk in one-way shapes, they no longer hold it.
void MoverMove::sink(Vec normal) {
    Mover sinker = mover_;
    sinker.filter.accept = [this](ShapeId shape) { return !senses_.is_one_way(shape) && mover_.filter.accept(shape); };
    const float depth = 4 * senses_.skin();
    const std::optional<Obstacle> solid = MoverSenses(world_, sinker, dt_).sweep(feet_, -normal * depth);
    feet_ -= normal * (solid ? solid->distance : depth);
}

void MoverMove::finish() {
    mover_.drop_through = false;
    mover_.ground.reset();
    if (ground_) {
        const Vec center = foot_center();
        mover_.ground = contact_of(*ground_);
        assign(mover_.foothold, to_vec(world_[ground_->body].local_point({center.x, center.y})));
        assign(mover_.ground_point, to_vec(world_[ground_->body].local_point(mover_.ground->point)));
        // A mover's own body has landed in the world's step already.
        const Obstacle bearing = senses_.bearing_of(feet_, *ground_);
        if (ground_->body != carrier_ && (carrier_ || !mover_.has_body))
            pushes_.share_momentum(bearing, carried_velocity_);
        pushes_.weigh_on(bearing);
    }
    assign(mover_.position, feet_);
    assign(mover_.last_position, feet_);
    assign(mover_.velocity, velocity_);
    // What it walks against has had its push, and gets no second one from the body.
    const Vec velocity = ground_ && mover_.hit_wall ? velocity_of(*ground_) : world_velocity();
    keep_body(world_, mover_, senses_, velocity + (mover_.crushed ? Vec{0, 0} : shove_velocity_));
}

// On the ground, its own speed is along the surface.
Vec MoverMove::world_velocity() const {
    return ground_ ? velocity_of(*ground_) - perp(ground_->normal) * dot(velocity_, senses_.side()) : velocity_;
}

void MoverMove::land(const Obstacle& ground) {
    report(ground);
    ground_ = ground;
    carrier_ = {};
    carried_velocity_ =
        senses_.up() * dot(velocity_, senses_.up()) + senses_.side() * dot(velocity_of(ground), senses_.side());
    velocity_ = senses_.side() * dot(velocity_ - velocity_of(ground), senses_.side());
}

// Pushes a wall or a ceiling, and loses the speed into it that it does not give way to.
void MoverMove::collide(const Obstacle& obstacle) {
    report(obstacle);
    (senses_.is_floor(-obstacle.normal) ? mover_.hit_ceiling : mover_.hit_wall) = true;
    const Vec base = ground_ ? velocity_of(*ground_) : Vec{0, 0};
    const float closing = dot(velocity_of(obstacle) - velocity_ - base, obstacle.normal);
    if (mover_.has_body && !ground_ && senses_.is_floor(-obstacle.normal)) {
        pushes_.share_momentum(obstacle, velocity_of(obstacle) - obstacle.normal * std::max(closing, 0.0F));
    } else {
        pushes_.push(obstacle, -dot(velocity_ + base, obstacle.normal));
    }

    // On the ground, and against a steep slope, only the sideways speed is lost.
    const float yielding = std::min(dot(velocity_of(obstacle) - base, obstacle.normal), 0.0F);
    if (!ground_ && !senses_.is_steep(obstacle.normal)) {
        velocity_ += obstacle.normal * std::max(yielding - dot(velocity_, obstacle.normal), 0.0F);
    } else if (!senses_.is_floor(-obstacle.normal)) {
        const Vec away = dot(obstacle.normal, senses_.side()) > 0 ? senses_.side() : -senses_.side();
        velocity_ += away * std::max(yielding - dot(velocity_, away), 0.0F);
    }
}

void MoverMove::report(const Obstacle& obstacle) {
    if (hits_ != nullptr && std::ranges::find(*hits_, obstacle.shape, &MoverContact::shape) == hits_->end())
        hits_->push_back(contact_of(obstacle));
}

Vec MoverMove::velocity_of(const Obstacle& surface) const {
    return to_vec(world_[surface.body].velocity_at({surface.point.x, surface.point.y})) -
           perp(surface.normal) * world_[surface.shape].material().surface_speed;
}

MoverContact MoverMove::contact_of(const Obstacle& surface) const {
    const Vec velocity = velocity_of(surface);
    return {surface.shape,
            surface.body,
            {surface.point.x, surface.point.y},
            {surface.normal.x, surface.normal.y},
            {velocity.x, velocity.y}};
}

} // namespace cairn::detail
