// The iterations over contacts, for velocities and for position correction.
#include "solver/contacts/passes.hpp"

#include "simd/targets.hpp"
#include "solver/lane.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/contacts/iterate.cpp"
#endif
#include <hwy/foreach_target.h>

#include "solver/contacts/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

enum class Goal : std::uint8_t { Velocity, LastVelocity, Position };

// What is the same for every block of a pass.
struct ContactPass : ContactBlocks {
    Iteration iteration;
    std::span<BodyVelocity> velocities;
    bool has_caps = !view.batch.kinematic_copies.empty();
};

// One iteration over one vector of contacts. Its functions are called in their order here. `Points` is 1 where no lane
// has a second.
template <Goal For, bool Masked, int Points>
class ContactIteration {
public:
    // Loads the bodies, and gives the impulses their momentum.
    HWY_INLINE ContactIteration(const ContactPass& pass, const ContactPart& part)
        : pass_(pass), view_(pass.view), part_(part), running_{part.get(part.chosen)},
          bodies_(part.bodies(pass.velocities)) {
        part.prefetcher.for_iterating();
        std::array<Row, 3>& rows = part.rows.rows;
        const Floats momentum = momentum_of(part, running_, pass.iteration, view_.work.demands[part.index]);
        total_ = {extrapolated(part, rows[0], momentum), Points == 2 ? extrapolated(part, rows[1], momentum) : zero()};
        if constexpr (For == Goal::Position) return;
        friction_ = extrapolated(part, rows[ContactRows::tangent], momentum);
        if (part.flags.rolling != 0) solve_rolling(momentum);
    }

    // Stops the bodies closing. Clamping the running totals, not the increments, lets a later iteration take back an
    // earlier one's excess:  total' = max(total + mass * (target - vn), 0)
    // So the change is at least -total. `solve_points` does the same for two points at once.
    HWY_INLINE void solve_normal() {
        const auto need = [&](std::size_t point) CAIRN_INLINE_LAMBDA {
            return part_.get(part_.rows.targets[point]) - bodies_.speed(part_.normal(), part_.levers(point));
        };
        if constexpr (Points == 2) {
            change_ = solve_points(part_, {need(0), need(1)}, {negate(total_.first), negate(total_.second)});
        } else {
            change_ = {max(need(0) * part_.get(part_.rows.rows[0].mass), negate(total_.first)), zero()};
        }
        if (For != Goal::Position && pass_.has_caps) limit_total(part_.get(view_.work.caps[part_.index]));
        if (For == Goal::LastVelocity) limit_total(splat(view_.step.impulse_cap));
        change_ = {running_.only(change_.first), running_.only(change_.second)};
        total_ = {total_.first + change_.first, total_.second + change_.second};
        part_.set(part_.rows.rows[0].impulse, total_.first);
        if (Points == 2) part_.set(part_.rows.rows[1].impulse, total_.second);
    }

    // Sticks while |jt| <= friction * jn, and slides at that bound. The normal impulses are yet to be applied.
    HWY_INLINE void solve_friction() {
        if constexpr (For == Goal::Position) return;
        Row& row = part_.rows.rows[ContactRows::tangent];
        const LeverPair tangent = part_.levers(ContactRows::tangent);
        const LeverPair turning =
            LeverPair{tangent.a * bodies_.inverse_inertia_a, tangent.b * bodies_.inverse_inertia_b} *
            part_.get(row.mass);
        const auto effect_of = [&](std::size_t point) CAIRN_INLINE_LAMBDA {
            return part_.levers(point).a * turning.a + part_.levers(point).b * turning.b;
        };
        Floats sticking = friction_ - slip_of(part_, bodies_) * part_.get(row.mass) - change_.first * effect_of(0);
        if (Points == 2) sticking = sticking - change_.second * effect_of(1);
        Floats bound = part_.get(part_.rows.friction) * sum_of(total_);
        if (For == Goal::LastVelocity) bound = min(bound, splat(view_.step.impulse_cap));
        const Floats total = running_.or_else(clamp(sticking, negate(bound), bound), friction_);
        part_.set(row.impulse, total);
        friction_ = total - friction_;
    }

    HWY_INLINE void apply() {
        LeverPair moments = part_.levers(0) * change_.first;
        if (Points == 2) moments = moments + part_.levers(1) * change_.second;
        if constexpr (For == Goal::Position) return bodies_.apply(part_.normal() * sum_of(change_), moments);
        bodies_.apply(rotate(part_.normal(), {sum_of(change_), friction_}),
                      moments + part_.levers(ContactRows::tangent) * friction_);
    }

    HWY_INLINE void store() const {
        if constexpr (For == Goal::LastVelocity) note_outcome(pass_.iteration);
        part_.put(bodies_, pass_.velocities);
    }

private:
    [[nodiscard]] static HWY_INLINE Floats sum_of(const PerPoint& values) {
        return Points == 2 ? values.first + values.second : values.first;
    }

    HWY_INLINE void limit_total(Floats most) {
        change_ = {min(change_.first, most - total_.first), min(change_.second, most - total_.second)};
    }

    // Stops the bodies turning on each other while |j| <= arm * jn.
    HWY_INLINE void solve_rolling(Floats momentum) {
        RollingRow& row = view_.work.rolling_rows[part_.index];
        const Floats impulse = extrapolated(part_, row, momentum);
        const Floats bound = part_.get(row.arm) * max(sum_of(total_), zero());
        const Floats clamped = running_.or_else(
            clamp(impulse - (bodies_.b.angular - bodies_.a.angular) * part_.get(row.mass), negate(bound), bound),
            impulse);
        part_.set(row.impulse, clamped);
        bodies_.twist(clamped - impulse);
    }

    // A contact is unsolved while it still changes, and has a greater load than the iterations so far can bear.
    HWY_INLINE void note_outcome(const Iteration& iteration) const {
        const Mask slides = abs(slip_of(part_, bodies_)) > splat(view_.step.tolerances.stick_speed);
        const std::uint32_t slid = part_.flags.sliding;
        part_.set(part_.flags.sliding, slides);
        if (Masked) part_.flags.sliding = (part_.flags.sliding & part_.chosen) | (slid & ~part_.chosen);

        const Floats mass = part_.get(part_.rows.rows[0].mass);
        const Floats change = max(abs(change_.first) + abs(change_.second), abs(friction_));
        const Mask unsolved = all_of(change > mass * splat(tuning::solved * view_.step.tolerances.meter),
                                     sum_of(total_) > mass * splat(iteration.bearable));
        part_.set(part_.flags.unsolved, unsolved);
        if (!any_lane(unsolved)) return;
        const Floats response = inverse_or_zero(mass);
        part_.set(view_.work.demands[part_.index].load, sum_of(total_) * response);
        part_.set(view_.work.demands[part_.index].change, change * response);
    }

    const ContactPass& pass_;
    const BatchView& view_;
    ContactPart part_;
    Running<Masked> running_;
    BodyPair bodies_;
    PerPoint total_{zero(), zero()};
    PerPoint change_{zero(), zero()};
    Floats friction_ = zero(); // The total, and once that is solved its change.
};

// Interleaves two vectors of contacts, to hide the latency of their instructions.
template <class... Parts>
HWY_INLINE void in_step(Parts&&... parts) {
    (parts.solve_normal(), ...);
    (parts.solve_friction(), ...);
    (parts.apply(), ...);
    (parts.store(), ...);
}

template <class Each>
HWY_INLINE void iterate_block(const ContactPass& pass, std::uint32_t index, std::uint32_t chosen) {
    in_pairs(chosen & first_lanes(pass.lanes_used[index]),
             [&](auto... lanes) CAIRN_INLINE_LAMBDA { in_step(Each(pass, pass.part(index, lanes, chosen))...); });
}

template <Goal For, bool Masked>
HWY_NOINLINE void iterate_blocks(const BatchView& view, const Iteration& iteration, Range blocks,
                                 std::uint32_t BlockFlags::*lanes) {
    const ContactPass pass{{view}, iteration, For == Goal::Position ? view.work.corrections : view.work.velocities};
    for (std::uint32_t index = blocks.begin; index < blocks.end; ++index) {
        const BlockFlags& flags = pass.flags[index];
        const std::uint32_t chosen =
            Masked ? flags.*lanes & (For == Goal::Position ? flags.corrected : UINT32_MAX) : UINT32_MAX;
        if ((flags.two_points & chosen) != 0) {
            iterate_block<ContactIteration<For, Masked, 2>>(pass, index, chosen);
        } else {
            iterate_block<ContactIteration<For, Masked, 1>>(pass, index, chosen);
        }
    }
}

// `lanes` is the flag of those that take part, or null for all.
void solve_blocks(const BatchView& view, const Iteration& iteration, Range blocks, std::uint32_t BlockFlags::*lanes) {
    if (iteration.last && lanes != nullptr)
        return iterate_blocks<Goal::LastVelocity, true>(view, iteration, blocks, lanes);
    if (iteration.last) return iterate_blocks<Goal::LastVelocity, false>(view, iteration, blocks, lanes);
    if (lanes != nullptr) return iterate_blocks<Goal::Velocity, true>(view, iteration, blocks, lanes);
    iterate_blocks<Goal::Velocity, false>(view, iteration, blocks, lanes);
}

void correct_blocks(const BatchView& view, const Iteration& iteration, Range blocks, std::uint32_t BlockFlags::*lanes) {
    if (lanes != nullptr) return iterate_blocks<Goal::Position, true>(view, iteration, blocks, lanes);
    iterate_blocks<Goal::Position, false>(view, iteration, blocks, lanes);
}

HWY_INLINE void solve_friction_alone(const BatchView& view, const ContactPart& part) {
    BodyPair bodies = part.bodies(view.work.velocities);
    std::array<Row, 3>& rows = part.rows.rows;
    Row& friction = rows[ContactRows::tangent];
    const Floats before = part.get(friction.impulse);
    const Floats bound = part.get(part.rows.friction) * (part.get(rows[0].impulse) + part.get(rows[1].impulse));
    const Floats total = clamp(before - slip_of(part, bodies) * part.get(friction.mass), negate(bound), bound);
    part.set(friction.impulse, total);
    bodies.apply(tangent_of(part.normal()), part.levers(ContactRows::tangent), total - before);
    part.put(bodies, view.work.velocities);
}

void friction_blocks(const BatchView& view, Range blocks) {
    for_each_contact_part<solve_friction_alone>(view, blocks);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void solve_contacts(const BatchView& view, const Iteration& iteration, Range blocks) {
    CAIRN_KERNEL(view.step.simd, solve_blocks)
    (view, iteration, blocks, iteration.masked ? &BlockFlags::running : nullptr);
}

void solve_grounded(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, solve_blocks)(view, {.last = true}, blocks, &BlockFlags::grounded);
}

void solve_frictions(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, friction_blocks)(view, blocks);
}

void solve_contact_corrections(const BatchView& view, const Iteration& iteration, Range blocks) {
    CAIRN_KERNEL(view.step.simd, correct_blocks)
    (view, iteration, blocks, iteration.masked ? &BlockFlags::running : nullptr);
}

void correct_grounded(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, correct_blocks)(view, {}, blocks, &BlockFlags::grounded);
}

} // namespace cairn::detail
#endif
