// Keeps what the joints' solved rows leave for later steps: forces, reactions and geometric stiffness.
#include "solver/joints/passes.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/joints/store.cpp"
#endif
#include <hwy/foreach_target.h>

#include "solver/joints/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE void add_stiffness(const BatchView& view, const JointPart& part) {
    const Wide<Stiffness> stiffness = gather(view.joints.histories, &JointHistory::stiffness, part.joints());
    scatter({stiffness.of_a, stiffness.of_b, stiffness.of_a, stiffness.of_b}, view.joints.histories,
            &JointHistory::stiffness, part.joints());
    const Wide<JointSprings> springs = gather(view.joints.settings, &JointSettings::springs, part.joints());
    const Floats spring_count = or_zero(springs.hertz + springs.linear_hertz > zero(), splat(1));
    const auto add = [&](SlotLanes slots, Floats now, Floats last) HWY_ATTR {
        const Wide<BodyStiffness> sums = gather(view.work.stiffnesses, slots);
        part.BlockPart::put(
            {sums.now + now, sums.last + last, sums.joint_count + splat(1), sums.spring_count + spring_count}, slots,
            view.work.stiffnesses);
    };
    add(part.a, stiffness.of_a, stiffness.last_of_a);
    add(part.b, stiffness.of_b, stiffness.last_of_b);
}

// The loads that give geometric stiffness fade slowly, since a chain's tension swings from step to step.
HWY_INLINE void keep_stiffness(const BatchView& view, const JointPart& part, Floats load) {
    const Wide<Stiffness> used = gather(view.joints.histories, &JointHistory::stiffness, part.joints());
    const Floats fade = splat(tuning::stiffness_memory);
    scatter({flush_tiny(max(load * part.get(part.rows.reach_a), used.last_of_a * fade)),
             flush_tiny(max(load * part.get(part.rows.reach_b), used.last_of_b * fade)), used.last_of_a,
             used.last_of_b},
            view.joints.histories, &JointHistory::stiffness, part.joints());
}

// A line's tension, without that of a spring. The indices follow the rows of `pulley` and `rod_or_rope`.
HWY_INLINE Floats tension_of(const BatchView& view, const JointPart& part,
                             const std::array<Floats, most_joint_rows>& forces) {
    const Floats rod = hn::IfThenZeroElse(part.get(part.flags.yielding[0]), forces[0]);
    const Floats before = gather(view.joints.histories, &JointHistory::last_forces, part.joints()).tension;
    const Floats now = part.block.type == JointType::Pulley ? forces[0] : forces[4] - rod - forces[2] - forces[3];
    return flush_tiny(max(now, before * splat(tuning::stiffness_memory)));
}

// Back from the rows that were solved to those of the recipe, the last first.
HWY_INLINE std::array<Floats, most_joint_rows> recipe_impulses(const JointPart& part) {
    std::array<Floats, most_joint_rows> impulses{zero(), zero(), zero(), zero(), zero(), zero()};
    std::array<Floats, 2> shares{zero(), zero()};
    for (std::size_t index = most_joint_rows; index-- > 0;) {
        if (!part.any(part.flags.present[index])) continue;
        const JointRow& row = part.rows.rows[index];
        impulses[index] = index < shares.size() ? part.get(row.impulse) - shares[index] : part.get(row.impulse);
        for (std::size_t pivot = 0; pivot < shares.size(); ++pivot)
            shares[pivot] = shares[pivot] + part.get(row.couplings[pivot]) * impulses[index];
    }
    return impulses;
}

// A step's reaction is the mean of its substeps'.
HWY_INLINE void keep_reaction(const BatchView& view, const JointPart& part, Wide<Reaction> reaction) {
    if (view.substep > 0) {
        const Wide<Reaction> mean = gather(view.joints.histories, &JointHistory::reaction, part.joints());
        const Floats share = splat(1 / static_cast<float>(view.substep + 1));
        reaction = {flush_tiny(mean.force + (reaction.force - mean.force) * share),
                    flush_tiny(mean.torque + (reaction.torque - mean.torque) * share),
                    flush_tiny(mean.motor_force + (reaction.motor_force - mean.motor_force) * share)};
    }
    scatter(reaction, view.joints.histories, &JointHistory::reaction, part.joints());
    if (static_cast<int>(view.substep) + 1 < view.step.settings.substeps) return;
    const Wide<JointStrength> strength = gather(view.joints.settings, &JointSettings::strength, part.joints());
    const Wide<JointCaps> caps = gather(view.joints.settings, &JointSettings::caps, part.joints());
    part.set(part.flags.overloaded,
             any_of(hn::Sqrt(dot(reaction.force, reaction.force)) > min(strength.break_force, caps.overload_force),
                    abs(reaction.torque) > min(strength.break_torque, caps.overload_torque)));
}

HWY_INLINE void keep_joint(const BatchView& view, const JointPart& part) {
    const StepContext& step = view.step;
    Table<JointIndex, JointHistory>& histories = view.joints.histories;
    std::array<Floats, most_joint_rows> forces{zero(), zero(), zero(), zero(), zero(), zero()};
    if (step.substep < step.force_time) {
        const Wide<FirstForces> first = gather(histories, &JointHistory::first_forces, part.joints());
        const Wide<LastForces> last = gather(histories, &JointHistory::last_forces, part.joints());
        forces = {first.rows[0], first.rows[1], first.rows[2], first.rows[3], last.rows[0], last.rows[1]};
    }

    const std::array<Floats, most_joint_rows> impulses = recipe_impulses(part);
    Vecs force{zero(), zero()};
    Floats moment = zero();
    for (std::size_t index = 0; index < most_joint_rows; ++index) {
        forces[index] = force_of(step, impulses[index], forces[index]);
        if (!part.any(part.flags.present[index])) continue;
        const JointRow& row = part.rows.rows[index];
        force = force + part.jacobian(row).linear_b * part.get(row.impulse);
        moment = moment + part.jacobian(row).angular_b * part.get(row.impulse);
    }

    const Vecs arm{part.get(part.rows.arm_x), part.get(part.rows.arm_y)};
    const Floats motor =
        part.flags.motor_row < most_joint_rows ? forces[part.flags.motor_row] * part.get(part.rows.motor_unit) : zero();
    const Wide<Reaction> before = step.substep < step.force_time
                                      ? gather(histories, &JointHistory::reaction, part.joints())
                                      : all_zero<Reaction>();
    const Wide<Reaction> reaction{{force_of(step, force.x, before.force.x), force_of(step, force.y, before.force.y)},
                                  force_of(step, moment - cross(arm, force), before.torque),
                                  motor};
    const Floats size = hn::Sqrt(dot(reaction.force, reaction.force));
    scatter({{forces[0], forces[1], forces[2], forces[3]}}, histories, &JointHistory::first_forces, part.joints());
    const Floats tension = part.block.type == JointType::Distance || part.block.type == JointType::Pulley
                               ? tension_of(view, part, forces)
                               : zero();
    scatter({{forces[4], forces[5]}, tension, zero()}, histories, &JointHistory::last_forces, part.joints());
    keep_stiffness(view, part, size);
    keep_reaction(view, part, reaction);
}

HWY_INLINE void keep_joint_correction(const BatchView& view, const JointPart& part) {
    if (!part.any(part.flags.corrected)) return;
    std::array<Floats, most_joint_rows> corrections = recipe_impulses(part);
    for (Floats& correction : corrections) correction = flush_tiny(correction);
    const auto keep = [&]<class Record>(Record JointHistory::*field, const Wide<Record>& now) HWY_ATTR {
        const Wide<Record> old = gather(view.joints.histories, field, part.joints());
        scatter(select(part.get(part.flags.corrected), now, old), view.joints.histories, field, part.joints());
    };
    keep(&JointHistory::first_corrections, {{corrections[0], corrections[1], corrections[2], corrections[3]}});
    keep(&JointHistory::last_corrections, {{corrections[4], corrections[5]}, splat(view.stamp(0)), zero()});
}

void keep_joint_correction_blocks(const BatchView& view, Range blocks) {
    for_each_joint_part<keep_joint_correction>(view, blocks);
}

void sum_stiffness_of_blocks(const BatchView& view, Range blocks) {
    for_each_joint_part<add_stiffness>(view, blocks);
}

void keep_joint_blocks(const BatchView& view, Range blocks) {
    for_each_joint_part<keep_joint>(view, blocks);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void sum_stiffness(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, sum_stiffness_of_blocks)(view, blocks);
}

void store_joints(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, keep_joint_blocks)(view, blocks);
}

void store_joint_corrections(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, keep_joint_correction_blocks)(view, blocks);
}

} // namespace cairn::detail
#endif
