#include "solver/direct_solver.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace cairn::detail {
namespace {

template <class Visit>
void for_each_joint_row(const DirectSolver::Task& task, Visit visit) {
    for (const Lane at : task.joints)
        for_each_row(task.view, at, [&](JointRow& row, std::size_t index) { visit(at, row, index); });
}

// Two rows that share a round bound are left as they are where they reach it, and otherwise kept within its square.
void bound_by_pair(const JointRows& rows, Lane at, IslandJointRow& row) {
    const double bound = at.of(rows.pair_bound);
    const bool reached = length(WideVec{at.of(rows.rows[0].impulse), at.of(rows.rows[1].impulse)}) > 0.7 * bound;
    row.lower = reached ? row.start : std::max(row.lower, -bound);
    row.upper = reached ? row.start : std::min(row.upper, bound);
}

} // namespace

bool DirectSolver::solve(const Task& task, const Budget& budget) {
    list_bodies(task);
    if (task.contacts.empty() && links_.size() > members_.size() * 3 / 2 + 256) return false; // A net.
    ordering_.make(size32(members_), links_);
    if (ordering_.work() > budget.for_each_body * members_.size()) return false;

    problem_.tolerance = static_cast<double>(task.tolerance);
    pose_bodies(task);
    pose_contacts(task);
    pose_joints(task);
    const bool pushes_joints = &task.movers == &task.view.work.pushes && !task.joints.empty();
    if (pushes_joints) stiffen_for_push(task);
    if (!find_solution(task, budget)) return false;
    if (pushes_joints) rein_in_push(task);
    take_solution(task);
    return true;
}

// A push along a chain is a tension too: it straightens the links, and overshoots where it exceeds their inertia over
// their reach. So they get enough inertia for a push that moves the whole mass by the whole error.
void DirectSolver::stiffen_for_push(const Task& task) {
    double error = 0;
    for (const IslandJointRow& row : problem_.joint_rows)
        error += row.lower < 0 ? std::abs(row.target) : std::max(row.target, 0.0);
    stiffnesses_.assign(members_.size(), 0);
    for (const Lane at : task.joints) add_stiffness(task, at, error * problem_.total_mass);
    for (std::size_t body = 0; body < members_.size(); ++body) problem_.masses[body].z += stiffnesses_[body];
}

// Between fixed ends the push can be greater still. Then only a part of it is taken.
void DirectSolver::rein_in_push(const Task& task) {
    stiffnesses_.assign(members_.size(), 0);
    auto row = problem_.joint_rows.begin();
    for_each_joint_row(task, [&](Lane at, const JointRow& /*source*/, std::size_t /*index*/) {
        add_stiffness(task, at, std::abs(row->impulse) * length(WideVec{row->jacobian.b.x, row->jacobian.b.y}));
        ++row;
    });
    double excess = 1;
    for (std::size_t body = 0; body < members_.size(); ++body)
        excess = std::max(excess, stiffnesses_[body] / problem_.masses[body].z);
    for (const Slot slot : members_) {
        Twist& push = problem_.velocities[position_of(task.view, slot)];
        push = twist_of(task.movers[slot]) + (push - twist_of(task.movers[slot])) / excess;
    }
}

void DirectSolver::add_stiffness(const Task& task, Lane joint, double force) {
    const JointBlock& block = task.view.joint_block(joint.block);
    const JointRows& rows = task.view.work.joint_rows[joint.block];
    for (const auto& [slot, reach] : {std::pair(block.a[joint.lane], joint.of(rows.reach_a)),
                                      std::pair(block.b[joint.lane], joint.of(rows.reach_b))}) {
        if (task.view.is_dynamic(slot) && task.view.work.shifts[slot].inverse_inertia > 0)
            stiffnesses_[position_of(task.view, slot)] += force * reach;
    }
}

bool DirectSolver::find_solution(const Task& task, const Budget& budget) {
    if (active_set_.solve(problem_)) return true;
    if (ordering_.work() <= budget.for_interior_point && interior_point_.solve(problem_)) return true;
    if (!task.contacts.empty()) return false;

    // The rigid rows can still be met, with the limits and motors as the iterations left them.
    bool any_bounded = false;
    for (IslandJointRow& row : problem_.joint_rows) {
        if (row.is_free()) continue;
        row.lower = row.upper = row.start;
        any_bounded = true;
    }
    return any_bounded && active_set_.solve(problem_);
}

void DirectSolver::list_bodies(const Task& task) {
    const BatchView& view = task.view;
    for (const Slot slot : members_) numbers_[slot] = 0;
    members_.clear();
    links_.clear();
    grow(numbers_, view.batch.bodies.size());
    const auto link = [&](Slot a, Slot b) {
        for (const Slot slot : {a, b}) {
            if (!view.is_dynamic(slot) || numbers_[slot] != 0) continue;
            members_.push_back(slot);
            numbers_[slot] = size32(members_);
        }
        if (view.is_dynamic(a) && view.is_dynamic(b)) links_.push_back({numbers_[a] - 1, numbers_[b] - 1});
    };
    for (const Lane at : task.contacts) link(view.block(at.block).a[at.lane], view.block(at.block).b[at.lane]);
    for (const Lane at : task.joints)
        link(view.joint_block(at.block).a[at.lane], view.joint_block(at.block).b[at.lane]);
}

std::uint32_t DirectSolver::position_of(const BatchView& view, Slot slot) const {
    return view.is_dynamic(slot) ? ordering_.position_of(numbers_[slot] - 1) : Ends::fixed;
}

void DirectSolver::pose_bodies(const Task& task) {
    for (Array<Twist>* column : {&problem_.inverse_masses, &problem_.masses, &problem_.velocities})
        column->resize(members_.size());
    problem_.matrix.reshape(ordering_.first_neighbours());
    problem_.total_mass = 0;
    problem_.least_mass = std::numeric_limits<double>::max();
    for (const Slot slot : members_) {
        const std::uint32_t position = position_of(task.view, slot);
        const Twist inverse = problem_.inverse_masses[position] = inverse_mass_of(task.view.work, slot);
        // A body that cannot turn has no levers, so any inertia will do.
        problem_.masses[position] = {1 / inverse.x, 1 / inverse.x, inverse.z > 0 ? 1 / inverse.z : 1.0};
        problem_.velocities[position] = twist_of(task.movers[slot]);
        problem_.total_mass += 1 / inverse.x;
        problem_.least_mass = std::min(problem_.least_mass, 1 / inverse.x);
    }
}

// Moves all that the row cannot change into its target. B is dynamic.
void DirectSolver::pose_row(const Task& task, Slot a, Slot b, IslandRow& row) const {
    for (const auto& [slot, twist] : {std::pair(a, &row.jacobian.a), std::pair(b, &row.jacobian.b)}) {
        if (!task.view.is_dynamic(slot)) {
            row.target -= dot(*twist, twist_of(task.movers[slot]));
        } else if (problem_.inverse_masses[position_of(task.view, slot)].z == 0) {
            row.target -= std::exchange(twist->z, 0) * static_cast<double>(task.movers[slot].angular);
        }
    }
}

void DirectSolver::pose_contacts(const Task& task) {
    problem_.contacts.assign(task.contacts.size(), {});
    for (std::size_t i = 0; i < task.contacts.size(); ++i) {
        const Lane at = task.contacts[i];
        const ContactRows& rows = task.view.work.rows[at.block];
        const Slot a = task.view.block(at.block).a[at.lane];
        const Slot b = task.view.block(at.block).b[at.lane];
        IslandContact& contact = problem_.contacts[i];
        contact.ends = {position_of(task.view, a), position_of(task.view, b)};
        contact.point_count = point_count(rows, at);
        contact.friction = at.of(rows.friction);
        for (std::size_t index = 0; index < contact.rows.size(); ++index) {
            IslandRow& row = contact.rows[index];
            row.jacobian = jacobian_of(rows, at, index);
            row.start = at.of(rows.rows[index].impulse);
            row.target = at.of(index == ContactRows::tangent ? rows.conveyor : rows.targets[index]);
            pose_row(task, a, b, row);
        }
    }
}

void DirectSolver::pose_joints(const Task& task) {
    problem_.joint_rows.clear();
    for_each_joint_row(task, [&](Lane at, const JointRow& source, std::size_t index) {
        const auto& j = source.jacobian;
        IslandJointRow& row = problem_.joint_rows.emplace_back();
        row.jacobian = {{at.of(j[0]), at.of(j[1]), at.of(j[2])}, {at.of(j[3]), at.of(j[4]), at.of(j[5])}};
        row.start = at.of(source.impulse);
        row.target = at.of(source.target);
        row.softness = at.of(source.softness);
        row.lower = at.of(source.lower);
        row.upper = at.of(source.upper);
        if (const JointRows& rows = task.view.work.joint_rows[at.block];
            index < 2 && rows.pair_bound[at.lane] < unbounded)
            bound_by_pair(rows, at, row);

        Slot a = task.view.joint_block(at.block).a[at.lane];
        Slot b = task.view.joint_block(at.block).b[at.lane];
        if (!task.view.is_dynamic(b)) {
            std::swap(a, b);
            std::swap(row.jacobian.a, row.jacobian.b);
        }
        row.ends = {position_of(task.view, a), position_of(task.view, b)};
        pose_row(task, a, b, row);
    });
}

void DirectSolver::take_solution(const Task& task) {
    const BatchView& view = task.view;
    for (const Slot slot : members_) set_twist(task.movers[slot], problem_.velocities[position_of(view, slot)]);
    for (std::size_t i = 0; i < task.contacts.size(); ++i) {
        const Lane at = task.contacts[i];
        const IslandContact& contact = problem_.contacts[i];
        ContactRows& rows = view.work.rows[at.block];
        for (std::size_t index = 0; index < rows.rows.size(); ++index) {
            const double impulse = contact.rows[index].impulse;
            set_lane(view, at, rows.rows[index].impulse,
                     index == ContactRows::tangent ? impulse : std::max(impulse, 0.0));
        }
        set_lane(view, at, rows.slip, contact.rows[ContactRows::tangent].speed);
        set_lane(view, at, rows.error, -1);
    }
    auto solved = problem_.joint_rows.begin();
    for_each_joint_row(task, [&](Lane at, JointRow& row, std::size_t /*index*/) {
        set_lane(view.joint_block(at.block).lanes_used, at, row.impulse, solved++->impulse);
    });
}

} // namespace cairn::detail
