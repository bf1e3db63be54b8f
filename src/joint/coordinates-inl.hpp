// What a joint can constrain: numbers that follow from where its bodies are, each with its Jacobian.
// d runs from A's anchor to B's, and r from a centre of mass to its anchor.

#if defined(CAIRN_JOINT_COORDINATES_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_JOINT_COORDINATES_INL
#undef CAIRN_JOINT_COORDINATES_INL
#else
#define CAIRN_JOINT_COORDINATES_INL
#endif

#include "joint/joints-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

// A joint in each lane, with its bodies in some place.
struct JointPose {
    Vecs span; // Between the centres of mass.
    Vecs arm_a;
    Vecs arm_b;
    Vecs axis;
    Floats angle;
    Floats phase;
    Floats ratio;
    Vecs from_wheel_a; // To each centre of mass.
    Vecs from_wheel_b;
    Floats meter;

    [[nodiscard]] HWY_INLINE Vecs gap() const { return span + (arm_b - arm_a); }
};

// Its rate of change is  linear_a . vA + angular_a wA + linear_b . vB + angular_b wB.
struct RowJacobian {
    Vecs linear_a;
    Floats angular_a;
    Vecs linear_b;
    Floats angular_b;
};

// Angles are multiplied by a metre, so that every row has the same units and tolerances.
struct Coordinate {
    Floats value;
    RowJacobian jacobian;
    Floats unit; // What the user's 1 comes to.
};

// C = u . d, where A's point of action is `arm_a`.
HWY_INLINE Coordinate along(const JointPose& pose, const Vecs& direction, const Vecs& arm_a) {
    return {dot(direction, pose.gap()),
            {-direction, cross(direction, arm_a), direction, cross(pose.arm_b, direction)},
            splat(1)};
}

// C = d.x
HWY_INLINE Coordinate gap_x(const JointPose& pose) {
    return along(pose, {splat(1), zero()}, pose.arm_a);
}

// C = d.y
HWY_INLINE Coordinate gap_y(const JointPose& pose) {
    return along(pose, {zero(), splat(1)}, pose.arm_a);
}

// C = u . d, for the axis u. That turns with A, so A is pushed at B's anchor.
HWY_INLINE Coordinate travel(const JointPose& pose) {
    return along(pose, pose.axis, pose.span + pose.arm_b);
}

// C = u x d
HWY_INLINE Coordinate off_axis(const JointPose& pose) {
    return along(pose, {negate(pose.axis.y), pose.axis.x}, pose.span + pose.arm_b);
}

// Zero for a vector that has no direction.
HWY_INLINE Vecs direction_of(const Vecs& v) {
    return v * inverse_or_zero(hn::Sqrt(dot(v, v)));
}

// C = |d|
HWY_INLINE Coordinate distance(const JointPose& pose) {
    const Vecs gap = pose.gap();
    return along(pose, select(dot(gap, gap) > splat(1e-30F), direction_of(gap), pose.axis), pose.arm_a);
}

// Across d. Only its rate means anything.
HWY_INLINE Coordinate sway(const JointPose& pose) {
    const Vecs direction = direction_of(pose.gap());
    return along(pose, {negate(direction.y), direction.x}, pose.arm_a);
}

// C = angle B - angle A
HWY_INLINE Coordinate angle(const JointPose& pose) {
    return {pose.angle * pose.meter, {{zero(), zero()}, negate(pose.meter), {zero(), zero()}, pose.meter}, pose.meter};
}

// C = angle A + ratio angle B
HWY_INLINE Coordinate gear_phase(const JointPose& pose) {
    return {
        pose.phase * pose.meter, {{zero(), zero()}, pose.meter, {zero(), zero()}, pose.meter * pose.ratio}, pose.meter};
}

// C = |pA - wheel A|
HWY_INLINE Coordinate rope_of_a(const JointPose& pose) {
    const Vecs rope = pose.from_wheel_a + pose.arm_a;
    const Vecs pull = direction_of(rope);
    return {dot(pull, rope), {pull, cross(pose.arm_a, pull), {zero(), zero()}, zero()}, splat(1)};
}

// C = ratio |pB - wheel B|
HWY_INLINE Coordinate rope_of_b(const JointPose& pose) {
    const Vecs rope = pose.from_wheel_b + pose.arm_b;
    const Vecs pull = direction_of(rope) * pose.ratio;
    return {dot(pull, rope), {{zero(), zero()}, zero(), pull, cross(pose.arm_b, pull)}, splat(1)};
}

// Their sum.
HWY_INLINE Coordinate rope_in_use(const JointPose& pose) {
    const Coordinate a = rope_of_a(pose);
    const Coordinate b = rope_of_b(pose);
    return {a.value + b.value,
            {a.jacobian.linear_a, a.jacobian.angular_a, b.jacobian.linear_b, b.jacobian.angular_b},
            splat(1)};
}

// Across each side of that rope. Only their rates mean anything.
HWY_INLINE Coordinate swing_of_a(const JointPose& pose) {
    const Vecs pull = direction_of(pose.from_wheel_a + pose.arm_a);
    return {zero(), {{negate(pull.y), pull.x}, dot(pose.arm_a, pull), {zero(), zero()}, zero()}, splat(1)};
}

HWY_INLINE Coordinate swing_of_b(const JointPose& pose) {
    const Vecs pull = direction_of(pose.from_wheel_b + pose.arm_b);
    return {zero(), {{zero(), zero()}, zero(), {negate(pull.y), pull.x}, dot(pose.arm_b, pull)}, splat(1)};
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
