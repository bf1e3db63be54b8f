#include "solver/mass_scaling.hpp"

#include "simd/targets.hpp"
#include "solver/lane.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/mass_scaling.cpp"
#endif
#include <hwy/foreach_target.h>

#include "solver/contacts/part-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE void add_load(const BatchView& view, const ContactPart& part) {
    const Wide<Forces> forces = gather(view.contacts.histories, &History::forces, part.contacts());
    const Floats load = forces.first + forces.second;
    Both<Squeeze> squeezes = part.both(view.work.squeezes);
    squeezes.a.load = squeezes.a.load + load;
    squeezes.b.load = squeezes.b.load + load;
    part.put(squeezes, view.work.squeezes);
}

void sum_loads(const BatchView& view, Range blocks) {
    for_each_contact_part<add_load>(view, blocks);
}

// A body on a spring gets none, since the spring is set by its mass.
void weigh_down(const BatchView& view, Range slots) {
    Workspace& work = view.work;
    const float meter = view.step.tolerances.meter;
    const std::uint32_t end = std::min(slots.end * block_width, view.batch.bodies.size());
    for (std::uint32_t index = slots.begin * block_width; index < end; index += lane_count) {
        const auto slot = index_at<Slot>(index);
        const Wide<Squeeze> squeeze = load_consecutive(&work.squeezes[slot]);
        Wide<BodyVelocity> velocity = load_consecutive(&work.velocities[slot]);
        Wide<DeltaPose> delta = load_consecutive(&work.delta_poses[slot]);

        // The added mass brings its kinetic energy with it, so a body that is flying out gets less.
        const Vecs slip = velocity.linear - squeeze.frame;
        const Floats square = dot(slip, slip) + velocity.angular * velocity.angular * velocity.inverse_mass *
                                                    inverse_or_zero(delta.inverse_inertia);
        const Floats speed = splat(tuning::scaling_speed * meter) + square * splat(1 / (tuning::scaling_slip * meter));
        const Floats inverse_mass =
            max(speed / (squeeze.load * splat(view.step.substep / 2)), squeeze.least_inverse_mass);
        Mask squeezed = inverse_mass < velocity.inverse_mass;
        if (view.has_joints())
            squeezed = all_of(squeezed, load_consecutive(&work.stiffnesses[slot]).spring_count == zero());
        if (!any_lane(squeezed)) continue;

        delta.inverse_inertia =
            select(squeezed, delta.inverse_inertia * (inverse_mass / velocity.inverse_mass), delta.inverse_inertia);
        velocity.inverse_mass = select(squeezed, inverse_mass, velocity.inverse_mass);
        store_consecutive(velocity, &work.velocities[slot]);
        store_consecutive(delta, &work.delta_poses[slot]);
        store_consecutive({zero_vector(), zero(), velocity.inverse_mass}, &work.corrections[slot]);
    }
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

namespace {

// With more joints than a bridge has, some are left to the iterations.
bool has_loops(const Island& island) {
    return island.joint_count > island.bodies.size() + 1;
}

void add_joint_loads(const BatchView& view) {
    for_each_joint_lane(view, nullptr, [&](Lane at) {
        const JointBlock& block = view.joint_block(at.block);
        if (!has_loops(view.island(island_at(view, block, at.lane)))) return;
        const float load = tuning::joint_load * length(view.joints.histories[block.joints[at.lane]].reaction.force);
        view.work.squeezes[block.a[at.lane]].load += load;
        view.work.squeezes[block.b[at.lane]].load += load;
    });
}

} // namespace

bool scale_masses(const Passes& passes) {
    const BatchView& view = passes.view;
    Workspace& work = view.work;
    bool any = false;
    bool any_loops = false;
    for (std::uint32_t island = 0; island < view.batch.islands.size(); ++island) {
        const Island& whole = view.island(island);
        if (!whole.is_grounded || (whole.contact_count == 0 && !has_loops(whole))) continue;
        const Range slots = view.slots_of(island);
        const auto [heaviest, lightest] =
            std::ranges::minmax(slots.of(work.velocities), {}, &BodyVelocity::inverse_mass);
        const float least = heaviest.inverse_mass * tuning::scaling_ratio;
        if (lightest.inverse_mass <= least) continue;
        if (!std::exchange(any, true)) work.squeezes.assign(view.batch.slot_count(), {0, unbounded});
        any_loops = any_loops || has_loops(whole);
        std::ranges::fill(slots.of(work.squeezes), Squeeze{0, least, heaviest.linear});
    }
    if (!any) return false;
    passes.over_colors(Passes::skip, Passes::skip, CAIRN_KERNEL(view.step.simd, sum_loads));
    if (any_loops) add_joint_loads(view);
    passes.over_slots(CAIRN_KERNEL(view.step.simd, weigh_down));
    return true;
}

} // namespace cairn::detail
#endif
