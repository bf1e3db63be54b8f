#include "solver/speed_budget.hpp"

#include <cmath>

namespace cairn::detail {
namespace {

// A body may be squeezed out at so many times the speed of what squeezes it.
constexpr double squirt_ratio = 3;

constexpr double leeway = 1.001; // For rounding.

} // namespace

void SpeedBudget::remember_start(const BatchView& view) {
    starts_.assign(view.work.movers.begin(), view.work.movers.begin() + view.batch.bodies.size());
}

void SpeedBudget::measure(const BatchView& view, Range slots) {
    const float time = view.step.substep;
    bodies_.resize(slots.size());
    for (std::uint32_t index = 0; index < slots.size(); ++index) {
        const auto slot = index_at<Slot>(slots.begin + index);
        const Mover& mover = view.work.movers[slot];
        const Velocity start = view.substep == 0 ? view.motions.velocities[view.body_in(slot)]
                                                 : Velocity{starts_[slot].linear, starts_[slot].angular};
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
        sums_.fastest = std::max(sums_.fastest, body.free);
    }
}

// What squeezes has most of the momentum, so its speed is about  sum(m v^2) / sum(m |v|),  or else the drive's.
// Bodies may be faster than this top only by the energy that they, or others, had beyond it. Levers add that speed in
// each substep.
double SpeedBudget::top_square(const Sources& sources) const {
    const double squeeze = std::max(sums_.momentum > 0 ? sums_.free / sums_.momentum : 0, wide(sources.drive));
    const double top = squirt_ratio * squeeze + (sources.levers ? wide(std::sqrt(sums_.fastest)) : 0);
    return top * top;
}

// An elastic blow at the speed u gives at most  sqrt(sum(m v'^2)) = sqrt(sum(m v^2)) + 2 u sqrt(sum(m)).
double SpeedBudget::allowed_sum(const Sources& sources) const {
    const double root = std::sqrt(sums_.free) + 2 * wide(sources.drive) * std::sqrt(sums_.mass);
    return root * root * leeway;
}

// The share of the energy beyond `square` that is accounted for; 1 at most.
double SpeedBudget::share_beyond(double square) const {
    double free = 0;
    double solved = 0;
    for (const Squares& body : bodies_) {
        free += wide(body.mass) * std::max(wide(body.free) - square, 0.0);
        solved += wide(body.mass) * std::max(wide(body.solved) - square, 0.0);
    }
    return solved > free * leeway ? free / solved : 1;
}

bool SpeedBudget::is_exceeded(const Sources& sources) const {
    return sums_.solved > allowed_sum(sources) || share_beyond(top_square(sources)) < 1;
}

void SpeedBudget::enforce(const BatchView& view, Range slots, const Sources& sources) const {
    const double top = top_square(sources);
    const double share = share_beyond(top);
    const auto kept = [&](const Squares& body) {
        return std::min(wide(body.solved), top + std::max(wide(body.solved) - top, 0.0) * share);
    };
    double sum = 0;
    for (const Squares& body : bodies_) sum += wide(body.mass) * kept(body);
    const double scale = sum > allowed_sum(sources) ? allowed_sum(sources) / sum : 1;
    for (std::uint32_t index = 0; index < slots.size(); ++index) {
        const Squares& body = bodies_[index];
        Mover& mover = view.work.movers[index_at<Slot>(slots.begin + index)];
        if (body.solved > 0) set_twist(mover, twist_of(mover) * std::sqrt(scale * kept(body) / wide(body.solved)));
    }
}

} // namespace cairn::detail
