// Brings joints' settings and their bodies' poses into lanes, for the recipes.

#if defined(CAIRN_SOLVER_JOINTS_LOADING_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_SOLVER_JOINTS_LOADING_INL
#undef CAIRN_SOLVER_JOINTS_LOADING_INL
#else
#define CAIRN_SOLVER_JOINTS_LOADING_INL
#endif

#include "joint/parts-inl.hpp"
#include "solver/joints/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

// Rows for velocities are made where the bodies are. Those for corrections are made where the solved velocities take
// them, and made again where the corrections have taken them far.
enum class Moment : std::uint8_t { Start, End, Corrected };

// A body of each lane, at that moment.
struct JointEnd {
    Vecs center;
    Vecs offset;
    Vecs rotation;
    Vecs local_center;
    Floats angle;
    Floats inverse_inertia;
    Wide<BodyVelocity> velocity;
};

template <Moment When>
HWY_INLINE JointEnd locate_end(const BatchView& view, Floats bodies, SlotLanes slots) {
    const Lanes<BodyIndex> lanes(as_ints(bodies));
    const Wide<CachedPose> pose = gather(view.motions.cached_poses, lanes);
    const Wide<BodyVelocity> velocity =
        gather(When == Moment::Start ? view.work.start_velocities : view.work.velocities, slots);
    Wide<DeltaPose> delta = gather(view.work.delta_poses, slots);
    if constexpr (When != Moment::Start) {
        const Floats h = splat(view.step.substep);
        delta = {delta.offset + velocity.linear * h, delta.angle + velocity.angular * h, delta.inverse_inertia};
    }
    if constexpr (When == Moment::Corrected) {
        const Wide<BodyVelocity> correction = gather(view.work.taken_corrections, slots);
        delta = {delta.offset + correction.linear, delta.angle + correction.angular, delta.inverse_inertia};
    }
    const Floats angle = wrap_angle(gather(view.motions.drifts, lanes).cached_angle + delta.angle);
    return {
        pose.center,           delta.offset, rotation_of(angle), gather(view.motions.frames, lanes).local_center, angle,
        delta.inverse_inertia, velocity};
}

// The angle that is a whole number of turns from `wrapped`, and nearest to `expected`.
HWY_INLINE Floats unwind(Floats wrapped, Floats expected) {
    return minus_quarter_turns(wrapped, nearest((wrapped - expected) * splat(0.5F / pi)) * splat(4));
}

template <Moment When>
HWY_INLINE Wide<Winding> wind(const BatchView& view, const JointPart& part, JointType type, const JointEnd& a,
                              const JointEnd& b, const JointLanes& joint) {
    const Wide<Winding> last = gather(view.joints.histories, &JointHistory::winding, part.joints());
    const Floats since = splat(When != Moment::Start || view.substep > 0 ? view.step.substep : view.step.last_substep);
    const Floats turn_a = unwind(a.angle - last.of_a, joint.velocity_a.angular * since);
    const Floats turn_b = unwind(b.angle - last.of_b, joint.velocity_b.angular * since);
    const Floats angle =
        unwind((b.angle + joint.angles.b) - (a.angle + joint.angles.a), last.angle + (turn_b - turn_a));
    const Floats phase = type == JointType::Gear ? last.phase + (turn_a + joint.angles.ratio * turn_b) : zero();
    const Wide<Winding> winding{flush_tiny(angle), flush_tiny(phase), a.angle, b.angle};
    if constexpr (When == Moment::Start) scatter(winding, view.joints.histories, &JointHistory::winding, part.joints());
    return winding;
}

HWY_INLINE JointPose moved_on(JointPose pose, const Wide<BodyVelocity>& a, const Wide<BodyVelocity>& b, Floats h) {
    const Vecs turn_a = rotation_of(wrap_angle(a.angular * h));
    pose.span = pose.span + (b.linear - a.linear) * h;
    pose.arm_a = rotate(turn_a, pose.arm_a);
    pose.arm_b = rotate(rotation_of(wrap_angle(b.angular * h)), pose.arm_b);
    pose.axis = rotate(turn_a, pose.axis);
    pose.angle = pose.angle + (b.angular - a.angular) * h;
    pose.phase = pose.phase + (a.angular + pose.ratio * b.angular) * h;
    pose.from_wheel_a = pose.from_wheel_a + a.linear * h;
    pose.from_wheel_b = pose.from_wheel_b + b.linear * h;
    return pose;
}

// A curve is followed in full up to `tuning::followed_turn`, and not at all from twice that.
HWY_INLINE Floats share_followed(const JointLanes& joint) {
    const Floats least_arm = joint.now.meter * splat(tuning::least_arm);
    const Floats spin = max(or_zero(taxicab(joint.now.arm_a) > least_arm, abs(joint.velocity_a.angular)),
                            or_zero(taxicab(joint.now.arm_b) > least_arm, abs(joint.velocity_b.angular)));
    return clamp(splat(2) - spin * joint.h * splat(1 / tuning::followed_turn), zero(), splat(1));
}

// After an impact, a pin's bodies do not yet move as it lets them, and would foretell too sharp a curve. Its two
// anchors then part faster than a curve explains, and the spin that will be left is less by that share of the arms'
// speed.
HWY_INLINE Floats share_foreseen(const JointLanes& joint) {
    const Vecs swing_a = tangent_of(joint.now.arm_a) * joint.velocity_a.angular;
    const Vecs swing_b = tangent_of(joint.now.arm_b) * joint.velocity_b.angular;
    const Vecs parting = (joint.velocity_b.linear + swing_b) - (joint.velocity_a.linear + swing_a);
    const Vecs chords =
        (tangent_of(swing_b) * joint.velocity_b.angular - tangent_of(swing_a) * joint.velocity_a.angular) *
        (joint.h * splat(0.5F));
    const Floats excess = hn::Sqrt(min(dot(parting, parting), dot(parting - chords, parting - chords)));
    const Floats rim = hn::Sqrt(dot(swing_a, swing_a)) + hn::Sqrt(dot(swing_b, swing_b));
    const Floats turn = max(abs(joint.velocity_a.angular), abs(joint.velocity_b.angular)) * joint.h;
    const Floats left =
        clamp(splat(1) + turn * turn * splat(1.0F / 6) - excess * inverse_or_zero(rim), zero(), splat(1));
    return left * left;
}

// Without `Winds` the joints' turns are not counted, and their angles are those between the bodies.
template <Moment When, bool Winds = true>
HWY_INLINE void load_joints(const BatchView& view, const JointPart& part, JointType type, JointLanes& joint) {
    const auto setting = [&](auto field) HWY_ATTR { return gather(view.joints.settings, field, part.joints()); };
    const Wide<JointBodies> bodies = setting(&JointSettings::bodies);
    const Wide<JointAnchors> anchors = setting(&JointSettings::anchors);
    const JointEnd a = locate_end<When>(view, bodies.a, part.a);
    const JointEnd b = locate_end<When>(view, bodies.b, part.b);
    part.set(part.rows.inverse_inertia_a, a.inverse_inertia);
    part.set(part.rows.inverse_inertia_b, b.inverse_inertia);

    joint.velocity_a = a.velocity;
    joint.velocity_b = b.velocity;
    joint.angles = setting(&JointSettings::angles);
    joint.drive = setting(&JointSettings::drive);
    joint.springs = setting(&JointSettings::springs);
    joint.caps = When == Moment::Start ? setting(&JointSettings::caps)
                                       : Wide<JointCaps>{splat(unbounded), splat(unbounded), zero(), zero()};
    joint.vectors = type == JointType::Pulley || type == JointType::Motor ? setting(&JointSettings::vectors)
                                                                          : all_zero<JointVectors>();
    joint.max_force =
        type == JointType::Target || type == JointType::Motor ? setting(&JointSettings::strength).max_force : zero();
    joint.tension = type == JointType::Distance || type == JointType::Pulley
                        ? gather(view.joints.histories, &JointHistory::last_forces, part.joints()).tension
                        : zero();
    joint.h = splat(std::max(view.step.substep, 1e-9F));
    joint.motor_unit = zero();
    joint.motor_is_free = always();
    joint.paired = hn::Not(always());
    joint.pair_bound = splat(unbounded);

    const Wide<Winding> winding =
        Winds ? wind<When>(view, part, type, a, b, joint) : Wide<Winding>{b.angle - a.angle, zero(), zero(), zero()};
    joint.now = {.span = (b.center - a.center) + (b.offset - a.offset),
                 .arm_a = rotate(a.rotation, anchors.a - a.local_center),
                 .arm_b = rotate(b.rotation, anchors.b - b.local_center),
                 .axis = rotate(a.rotation, bodies.axis),
                 .angle = winding.angle,
                 .phase = winding.phase,
                 .ratio = joint.angles.ratio,
                 .from_wheel_a = (a.center - joint.vectors.first) + a.offset,
                 .from_wheel_b = (b.center - joint.vectors.second) + b.offset,
                 .meter = splat(view.step.tolerances.meter)};
    joint.follows = When == Moment::Start ? share_followed(joint) : zero();
    if (When == Moment::Start && (type == JointType::Revolute || type == JointType::Weld))
        joint.follows = joint.follows * share_foreseen(joint);
    joint.next = When == Moment::Start ? moved_on(joint.now, joint.velocity_a, joint.velocity_b, joint.h) : joint.now;
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
