#include "solver/self_stress.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr double share_kept = 0.7;

} // namespace

void SelfStress::relieve(const BatchView& view) {
    const std::span<const JointFlags> all_flags = Range{0, view.batch.joint_blocks.size()}.of(view.work.joint_flags);
    if (std::ranges::none_of(all_flags, [](const JointFlags& flags) { return flags.misplaced != 0; })) return;

    const auto sum_at = [&](Lane at) -> double& { return sums_[island_at(view, view.joint_block(at.block), at)]; };
    sums_.assign(view.batch.islands.size(), 0);
    for_each_joint_lane(view, [&](Lane at) { sum_at(at) += at.of(view.work.joint_rows[at.block].misplaced); });
    if (std::ranges::none_of(sums_, [](double sum) { return sum > 0; })) return;

    for_each_joint_lane(view, [&](Lane at) {
        if (sum_at(at) <= 0) return;
        for (JointRow& row : view.work.joint_rows[at.block].rows) {
            set_lane(view.joint_block(at.block).lanes_used, at, row.impulse, at.of(row.impulse) * share_kept);
        }
    });
}

} // namespace cairn::detail
