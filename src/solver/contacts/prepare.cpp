// The passes that fill the rows from the contacts' records, and put the results back.
#include "solver/contacts/passes.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/contacts/prepare.cpp"
#endif
#include <hwy/foreach_target.h>

#include "solver/contacts/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// A gap may be closed within the step, and no more:  vn >= -gap / h
HWY_INLINE void aim(const BatchView& view, const ContactPart& part, std::size_t point, Floats gap) {
    const Floats open = or_zero(gap < splat(Gaps::absent / 2), larger(gap, zero()));
    part.set(part.rows.gaps[point], gap);
    part.set(part.rows.targets[point], open * splat(-1 / std::max(view.step.substep, 1e-12F)));
}

// Whether a point may have an impact: it will meet in this substep, and is either fast or bouncy.
HWY_INLINE Mask is_closing(const StepContext& step, Floats gap, Floats speed, Mask swept, Mask bouncy) {
    const float meter = step.tolerances.meter;
    const Floats closed = speed * splat(-step.substep);
    const Floats fast = splat(std::min(step.tolerances.margin, step.settings.impact_speed * meter * step.substep));
    // Gravity has yet to act, and may be what closes the gap of a bounce.
    return any_of(
        all_of(closed > gap, any_of(swept, closed > fast)),
        all_of(bouncy, gap < splat(Gaps::absent / 2), speed < splat(-0.25F * step.settings.bounce_threshold * meter)));
}

HWY_INLINE void prepare_rolling(const BatchView& view, const ContactPart& part, BodyPair& bodies) {
    const Wide<Rolling> rolling = gather(view.contacts.rollings, &part.block.contacts[part.lane]);
    const Floats impulse = rolling.torque * splat(view.step.settings.warm_start * view.step.substep);
    RollingRow& row = view.work.rolling_rows[part.index];
    part.set(part.flags.rolling, rolling.arm > zero());
    part.set(row.arm, rolling.arm);
    part.set(row.mass, inverse_or_zero(bodies.inverse_inertia_a + bodies.inverse_inertia_b));
    part.set(row.impulse, impulse);
    part.set(row.previous, impulse);
    bodies.twist(impulse);
}

// Twice what would give the whole island the kinematic body's speed, or end this contact's closing.
HWY_INLINE void cap_kinematic(const BatchView& view, const ContactPart& part, const BodyPair& start,
                              const LeverPair& levers, Floats closing) {
    const Wide<IslandBulk> island = gather(view.work.island_bulks, part.b);
    const Floats ram = dot(part.normal(), start.a.linear) + start.a.angular * levers.a;
    const Floats needed =
        larger(magnitude(island.mass * ram - dot(part.normal(), island.momentum)), island.mass * closing);
    const Floats cap =
        island.impulse + needed * splat(2) + island.mass * splat(tuning::ram_speed * view.step.tolerances.meter);
    const Mask kinematic = all_of(start.a.inverse_mass == zero(), part.a.are_before(part.first_static));
    part.set(view.work.caps[part.index],
             smaller(select(kinematic, cap, splat(unbounded)), splat(view.step.impulse_cap)));
}

HWY_INLINE void prepare(const BatchView& view, const ContactPart& part) {
    const StepContext& step = view.step;
    ContactRows& rows = part.rows;
    const ContactLanes lanes = part.contacts();
    if (part.lane == 0) part.flags = {};
    part.ahead.for_preparing(0);
    const Wide<Axis> axis = gather(view.contacts.manifolds, &Manifold::axis, lanes);
    const Wide<Levers> levers = gather(view.contacts.manifolds, &Manifold::levers, lanes);
    const Wide<Gaps> gaps = gather(view.contacts.manifolds, &Manifold::gaps, lanes);
    part.ahead.for_preparing(1);
    const Vecs normal = axis.normal;
    const LeverPair first{levers.first_a, levers.first_b};
    const LeverPair second{levers.second_a, levers.second_b};
    const Both<Shift> shifts = part.both(view.work.shifts);
    part.set(rows.normal_x, normal.x);
    part.set(rows.normal_y, normal.y);
    part.set(rows.inverse_inertia_a, shifts.a.inverse_inertia);
    part.set(rows.inverse_inertia_b, shifts.b.inverse_inertia);

    part.ahead.for_preparing(2);
    const BodyPair start = part.bodies(view.work.previous);
    const Floats first_gap = gaps.first + parting(shifts, normal, first);
    const Floats second_gap = gaps.second + parting(shifts, normal, second);
    const Floats first_speed = start.speed(normal, first);
    const Floats second_speed = start.speed(normal, second);
    if (!view.batch.carriers.empty())
        cap_kinematic(view, part, start, first, negate(smaller(first_speed, second_speed)));
    part.ahead.for_preparing(3);
    aim(view, part, 0, first_gap);
    aim(view, part, 1, second_gap);
    part.set(part.flags.overlapping,
             smaller(first_gap, second_gap) < splat(-step.settings.slop * step.tolerances.meter));

    part.ahead.for_preparing(4);
    Wide<Forces> forces = gather(view.contacts.histories, &History::forces, lanes);
    const Wide<Grip> grip = gather(view.contacts.manifolds, &Manifold::grip, lanes);

    part.set(rows.friction, select(forces.sliding > zero(), grip.friction, grip.static_friction));
    part.set(rows.conveyor, negate(grip.surface_speed));
    const Mask bouncy = grip.restitution > zero();
    const Mask closing = any_of(is_closing(step, first_gap, first_speed, gaps.time > zero(), bouncy),
                                is_closing(step, second_gap, second_speed, gaps.time > zero(), bouncy));
    part.set(part.flags.closing, closing);
    const Mask passes_knocks = all_of(bouncy, forces.first + forces.second == zero());
    part.set(part.flags.bouncy, passes_knocks);

    // Pulling the warm start toward its running mean damps the slow waves that an unfinished solve leaves in a pile.
    if (step.settings.accelerate) {
        const Wide<MeanForces> mean = gather(view.contacts.histories, &History::mean_forces, lanes);
        const Floats pull = splat(tuning::pull);
        forces = {forces.first + (mean.first - forces.first) * pull,
                  forces.second + (mean.second - forces.second) * pull,
                  forces.friction + (mean.friction - forces.friction) * pull, forces.sliding};
    }
    part.ahead.for_preparing(5);
    const Floats warm = splat(step.settings.warm_start * step.substep);

    // Between dynamic bodies friction acts at one point, halfway across the gap, so angular momentum is kept. By the
    // time of an impact, the gap has closed.
    BodyPair bodies = part.bodies(view.work.movers);
    const Floats half_gap = or_zero(hn::AndNot(any_of(closing, passes_knocks), bodies.a.inverse_mass > zero()),
                                    smaller(gaps.first, gaps.second) * splat(0.5F));
    part.set(part.flags.grounded, bodies.a.inverse_mass == zero());
    const LeverPair tangent{axis.tangent_lever_a + half_gap, axis.tangent_lever_b - half_gap};

    part.ahead.for_preparing(6);
    const Floats first_mass = set_points(part, bodies, first, second, gaps.second < splat(Gaps::absent / 2));
    part.set_row(ContactRows::tangent, tangent, inverse_or_zero(bodies.response(tangent, tangent)));
    const Floats strength = first_mass * splat(tuning::contact_strength * step.tolerances.meter);
    const Floats kept = smaller(strength / larger(forces.first + forces.second, splat(1e-20F)), warm);
    const std::array impulses{forces.first * kept, forces.second * kept, forces.friction * kept};
    for (std::size_t row = 0; row < impulses.size(); ++row) part.set(rows.rows[row].impulse, impulses[row]);
    for (std::size_t row = 0; row < impulses.size(); ++row) part.set(rows.rows[row].previous, impulses[row]);

    part.ahead.for_preparing(7);
    bodies.apply(normal, first, impulses[0], second, impulses[1]);
    bodies.apply(tangent_of(normal), tangent, impulses[2]);
    if (!view.contacts.rollings.empty()) prepare_rolling(view, part, bodies);
    part.put(bodies, view.work.movers);
}

// Shapes press where they bear a load or are flush. It takes a wider gap to end that, so events do not chatter.
HWY_INLINE Floats note_pressing(const BatchView& view, const ContactPart& part, Floats load, Floats before) {
    const ContactRows& rows = part.rows;
    const float flush = view.step.tolerances.flush;
    const Floats reach = select(before > zero(), splat(view.substep > 0 ? Gaps::absent : 2.5F * flush), splat(flush));
    const Mask pressing = any_of(load > zero(), smaller(part.get(rows.gaps[0]), part.get(rows.gaps[1])) < reach);
    const Floats now = or_zero(pressing, splat(1));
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
    const Mask apart = hn::AndNot(merged, part.get(part.flags.struck));
    const Wide<Impulses> impact{part.get(impacts.impulses[0]), part.get(impacts.impulses[1]),
                                part.get(impacts.impulses[2]), zero()};
    const Floats load = lasting.first + lasting.second;
    const Floats left = larger(load - (impact.first + impact.second), zero()) * inverse_or_zero(load);
    const Floats share = select(merged, hn::IfThenZeroElse(part.get(part.flags.held), left), splat(1));
    lasting = {lasting.first * share, lasting.second * share, lasting.friction * share, zero()};
    applied = {applied.first + or_zero(apart, impact.first), applied.second + or_zero(apart, impact.second),
               applied.friction + or_zero(apart, impact.friction), zero()};
}

// An overlap is as hard to undo as the load on it was to bear.
HWY_INLINE void note_push_demand(const BatchView& view, const ContactPart& part, Floats load) {
    part.flags.unsolved &= ~(BlockPart::all_lanes << part.lane);
    if (!part.any(part.flags.overlapping)) return;
    const Floats visible = splat(-(view.step.settings.slop + tuning::visible_overlap) * view.step.tolerances.meter);
    part.set(part.flags.unsolved, smaller(part.get(part.rows.gaps[0]), part.get(part.rows.gaps[1])) < visible);
    part.set(view.work.demands[part.index].change, zero());
    part.set(view.work.demands[part.index].load, load * inverse_or_zero(part.get(part.rows.rows[0].mass)));
}

HWY_INLINE void keep(const BatchView& view, const ContactPart& part) {
    const StepContext& step = view.step;
    const std::array<Row, 3>& rows = part.rows.rows;
    const ContactLanes lanes = part.contacts();
    part.ahead.for_storing();
    Wide<Impulses> applied{part.get(rows[0].impulse), part.get(rows[1].impulse), part.get(rows[2].impulse), zero()};
    Wide<Impulses> lasting = applied;
    if (part.any(part.flags.struck)) account_for_impacts(view, part, applied, lasting);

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
             note_pressing(view, part, applied.first + applied.second, mean.pressing)},
            view.contacts.histories, &History::mean_forces, lanes);
    keep_applied(view, lanes, applied);
    if (part.flags.rolling != 0) keep_rolling(view, part);
    note_push_demand(view, part, lasting.first + lasting.second);
}

// Raises the limits on pushes where bodies have room and no load, as when they are born on one spot.
HWY_INLINE Floats haste_of(const StepContext& step, const ContactPart& part, Floats load) {
    if (!part.any(part.flags.floating)) return splat(1);
    const Floats light = part.get(part.rows.rows[0].mass) * splat(tuning::light_load * step.tolerances.meter);
    return larger(or_zero(part.get(part.flags.floating), light / (load + light * splat(1e-3F))), splat(1));
}

// Removes `baumgarte` of an overlap beyond the slop, and makes no new one.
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
    for (std::size_t point = 0; point < 2; ++point) {
        const Floats gap = part.get(part.rows.gaps[point]);
        const Floats excess =
            or_zero(gap < splat(Gaps::absent / 2), splat(-step.settings.slop * step.tolerances.meter) - gap);
        part.set(part.rows.targets[point],
                 select(excess > zero(), smaller(excess * splat(step.baumgarte), most), excess));
    }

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

void prepare_blocks(const BatchView& view, Range blocks) {
    for_each_contact_part<prepare>(view, blocks);
}

void keep_blocks(const BatchView& view, Range blocks) {
    for_each_contact_part<keep>(view, blocks);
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

void prepare_contacts(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, prepare_blocks)(view, blocks);
}

void store_contacts(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, keep_blocks)(view, blocks);
}

void prepare_pushes(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, prepare_push_blocks)(view, blocks);
}

void store_pushes(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, keep_push_blocks)(view, blocks);
}

} // namespace cairn::detail
#endif
