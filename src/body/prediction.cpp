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
        const Quad bulk = gather(motions.bulks, lanes);
        const Quad velocity = gather(motions.velocities, lanes);
        const Quad last_sweep = gather(motions.sweeps, lanes);
        const Floats slack =
            extent_of(acceleration(step, gather(motions.loads, lanes), bulk.x, bulk.y), bulk.z) * dt * dt;
        const Quad sweep{velocity.x * dt, velocity.y * dt, velocity.z * dt, slack};
        scatter(sweep, motions.sweeps, lanes);

        // A manifold that was made for a fast body is no good once it has stopped, hence the last sweep.
        Quad drift = gather(motions.drifts, lanes);
        const Floats motion =
            larger(extent_of(drift, bulk.z), larger(extent_of(sweep, bulk.z), extent_of(last_sweep, bulk.z)));
        const Floats allowed = clamp(bulk.w * splat(0.01F), most_drift * splat(0.02F), most_drift);
        const Mask moved = hn::Not(all_of(motion <= allowed, slack <= splat(0.75F * step.tolerances.margin)));
        if (!any_lane(moved)) continue;

        Quad anchor = gather(motions.anchors, lanes);
        absorb(moved, anchor.x, drift.x);
        absorb(moved, anchor.y, drift.y);
        absorb(moved, drift.w, drift.z);
        drift.w = select(moved, wrap_angle(drift.w), drift.w);
        const Vecs turn = select(moved, turn_of(drift.w), anchor.zw());
        scatter({anchor.x, anchor.y, turn.x, turn.y}, motions.anchors, lanes);
        scatter(drift, motions.drifts, lanes);
        const Floats range = splat(step.tolerances.range);
        const Mask in_range =
            all_of(larger(magnitude(anchor.x), magnitude(anchor.y)) < range, taxicab(velocity.xy()) < range,
                   taxicab(sweep.xy()) + slack < range, magnitude(sweep.z) < splat(greatest_turn));
        append_lanes(all_of(moved, in_range), bodies.subspan(first), moved_bodies);
        append_lanes(hn::AndNot(in_range, moved), bodies.subspan(first), lost_bodies);
    }
}

void find_strays_in_list(const StepContext& step, const Motions& motions, std::span<const BodyIndex> bodies,
                         Array<BodyIndex>& strays) {
    for (std::size_t first = 0; first < bodies.size(); first += lane_count) {
        const Lanes<BodyIndex> lanes = lanes_from(bodies, first);
        const Quad bulk = gather(motions.bulks, lanes);
        const Quad drift = gather(motions.drifts, lanes);
        const Quad sweep = gather(motions.sweeps, lanes);
        const Quad deviation{drift.x - sweep.x, drift.y - sweep.y, drift.z - sweep.z, zero()};
        const Floats slow =
            clamp(bulk.w * splat(fast_share), splat(step.tolerances.drift), splat(step.tolerances.meter));
        const Mask fast = any_of(hn::Not(extent_of(drift, bulk.z) <= slow), magnitude(drift.z) >= splat(greatest_turn));
        const Mask off_course = extent_of(deviation, bulk.z) > splat(step.tolerances.margin / 2) + sweep.w;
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
