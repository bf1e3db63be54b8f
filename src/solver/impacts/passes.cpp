#include "solver/impacts/passes.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/impacts/passes.cpp"
#endif
#include <hwy/foreach_target.h>

#include "solver/contacts/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

constexpr float never = 1e15F; // As a time or a speed.

// The warm start says how much of a body's weight is held up, but may be far off after an impact. So only that share
// is taken from it, and its impulses are left for the iterations to confirm or take back.
void start_slots(const BatchView& view, Range slots) {
    Workspace& work = view.work;
    const Floats h = splat(view.step.substep);
    const std::span<const BodyIndex> bodies = view.batch.bodies.of(view.graph.bodies);
    for (std::uint32_t index = slots.begin * block_width; index < slots.end * block_width; index += lane_count) {
        const auto slot = index_at<Slot>(index);
        const Wide<BodyVelocity> start = load_consecutive(&work.start_velocities[slot]);
        Vecs pull{zero(), zero()};
        if (index < bodies.size()) {
            pull = acceleration(view.step, gather(view.motions.forces, lanes_from(bodies, index)), start.inverse_mass);
            if (view.has_restraints) pull = pull * freedom_of(load_consecutive(&work.restraints[slot]));
            const Vecs change = load_consecutive(&work.velocities[slot]).linear - start.linear;
            pull = pull * clamp(dot(change, pull) * inverse_or_zero(dot(pull, pull) * h), zero(), splat(1));
        }
        store_consecutive({start.linear + pull * h, start.angular, start.inverse_mass}, &work.path_velocities[slot]);
        store_consecutive({pull, splat(never), splat(-1)}, &work.clocks[slot]);
        std::fill_n(&work.paths[slot], lane_count, Path{});
    }
}

// A contact's bodies on their paths.
struct Encounter {
    BodyPair bodies;
    Both<Path> paths;
    PerPoint speeds;
    PerPoint gaps; // Taken back to time 0.

    [[nodiscard]] HWY_INLINE Floats since() const { return max(paths.a.since, paths.b.since); }
    [[nodiscard]] HWY_INLINE PerPoint gaps_at(Floats time) const {
        return {gaps.first + speeds.first * time, gaps.second + speeds.second * time};
    }

    // When a point meets, of those that close faster than `least`.
    [[nodiscard]] HWY_INLINE Floats time_of_impact(const PerPoint& least) const {
        const auto of = [&](Floats PerPoint::*point) HWY_ATTR {
            return select(speeds.*point < negate(least.*point), gaps.*point / negate(speeds.*point), splat(never));
        };
        return max(min(of(&PerPoint::first), of(&PerPoint::second)), since());
    }
};

HWY_INLINE PerPoint speeds_of(const ContactPart& part, const BodyPair& bodies) {
    return {bodies.speed(part.normal(), part.levers(0)), bodies.speed(part.normal(), part.levers(1))};
}

HWY_INLINE Encounter encounter_of(const BatchView& view, const ContactPart& part) {
    const BodyPair bodies = part.bodies(view.work.path_velocities);
    const Both<Path> paths = part.both(view.work.paths);
    const PerPoint moved{parting(paths, part.normal(), part.levers(0)), parting(paths, part.normal(), part.levers(1))};
    return {bodies,
            paths,
            speeds_of(part, bodies),
            {part.get(part.rows.gaps[0]) + moved.first, part.get(part.rows.gaps[1]) + moved.second}};
}

HWY_INLINE Floats restitution_of(const BatchView& view, const ContactPart& part) {
    return gather(view.contacts.manifolds, &Manifold::material, part.contacts()).restitution;
}

HWY_INLINE Floats bounce_threshold(const StepContext& step) {
    return splat(std::max(step.settings.bounce_threshold, tuning::least_bounce) * step.tolerances.meter);
}

// What the moment of an impact asks of a contact.
struct Rebound {
    PerPoint targets; // The speed at which each point is to part; hugely negative for one that does not touch.
    Floats closing;   // The faster point's speed of approach.
};

// vn' = -e vn.  A step's velocities are those of its middle, so they are extrapolated to the time of impact, reflected,
// and converted back. That keeps the energy of a ball with e = 1. The law holds for a point that is parting too, or it
// would make energy.
HWY_INLINE Rebound rebound_at(const BatchView& view, const ContactPart& part, const PerPoint& speeds,
                              const PerPoint& gaps, const Both<ImpactClock>& clocks, Floats restitution, Floats time) {
    const Floats lag =
        dot(part.normal(), clocks.b.acceleration - clocks.a.acceleration) * (time - splat(view.step.substep / 2));
    Floats fastest = zero();
    const auto target_of = [&](Floats gap, Floats speed) HWY_ATTR {
        const Mask touching = gap < splat(view.step.tolerances.touch);
        const Floats closing = negate(speed + lag);
        fastest = max(or_zero(touching, closing), fastest);
        const Mask bounces = all_of(restitution > zero(), zero() > speed, closing > bounce_threshold(view.step));
        const Floats otherwise = restitution * min(negate(speed), zero());
        return select(touching, select(bounces, max(restitution * closing - lag, zero()), otherwise), splat(-never));
    };
    const PerPoint targets{target_of(gaps.first, speeds.first), target_of(gaps.second, speeds.second)};
    return {targets, fastest};
}

// r = (r x t) n - (r x n) t, between the points that touch.
HWY_INLINE void note_hit(const ContactPart& part, const Encounter& encounter, const Rebound& rebound, Floats time,
                         Mask harder, ImpactRows& impacts) {
    const Floats first = part.levers(0).b;
    const Floats second = part.levers(1).b;
    const Floats lever = (select(rebound.targets.first > splat(-never), first, second) +
                          select(rebound.targets.second > splat(-never), second, first)) *
                         splat(0.5F);
    const Vecs arm = part.normal() * part.levers(ContactRows::tangent).b - tangent_of(part.normal()) * lever;
    const Vecs point = encounter.paths.b.offset + encounter.bodies.b.linear * time + arm;
    part.set(impacts.speed, select(harder, rebound.closing, part.get(impacts.speed)));
    part.set(impacts.point_x, select(harder, point.x, part.get(impacts.point_x)));
    part.set(impacts.point_y, select(harder, point.y, part.get(impacts.point_y)));
}

// Static and kinematic bodies keep the clocks that they have.
HWY_INLINE void put_clocks(const BatchView& view, const ContactPart& part, Both<ImpactClock> clocks, Mask changed,
                           Floats Wide<ImpactClock>::*field, Floats of_a, Floats of_b) {
    clocks.a.*field = select(hn::AndNot(part.get(part.flags.grounded), changed), of_a, clocks.a.*field);
    clocks.b.*field = select(changed, of_b, clocks.b.*field);
    scatter(clocks.a, view.work.clocks, part.a);
    scatter(clocks.b, view.work.clocks, part.b);
}

HWY_INLINE void time_impact(const BatchView& view, const ContactPart& part) {
    ImpactRows& impacts = view.work.impact_rows[part.index];
    const Encounter encounter = encounter_of(view, part);
    const Floats restitution = restitution_of(view, part);
    const Floats least = or_zero(restitution > zero(), bounce_threshold(view.step));
    const Floats time = encounter.time_of_impact({least, least});
    const Mask meets = all_of(part.get(part.chosen), time < splat(view.step.substep));
    part.set(part.flags.closing, meets);
    if (!any_lane(meets)) return;

    const Both<ImpactClock> clocks = part.both(view.work.clocks);
    const Rebound rebound =
        rebound_at(view, part, encounter.speeds, encounter.gaps_at(time), clocks, restitution, time);
    part.set(impacts.time, time);
    part.set(impacts.bounces[0], rebound.targets.first);
    part.set(impacts.bounces[1], rebound.targets.second);
    note_hit(part, encounter, rebound, time, meets, impacts);
    put_clocks(view, part, clocks, meets, &Wide<ImpactClock>::first, min(clocks.a.first, time),
               min(clocks.b.first, time));
}

// The normal impulses come first, and then friction, which only takes energy away. Newton's law with both at once can
// gain energy. Gives what friction did to the speeds along the normal.
HWY_INLINE PerPoint collide(const BatchView& view, const ContactPart& part, const Encounter& encounter,
                            const Rebound& rebound, Floats time, Mask due) {
    const PerPoint need{rebound.targets.first - encounter.speeds.first,
                        rebound.targets.second - encounter.speeds.second};
    const PerPoint normal = solve_points(part, need, {zero(), zero()});
    const Floats cap = splat(view.step.impulse_cap);
    const Floats first = or_zero(due, min(normal.first, cap));
    const Floats second = or_zero(due, min(normal.second, cap));
    BodyPair bodies = encounter.bodies;
    bodies.apply(part.normal(), part.levers(0), first, part.levers(1), second);

    const LeverPair tangent = part.levers(ContactRows::tangent);
    const Floats bound = part.get(part.rows.friction) * (first + second);
    const Floats friction = clamp(negate(slip_of(part, bodies)) * part.get(part.rows.rows[ContactRows::tangent].mass),
                                  negate(bound), bound);
    const PerPoint before = speeds_of(part, bodies);
    bodies.apply(tangent_of(part.normal()), tangent, friction);
    part.put(bodies, view.work.path_velocities);

    const auto bent = [&](const Wide<Path>& path, const Wide<BodyVelocity>& old, const Wide<BodyVelocity>& now)
                          HWY_ATTR {
                              const Floats then = or_zero(all_of(due, now.inverse_mass > zero()), time);
                              return Wide<Path>{path.offset + (old.linear - now.linear) * then,
                                                path.angle + (old.angular - now.angular) * then, max(path.since, then)};
                          };
    part.put(Both<Path>{bent(encounter.paths.a, encounter.bodies.a, bodies.a),
                        bent(encounter.paths.b, encounter.bodies.b, bodies.b)},
             view.work.paths);

    const Mask again = part.get(part.flags.impacted);
    const std::array impulses{first, second, friction};
    for (std::size_t row = 0; row < impulses.size(); ++row) {
        Column<float>& sum = view.work.impact_rows[part.index].impulses[row];
        part.set(sum, or_zero(again, part.get(sum)) + impulses[row]);
    }
    part.set(part.flags.fresh, due);
    part.flags.impacted |= part.flags.fresh;
    const PerPoint after = speeds_of(part, bodies);
    return {after.first - before.first, after.second - before.second};
}

// Takes the impacts that are the earliest of both their bodies, or as good as that.
HWY_INLINE void collide_first(const BatchView& view, const ContactPart& part) {
    ImpactRows& impacts = view.work.impact_rows[part.index];
    const Both<ImpactClock> clocks = part.both(view.work.clocks);
    const Floats time = or_zero(part.get(part.chosen), part.get(impacts.time));
    const Floats late = (time - min(clocks.a.first, clocks.b.first)) * part.get(impacts.speed);
    const Mask due = all_of(part.get(part.chosen), late < splat(view.step.tolerances.touch));
    if (!any_lane(due)) return;

    const Encounter encounter = encounter_of(view, part);
    const Rebound rebound =
        rebound_at(view, part, encounter.speeds, encounter.gaps_at(time), clocks, restitution_of(view, part), time);
    const PerPoint by_friction = collide(view, part, encounter, rebound, time, due);
    part.set(impacts.bounces[0], part.get(impacts.bounces[0]) + min(by_friction.first, zero()));
    part.set(impacts.bounces[1], part.get(impacts.bounces[1]) + min(by_friction.second, zero()));
    put_clocks(view, part, clocks, due, &Wide<ImpactClock>::pass, zero(), zero());
}

// A body that was hit has left the place where its manifold was made. Angular momentum is kept where both bodies take
// the impulse along one line:  rA x d - rB x d = (xB - xA) x d.  The longer lever takes the more of the change, and a
// ball's stays zero.
HWY_INLINE void realign(const BatchView& view, const ContactPart& part, Encounter& encounter, Floats time, Mask due) {
    const Mask moved = hn::AndNot(part.get(part.flags.grounded), due);
    if (!any_lane(moved)) return;
    const BodyPair& bodies = encounter.bodies;
    const Wide<Pairing> pairing = gather(view.contacts.pairings, &part.block.contacts[part.lane]);
    const auto center_of = [&](Floats body) HWY_ATTR {
        return gather(view.motions.cached_poses, Lanes<BodyIndex>(as_ints(body))).center;
    };
    const Both<DeltaPose> delta_poses = part.both(view.work.delta_poses);
    const Vecs span =
        (center_of(pairing.body_b) - center_of(pairing.body_a)) + (delta_poses.b.offset - delta_poses.a.offset) +
        (encounter.paths.b.offset - encounter.paths.a.offset) + (bodies.b.linear - bodies.a.linear) * time;
    const auto aligned = [&](std::size_t row, const Vecs& direction) HWY_ATTR {
        const LeverPair levers = part.levers(row);
        const Floats excess = cross(span, direction) - (levers.a - levers.b);
        const Floats share = excess / max(abs(levers.a) + abs(levers.b), abs(excess) + splat(1e-20F));
        return LeverPair{select(moved, levers.a + share * abs(levers.a), levers.a),
                         select(moved, levers.b - share * abs(levers.b), levers.b)};
    };
    set_points(part, bodies, aligned(0, part.normal()), aligned(1, part.normal()),
               part.get(part.rows.rows[1].mass) > zero());
    const LeverPair tangent = aligned(ContactRows::tangent, tangent_of(part.normal()));
    set_tangent(part, bodies, tangent);
    encounter.speeds = speeds_of(part, bodies);
}

// Takes the contacts of bodies that the pass before hit, and those that the first left for later.
HWY_INLINE void collide_again(const BatchView& view, const ContactPart& part, float pass) {
    const Both<ImpactClock> clocks = part.both(view.work.clocks);
    const Floats last_pass = max(clocks.a.pass, clocks.b.pass);
    const Mask impacted = part.get(part.flags.impacted);
    const Mask waiting = part.get(pass == 1 ? part.flags.closing & ~part.flags.impacted : 0);
    const Mask open = any_of(waiting, all_of(part.get(part.chosen), last_pass >= splat(pass - 1)));
    if (!any_lane(open)) return;

    // A bounce that the iterations will hold up is left to them.
    ImpactRows& impacts = view.work.impact_rows[part.index];
    const auto least = [&](std::size_t point) HWY_ATTR {
        const Mask held = all_of(impacted, last_pass == zero(), part.get(impacts.bounces[point]) > zero());
        return select(held, splat(never), bounce_threshold(view.step));
    };
    Encounter encounter = encounter_of(view, part);
    const Floats meeting = encounter.time_of_impact({least(0), least(1)});
    const Mask due = all_of(open, meeting < splat(view.step.substep));
    if (!any_lane(due)) return;
    const Floats time = or_zero(due, meeting);
    const PerPoint gaps = encounter.gaps_at(time);
    realign(view, part, encounter, time, due);

    const Rebound rebound = rebound_at(view, part, encounter.speeds, gaps, clocks, restitution_of(view, part), time);
    const Mask harder = all_of(due, rebound.closing >= or_zero(impacted, part.get(impacts.speed)));
    note_hit(part, encounter, rebound, time, harder, impacts);
    collide(view, part, encounter, rebound, time, due);
    put_clocks(view, part, clocks, due, &Wide<ImpactClock>::pass, splat(pass), splat(pass));
}

// What is left of a gap may be closed in what is left of the step. The iterations hold up a bounce that was its bodies'
// only one, so that a ball comes back off a crate that the floor holds, and a box off two tiles at once. Holding up one
// that was passed on would make energy.
HWY_INLINE void retarget(const BatchView& view, const ContactPart& part) {
    const Encounter encounter = encounter_of(view, part);
    const Mask delayed = all_of(part.get(part.chosen), encounter.since() > zero());
    const Floats h = splat(view.step.substep);
    const Floats rate = splat(-1) / max(h - encounter.since(), h * splat(tuning::least_time_left));
    const PerPoint gaps = encounter.gaps_at(encounter.since());
    for (std::size_t point = 0; point < 2; ++point) {
        const Floats gap = point == 0 ? gaps.first : gaps.second;
        const Floats open = or_zero(gap < splat(Gaps::absent / 2), max(gap, zero()));
        part.set(part.rows.targets[point], select(delayed, open * rate, part.get(part.rows.targets[point])));
    }
    if (!part.any(part.flags.impacted)) return;

    ImpactRows& impacts = view.work.impact_rows[part.index];
    const Both<ImpactClock> clocks = part.both(view.work.clocks);
    const Mask held =
        all_of(part.get(part.flags.impacted & part.flags.bouncy), max(clocks.a.pass, clocks.b.pass) == zero());
    const Mask merged = any_of(held, all_of(part.get(part.flags.impacted), restitution_of(view, part) == zero()));
    part.set(part.flags.held, held);
    part.set(part.flags.merged, merged);
    for (std::size_t point = 0; point < 2; ++point) {
        const Floats bounce = part.get(impacts.bounces[point]);
        part.set(part.rows.targets[point],
                 select(all_of(held, bounce > zero()), bounce, part.get(part.rows.targets[point])));
    }
    for (std::size_t row = 0; row < impacts.impulses.size(); ++row) {
        Column<float>& total = part.rows.rows[row].impulse;
        part.set(total, part.get(total) + or_zero(merged, part.get(impacts.impulses[row])));
    }
}

// Calls `visit` with the first slot of each vector of dynamic bodies.
template <class Visit>
HWY_INLINE void for_each_body_vector(const BatchView& view, Range slots, Visit visit) {
    const std::uint32_t end = std::min(slots.end * block_width, view.batch.bodies.size());
    for (std::uint32_t index = slots.begin * block_width; index < end; index += lane_count)
        visit(index_at<Slot>(index));
}

void apply_to_slots(const BatchView& view, Range slots) {
    Workspace& work = view.work;
    const Floats h = splat(view.step.substep);
    for_each_body_vector(view, slots, [&](Slot slot) HWY_ATTR {
        const Wide<ImpactClock> clock = load_consecutive(&work.clocks[slot]);
        const Mask impacted = clock.pass >= zero();
        if (!any_lane(impacted)) return;
        const Wide<BodyVelocity> start = load_consecutive(&work.start_velocities[slot]);
        const Wide<BodyVelocity> on_path = load_consecutive(&work.path_velocities[slot]);
        const Wide<BodyVelocity> velocity = load_consecutive(&work.velocities[slot]);
        const Vecs linear = select(
            impacted, velocity.linear + (on_path.linear - (start.linear + clock.acceleration * h)), velocity.linear);
        store_consecutive({linear,
                           select(impacted, velocity.angular + (on_path.angular - start.angular), velocity.angular),
                           velocity.inverse_mass},
                          &work.velocities[slot]);
    });
}

// x = offset + v_path t + v (h - t), of which `integrate_positions` adds v h.
void follow_slots(const BatchView& view, Range slots) {
    Workspace& work = view.work;
    for_each_body_vector(view, slots, [&](Slot slot) HWY_ATTR {
        const Wide<Path> path = load_consecutive(&work.paths[slot]);
        const Mask delayed = path.since > zero();
        if (!any_lane(delayed)) return;
        const Wide<BodyVelocity> on_path = load_consecutive(&work.path_velocities[slot]);
        const Wide<BodyVelocity> velocity = load_consecutive(&work.velocities[slot]);
        const Wide<DeltaPose> delta = load_consecutive(&work.delta_poses[slot]);
        const Wide<DeltaPose> moved{delta.offset + (path.offset + (on_path.linear - velocity.linear) * path.since),
                                    delta.angle + (path.angle + (on_path.angular - velocity.angular) * path.since),
                                    delta.inverse_inertia};
        store_consecutive(select(delayed, moved, delta), &work.delta_poses[slot]);
    });
}

void time_blocks(const BatchView& view, Range blocks) {
    for_chosen_contact_parts<time_impact>(view, blocks, &BlockFlags::closing);
}

void impact_blocks(const BatchView& view, std::uint32_t pass, Range blocks) {
    if (pass == 0) return for_chosen_contact_parts<collide_first>(view, blocks, &BlockFlags::closing);
    for (BlockFlags& flags : blocks.of(view.work.flags)) flags.fresh = 0;
    const auto may_collide_again = [](const BlockFlags& flags) {
        return flags.bouncy | (flags.closing & ~flags.impacted);
    };
    for_chosen_contact_parts<collide_again>(view, blocks, may_collide_again, static_cast<float>(pass));
}

void retarget_blocks(const BatchView& view, Range blocks) {
    for_chosen_contact_parts<retarget>(view, blocks,
                                       [](const BlockFlags& flags) { return flags.bouncy | flags.closing; });
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void start_paths(const BatchView& view, Range slots) {
    CAIRN_KERNEL(view.step.simd, start_slots)(view, slots);
}

void time_impacts(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, time_blocks)(view, blocks);
}

void collide_due(const BatchView& view, std::uint32_t pass, Range blocks) {
    CAIRN_KERNEL(view.step.simd, impact_blocks)(view, pass, blocks);
}

void retarget_contacts(const BatchView& view, Range blocks) {
    CAIRN_KERNEL(view.step.simd, retarget_blocks)(view, blocks);
}

void apply_impacts(const BatchView& view, Range slots) {
    CAIRN_KERNEL(view.step.simd, apply_to_slots)(view, slots);
}

void follow_paths(const BatchView& view, Range slots) {
    CAIRN_KERNEL(view.step.simd, follow_slots)(view, slots);
}

} // namespace cairn::detail
#endif
