// Position correction by split impulses: its targets, its warm start, and keeping its result.
#include "solver/contacts/passes.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/contacts/correct.cpp"
#endif
#include <hwy/foreach_target.h>

#include "solver/contacts/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// Raises the limits on corrections where bodies have room and no load, as when they are born on one spot.
HWY_INLINE Floats limit_factor_of(const StepContext& step, const ContactPart& part, Floats load) {
    if (!part.any(part.flags.floating)) return splat(1);
    const Floats light = part.get(part.rows.rows[0].mass) * splat(tuning::light_load * step.tolerances.meter);
    return max(or_zero(part.get(part.flags.floating), light / (load + light * splat(tuning::least_light_share))),
               splat(1));
}

// The Baumgarte term, as a displacement: a point parts by  baumgarte * (overlap - slop),  up to `most`. One that is
// clear of the slop may close until it is there.
HWY_INLINE Floats baumgarte_target(const StepContext& step, Floats gap, Floats most) {
    const Floats excess =
        or_zero(gap < splat(Gaps::absent / 2), splat(-step.settings.slop * step.tolerances.meter) - gap);
    return select(excess > zero(), min(excess * splat(step.baumgarte), most), excess);
}

HWY_INLINE void prepare_correction(const BatchView& view, const ContactPart& part) {
    const StepContext& step = view.step;
    part.prefetcher.for_iterating();
    part.prefetcher.for_storing();
    BodyPair bodies = part.bodies(view.work.corrections);
    const Wide<Forces> forces = gather(view.contacts.histories, &History::forces, part.contacts());
    const Floats load = (forces.first + forces.second) * splat(step.substep);

    const Floats meter = limit_factor_of(step, part, load) * splat(step.tolerances.meter);
    const Floats most = select(bodies.a.inverse_mass > zero(), meter * splat(tuning::correction_speed * step.substep),
                               splat(unbounded));
    for (std::size_t point = 0; point < 2; ++point)
        part.set(part.rows.targets[point], baumgarte_target(step, part.get(part.rows.gaps[point]), most));

    // A few passes reach only a few bodies deep. Starting from the last correction lifts a whole pile within seconds.
    const Wide<Corrections> last = gather(view.contacts.histories, &History::corrections, part.contacts());
    const Floats warm =
        or_zero(all_of(last.stamp == splat(view.stamp(1)), part.get(part.chosen)), splat(view.warm_correction()));
    const Floats borne = load * splat(step.substep * tuning::warm_correction_load);
    std::array impulses{last.first * warm, or_zero(part.get(part.flags.two_points), last.second * warm)};
    for (std::size_t point = 0; point < 2; ++point) {
        Row& row = part.rows.rows[point];
        impulses[point] =
            min(impulses[point], part.get(row.mass) * meter * splat(tuning::greatest_warm_correction) + borne);
        part.set(row.impulse, impulses[point]);
        part.set(row.previous, impulses[point]);
    }
    bodies.apply(part.normal(), part.levers(0), impulses[0], part.levers(1), impulses[1]);
    part.put(bodies, view.work.corrections);
}

HWY_INLINE void keep_correction(const BatchView& view, const ContactPart& part) {
    part.prefetcher.for_storing();
    Wide<Corrections> corrections{flush_tiny(part.get(part.rows.rows[0].impulse)),
                                  flush_tiny(part.get(part.rows.rows[1].impulse)), splat(view.stamp(0)), zero()};
    if (part.any(~part.chosen))
        corrections = select(part.get(part.chosen), corrections,
                             gather(view.contacts.histories, &History::corrections, part.contacts()));
    scatter(corrections, view.contacts.histories, &History::corrections, part.contacts());
}

void prepare_correction_blocks(const BatchView& view, Range blocks) {
    for_chosen_contact_parts<prepare_correction>(view, blocks, &BlockFlags::corrected);
}

void keep_correction_blocks(const BatchView& view, Range blocks) {
    for_chosen_contact_parts<keep_correction>(view, blocks, &BlockFlags::corrected);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void prepare_contact_corrections(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, prepare_correction_blocks)(view, blocks);
}

void store_contact_corrections(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, keep_correction_blocks)(view, blocks);
}

} // namespace cairn::detail
#endif
