// The row of a gear between two joints:  C = a + ratio b,  over up to four bodies.

#if defined(CAIRN_SOLVER_JOINTS_COUPLING_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_SOLVER_JOINTS_COUPLING_INL
#undef CAIRN_SOLVER_JOINTS_COUPLING_INL
#else
#define CAIRN_SOLVER_JOINTS_COUPLING_INL
#endif

#include "solver/joints/loading-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

// One of the two joints.
struct Side {
    Course course;
    Floats place; // Its travel, or its angle to within whole turns.
    Floats moved; // From the last place.
};

template <Moment When>
HWY_NOINLINE Side measure_side(const BatchView& view, const JointPart& part, Floats last_place) {
    JointLanes joint;
    load_joints<When, false>(view, part, JointType::Prismatic, joint);
    if (part.block.type == JointType::Prismatic) {
        const Course slide = joint.course<travel>();
        return {slide, slide.now.value, slide.now.value - last_place};
    }
    const Floats expected =
        When == Moment::End ? (joint.velocity_b.angular - joint.velocity_a.angular) * joint.h : zero();
    return {joint.course<angle>(), joint.now.angle, unwind(joint.now.angle - last_place, expected)};
}

HWY_INLINE RowJacobian scaled(const RowJacobian& row, Floats scale) {
    return {row.linear_a * scale, row.angular_a * scale, row.linear_b * scale, row.angular_b * scale};
}

// What a coupling does to a body, as both ends of a Jacobian. That body may belong to both joints.
HWY_INLINE RowJacobian on_body(const BatchView& view, const JointPart& gear, BodyIndex body) {
    Vecs linear{zero(), zero()};
    Floats angular = zero();
    for (std::uint32_t number = 0; number < 2; ++number) {
        const JointBodies& side = view.joints.bodies_of(*gear.side(view, number).joints());
        const RowJacobian row = gear.jacobian(gear.rows.rows[1 + number]);
        if (side.a != body && side.b != body) continue;
        linear = linear + (side.a == body ? row.linear_a : row.linear_b);
        angular = angular + (side.a == body ? row.angular_a : row.angular_b);
    }
    return {linear, angular, linear, angular};
}

// 1 / K, or 0 where the two joints' parts cancel.
HWY_INLINE Floats coupling_mass(const BatchView& view, const JointPart& gear) {
    Floats whole = zero();
    Floats apart = zero();
    for (std::uint32_t number = 0; number < 2; ++number) {
        const JointPart side = gear.side(view, number);
        const BodyPair bodies = side.side_bodies(view, view.work.velocities);
        const RowJacobian own = gear.jacobian(gear.rows.rows[1 + number]);
        const RowJacobian a = on_body(view, gear, view.joints.bodies_of(*side.joints()).a);
        const RowJacobian b = on_body(view, gear, view.joints.bodies_of(*side.joints()).b);
        whole = whole + response(own, {a.linear_a, a.angular_a, b.linear_b, b.angular_b}, bodies);
        apart = apart + response(own, own, bodies);
    }
    return or_zero(whole > apart * splat(tuning::least_gear_freedom), inverse_or_zero(whole));
}

// Stores the Jacobians for `apply_to_sides`, and follows the slip. The row that it gives has what acts on the gear's B.
// It is scaled so that the joint which moves less has its own units, and the rounding of the other is not magnified.
template <Moment When>
HWY_INLINE RowSpec couple(const BatchView& view, const JointPart& gear, Floats ratio) {
    const Wide<Meshing> last = gather(view.joints.histories, &JointHistory::meshing, gear.joints());
    const Side a = measure_side<When>(view, gear.side(view, 0), last.a);
    const Side b = measure_side<When>(view, gear.side(view, 1), last.b);
    const Floats slip = flush_tiny(or_zero(last.known > zero(), last.slip + (a.moved + ratio * b.moved)));
    scatter({a.place, b.place, slip, splat(1)}, view.joints.histories, &JointHistory::meshing, gear.joints());

    const Floats lever = ratio * a.course.now.unit / b.course.now.unit;
    const Floats scale = splat(1) / max(abs(lever), splat(1));
    gear.set_jacobian(gear.rows.rows[1], scaled(a.course.now.jacobian, scale));
    gear.set_jacobian(gear.rows.rows[2], scaled(b.course.now.jacobian, lever * scale));
    RowSpec row = plain_row(on_body(view, gear, view.joints.bodies_of(*gear.joints()).b), always(),
                            negate(a.course.bend + lever * b.course.bend) * scale);
    row.error = slip * a.course.now.unit * scale;
    return row;
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
