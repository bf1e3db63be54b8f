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

// Raises the limits on pushes where bodies have room and no load, as when they are born on one spot.
HWY_INLINE Floats haste_of(const StepContext& step, const ContactPart& part, Floats load) {
    if (!part.any(part.flags.floating)) return splat(1);
    const Floats light = part.get(part.rows.rows[0].mass) * splat(tuning::light_load * step.tolerances.meter);
    return larger(or_zero(part.get(part.flags.floating), light / (load + light * splat(tuning::least_light_share))),
                  splat(1));
}

// The Baumgarte term, as a displacement: a point parts by  baumgarte * (overlap - slop),  up to `most`. One that is
// clear of the slop may close until it is there.
HWY_INLINE Floats baumgarte_target(const StepContext& step, Floats gap, Floats most) {
    const Floats excess =
        or_zero(gap < splat(Gaps::absent / 2), splat(-step.settings.slop * step.tolerances.meter) - gap);
    return select(excess > zero(), smaller(excess * splat(step.baumgarte), most), excess);
}

HWY_INLINE void prepare_push(const BatchView& view, const ContactPart& part) {
    const StepContext& step = view.step;
    part.ahead.for_iterating();
    part.ahead.for_storing();
    BodyPair bodies = part.bodies(view.work.pushes);
    const Wide<Forces> forces = gather(view.contacts.histories, &History::forces, part.contacts());
    const Floats load = (forces.first + forces.second) * splat(step.substep);

    const Floats meter = haste_of(step, part, load) * splat(step.tolerances.meter);
    const Floats most =
        select(bodies.a.inverse_mass > zero(), meter * splat(tuning::push_speed * step.substep), splat(unbounded));
    for (std::size_t point = 0; point < 2; ++point)
        part.set(part.rows.targets[point], baumgarte_target(step, part.get(part.rows.gaps[point]), most));

    // A few passes reach only a few bodies deep. Starting from the last push lifts a whole pile within seconds.
    const Wide<Pushes> last = gather(view.contacts.histories, &History::pushes, part.contacts());
    const Floats warm =
        or_zero(all_of(last.stamp == splat(view.stamp(1)), part.get(part.chosen)), splat(view.warm_push()));
    const Floats borne = load * splat(step.substep * tuning::warm_push_load);
    std::array impulses{last.first * warm, or_zero(part.get(part.flags.two_points), last.second * warm)};
    for (std::size_t point = 0; point < 2; ++point) {
        Row& row = part.rows.rows[point];
        impulses[point] =
            smaller(impulses[point], part.get(row.mass) * meter * splat(tuning::greatest_warm_push) + borne);
        part.set(row.impulse, impulses[point]);
        part.set(row.previous, impulses[point]);
    }
    bodies.apply(part.normal(), part.levers(0), impulses[0], part.levers(1), impulses[1]);
    part.put(bodies, view.work.pushes);
}

HWY_INLINE void keep_push(const BatchView& view, const ContactPart& part) {
    part.ahead.for_storing();
    Wide<Pushes> pushes{flush_tiny(part.get(part.rows.rows[0].impulse)),
                        flush_tiny(part.get(part.rows.rows[1].impulse)), splat(view.stamp(0)), zero()};
    if (part.any(~part.chosen))
        pushes =
            select(part.get(part.chosen), pushes, gather(view.contacts.histories, &History::pushes, part.contacts()));
    scatter(pushes, view.contacts.histories, &History::pushes, part.contacts());
}

void prepare_push_blocks(const BatchView& view, Range blocks) {
    for_chosen_contact_parts<prepare_push>(view, blocks, &BlockFlags::pushed);
}

void keep_push_blocks(const BatchView& view, Range blocks) {
    for_chosen_contact_parts<keep_push>(view, blocks, &BlockFlags::pushed);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void prepare_pushes(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, prepare_push_blocks)(view, blocks);
}

void store_pushes(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, keep_push_blocks)(view, blocks);
}

} // namespace cairn::detail
#endif
