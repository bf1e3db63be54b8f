#include "body/prediction.hpp"

#include <bit>

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/prediction.cpp"
#endif
#include <hwy/foreach_target.h>

#include "body/motion-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// Moves `drift` into `anchor` where `moved`, and leaves what a float could not hold.
HWY_INLINE void absorb(Mask moved, Floats& anchor, Floats& drift) {
    const Floats sum = anchor + drift;
    drift = select(moved, drift - (sum - anchor), drift);
    anchor = select(moved, sum, anchor);
}

HWY_INLINE void append_lanes(Mask mask, std::span<const BodyIndex> bodies, Array<BodyIndex>& list) {
    for (std::uint32_t bits = bits_of(mask); bits != 0; bits &= bits - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
        if (lane < bodies.size()) list.push_back(bodies[lane]);
    }
}

void predict_list(const StepContext& step, Motions& motions, std::span<const BodyIndex> bodies,
                  Array<BodyIndex>& moved_bodies, Array<BodyIndex>& lost_bodies) {
    const Floats dt = splat(step.dt);
    const Floats most_drift = splat(step.tolerances.drift);
    for (std::size_t first = 0; first < bodies.size(); first += lane_count) {
        const Lanes<BodyIndex> lanes = lanes_from(bodies, first);
        const Wide<Bulk> bulk = gather(motions.bulks, lanes);
        const Wide<Velocity> velocity = gather(motions.velocities, lanes);
        const Wide<Sweep> last_sweep = gather(motions.sweeps, lanes);
        const Wide<Load> load = gather(motions.loads, lanes);
        const Floats slack =
            extent_of(acceleration(step, load, bulk.inverse_mass), load.torque * bulk.inverse_inertia, bulk.reach) *
            dt * dt;
        const Wide<Sweep> sweep{velocity.linear * dt, velocity.angular * dt, slack};
        scatter(sweep, motions.sweeps, lanes);

        // A manifold that was made for a fast body is no good once it has stopped, hence the last sweep.
        Wide<Drift> drift = gather(motions.drifts, lanes);
        const Floats motion = larger(extent_of(drift.offset, drift.angle, bulk.reach),
                                     larger(extent_of(sweep.travel, sweep.angle, bulk.reach),
                                            extent_of(last_sweep.travel, last_sweep.angle, bulk.reach)));
        const Floats allowed = clamp(bulk.thickness * splat(tuning::drift_of_thickness),
                                     most_drift * splat(tuning::least_drift_share), most_drift);
        const Mask moved =
            hn::Not(all_of(motion <= allowed, slack <= splat(tuning::slack_of_margin * step.tolerances.margin)));
        if (!any_lane(moved)) continue;

        Wide<Anchor> anchor = gather(motions.anchors, lanes);
        absorb(moved, anchor.center.x, drift.offset.x);
        absorb(moved, anchor.center.y, drift.offset.y);
        absorb(moved, drift.anchor_angle, drift.angle);
        drift.anchor_angle = select(moved, wrap_angle(drift.anchor_angle), drift.anchor_angle);
        const Vecs turn = select(moved, turn_of(drift.anchor_angle), anchor.turn);
        scatter({anchor.center, turn}, motions.anchors, lanes);
        scatter(drift, motions.drifts, lanes);
        const Floats range = splat(step.tolerances.range);
        const Mask in_range = all_of(larger(magnitude(anchor.center.x), magnitude(anchor.center.y)) < range,
                                     taxicab(velocity.linear) < range, taxicab(sweep.travel) + slack < range,
                                     magnitude(sweep.angle) < splat(greatest_turn));
        append_lanes(all_of(moved, in_range), bodies.subspan(first), moved_bodies);
        append_lanes(hn::AndNot(in_range, moved), bodies.subspan(first), lost_bodies);
    }
}

void find_strays_in_list(const StepContext& step, const Motions& motions, std::span<const BodyIndex> bodies,
                         Array<BodyIndex>& strays) {
    for (std::size_t first = 0; first < bodies.size(); first += lane_count) {
        const Lanes<BodyIndex> lanes = lanes_from(bodies, first);
        const Wide<Bulk> bulk = gather(motions.bulks, lanes);
        const Wide<Drift> drift = gather(motions.drifts, lanes);
        const Wide<Sweep> sweep = gather(motions.sweeps, lanes);
        const Floats slow = clamp(bulk.thickness * splat(tuning::fast_share), splat(step.tolerances.drift),
                                  splat(step.tolerances.meter));
        const Mask fast = any_of(hn::Not(extent_of(drift.offset, drift.angle, bulk.reach) <= slow),
                                 magnitude(drift.angle) >= splat(greatest_turn));
        const Mask off_course = extent_of(drift.offset - sweep.travel, drift.angle - sweep.angle, bulk.reach) >
                                splat(step.tolerances.margin / 2) + sweep.slack;
        append_lanes(any_of(fast, off_course), bodies.subspan(first), strays);
    }
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void predict(const StepContext& step, Motions& motions, std::span<const BodyIndex> bodies, Array<BodyIndex>& moved,
             Array<BodyIndex>& lost) {
    CAIRN_KERNEL(step.simd, predict_list)(step, motions, bodies, moved, lost);
}

void find_strays(const StepContext& step, const Motions& motions, std::span<const BodyIndex> bodies,
                 Array<BodyIndex>& strays) {
    CAIRN_KERNEL(step.simd, find_strays_in_list)(step, motions, bodies, strays);
}

void move_kinematic(Motions& motions, std::span<const BodyIndex> bodies, float dt) {
    for (const BodyIndex body : bodies) {
        motions.drifts[body].offset += motions.velocities[body].linear * dt;
        motions.drifts[body].angle += motions.velocities[body].angular * dt;
    }
}

} // namespace cairn::detail
#endif
