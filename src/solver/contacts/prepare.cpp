// Fills the rows from the contacts' records, and applies the warm start.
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

// A speculative contact lets its gap close within the step, and no more:  vn >= -gap / h
HWY_INLINE void set_speculative_target(const BatchView& view, const ContactPart& part, std::size_t point, Floats gap) {
    const Floats open = or_zero(gap < splat(Gaps::absent / 2), max(gap, zero()));
    part.set(part.rows.gaps[point], gap);
    part.set(part.rows.targets[point], open * splat(-1 / std::max(view.step.substep, 1e-12F)));
}

// Whether a point may have an impact: it will meet in this substep, and is either fast or bouncy.
HWY_INLINE Mask is_closing(const StepContext& step, Floats gap, Floats speed, Mask swept, Mask bouncy) {
    const float meter = step.tolerances.meter;
    const Floats closed = speed * splat(-step.substep);
    const Floats fast = splat(std::min(step.tolerances.margin, step.settings.impact_speed * meter * step.substep));
    // Gravity has yet to act, and may be what closes the gap of a bounce.
    return any_of(all_of(closed > gap, any_of(swept, closed > fast)),
                  all_of(bouncy, gap < splat(Gaps::absent / 2),
                         speed < splat(-tuning::bounce_lookout * step.settings.bounce_threshold * meter)));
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

// Caps a kinematic contact's impulse: twice what brings the island to its speed or stops the approach, plus an
// allowance for the island's forces.
HWY_INLINE void cap_kinematic(const BatchView& view, const ContactPart& part, const BodyPair& start,
                              const LeverPair& levers, Floats closing) {
    const Wide<IslandMass> island = gather(view.work.island_masses, part.b);
    const Floats ram = dot(part.normal(), start.a.linear) + start.a.angular * levers.a;
    const Floats needed = max(abs(island.mass * ram - dot(part.normal(), island.momentum)), island.mass * closing);
    const Floats cap =
        island.impulse + needed * splat(2) + island.mass * splat(tuning::ram_speed * view.step.tolerances.meter);
    const Mask kinematic = all_of(start.a.inverse_mass == zero(), part.a.are_before(part.first_static));
    part.set(view.work.caps[part.index], min(select(kinematic, cap, splat(unbounded)), splat(view.step.impulse_cap)));
}

// A dominant body counts as far heavier than the other, except where that one holds it up.
HWY_INLINE void prepare_mobilities(const BatchView& view, const ContactPart& part) {
    const Both<Restraints> restraints = part.both(view.work.restraints);
    const BodyPair bodies = part.bodies(view.work.velocities);
    const Floats downward = dot(part.normal(), {splat(view.step.gravity.x), splat(view.step.gravity.y)});
    const Floats steepest = splat(tuning::dominant_support * length(view.step.gravity));
    const auto scale_of = [&](Mask dominates, Floats own, Floats other) HWY_ATTR {
        return select(all_of(dominates, own > zero(), other > zero()),
                      min(other / (own * splat(tuning::dominant_ratio)), splat(1)), splat(1));
    };
    const Floats scale_a = scale_of(all_of(restraints.a.dominance > restraints.b.dominance, downward <= steepest),
                                    bodies.a.inverse_mass, bodies.b.inverse_mass);
    const Floats scale_b =
        scale_of(all_of(restraints.b.dominance > restraints.a.dominance, negate(downward) <= steepest),
                 bodies.b.inverse_mass, bodies.a.inverse_mass);
    const Vecs of_a = freedom_of(restraints.a) * (bodies.a.inverse_mass * scale_a);
    const Vecs of_b = freedom_of(restraints.b) * (bodies.b.inverse_mass * scale_b);
    MobilityRows& rows = view.work.mobilities[part.index];
    part.set(rows.a_x, of_a.x);
    part.set(rows.a_y, of_a.y);
    part.set(rows.b_x, of_b.x);
    part.set(rows.b_y, of_b.y);
    part.set(part.rows.inverse_inertia_a, bodies.inverse_inertia_a * scale_a);
    part.set(part.rows.inverse_inertia_b, bodies.inverse_inertia_b * scale_b);
    part.set(part.flags.restrained,
             any_of(restraints.a.locks + restraints.b.locks > zero(), scale_a * scale_b < splat(1)));
}

// The warm start: each row begins with its last force times the substep, which is applied to the bodies at once.
HWY_INLINE void warm_start(const BatchView& view, const ContactPart& part, const ContactLanes& lanes,
                           Wide<Forces> forces, Floats mass, BodyPair& bodies) {
    const StepContext& step = view.step;
    // Pulling it toward its running mean damps the slow waves that an unfinished solve leaves in a pile.
    if (step.settings.accelerate) {
        const Wide<MeanForces> mean = gather(view.contacts.histories, &History::mean_forces, lanes);
        const Floats pull = splat(tuning::pull);
        forces.first = forces.first + (mean.first - forces.first) * pull;
        forces.second = forces.second + (mean.second - forces.second) * pull;
        forces.friction = forces.friction + (mean.friction - forces.friction) * pull;
    }
    const Floats greatest_impulse = mass * splat(tuning::contact_strength * step.tolerances.meter);
    const Floats time = min(greatest_impulse / max(forces.first + forces.second, splat(1e-20F)),
                            splat(step.settings.warm_start * step.substep));
    const std::array impulses{forces.first * time, forces.second * time, forces.friction * time};
    for (std::size_t row = 0; row < impulses.size(); ++row) part.set(part.rows.rows[row].impulse, impulses[row]);
    for (std::size_t row = 0; row < impulses.size(); ++row) part.set(part.rows.rows[row].previous, impulses[row]);
    part.set(part.rows.warm_load, impulses[0] + impulses[1]);
    bodies.apply(part.normal(), part.levers(0), impulses[0], part.levers(1), impulses[1]);
    bodies.apply(tangent_of(part.normal()), part.levers(ContactRows::tangent), impulses[2]);
}

HWY_INLINE void prepare(const BatchView& view, const ContactPart& part) {
    const StepContext& step = view.step;
    ContactRows& rows = part.rows;
    const ContactLanes lanes = part.contacts();
    if (part.lane == 0) part.flags = {};
    part.prefetcher.for_preparing(0);
    const Wide<Axis> axis = gather(view.contacts.manifolds, &Manifold::axis, lanes);
    const Wide<Levers> levers = gather(view.contacts.manifolds, &Manifold::levers, lanes);
    const Wide<Gaps> gaps = gather(view.contacts.manifolds, &Manifold::gaps, lanes);
    part.prefetcher.for_preparing(1);
    const Vecs normal = axis.normal;
    const LeverPair first{levers.first_a, levers.first_b};
    const LeverPair second{levers.second_a, levers.second_b};
    const Both<DeltaPose> delta_poses = part.both(view.work.delta_poses);
    part.set(rows.normal_x, normal.x);
    part.set(rows.normal_y, normal.y);
    part.set(rows.inverse_inertia_a, delta_poses.a.inverse_inertia);
    part.set(rows.inverse_inertia_b, delta_poses.b.inverse_inertia);
    if (view.has_restraints) prepare_mobilities(view, part);

    part.prefetcher.for_preparing(2);
    const BodyPair start = part.bodies(view.work.start_velocities);
    const Floats first_gap = gaps.first + parting(delta_poses, normal, first);
    const Floats second_gap = gaps.second + parting(delta_poses, normal, second);
    const Floats first_speed = start.speed(normal, first);
    const Floats second_speed = start.speed(normal, second);
    if (!view.batch.kinematic_copies.empty())
        cap_kinematic(view, part, start, first, negate(min(first_speed, second_speed)));
    part.prefetcher.for_preparing(3);
    set_speculative_target(view, part, 0, first_gap);
    set_speculative_target(view, part, 1, second_gap);
    part.set(part.flags.overlapping, min(first_gap, second_gap) < splat(-step.settings.slop * step.tolerances.meter));

    part.prefetcher.for_preparing(4);
    const Wide<Forces> forces = gather(view.contacts.histories, &History::forces, lanes);
    const Wide<MixedMaterial> material = gather(view.contacts.manifolds, &Manifold::material, lanes);

    // A contact that is born slipping starts out sliding.
    const Floats slip =
        start.speed(tangent_of(normal), {axis.tangent_lever_a, axis.tangent_lever_b}) + material.surface_speed;
    const Mask loaded = forces.first + forces.second > zero();
    const Mask slides = any_of(all_of(loaded, forces.sliding > zero()),
                               hn::AndNot(loaded, abs(slip) > splat(step.tolerances.stick_speed)));
    part.set(rows.friction, select(slides, material.friction, material.static_friction));
    part.set(rows.conveyor, negate(material.surface_speed));
    const Mask bouncy = material.restitution > zero();
    const Mask closing = any_of(is_closing(step, first_gap, first_speed, gaps.time > zero(), bouncy),
                                is_closing(step, second_gap, second_speed, gaps.time > zero(), bouncy));
    part.set(part.flags.closing, closing);
    const auto is_hit = [&](Floats gap, Floats speed) HWY_ATTR {
        return all_of(speed<splat(-step.hit_speed), speed * splat(-step.substep)> gap);
    };
    part.set(part.flags.approaching,
             hn::AndNot(loaded, any_of(is_hit(first_gap, first_speed), is_hit(second_gap, second_speed))));
    const Mask passes_impacts = hn::AndNot(loaded, bouncy);
    part.set(part.flags.bouncy, passes_impacts);

    part.prefetcher.for_preparing(5);

    // Between dynamic bodies friction acts at one point, halfway across the gap, so angular momentum is kept. By the
    // time of an impact, the gap has closed.
    BodyPair bodies = part.bodies(view.work.velocities);
    const Floats half_gap = or_zero(hn::AndNot(any_of(closing, passes_impacts), bodies.a.inverse_mass > zero()),
                                    min(gaps.first, gaps.second) * splat(0.5F));
    part.set(part.flags.grounded, bodies.a.inverse_mass == zero());
    const LeverPair tangent{axis.tangent_lever_a + half_gap, axis.tangent_lever_b - half_gap};

    part.prefetcher.for_preparing(6);
    const Floats first_mass = set_points(part, bodies, first, second, gaps.second < splat(Gaps::absent / 2));
    set_tangent(part, bodies, tangent);
    warm_start(view, part, lanes, forces, first_mass, bodies);
    part.prefetcher.for_preparing(7);
    if (!view.contacts.rollings.empty()) prepare_rolling(view, part, bodies);
    part.put(bodies, view.work.velocities);
}

void prepare_blocks(const BatchView& view, Range blocks) {
    for_each_contact_part<prepare>(view, blocks);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void prepare_contacts(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, prepare_blocks)(view, blocks);
}

} // namespace cairn::detail
#endif
