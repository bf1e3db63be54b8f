// Puts the contacts' solved impulses back into their records.
#include "solver/contacts/passes.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/contacts/store.cpp"
#endif
#include <hwy/foreach_target.h>

#include "solver/contacts/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// Shapes touch where they bear a load or are flush. It takes a wider gap to end that, so events do not chatter.
HWY_INLINE Floats note_touching(const BatchView& view, const ContactPart& part, Floats load, Floats before) {
    const ContactRows& rows = part.rows;
    const float flush = view.step.tolerances.flush;
    const Floats reach = select(
        before > zero(), splat(view.substep > 0 ? Gaps::absent : tuning::touch_hysteresis * flush), splat(flush));
    const Mask touching = any_of(load > zero(), min(part.get(rows.gaps[0]), part.get(rows.gaps[1])) < reach);
    const Floats now = or_zero(touching, splat(1));
    part.set(part.flags.flipped, now != before);
    return now;
}

HWY_INLINE void keep_applied(const BatchView& view, const ContactLanes& lanes, Wide<Impulses> sum) {
    if (view.substep > 0) {
        const Wide<Impulses> before = gather(view.contacts.histories, &History::applied, lanes);
        sum = {sum.first + before.first, sum.second + before.second, sum.friction + before.friction, zero()};
    }
    scatter({flush_tiny(sum.first), flush_tiny(sum.second), flush_tiny(sum.friction), zero()}, view.contacts.histories,
            &History::applied, lanes);
}

HWY_INLINE void keep_rolling(const BatchView& view, const ContactPart& part) {
    const ContactIndex* contacts = &part.block.contacts[part.lane];
    const Wide<Rolling> last = gather(view.contacts.rollings, contacts);
    const Floats torque = force_of(view.step, part.get(view.work.rolling_rows[part.index].impulse), last.torque);
    scatter({last.arm, torque, zero_vector()}, view.contacts.rollings, contacts);
}

// An impact counts among what the contact applied. It does not last, so it is no part of the next warm start.
HWY_INLINE void account_for_impacts(const BatchView& view, const ContactPart& part, Wide<Impulses>& applied,
                                    Wide<Impulses>& lasting) {
    const ImpactRows& impacts = view.work.impact_rows[part.index];
    const Mask merged = part.get(part.flags.merged);
    const Mask apart = hn::AndNot(merged, part.get(part.flags.impacted));
    const Wide<Impulses> impact{part.get(impacts.impulses[0]), part.get(impacts.impulses[1]),
                                part.get(impacts.impulses[2]), zero()};
    const Floats load = lasting.first + lasting.second;
    const Floats left = max(load - (impact.first + impact.second), zero()) * inverse_or_zero(load);
    const Floats share = select(merged, hn::IfThenZeroElse(part.get(part.flags.held), left), splat(1));
    lasting = {lasting.first * share, lasting.second * share, lasting.friction * share, zero()};
    applied = {applied.first + or_zero(apart, impact.first), applied.second + or_zero(apart, impact.second),
               applied.friction + or_zero(apart, impact.friction), zero()};
}

// Uses the contact's load to estimate the position iterations that it needs.
HWY_INLINE void note_correction_demand(const BatchView& view, const ContactPart& part, Floats load) {
    part.flags.unsolved &= ~(BlockPart::all_lanes << part.lane);
    if (!part.any(part.flags.overlapping)) return;
    const Floats visible = splat(-(view.step.settings.slop + tuning::visible_overlap) * view.step.tolerances.meter);
    part.set(part.flags.unsolved, min(part.get(part.rows.gaps[0]), part.get(part.rows.gaps[1])) < visible);
    part.set(view.work.demands[part.index].change, zero());
    part.set(view.work.demands[part.index].load, load * inverse_or_zero(part.get(part.rows.rows[0].mass)));
}

HWY_INLINE void keep(const BatchView& view, const ContactPart& part) {
    const StepContext& step = view.step;
    const std::array<Row, 3>& rows = part.rows.rows;
    const ContactLanes lanes = part.contacts();
    part.prefetcher.for_storing();
    Wide<Impulses> applied{part.get(rows[0].impulse), part.get(rows[1].impulse), part.get(rows[2].impulse), zero()};
    part.set(part.flags.knocked,
             applied.first + applied.second > part.get(part.rows.warm_load) * splat(tuning::knock_ratio) +
                                                  part.get(rows[0].mass) * splat(step.hit_speed));
    Wide<Impulses> lasting = applied;
    if (part.any(part.flags.impacted)) account_for_impacts(view, part, applied, lasting);

    const Wide<Forces> last =
        step.substep < step.force_time ? gather(view.contacts.histories, &History::forces, lanes) : all_zero<Forces>();
    const Wide<Forces> forces{force_of(step, lasting.first, last.first), force_of(step, lasting.second, last.second),
                              force_of(step, lasting.friction, last.friction),
                              or_zero(part.get(part.flags.sliding), splat(1))};
    scatter(forces, view.contacts.histories, &History::forces, lanes);

    const Wide<MeanForces> mean = gather(view.contacts.histories, &History::mean_forces, lanes);
    const Floats rate = splat(tuning::mean_rate);
    scatter({flush_tiny(mean.first + (forces.first - mean.first) * rate),
             flush_tiny(mean.second + (forces.second - mean.second) * rate),
             flush_tiny(mean.friction + (forces.friction - mean.friction) * rate),
             note_touching(view, part, applied.first + applied.second, mean.touching)},
            view.contacts.histories, &History::mean_forces, lanes);
    keep_applied(view, lanes, applied);
    if (part.flags.rolling != 0) keep_rolling(view, part);
    note_correction_demand(view, part, lasting.first + lasting.second);
}

void keep_blocks(const BatchView& view, Range blocks) {
    for_each_contact_part<keep>(view, blocks);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void store_contacts(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, keep_blocks)(view, blocks);
}

} // namespace cairn::detail
#endif
