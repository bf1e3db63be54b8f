// A spring's stiffness follows from its frequency and its bodies' own masses. What they carry must not stiffen it.
#include "solver/joints/passes.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/joints/laden.cpp"
#endif
#include <hwy/foreach_target.h>

#include "solver/joints/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// K of a row while the rigid ones among the first two hold: a Schur complement.
HWY_NOINLINE Floats held_response(const JointPart& part, std::size_t index, const BodyPair& bodies) {
    const auto pivot = [&](std::size_t number) HWY_ATTR {
        const JointRow& row = part.rows.rows[number];
        const Mask holds = part.get(number < index ? part.flags.present[number] & ~part.flags.yielding[number] : 0);
        const RowJacobian j = part.jacobian(row);
        return RowJacobian{select(holds, j.linear_a, zero_vector()), or_zero(holds, j.angular_a),
                           select(holds, j.linear_b, zero_vector()), or_zero(holds, j.angular_b)};
    };
    const RowJacobian own = part.jacobian(part.rows.rows[index]);
    const RowJacobian first = pivot(0);
    const RowJacobian second = pivot(1);
    const Floats first_mass = inverse_or_zero(response(first, first, bodies));
    const Floats between = response(first, second, bodies);
    const Floats on_first = response(own, first, bodies);
    const Floats on_second = response(own, second, bodies) - on_first * between * first_mass;
    const Floats second_mass = inverse_or_zero(response(second, second, bodies) - between * between * first_mass);
    return response(own, own, bodies) - on_first * on_first * first_mass - on_second * on_second * second_mass;
}

HWY_INLINE void soften(const BatchView& view, const JointPart& part) {
    if (part.block.is_coupling()) return;
    const Wide<JointBodies> ends = gather(view.joints.settings, &JointSettings::bodies, part.joints());
    const Wide<Lading> a = gather(*view.ladings, Lanes<BodyIndex>(as_ints(ends.a)));
    const Wide<Lading> b = gather(*view.ladings, Lanes<BodyIndex>(as_ints(ends.b)));
    const Mask is_laden = max(a.mass, b.mass) > splat(1);
    if (!any_lane(is_laden)) return;
    const BodyPair laden = part.bodies(view.work.velocities);
    const BodyPair bare{laden.a,
                        laden.b,
                        laden.inverse_inertia_a * a.inertia,
                        laden.inverse_inertia_b * b.inertia,
                        laden.mobility_a * a.mass,
                        laden.mobility_b * b.mass};
    for (std::size_t index = 0; index < most_joint_rows; ++index) {
        if (!part.any(part.flags.present[index] & part.flags.yielding[index])) continue;
        JointRow& row = part.rows.rows[index];
        const Floats now = held_response(part, index, laden);
        const Floats softness = part.get(row.softness);
        const Floats softer = softness * max(held_response(part, index, bare) / now, splat(1));
        const Mask changes = all_of(is_laden, softness > zero(), now > zero());
        part.set(row.softness, select(changes, softer, softness));
        part.set(row.mass, part.get(row.mass) * select(changes, (now + softness) / (now + softer), splat(1)));
    }
}

void soften_blocks(const BatchView& view, Range blocks) {
    for_each_joint_part<soften>(view, blocks);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void soften_laden_springs(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, soften_blocks)(view, blocks);
}

} // namespace cairn::detail
#endif
