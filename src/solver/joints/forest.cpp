#include "solver/joints/forest.hpp"

#include <bit>
#include <cmath>

#include "core/radix_sort.hpp"

namespace cairn::detail {
namespace {

// Whether a row is likely to hold as an equation: one with no bounds, a strong motor's or a taut rope's. Limits are
// left out: those of a heap of ragdolls load and part from step to step, and would keep it twitching.
bool is_equation(const BatchView& view, Lane at, std::size_t index) {
    const JointRow& row = view.work.joint_rows[at.block].rows[index];
    if (!at.is_in(view.work.joint_flags[at.block].present[index]) || row.mass[at.lane] == 0) return false;
    const float meter = view.step.tolerances.meter;
    const float impulse = row.impulse[at.lane];
    if (row.lower[at.lane] <= -unbounded) return true;
    if (row.upper[at.lane] < unbounded)
        return row.upper[at.lane] > 2 * std::abs(impulse) + row.mass[at.lane] * tuning::strong_motor * meter;
    if (view.joint_block(at.block).type != JointType::Distance) return false;
    return impulse > 0 || row.target[at.lane] * view.step.substep > -tuning::taut * meter;
}

// Counts half octaves down from the greatest float.
std::uint32_t rank_of_load(const BatchView& view, Lane at) {
    float load = 0;
    for (const std::size_t index : {0U, 1U, 4U}) {
        if (at.is_in(view.work.joint_flags[at.block].present[index]))
            load += std::abs(view.work.joint_rows[at.block].rows[index].impulse[at.lane]);
    }
    return 511 - (std::bit_cast<std::uint32_t>(load) >> 22U & 511U);
}

TwistOf<double> times(const std::array<TwistOf<double>, 3>& matrix, const TwistOf<double>& vector) {
    return matrix[0] * vector.x + matrix[1] * vector.y + matrix[2] * vector.z;
}

} // namespace

// Kruskal's algorithm.
std::uint32_t JointForest::choose(const BatchView& view) {
    list_candidates(view);
    groups_.reset(view.batch.bodies.size());
    branches_.assign(view.batch.bodies.size(), {});
    links_.clear();
    edges_.clear();
    for (const Candidate& candidate : candidates_) {
        const JointBlock& block = view.joint_block(candidate.at.block);
        const auto [low, high] = std::minmax({block.a[candidate.at.lane], block.b[candidate.at.lane]});
        if (!view.is_dynamic(high)) {
            edges_.push_back({candidate.at, high, low});
        } else if (groups_.unite(raw(low), raw(high))) {
            for (const Slot end : {low, high}) {
                ++branches_[end].count;
                branches_[end].link ^= size32(links_);
            }
            links_.push_back({candidate.at, high, low});
        }
    }

    std::uint32_t islands = 0;
    for (std::uint32_t island = 0; island < view.batch.islands.size(); ++island) {
        islands += static_cast<std::uint32_t>(std::ranges::any_of(view.slots_of(island).of(branches_),
                                                                  [](const Branches& body) { return body.count > 0; }));
    }
    order_from_leaves();
    return islands;
}

// Springs alone, and couplings, are left to the iterations.
void JointForest::list_candidates(const BatchView& view) {
    candidates_.clear();
    for_each_joint_lane(view, &JointFlags::holding, [&](Lane at) {
        if (!view.joint_block(at.block).is_coupling()) candidates_.push_back({at, rank_of_load(view, at)});
    });
    radix_sort(candidates_, unsorted_, [](const Candidate& candidate) { return candidate.rank; });
}

void JointForest::order_from_leaves() {
    leaves_.clear();
    for (std::uint32_t index = 0; index < branches_.size(); ++index) {
        if (branches_[index_at<Slot>(index)].count == 1) leaves_.push_back(index_at<Slot>(index));
    }
    for (std::size_t next = 0; next < leaves_.size(); ++next) { // NOLINT(modernize-loop-convert): the list grows
        Branches& leaf = branches_[leaves_[next]];
        if (leaf.count != 1) continue; // It is a root.
        Edge edge = links_[leaf.link];
        if (edge.child != leaves_[next]) std::swap(edge.child, edge.parent);
        edges_.push_back(edge);
        leaf.count = 0;
        branches_[edge.parent].link ^= leaf.link;
        if (--branches_[edge.parent].count == 1) leaves_.push_back(edge.parent);
    }
}

void JointForest::factor(const BatchView& view) {
    row_count_ = 0;
    grow(nodes_, view.batch.slot_count());
    for (std::uint32_t index = 0; index < view.batch.slot_count(); ++index) {
        const auto slot = index_at<Slot>(index);
        const Twist inverse(inverse_mass_of(view, slot));
        nodes_[slot] = {{Twist{inverse.x, 0, 0}, Twist{0, inverse.y, 0}, Twist{0, 0, inverse.z}},
                        Twist(twist_of(view.work.velocities[slot])),
                        Twist{0},
                        !view.is_dynamic(slot)};
    }
    for (std::uint32_t position = 0; position < edges_.size(); ++position) factor_edge(view, position);
}

// Solves the joint's rows as if there were no joint above, and folds the child into its parent.
void JointForest::factor_edge(const BatchView& view, std::uint32_t position) {
    const Edge& edge = edges_[position];
    const std::uint32_t lane = edge.at.lane;
    const std::size_t child_side = view.joint_block(edge.at.block).a[lane] == edge.child ? 0 : 3;
    Node& child = nodes_[edge.child];
    Node& parent = nodes_[edge.parent];
    const std::array<Twist, 3> parent_alone = parent.inverse_mass;
    const double least =
        child.is_anchored && parent.is_anchored ? tuning::least_anchored_freedom : tuning::least_freedom;
    parent.is_anchored = parent.is_anchored || child.is_anchored;
    grow(rows_, row_count_ + most_joint_rows);
    const std::size_t first = row_count_;
    for (std::uint32_t index = 0; index < most_joint_rows; ++index) {
        if (!is_equation(view, edge.at, index)) continue;
        const JointRow& source = view.work.joint_rows[edge.at.block].rows[index];
        const auto side = [&](std::size_t at) {
            return Twist{source.jacobian[at][lane], source.jacobian[at + 1][lane], source.jacobian[at + 2][lane]};
        };
        TreeRow& row = rows_[row_count_];
        row.on_child = side(child_side);
        row.on_parent = side(3 - child_side);
        row.edge = position;
        row.index = index;
        row.child_kick = times(child.inverse_mass, row.on_child);
        row.parent_kick = times(parent_alone, row.on_parent);
        for (const TreeRow& earlier : std::span(rows_).subspan(first, row_count_ - first)) {
            const double share =
                (dot(row.on_child, earlier.child_kick) + dot(row.on_parent, earlier.parent_kick)) * earlier.mass;
            row.child_kick -= earlier.child_kick * share;
            row.parent_kick -= earlier.parent_kick * share;
        }

        const auto softness = static_cast<double>(source.softness[lane]);
        const auto mass = static_cast<double>(source.mass[lane]);
        const double freedom =
            (dot(row.on_child, row.child_kick) + dot(row.on_parent, row.parent_kick) + softness) * mass;
        if (!(freedom >= 2 * least)) continue;
        row.mass = mass / (freedom + least);
        const double speed = dot(row.on_child, child.velocity) + dot(row.on_parent, parent.velocity);
        row.change = row.mass *
                     (static_cast<double>(source.target[lane] - source.softness[lane] * source.impulse[lane]) - speed);
        child.velocity += row.child_kick * row.change;
        parent.velocity += row.parent_kick * row.change;
        for (int axis = 0; axis < 3; ++axis)
            parent.inverse_mass[static_cast<std::size_t>(axis)] -= row.parent_kick * (row.mass * row.parent_kick[axis]);
        ++row_count_;
    }
}

// From the roots down. A row that would pass its bounds stops there, and those below it adapt.
void JointForest::solve(const BatchView& view) {
    if (edges_.empty()) return;
    factor(view);
    Twist on_child{0}; // From the rows of this edge so far.
    for (std::size_t position = row_count_; position-- > 0;) {
        const TreeRow& row = rows_[position];
        const Edge& edge = edges_[row.edge];
        JointRow& source = view.work.joint_rows[edge.at.block].rows[row.index];
        Twist& on_parent = nodes_[edge.parent].impulse;
        const auto before = static_cast<double>(source.impulse[edge.at.lane]);
        const double change =
            std::clamp(row.change - row.mass * (dot(row.child_kick, on_child) + dot(row.parent_kick, on_parent)),
                       static_cast<double>(source.lower[edge.at.lane]) - before,
                       static_cast<double>(source.upper[edge.at.lane]) - before);
        on_child += row.on_child * change;
        on_parent += row.on_parent * change;
        set_lane(source.impulse, edge.at.lane, view.joint_block(edge.at.block).lanes_used,
                 static_cast<float>(before + change));
        if (position == 0 || rows_[position - 1].edge != row.edge)
            nodes_[edge.child].impulse += std::exchange(on_child, Twist{0});
    }
    for (std::uint32_t index = 0; index < view.batch.bodies.size(); ++index) {
        const auto slot = index_at<Slot>(index);
        add_to(view.work.velocities[slot], inverse_mass_of(view, slot) * TwistOf<float>(nodes_[slot].impulse));
    }
}

} // namespace cairn::detail
