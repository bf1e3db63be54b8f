#include "solver/impacts/impacts.hpp"

#include "solver/impacts/passes.hpp"
#include "solver/lane.hpp"

namespace cairn::detail {
namespace {

// A light body between heavy ones can be hit without end. The limit is the same in every batch of small islands.
std::uint32_t most_passes(const BatchView& view) {
    if (!view.step.settings.accelerate) return 1;
    const std::uint32_t weight = std::max(view.island(0).weight(), batch_weight);
    return std::max(tuning::impact_passes * batch_weight / weight, tuning::least_impact_passes);
}

} // namespace

void Impacts::resolve(const Passes& passes) {
    const BatchView& view = passes.view;
    any_ = any_flagged(view, &BlockFlags::closing);
    if (!any_) return;

    Workspace& work = view.work;
    grow(work.path_velocities, view.batch.slot_count());
    grow(work.paths, view.batch.slot_count());
    grow(work.clocks, view.batch.slot_count());
    grow(work.impact_rows, view.batch.blocks.size());
    passes.over_slots(start_paths);
    passes.over_colors(Passes::skip, Passes::skip, time_impacts);
    for (std::uint32_t pass = 0; pass < most_passes(view); ++pass) {
        passes.over_colors(Passes::skip, Passes::skip,
                           [pass](const BatchView& view, Range blocks) { collide_due(view, pass, blocks); });
        if (any_flagged(view, &BlockFlags::fresh)) continue;
        any_ = pass > 0;
        break;
    }
    if (!any_) return;

    if (view.has_joints()) share_times_across_joints(view);
    passes.over_blocks(Passes::skip, retarget_contacts);
    passes.over_slots(apply_impacts);
}

// Jointed bodies must all change their velocities at one moment, or their joints would open. That is the first impact
// on any of them.
void Impacts::share_times_across_joints(const BatchView& view) {
    Workspace& work = view.work;
    const float never = std::numeric_limits<float>::infinity();
    const auto for_each_jointed = [&](auto visit) {
        for (std::uint32_t index = 0; index < view.batch.bodies.size(); ++index) {
            if (work.stiffnesses[index_at<Slot>(index)].joint_count > 0) visit(index_at<Slot>(index));
        }
    };
    groups_.reset(view.batch.bodies.size());
    for_each_joint_lane(view, nullptr, [&](Lane at) {
        const JointBlock& block = view.joint_block(at.block);
        if (view.is_dynamic(std::max(block.a[at.lane], block.b[at.lane])))
            groups_.unite(raw(block.a[at.lane]), raw(block.b[at.lane]));
    });
    groups_.flatten(view.batch.bodies.size());
    group_times_.assign(view.batch.bodies.size(), never);
    for_each_jointed([&](Slot slot) {
        float& time = group_times_[groups_.parent_of(raw(slot))];
        if (work.clocks[slot].pass >= 0) time = std::min({time, work.clocks[slot].first, work.paths[slot].since});
    });
    for_each_jointed([&](Slot slot) {
        const float time = group_times_[groups_.parent_of(raw(slot))];
        if (time == never) return;
        const BodyVelocity& start = work.start_velocities[slot];
        const BodyVelocity& now = work.path_velocities[slot];
        work.paths[slot] = {(start.linear + work.clocks[slot].acceleration * view.step.substep - now.linear) * time,
                            (start.angular - now.angular) * time, time};
    });
}

void Impacts::finish(const Passes& passes, Array<BodyBend>& bends) const {
    if (!any_) return;
    const BatchView& view = passes.view;
    for (std::uint32_t index = 0; index < view.batch.bodies.size() && !view.contacts.special.empty(); ++index) {
        const auto slot = index_at<Slot>(index);
        const Path& path = view.work.paths[slot];
        if (!(path.since > 0)) continue;
        const DeltaPose& start = view.work.delta_poses[slot];
        const BodyVelocity& velocity = view.work.path_velocities[slot];
        bends.push_back({view.body_in(slot),
                         {start.offset + path.offset + velocity.linear * path.since,
                          start.angle + path.angle + velocity.angular * path.since,
                          (static_cast<float>(view.substep) * view.step.substep + path.since) / view.step.dt}});
    }
    passes.over_slots(follow_paths);
}

} // namespace cairn::detail
