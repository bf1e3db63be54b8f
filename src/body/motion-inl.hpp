// One body's motion, in each lane.

#if defined(CAIRN_BODY_MOTION_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_BODY_MOTION_INL
#undef CAIRN_BODY_MOTION_INL
#else
#define CAIRN_BODY_MOTION_INL
#endif

#include "body/step_context.hpp"
#include "simd/gather-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

// A bound on how far any point of a body goes in a motion.
HWY_INLINE Floats extent_of(const Quad& motion, Floats reach) {
    return taxicab(motion.xy()) + magnitude(motion.z) * reach;
}

// Linear in x and y, and angular in z.
HWY_INLINE Quad acceleration(const StepContext& step, const Quad& load, Floats inverse_mass, Floats inverse_inertia) {
    const Floats weight = or_zero(inverse_mass > zero(), load.w);
    return {splat(step.gravity.x) * weight + load.x * inverse_mass,
            splat(step.gravity.y) * weight + load.y * inverse_mass, load.z * inverse_inertia, zero()};
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
