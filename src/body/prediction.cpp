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

// Moves `drift` into `pose` where `moved`, and leaves what a float could not hold.
HWY_INLINE void absorb(Mask moved, Floats& pose, Floats& drift) {
    const Floats sum = pose + drift;
    drift = select(moved, drift - (sum - pose), drift);
    pose = select(moved, sum, pose);
}

HWY_INLINE void append_lanes(Mask mask, std::span<const BodyIndex> bodies, Array<BodyIndex>& list) {
    for (std::uint32_t bits = bits_of(mask); bits != 0; bits &= bits - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(bits));
        if (lane < bodies.size()) list.push_back(bodies[lane]);
    }
}

void predict_list(const StepContext& step, Motions& motions, std::span<const BodyIndex> bodies,
                  Table<BodyIndex, PoseChange>& changes, Array<BodyIndex>& moved_bodies,
                  Array<BodyIndex>& lost_bodies) {
    const Floats dt = splat(step.dt);
    const Floats most_drift = splat(step.tolerances.drift);
    for (std::size_t first = 0; first < bodies.size(); first += lane_count) {
        const Lanes<BodyIndex> lanes = lanes_from(bodies, first);
        const Wide<MassData> mass_data = gather(motions.mass_data, lanes);
        const Wide<Velocity> velocity = gather(motions.velocities, lanes);
        const Wide<Sweep> last_sweep = gather(motions.sweeps, lanes);
        const Wide<AppliedForce> applied = gather(motions.forces, lanes);
        const Floats slack = extent_of(acceleration(step, applied, mass_data.inverse_mass),
                                       applied.torque * mass_data.inverse_inertia, mass_data.reach) *
                             dt * dt;
        const Wide<Sweep> sweep{velocity.linear * dt, velocity.angular * dt, slack};
        scatter(sweep, motions.sweeps, lanes);

        // A manifold that was made for a fast body is no good once it has stopped, hence the last sweep.
        Wide<Drift> drift = gather(motions.drifts, lanes);
        const Floats motion = max(extent_of(drift.offset, drift.angle, mass_data.reach),
                                  max(extent_of(sweep.travel, sweep.angle, mass_data.reach),
                                      extent_of(last_sweep.travel, last_sweep.angle, mass_data.reach)));
        const Floats allowed = clamp(mass_data.thickness * splat(tuning::drift_of_thickness),
                                     most_drift * splat(tuning::least_drift_share), most_drift);
        const Mask moved =
            hn::Not(all_of(motion <= allowed, slack <= splat(tuning::slack_of_margin * step.tolerances.margin)));
        if (!any_lane(moved)) continue;

        Wide<CachedPose> pose = gather(motions.cached_poses, lanes);
        const Wide<Drift> before = drift;
        absorb(moved, pose.center.x, drift.offset.x);
        absorb(moved, pose.center.y, drift.offset.y);
        absorb(moved, drift.cached_angle, drift.angle);
        drift.cached_angle = select(moved, wrap_angle(drift.cached_angle), drift.cached_angle);
        const Vecs turn = select(moved, rotation_of(drift.cached_angle), pose.rotation);
        scatter({pose.center, turn}, motions.cached_poses, lanes);
        scatter(drift, motions.drifts, lanes);
        const Floats range = splat(step.tolerances.range);
        const Mask in_range =
            all_of(max(abs(pose.center.x), abs(pose.center.y)) < range, taxicab(velocity.linear) < range,
                   taxicab(sweep.travel) + slack < range, abs(sweep.angle) < splat(greatest_turn));
        const Mask listed = all_of(moved, in_range);
        const Wide<PoseChange> change{before.offset - drift.offset, before.angle - drift.angle, mass_data.reach};
        scatter(select(listed, change, {zero_vector(), zero(), splat(-1)}), changes, lanes);
        append_lanes(listed, bodies.subspan(first), moved_bodies);
        append_lanes(hn::AndNot(in_range, moved), bodies.subspan(first), lost_bodies);
    }
}

void find_fast_in_list(const StepContext& step, const Motions& motions, std::span<const BodyIndex> bodies,
                       Array<BodyIndex>& fast_bodies) {
    for (std::size_t first = 0; first < bodies.size(); first += lane_count) {
        const Lanes<BodyIndex> lanes = lanes_from(bodies, first);
        const Wide<MassData> mass_data = gather(motions.mass_data, lanes);
        const Wide<Drift> drift = gather(motions.drifts, lanes);
        const Wide<Sweep> sweep = gather(motions.sweeps, lanes);
        const Floats slow = clamp(mass_data.thickness * splat(tuning::fast_share), splat(step.tolerances.drift),
                                  splat(step.tolerances.meter));
        const Mask fast = any_of(hn::Not(extent_of(drift.offset, drift.angle, mass_data.reach) <= slow),
                                 abs(drift.angle) >= splat(greatest_turn));
        const Mask off_course = extent_of(drift.offset - sweep.travel, drift.angle - sweep.angle, mass_data.reach) >
                                splat(step.tolerances.margin / 2) + sweep.slack;
        append_lanes(any_of(fast, off_course), bodies.subspan(first), fast_bodies);
    }
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void predict(const StepContext& step, Motions& motions, std::span<const BodyIndex> bodies,
             Table<BodyIndex, PoseChange>& changes, Array<BodyIndex>& moved, Array<BodyIndex>& lost) {
    CAIRN_KERNEL(step.simd, predict_list)(step, motions, bodies, changes, moved, lost);
}

void find_fast_bodies(const StepContext& step, const Motions& motions, std::span<const BodyIndex> bodies,
                      Array<BodyIndex>& fast_bodies) {
    CAIRN_KERNEL(step.simd, find_fast_in_list)(step, motions, bodies, fast_bodies);
}

void move_kinematic(Motions& motions, std::span<const BodyIndex> bodies, float dt) {
    for (const BodyIndex body : bodies) {
        motions.drifts[body].offset += motions.velocities[body].linear * dt;
        motions.drifts[body].angle += motions.velocities[body].angular * dt;
    }
}

} // namespace cairn::detail
#endif
