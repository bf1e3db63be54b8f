// From a joint's settings, through its recipe, to its rows.
#include "solver/joints/passes.hpp"

#include <utility>

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/joints/prepare.cpp"
#endif
#include <hwy/foreach_target.h>

#include "joint/recipes-inl.hpp"
#include "solver/joints/coupling-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Mask holds_position(const RowSpec& row) {
    return all_of(row.present, row.error < splat(unbounded));
}

HWY_INLINE Mask is_rigid(const RowSpec& row) {
    return all_of(holds_position(row), zero() > row.lower, row.upper > zero());
}

HWY_INLINE Floats mass_of(const RowSpec& row, const BodyPair& bodies) {
    return inverse_or_zero(response(row.jacobian, row.jacobian, bodies));
}

// A warm start, within the row's bounds and no greater than `most`.
HWY_INLINE Floats bounded(const RowSpec& row, Floats impulse, Floats most) {
    return or_zero(row.present, clamp(clamp(impulse, negate(most), most), row.lower, row.upper));
}

// An old error is undone over some steps. One that this step's turning made is undone at once: an arm r that turns by a
// leaves its tangent by  r a^2 / 2.
HWY_INLINE Floats greatest_correction(const JointPart& part, const JointLanes& joint) {
    const Floats a = joint.velocity_a.angular * joint.h;
    const Floats b = joint.velocity_b.angular * joint.h;
    return joint.now.meter * splat(tuning::greatest_joint_correction) +
           (part.get(part.rows.reach_a) * (a * a) + part.get(part.rows.reach_b) * (b * b)) * splat(0.5F);
}

// A correction undoes nearly all of an error beyond the slack. It takes a one-sided row no farther than its bound.
// It includes what has been `taken` already.
HWY_INLINE Floats correction_for(const StepContext& step, const RowSpec& row, Floats most, Floats taken) {
    const Floats slack = splat(tuning::joint_slack * step.tolerances.meter);
    const Floats small = splat(tuning::small_joint_error * step.tolerances.meter);
    const Floats excess = clamp(row.error, negate(slack), slack) - row.error;
    const Mask has_room = all_of(row.lower == zero(), row.error > zero());
    const Floats left = clamp(excess, negate(small), small) * splat(1 - tuning::small_error_rate);
    return select(has_room, taken - row.error, clamp(taken + (excess - left), negate(most), most));
}

// Mass splitting. Joints that take turns on a hub chase its error round it, which momentum would amplify without bound.
// So each takes a step as if it had only its share of the hub's mass. The solution is the same.
HWY_INLINE Floats relaxation_of(const BatchView& view, const JointPart& part, const BodyPair& bodies) {
    const auto split = [&](SlotLanes slots, Floats inverse_mass) HWY_ATTR {
        return inverse_mass *
               max(gather(view.work.stiffnesses, slots).joint_count * splat(1 / tuning::hub_joints), splat(1));
    };
    return (bodies.a.inverse_mass + bodies.b.inverse_mass) /
           (split(part.a, bodies.a.inverse_mass) + split(part.b, bodies.b.inverse_mass));
}

// Writes a joint's rows in turn. From each it takes out the share of the first two, where those are rigid.
class RowWriter {
public:
    HWY_INLINE RowWriter(const BatchView& view, const JointPart& part, const BodyPair& bodies,
                         bool keeps_impulses = false)
        : part_(part), bodies_(bodies), keeps_impulses_(keeps_impulses),
          relaxation_(relaxation_of(view, part, bodies)) {
        for (Pivot& pivot : pivots_)
            pivot = {{{zero(), zero()}, zero(), {zero(), zero()}, zero()}, zero(), zero(), zero()};
    }

    // Flags a row, and says whether any lane has it.
    [[nodiscard]] HWY_INLINE bool flag(std::size_t index, const RowSpec& spec) const {
        part_.set(part_.flags.present[index], spec.present);
        if (!any_lane(spec.present)) return false;
        part_.set(part_.flags.yielding[index], hn::Not(is_rigid(spec)));
        return true;
    }

    HWY_INLINE void write(std::size_t index, const RowSpec& spec, Floats impulse) {
        JointRow& row = part_.rows.rows[index];
        Pivot made{spec.jacobian, zero(), spec.target, impulse};
        for (std::size_t number = 0; number < pivots_.size(); ++number) {
            const Floats share = number < index ? take_out(pivots_[number], spec.present, made) : zero();
            part_.set(row.couplings[number], share);
        }

        // What is left may be rounding alone, as for a weld between bodies that cannot turn.
        const Floats whole = response(spec.jacobian, spec.jacobian, bodies_);
        const Floats left = response(made.jacobian, made.jacobian, bodies_);
        const Floats softness =
            spec.softness * (spec.isotropic ? bodies_.a.inverse_mass + bodies_.b.inverse_mass : left);
        made.mass = or_zero(all_of(spec.present, left > whole * splat(tuning::least_row_freedom)),
                            inverse_or_zero(left + softness));

        part_.set_jacobian(row, made.jacobian);
        part_.set(row.mass, made.mass * relaxation_);
        part_.set(row.target, or_zero(spec.present, made.target));
        if (!keeps_impulses_) part_.set(row.impulse, impulse);
        if (!keeps_impulses_) part_.set(row.previous, impulse);
        part_.set(row.softness, softness);
        part_.set(row.lower, or_zero(spec.present, spec.lower));
        part_.set(row.upper, or_zero(spec.present, spec.upper));
        if (index >= pivots_.size()) return;
        pivots_[index] = {made.jacobian, or_zero(is_rigid(spec), made.mass), or_zero(is_rigid(spec), made.target),
                          impulse};
    }

    // The first two rows now carry their shares of the others' impulses.
    HWY_INLINE void finish() const {
        for (std::size_t index = 0; index < pivots_.size() && !keeps_impulses_; ++index) {
            part_.set(part_.rows.rows[index].impulse, pivots_[index].impulse);
            part_.set(part_.rows.rows[index].previous, pivots_[index].impulse);
        }
    }

private:
    struct Pivot {
        RowJacobian jacobian;
        Floats mass;
        Floats target;
        Floats impulse;
    };

    HWY_INLINE Floats take_out(Pivot& pivot, Mask present, Pivot& row) const {
        const Floats share = or_zero(present, response(row.jacobian, pivot.jacobian, bodies_) * pivot.mass);
        RowJacobian& own = row.jacobian;
        const RowJacobian& other = pivot.jacobian;
        own = {own.linear_a - other.linear_a * share, own.angular_a - other.angular_a * share,
               own.linear_b - other.linear_b * share, own.angular_b - other.angular_b * share};
        row.target = row.target - pivot.target * share;
        pivot.impulse = pivot.impulse + share * row.impulse;
        return share;
    }

    const JointPart& part_;
    const BodyPair& bodies_;
    bool keeps_impulses_;
    Floats relaxation_;
    std::array<Pivot, 2> pivots_;
};

// Calls `visit` with each row and its number. Unrolled, the rows of a known type stay in registers.
template <bool Unrolled, class Visit>
HWY_INLINE void for_each_spec(JointLanes& joint, Visit visit) {
    if constexpr (Unrolled) {
        [&]<std::size_t... Index>(std::index_sequence<Index...> /*indices*/) CAIRN_INLINE_LAMBDA {
            ((Index < joint.row_count ? visit(joint.rows[Index], Index) : void()), ...);
        }(std::make_index_sequence<most_joint_rows>());
    } else {
        for (std::size_t index = 0; index < joint.row_count; ++index) visit(joint.rows[index], index);
    }
}

template <bool Unrolled>
HWY_INLINE void make_rows(const BatchView& view, const JointPart& part, JointLanes& joint) {
    const Wide<FirstForces> first = gather(view.joints.histories, &JointHistory::first_forces, part.joints());
    const Wide<LastForces> last = gather(view.joints.histories, &JointHistory::last_forces, part.joints());
    const std::array forces{first.rows[0], first.rows[1], first.rows[2], first.rows[3], last.rows[0], last.rows[1]};
    const Floats warm = splat(view.step.settings.warm_start * view.step.substep);
    BodyPair bodies = part.bodies(view.work.velocities);
    RowWriter writer(view, part, bodies);
    Mask holding = hn::Not(always());
    for_each_spec<Unrolled>(joint, [&](const RowSpec& spec, std::size_t index) CAIRN_INLINE_LAMBDA {
        if (!writer.flag(index, spec)) return;
        const Floats most = mass_of(spec, bodies) * splat(tuning::joint_strength * view.step.tolerances.meter);
        const Floats impulse = bounded(spec, forces[index] * warm, most);
        holding = any_of(holding, holds_position(spec));
        apply(spec.jacobian, impulse, bodies);
        writer.write(index, spec, impulse);
    });
    writer.finish();
    part.set(part.flags.holding, holding);
    part.put(bodies, view.work.velocities);
}

HWY_INLINE void note_error(const BatchView& view, const JointPart& part, Floats error) {
    part.set(part.flags.strained, error > zero());
    part.set(part.flags.unsolved, error > splat(tuning::visible_joint_error * view.step.tolerances.meter));
    part.set(part.flags.far_open, error > splat(tuning::far_error * view.step.tolerances.meter));
    part.set(part.rows.demand.change, error);
}

// Springs take no part. A motor holds, or the corrections would drive its joint.
template <Moment When, bool Unrolled>
HWY_INLINE void make_correction_rows(const BatchView& view, const JointPart& part, JointLanes& joint) {
    const BodyPair bodies = part.restrained({joint.velocity_a, joint.velocity_b, part.get(part.rows.inverse_inertia_a),
                                             part.get(part.rows.inverse_inertia_b)});
    const BodyPair taken = When == Moment::Corrected ? part.bodies(view.work.taken_corrections) : bodies;
    RowWriter writer(view, part, bodies, When == Moment::Corrected);
    Floats error = zero();
    const Wide<FirstCorrections> first = gather(view.joints.histories, &JointHistory::first_corrections, part.joints());
    const Wide<LastCorrections> last = gather(view.joints.histories, &JointHistory::last_corrections, part.joints());
    const Wide<Reaction> reaction = gather(view.joints.histories, &JointHistory::reaction, part.joints());
    const Floats borne = (taxicab(reaction.force) + abs(reaction.torque) / joint.now.meter) * joint.h * joint.h *
                         splat(tuning::warm_correction_load);
    const std::array corrections{first.rows[0], first.rows[1], first.rows[2],
                                 first.rows[3], last.rows[0],  last.rows[1]};
    const Floats warm = or_zero(last.stamp == splat(view.stamp(1)), splat(view.warm_correction()));
    for_each_spec<Unrolled>(joint, [&](RowSpec& spec, std::size_t index) CAIRN_INLINE_LAMBDA {
        const Mask before = part.get(part.flags.present[index]);
        if (!any_lane(When == Moment::Corrected ? before : spec.present))
            return part.set(part.flags.present[index], hn::Not(always()));
        const Mask holds = holds_position(spec);
        spec.present = spec.in_corrections == InCorrections::UndoesError
                           ? holds
                           : all_of(spec.present, part.get(part.flags.holding));
        if (spec.in_corrections == InCorrections::Holds) {
            spec.upper = select(spec.upper < splat(unbounded), spec.upper * joint.h, spec.upper);
            spec.lower = negate(spec.upper);
            spec.present = all_of(spec.present, joint.motor_is_free, spec.upper > zero());
        }
        if (When == Moment::Corrected) spec.present = before;

        // A row that cannot close in this step must not stop other joints from closing it faster.
        const Mask rigid = is_rigid(spec);
        const Floats reach = greatest_correction(part, joint);
        spec.lower = hn::IfThenZeroElse(all_of(rigid, spec.error < negate(reach)), spec.lower);
        spec.upper = hn::IfThenZeroElse(all_of(rigid, spec.error > reach), spec.upper);
        if (!writer.flag(index, spec)) return;
        const Floats done = When == Moment::Corrected ? speed_along(spec.jacobian, taken) : zero();
        spec.target = or_zero(holds, correction_for(view.step, spec, reach, done));
        const Floats left = or_zero(holds, spec.target - done);
        error = max(select(rigid, abs(left), left), error);
        const Floats most =
            mass_of(spec, bodies) * splat(tuning::greatest_warm_correction * view.step.tolerances.meter);
        writer.write(index, spec, bounded(spec, corrections[index] * warm, most + borne));
    });
    writer.finish();
    note_error(view, part, error);
}

// What `store_joints` needs to know of the recipe.
HWY_INLINE void describe(const JointPart& part, JointType type, const JointLanes& joint) {
    const bool on_axis = type == JointType::Prismatic || type == JointType::Wheel;
    const Vecs arm_a = on_axis ? joint.now.span + joint.now.arm_b : joint.now.arm_a;
    const Mask turns = type == JointType::Weld ? joint.springs.hertz > zero() : always();
    part.set(part.rows.reach_a, or_zero(turns, hn::Sqrt(dot(arm_a, arm_a))));
    part.set(part.rows.reach_b, or_zero(turns, hn::Sqrt(dot(joint.now.arm_b, joint.now.arm_b))));
    part.set(part.rows.arm_x, joint.now.arm_b.x);
    part.set(part.rows.arm_y, joint.now.arm_b.y);
    part.set(part.rows.pair_bound, joint.pair_bound);
    part.set(part.rows.motor_unit, joint.motor_unit);
    part.set(part.flags.paired, joint.paired);
    for (std::size_t index = 0; index < 2 && any_lane(joint.paired); ++index) {
        Column<float>& mass = part.rows.rows[index].mass;
        part.set(mass, hn::IfThenZeroElse(joint.paired, part.get(mass)));
    }
    part.flags.motor_row = joint.motor_row;
}

template <Moment When, bool Unrolled>
HWY_INLINE void write_rows(const BatchView& view, const JointPart& part, JointType type, JointLanes& joint) {
    if constexpr (When == Moment::Start) {
        make_rows<Unrolled>(view, part, joint);
        describe(part, type, joint);
    } else {
        make_correction_rows<When, Unrolled>(view, part, joint);
    }
}

template <Moment When, JointType Type>
HWY_NOINLINE void prepare_as(const BatchView& view, const JointPart& part) {
    JointLanes joint;
    load_joints<When>(view, part, Type, joint);
    follow_recipe(Type, joint);
    write_rows<When, true>(view, part, Type, joint);
}

// These three serve every type, and are compiled once for that.
template <Moment When>
HWY_NOINLINE void load_any_joints(const BatchView& view, const JointPart& part, JointType type, JointLanes& joint) {
    load_joints<When>(view, part, type, joint);
}

HWY_NOINLINE void follow_any_recipe(JointType type, JointLanes& joint) {
    follow_recipe(type, joint);
}

template <Moment When>
HWY_NOINLINE void prepare_any(const BatchView& view, const JointPart& part) {
    JointLanes joint;
    load_any_joints<When>(view, part, part.block.type, joint);
    follow_any_recipe(part.block.type, joint);
    write_rows<When, false>(view, part, part.block.type, joint);
}

// Its corrections are not warm started.
template <Moment When>
HWY_NOINLINE void prepare_coupling(const BatchView& view, const JointPart& part) {
    JointLanes joint;
    load_any_joints<When>(view, part, JointType::Weld, joint);
    RowSpec spec = couple<When>(view, part, joint.now.ratio);
    const Floats mass = coupling_mass(view, part);
    Floats impulse = zero();
    if constexpr (When == Moment::Start) {
        const Floats force = gather(view.joints.histories, &JointHistory::first_forces, part.joints()).rows[0];
        impulse = bounded(spec, force * splat(view.step.settings.warm_start * view.step.substep),
                          mass * splat(tuning::joint_strength * view.step.tolerances.meter));
        apply_to_sides(view, part, impulse, view.work.velocities);
        describe(part, JointType::Weld, joint);
    } else {
        spec.target = correction_for(view.step, spec, greatest_correction(part, joint), zero());
        note_error(view, part, abs(spec.target));
    }
    JointRow& row = part.rows.rows[0];
    part.set(part.flags.present[0], always());
    part.set(part.flags.holding, always());
    part.set_jacobian(row, spec.jacobian);
    part.set(row.mass, mass);
    part.set(row.target, spec.target);
    part.set(row.impulse, impulse);
    part.set(row.previous, impulse);
    for (Column<float>& share : row.couplings) part.set(share, zero());
}

// Hinges and rods come in thousands, so each has a build of its own on the SIMD targets.
template <Moment When>
HWY_INLINE void prepare_joint(const BatchView& view, const JointPart& part) {
    if (When == Moment::Start && part.lane == 0) part.flags = {};
    if (When == Moment::End && part.lane == 0) part.flags.unsolved = 0;
    if (When == Moment::End && !part.any(part.flags.holding)) return;
    if (part.block.is_coupling()) return prepare_coupling<When>(view, part);
    if constexpr (lane_count > 1) {
        if (part.block.type == JointType::Revolute) return prepare_as<When, JointType::Revolute>(view, part);
        if (part.block.type == JointType::Distance) return prepare_as<When, JointType::Distance>(view, part);
    }
    prepare_any<When>(view, part);
}

// A lane whose bodies have taken no more corrections gets the rows that it had. A gear's row is nearly linear, so it is
// not made again.
HWY_INLINE void relinearize(const BatchView& view, const JointPart& part, bool masked) {
    if (part.any(part.flags.holding & (masked ? part.flags.running : UINT32_MAX)) && !part.block.is_coupling())
        prepare_any<Moment::Corrected>(view, part);
}

void relinearize_blocks(const BatchView& view, Range blocks, bool masked) {
    for_each_joint_part<relinearize>(view, blocks, masked);
}

void prepare_joint_blocks(const BatchView& view, Range blocks) {
    for_each_joint_part<prepare_joint<Moment::Start>>(view, blocks);
}

void prepare_joint_correction_blocks(const BatchView& view, Range blocks) {
    for_each_joint_part<prepare_joint<Moment::End>>(view, blocks);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void prepare_joints(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, prepare_joint_blocks)(view, blocks);
}

void prepare_joint_corrections(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, prepare_joint_correction_blocks)(view, blocks);
}

void relinearize_joint_corrections(const BatchView& view, const Iteration& iteration, Range blocks) {
    CAIRN_KERNEL(view.step.simd, relinearize_blocks)(view, blocks, iteration.masked);
}

} // namespace cairn::detail
#endif
