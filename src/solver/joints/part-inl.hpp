// One vector's worth of a block of joints.

#if defined(CAIRN_SOLVER_JOINTS_PART_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_SOLVER_JOINTS_PART_INL
#undef CAIRN_SOLVER_JOINTS_PART_INL
#else
#define CAIRN_SOLVER_JOINTS_PART_INL
#endif

#include "joint/coordinates-inl.hpp"
#include "simd/prefetch.hpp"
#include "solver/body_pair-inl.hpp"
#include "solver/workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

struct JointPart : BlockPart {
    const JointBlock& block;
    JointRows& rows;
    JointFlags& flags;
    const Table<Slot, Restraints>* restraints; // Null where the batch has none.

    [[nodiscard]] HWY_INLINE const JointIndex* joints() const { return &block.joints[lane]; }

    [[nodiscard]] HWY_INLINE BodyPair restrained(BodyPair pair) const {
        if (HWY_UNLIKELY(restraints != nullptr)) {
            pair.mobility_a = pair.mobility_a * freedom_of(gather(*restraints, a));
            pair.mobility_b = pair.mobility_b * freedom_of(gather(*restraints, b));
        }
        return pair;
    }

    [[nodiscard]] HWY_INLINE BodyPair bodies(const Table<Slot, BodyVelocity>& velocities) const {
        return restrained(
            {gather(velocities, a), gather(velocities, b), get(rows.inverse_inertia_a), get(rows.inverse_inertia_b)});
    }

    HWY_INLINE void put(const BodyPair& bodies, Table<Slot, BodyVelocity>& velocities) const {
        BlockPart::put(bodies.a, a, velocities);
        BlockPart::put(bodies.b, b, velocities);
    }

    [[nodiscard]] HWY_INLINE RowJacobian jacobian(const JointRow& row) const {
        const auto& j = row.jacobian;
        return {{get(j[0]), get(j[1])}, get(j[2]), {get(j[3]), get(j[4])}, get(j[5])};
    }

    HWY_INLINE void set_jacobian(JointRow& row, const RowJacobian& j) const {
        const std::array terms{j.linear_a.x, j.linear_a.y, j.angular_a, j.linear_b.x, j.linear_b.y, j.angular_b};
        for (std::size_t term = 0; term < terms.size(); ++term) set(row.jacobian[term], terms[term]);
    }

    // One of a coupling's two joints. It shares the coupling's rows and flags.
    [[nodiscard]] HWY_INLINE JointPart side(const BatchView& view, std::uint32_t number) const {
        const JointBlock& own = view.graph.sides[view.batch.sides.begin + block.first_side + number];
        return {{0, {own.a.halves.data()}, {own.b.halves.data()}, first_static}, own, rows, flags, restraints};
    }

    // As `bodies`, for a side.
    [[nodiscard]] HWY_INLINE BodyPair side_bodies(const BatchView& view,
                                                  const Table<Slot, BodyVelocity>& velocities) const {
        return restrained({gather(velocities, a), gather(velocities, b),
                           gather(view.work.delta_poses, a).inverse_inertia,
                           gather(view.work.delta_poses, b).inverse_inertia});
    }
};

HWY_INLINE Floats speed_along(const RowJacobian& row, const BodyPair& bodies) {
    return (dot(row.linear_a, bodies.a.linear) + dot(row.linear_b, bodies.b.linear)) +
           (row.angular_a * bodies.a.angular + row.angular_b * bodies.b.angular);
}

// K = J M^-1 J'^T
HWY_INLINE Floats response(const RowJacobian& one, const RowJacobian& other, const BodyPair& bodies) {
    return (dot(one.linear_a * other.linear_a, yielding(bodies.mobility_a)) +
            dot(one.linear_b * other.linear_b, yielding(bodies.mobility_b))) +
           (one.angular_a * other.angular_a * bodies.inverse_inertia_a +
            one.angular_b * other.angular_b * bodies.inverse_inertia_b);
}

// v += M^-1 J^T j
HWY_INLINE void apply(const RowJacobian& row, Floats impulse, BodyPair& bodies) {
    bodies.a.linear = bodies.a.linear + row.linear_a * bodies.mobility_a * impulse;
    bodies.b.linear = bodies.b.linear + row.linear_b * bodies.mobility_b * impulse;
    bodies.a.angular = bodies.a.angular + row.angular_a * bodies.inverse_inertia_a * impulse;
    bodies.b.angular = bodies.b.angular + row.angular_b * bodies.inverse_inertia_b * impulse;
}

// A coupling has one row. The Jacobians of the next two hold what it does to the bodies of its two joints.
HWY_INLINE void apply_to_sides(const BatchView& view, const JointPart& gear, Floats impulse,
                               Table<Slot, BodyVelocity>& velocities) {
    for (std::uint32_t number = 0; number < 2; ++number) {
        const JointPart side = gear.side(view, number);
        BodyPair bodies = side.side_bodies(view, velocities);
        apply(gear.jacobian(gear.rows.rows[1 + number]), impulse, bodies);
        side.put(bodies, velocities);
    }
}

HWY_INLINE JointPart joint_part_at(const BatchView& view, std::uint32_t index, std::uint32_t lane) {
    const JointBlock& block = view.joint_block(index);
    return {{lane, {&block.a.halves[lane]}, {&block.b.halves[lane]}, view.batch.first_static_slot()},
            block,
            view.work.joint_rows[index],
            view.work.joint_flags[index],
            view.has_restraints ? &view.work.restraints : nullptr};
}

// The records of a large island's joints do not stay in the cache, and a CPU does not foresee their reads.
HWY_INLINE void prefetch_joints(const BatchView& view, std::uint32_t block) {
    if (view.batch.partitions.empty() || block >= view.batch.joint_blocks.size()) return;
    for (const JointIndex joint : view.joint_block(block).joints) {
        prefetch(&view.joints.histories[joint].first_forces);
        prefetch(&view.joints.histories[joint].meshing);
        prefetch(&view.joints.settings[joint].bodies);
        prefetch(&view.joints.settings[joint].caps);
    }
}

template <auto Pass, class... Arguments>
HWY_INLINE void for_each_joint_part(const BatchView& view, Range blocks, const Arguments&... arguments) {
    for (std::uint32_t index = blocks.begin; index < blocks.end; ++index) {
        prefetch_joints(view, index + 1);
        for (std::uint32_t lane = 0; lane < view.joint_block(index).lanes_used; lane += lane_count)
            Pass(view, joint_part_at(view, index, lane), arguments...);
    }
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
