// One body's motion, in each lane.

#if defined(CAIRN_BODY_MOTION_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_BODY_MOTION_INL
#undef CAIRN_BODY_MOTION_INL
#else
#define CAIRN_BODY_MOTION_INL
#endif

#include "body/motion.hpp"
#include "body/step_context.hpp"
#include "simd/gather-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

template <>
struct Wide<CachedPose> {
    Vecs center;
    Vecs rotation;
};

template <>
struct Wide<Drift> {
    Vecs offset;
    Floats angle;
    Floats cached_angle;
};

template <>
struct Wide<Velocity> {
    Vecs linear;
    Floats angular;
    Floats still_time;
};

template <>
struct Wide<Sweep> {
    Vecs travel;
    Floats angle;
    Floats slack;
};

template <>
struct Wide<PoseChange> {
    Vecs offset;
    Floats angle;
    Floats reach;
};

template <>
struct Wide<MassData> {
    Floats inverse_mass;
    Floats inverse_inertia;
    Floats reach;
    Floats thickness;
};

template <>
struct Wide<AppliedForce> {
    Vecs force;
    Floats torque;
    Floats gravity_scale;
};

template <>
struct Wide<Lading> {
    Floats mass;
    Floats inertia;
    Vecs unused;
};

template <>
struct Wide<Bend> {
    Vecs offset;
    Floats angle;
    Floats time;
};

template <>
struct Wide<Restraints> {
    Floats locks;
    Floats dominance;
    Floats max_speed;
    Floats sleep_speed;
};

// As `Restraints::freedom`.
HWY_INLINE Vecs freedom_of(const Wide<Restraints>& restraints) {
    return {hn::IfThenZeroElse(abs(restraints.locks - splat(2)) == splat(1), splat(1)),
            or_zero(restraints.locks < splat(2), splat(1))};
}

template <>
struct Wide<Frame> {
    Vecs local_center;
    Floats linear_damping;
    Floats angular_damping;
};

template <>
struct Wide<BodyVelocity> {
    Vecs linear;
    Floats angular;
    Floats inverse_mass;
};

// A bound on how far any point of a body goes in a motion.
HWY_INLINE Floats extent_of(const Vecs& linear, Floats angular, Floats reach) {
    return taxicab(linear) + abs(angular) * reach;
}

// That of the thinner of a contact's dynamic bodies.
HWY_INLINE Floats thickness_of(const Wide<MassData>& a, const Wide<MassData>& b) {
    return select(a.inverse_mass > zero(), min(a.thickness, b.thickness), b.thickness);
}

// a = g + F / m
HWY_INLINE Vecs acceleration(const StepContext& step, const Wide<AppliedForce>& applied, Floats inverse_mass) {
    const Floats weight = or_zero(inverse_mass > zero(), applied.gravity_scale);
    return Vecs{splat(step.gravity.x), splat(step.gravity.y)} * weight + applied.force * inverse_mass;
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
