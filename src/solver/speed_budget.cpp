#include "solver/speed_budget.hpp"

#include <cmath>

namespace cairn::detail {
namespace {

// A body may be squeezed out at so many times the speed of what squeezes it.
constexpr double squirt_ratio = 3;

} // namespace

void SpeedBudget::measure(const BatchView& view, Range slots) {
    const float time = view.step.substep * static_cast<float>(view.substep + 1);
    bodies_.resize(slots.size());
    for (std::uint32_t index = 0; index < slots.size(); ++index) {
        const auto slot = index_at<Slot>(slots.begin + index);
        const Mover& mover = view.work.movers[slot];
        const Velocity& start = view.motions.velocities[view.body_in(slot)];
        const Load& load = view.motions.loads[view.body_in(slot)];
        const float inverse_inertia = view.work.shifts[slot].inverse_inertia;
        const float gyration = inverse_inertia > 0 ? mover.inverse_mass / inverse_inertia : 0;
        const Vec linear =
            start.linear + (view.step.gravity * load.gravity_scale + load.force * mover.inverse_mass) * time;
        const float angular = start.angular + load.torque * inverse_inertia * time;
        bodies_[index] = {.mass = 1 / mover.inverse_mass,
                          .free = dot(linear, linear) + gyration * angular * angular,
                          .solved = dot(mover.linear, mover.linear) + gyration * mover.angular * mover.angular};
    }
    sums_ = {};
    for (const Squares& body : bodies_) {
        const double mass = wide(body.mass);
        sums_.mass += mass;
        sums_.momentum += mass * wide(std::sqrt(body.free));
        sums_.free += mass * wide(body.free);
        sums_.solved += mass * wide(body.solved);
    }
}

// What squeezes has most of the momentum, so its speed is about  sum(m v^2) / sum(m |v|),  or else the drive's.
// Bodies may be faster than this top only by the energy that they, or others, had beyond it.
double SpeedBudget::top_square(float drive) const {
    const double top = squirt_ratio * std::max(sums_.momentum > 0 ? sums_.free / sums_.momentum : 0, wide(drive));
    return top * top;
}

// An elastic blow at the speed u gives at most  sqrt(sum(m v'^2)) = sqrt(sum(m v^2)) + 2 u sqrt(sum(m)).
double SpeedBudget::allowed_sum(float drive) const {
    const double root = std::sqrt(sums_.free) + 2 * wide(drive) * std::sqrt(sums_.mass);
    return root * root;
}

// The share of the energy beyond `square` that is accounted for; 1 at most.
double SpeedBudget::share_beyond(double square) const {
    double free = 0;
    double solved = 0;
    for (const Squares& body : bodies_) {
        free += wide(body.mass) * std::max(wide(body.free) - square, 0.0);
        solved += wide(body.mass) * std::max(wide(body.solved) - square, 0.0);
    }
    return solved > free ? free / solved : 1;
}

bool SpeedBudget::is_exceeded(float drive) const {
    return sums_.solved > allowed_sum(drive) || share_beyond(top_square(drive)) < 1;
}

void SpeedBudget::enforce(const BatchView& view, Range slots, float drive) const {
    const double top = top_square(drive);
    const double share = share_beyond(top);
    const auto kept = [&](const Squares& body) {
        return std::min(wide(body.solved), top + std::max(wide(body.solved) - top, 0.0) * share);
    };
    double sum = 0;
    for (const Squares& body : bodies_) sum += wide(body.mass) * kept(body);
    const double scale = sum > allowed_sum(drive) ? allowed_sum(drive) / sum : 1;
    for (std::uint32_t index = 0; index < slots.size(); ++index) {
        const Squares& body = bodies_[index];
        Mover& mover = view.work.movers[index_at<Slot>(slots.begin + index)];
        if (body.solved > 0) set_twist(mover, twist_of(mover) * std::sqrt(scale * kept(body) / wide(body.solved)));
    }
}

} // namespace cairn::detail
