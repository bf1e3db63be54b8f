// The iterations over joints, for velocities and for position correction.
#include "solver/joints/passes.hpp"

#include "simd/targets.hpp"
#include "solver/lane.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/joints/iterate.cpp"
#endif
#include <hwy/foreach_target.h>

#include "solver/joints/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// Two rows whose impulses are bounded as a vector. Where their exact solution is too great, a step that is the same in
// every direction is scaled back instead: that converges to an impulse that opposes the error, for any lever arms.
HWY_INLINE void solve_pair(const JointPart& part, BodyPair& bodies, Mask running) {
    JointRow& x = part.rows.rows[0];
    JointRow& y = part.rows.rows[1];
    const RowJacobian along_x = part.jacobian(x);
    const RowJacobian along_y = part.jacobian(y);
    const Floats softness = part.get(x.softness);
    const Vecs impulse{part.get(x.impulse), part.get(y.impulse)};
    const Vecs need =
        Vecs{part.get(x.target) - speed_along(along_x, bodies), part.get(y.target) - speed_along(along_y, bodies)} -
        impulse * softness;
    const Floats xx = response(along_x, along_x, bodies) + softness;
    const Floats yy = response(along_y, along_y, bodies) + softness;
    const Floats xy = response(along_x, along_y, bodies);
    const Vecs exact =
        impulse + Vecs{yy * need.x - xy * need.y, xx * need.y - xy * need.x} * inverse_or_zero(xx * yy - xy * xy);
    const Vecs cautious = impulse + need * inverse_or_zero(max(xx, yy) + abs(xy));
    const Floats bound = part.get(part.rows.pair_bound);
    const Floats size = hn::Sqrt(dot(cautious, cautious));
    const Vecs total =
        select(hn::Sqrt(dot(exact, exact)) <= bound, exact, cautious * select(size > bound, bound / size, splat(1)));
    const Mask present = all_of(running, part.get(part.flags.paired));
    part.set(x.impulse, select(present, total.x, impulse.x));
    part.set(y.impulse, select(present, total.y, impulse.y));
    apply(along_x, or_zero(present, total.x - impulse.x), bodies);
    apply(along_y, or_zero(present, total.y - impulse.y), bodies);
}

HWY_INLINE void note_demand(const BatchView& view, const JointPart& part, const Iteration& iteration, Floats load,
                            Floats change) {
    part.set(part.rows.demand.load, load);
    part.set(part.rows.demand.change, change);
    part.set(part.flags.unsolved, all_of(change > splat(tuning::solved * view.step.tolerances.meter),
                                         load > splat(iteration.bearable / tuning::most_loops)));
}

// It is alone in its block, so it runs wherever its block does.
template <bool Masked>
HWY_NOINLINE void solve_coupling(const BatchView& view, const JointPart& part, const Iteration& iteration,
                                 Table<Slot, BodyVelocity>& velocities) {
    const Floats momentum = momentum_of(part, Running<Masked>{zero() == zero()}, iteration, part.rows.demand);
    JointRow& row = part.rows.rows[0];
    Floats need = part.get(row.target);
    for (std::uint32_t number = 0; number < 2; ++number) {
        need = need - speed_along(part.jacobian(part.rows.rows[1 + number]),
                                  part.side(view, number).side_bodies(view, velocities));
    }
    const Floats mass = part.get(row.mass);
    const Floats total = extrapolated(part, row, momentum) + need * mass;
    part.set(row.impulse, total);
    apply_to_sides(view, part, need * mass, velocities);
    if (iteration.last) note_demand(view, part, iteration, abs(total) * inverse_or_zero(mass), abs(need));
}

// One iteration of a part's joints.
template <bool Last, bool Masked>
class JointIteration {
public:
    HWY_INLINE JointIteration(const JointPart& part, const Iteration& iteration,
                              const Table<Slot, BodyVelocity>& velocities)
        : part_(part), running_{Masked ? part.get(part.flags.running) : zero() == zero()},
          momentum_(momentum_of(part, running_, iteration, part.rows.demand)), bodies_(part.bodies(velocities)) {}

    // j' = clamp(j + (target - J v - softness j) / (K + softness))
    HWY_INLINE void solve_row(std::size_t index) {
        if (!part_.any(part_.flags.present[index])) return;
        JointRow& row = part_.rows.rows[index];
        const RowJacobian jacobian = part_.jacobian(row);
        const Floats impulse = extrapolated(part_, row, momentum_);
        const Floats need = part_.get(row.target) - speed_along(jacobian, bodies_);
        const Floats mass = part_.get(row.mass);
        const Floats wanted = part_.any(part_.flags.yielding[index])
                                  ? clamp(impulse + (need - part_.get(row.softness) * impulse) * mass,
                                          part_.get(row.lower), part_.get(row.upper))
                                  : impulse + need * mass;
        const Floats total = running_.or_else(wanted, impulse);
        part_.set(row.impulse, total);
        apply(jacobian, total - impulse, bodies_);
        if constexpr (Last) {
            const Floats response = or_zero(part_.get(row.softness) == zero(), inverse_or_zero(mass));
            load_ = max(abs(total) * response, load_);
            change_ = max(abs(total - impulse) * response, change_);
        }
    }

    HWY_INLINE void finish(const BatchView& view, const Iteration& iteration, Table<Slot, BodyVelocity>& velocities) {
        if (part_.any(part_.flags.paired) && &velocities != &view.work.corrections)
            solve_pair(part_, bodies_, running_.mask);
        part_.put(bodies_, velocities);
        if constexpr (Last)
            note_demand(view, part_, iteration, running_.or_else(load_, part_.get(part_.rows.demand.load)), change_);
    }

private:
    JointPart part_;
    Running<Masked> running_;
    Floats momentum_;
    BodyPair bodies_;
    Floats load_ = zero();
    Floats change_ = zero();
};

// As for contacts, two parts in hand keep a CPU busier.
template <class... Parts>
HWY_INLINE void solve_together(const BatchView& view, const Iteration& iteration, Table<Slot, BodyVelocity>& velocities,
                               Parts&&... parts) {
    for (std::size_t index = 0; index < most_joint_rows; ++index) (parts.solve_row(index), ...);
    (parts.finish(view, iteration, velocities), ...);
}

template <bool Last, bool Masked>
void iterate_joints(const BatchView& view, const Iteration& iteration, Range blocks,
                    Table<Slot, BodyVelocity>& velocities) {
    for (std::uint32_t index = blocks.begin; index < blocks.end; ++index) {
        const JointFlags& flags = view.work.joint_flags[index];
        const std::uint32_t wanted = first_lanes(view.joint_block(index).lanes_used) &
                                     (Masked ? flags.running : UINT32_MAX) &
                                     (&velocities == &view.work.corrections ? flags.holding : UINT32_MAX);
        if (wanted != 0 && view.joint_block(index).is_coupling()) {
            solve_coupling<Masked>(view, joint_part_at(view, index, 0), iteration, velocities);
            continue;
        }
        const auto start = [&](std::uint32_t lane) CAIRN_INLINE_LAMBDA {
            return JointIteration<Last, Masked>(joint_part_at(view, index, lane), iteration, velocities);
        };
        in_pairs(wanted, [&](auto... lanes)
                             CAIRN_INLINE_LAMBDA { solve_together(view, iteration, velocities, start(lanes)...); });
    }
}

HWY_INLINE void warm_correction(const BatchView& view, const JointPart& part) {
    if (!part.any(part.flags.corrected)) return;
    BodyPair bodies = part.bodies(view.work.corrections);
    for (std::size_t index = 0; index < most_joint_rows; ++index) {
        const JointRow& row = part.rows.rows[index];
        if (part.any(part.flags.present[index]))
            apply(part.jacobian(row), or_zero(part.get(part.flags.corrected), part.get(row.impulse)), bodies);
    }
    part.put(bodies, view.work.corrections);
}

void warm_correction_blocks(const BatchView& view, Range blocks) {
    for_each_joint_part<warm_correction>(view, blocks);
}

void solve_joint_blocks(const BatchView& view, const Iteration& iteration, Range blocks,
                        Table<Slot, BodyVelocity>& velocities) {
    if (iteration.last && iteration.masked) return iterate_joints<true, true>(view, iteration, blocks, velocities);
    if (iteration.last) return iterate_joints<true, false>(view, iteration, blocks, velocities);
    if (iteration.masked) return iterate_joints<false, true>(view, iteration, blocks, velocities);
    iterate_joints<false, false>(view, iteration, blocks, velocities);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void solve_joints(const BatchView& view, const Iteration& iteration, Range blocks) {
    CAIRN_KERNEL(view.step.simd, solve_joint_blocks)(view, iteration, blocks, view.work.velocities);
}

void warm_joint_corrections(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, warm_correction_blocks)(view, blocks);
}

void solve_joint_corrections(const BatchView& view, const Iteration& iteration, Range blocks) {
    CAIRN_KERNEL(view.step.simd, solve_joint_blocks)(view, iteration, blocks, view.work.corrections);
}

} // namespace cairn::detail
#endif
