#include "game/trails.hpp"

#include "core/trig.hpp"

namespace cairn::detail {
namespace {

Stance stance_of(const ConstBody& body) {
    return {to_vec(body.position()), body.angle()};
}

// How far the origin moves as the body turns by `angle` about its centre of mass.
Vec swing_of(const ConstBody& body, float angle) {
    const Vec arm = to_vec(body.position()) - to_vec(body.center());
    return rotate(rotation_of(angle), arm) - arm;
}

// Where the body was `dt` ago, had it kept its velocity.
Stance traced_back(const ConstBody& body, float dt) {
    const Stance now = stance_of(body);
    const float turn = -body.angular_velocity() * dt;
    return {now.origin - to_vec(body.velocity()) * dt + swing_of(body, turn), wrap_angle(now.angle + turn)};
}

// Whether a body got from `rest` to `end` by moving, not by a teleport: it is at most twice as far as its speed says.
bool is_within_a_step(const Stance& rest, const Stance& traced, const Stance& end, float meter) {
    const auto distance = [&](const Stance& from) {
        return length(end.origin - from.origin) + meter * std::abs(wrap_angle(end.angle - from.angle));
    };
    return distance(rest) <= 2 * distance(traced);
}

} // namespace

Trails::Trail& Trails::slot_of(BodyId body) {
    if (body.index >= trails_.size()) trails_.resize(std::size_t{body.index} + 1);
    return trails_[body.index];
}

void Trails::count_step(const Events& events) {
    ++step_;
    moved_.clear();
    for (const BodyEvent& event : events.bodies_moved) moved_.push_back(event.body);
}

void Trails::note_starts(const World& world) {
    for (const BodyId id : moved_) {
        if (world.contains(id)) slot_of(id) = {.body = id, .started = step_ + 1, .start = stance_of(world[id])};
    }
}

void Trails::note_ends(const World& world, float dt) {
    const Events events = world.events();
    const float meter = world.units_per_meter();
    count_step(events);
    for (const BodyId id : moved_) {
        const ConstBody body = world[id];
        const Stance end = stance_of(body);
        Trail& trail = slot_of(id);
        if (trail.body != id || trail.started != step_) {
            const Stance traced = traced_back(body, dt);
            const bool rested = trail.body == id && is_within_a_step(trail.end, traced, end, meter);
            trail = {.body = id, .traced = !rested, .start = rested ? trail.end : traced};
        }
        trail.end = end;
        trail.finished = step_;
    }

    // After a bounce the velocity leads back into the wall.
    for (const HitEvent& hit : events.hits) {
        for (const BodyId id : {hit.body_a, hit.body_b}) {
            if (id.index < trails_.size() && trails_[id.index].traced) trails_[id.index].start = trails_[id.index].end;
        }
    }
}

void Trails::skip_step(const World& world) {
    const Events events = world.events();
    count_step(events);
    for (const BodyEvent& event : events.bodies_slept) {
        if (world.contains(event.body)) slot_of(event.body) = {.body = event.body, .end = stance_of(world[event.body])};
    }
}

Stance Trails::between(const ConstBody& body, float fraction) const {
    const Stance now = stance_of(body);
    if (body.id().index >= trails_.size()) return now;
    const Trail& trail = trails_[body.id().index];
    if (trail.body != body.id() || trail.finished != step_ || trail.end != now) return now;

    // Backward from the end: the centre of mass goes in a straight line, and the origin swings round it.
    const float back = 1 - fraction;
    const float turn = wrap_angle(trail.start.angle - now.angle);
    const Vec travel = trail.start.origin - now.origin - swing_of(body, turn);
    return {now.origin + (back * travel + swing_of(body, back * turn)), wrap_angle(now.angle + back * turn)};
}

} // namespace cairn::detail
