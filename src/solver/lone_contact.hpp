// One lane of a block, in double precision, for the stages that take contacts one at a time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include <glm/vec3.hpp>

#include "solver/workspace.hpp"

namespace cairn::detail {

// x, y and angle: of a velocity, an impulse, a displacement or an inverse mass.
using Twist = glm::vec<3, double, glm::packed_mediump>;

[[nodiscard]] inline double dot(const Twist& a, const Twist& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

[[nodiscard]] inline double wide(float value) {
    return static_cast<double>(value);
}

[[nodiscard]] inline Twist twist_of(Vec linear, float angular) {
    return {widen(linear), static_cast<double>(angular)};
}

[[nodiscard]] inline Twist twist_of(const Mover& mover) {
    return twist_of(mover.linear, mover.angular);
}

inline void set_twist(Mover& mover, const Twist& twist) {
    mover.linear = narrow({twist.x, twist.y});
    mover.angular = static_cast<float>(twist.z);
}

[[nodiscard]] inline Twist inverse_mass_of(const Workspace& work, Slot slot) {
    const float inverse_mass = work.movers[slot].inverse_mass;
    return twist_of({inverse_mass, inverse_mass}, work.shifts[slot].inverse_inertia);
}

// An impulse j gives A the momentum a j, and B the momentum b j.
struct Jacobian {
    Twist a{0};
    Twist b{0};

    [[nodiscard]] double speed(const Twist& of_a, const Twist& of_b) const { return dot(a, of_a) + dot(b, of_b); }
};

// A contact's or joint's place in its batch.
struct Lane {
    std::uint32_t block = 0;
    std::uint32_t lane = 0;

    [[nodiscard]] double of(const Column<float>& column) const { return static_cast<double>(column[lane]); }
};

[[nodiscard]] inline Jacobian jacobian_of(Vec direction, float lever_a, float lever_b) {
    return {-twist_of(direction, lever_a), twist_of(direction, lever_b)};
}

[[nodiscard]] inline Jacobian jacobian_of(const ContactRows& rows, Lane at, std::size_t row) {
    const Vec normal{rows.normal_x[at.lane], rows.normal_y[at.lane]};
    return jacobian_of(row == ContactRows::tangent ? perp(normal) : normal, rows.rows[row].lever_a[at.lane],
                       rows.rows[row].lever_b[at.lane]);
}

[[nodiscard]] inline std::size_t point_count(const ContactRows& rows, Lane at) {
    return rows.rows[1].mass[at.lane] > 0 ? 2 : 1;
}

// The lower slot is always a dynamic body's.
template <class AnyBlock>
[[nodiscard]] std::uint32_t island_at(const BatchView& view, const AnyBlock& block, Lane at) {
    return view.island_of(std::min(block.a[at.lane], block.b[at.lane]));
}

// Visits the lanes in use among those whose bits `select` gives for a block's flags.
template <class Select, class Visit>
void for_each_lane(const BatchView& view, Select select, Visit visit) {
    for (std::uint32_t block = 0; block < view.batch.blocks.size(); ++block) {
        const std::uint32_t used = (1U << view.lanes_used(block)) - 1;
        for (std::uint32_t bits = select(view.work.flags[block]) & used; bits != 0; bits &= bits - 1) {
            visit(Lane{block, static_cast<std::uint32_t>(std::countr_zero(bits))});
        }
    }
}

template <class Visit>
void for_each_lane(const BatchView& view, Visit visit) {
    for (std::uint32_t block = 0; block < view.batch.blocks.size(); ++block) {
        const std::uint32_t used = view.lanes_used(block);
        for (std::uint32_t lane = 0; lane < used; ++lane) visit(Lane{block, lane});
    }
}

template <class Select, class Visit>
void for_each_joint_lane(const BatchView& view, Select select, Visit visit) {
    for (std::uint32_t block = 0; block < view.batch.joint_blocks.size(); ++block) {
        const std::uint32_t used = (1U << view.joint_block(block).lanes_used) - 1;
        for_each_bit(select(view.work.joint_flags[block]) & used, [&](std::uint32_t lane) {
            visit(Lane{block, lane});
        });
    }
}

template <class Visit>
void for_each_joint_lane(const BatchView& view, Visit visit) {
    for_each_joint_lane(
        view, [](const JointFlags& /*flags*/) { return UINT32_MAX; }, visit);
}

// Visits the rows of a joint that take part, with their numbers.
template <class Visit>
void for_each_row(const BatchView& view, Lane joint, Visit visit) {
    for (std::size_t index = 0; index < most_joint_rows; ++index) {
        JointRow& row = view.work.joint_rows[joint.block].rows[index];
        const bool present = (view.work.joint_flags[joint.block].present[index] >> joint.lane & 1U) != 0;
        if (present && row.mass[joint.lane] > 0) visit(row, index);
    }
}

// Spare lanes repeat the last in use, and are stored too: so they must follow any edit of it.
inline void set_lane(std::uint32_t lanes_used, Lane at, Column<float>& column, double value) {
    column[at.lane] = static_cast<float>(value);
    if (at.lane + 1 == lanes_used) fill_spare_lanes(lanes_used, column);
}

inline void set_lane(const BatchView& view, Lane at, Column<float>& column, double value) {
    set_lane(view.lanes_used(at.block), at, column, value);
}

} // namespace cairn::detail
