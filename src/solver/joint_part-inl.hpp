// One vector's worth of a block of joints.

#if defined(CAIRN_SOLVER_JOINT_PART_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_SOLVER_JOINT_PART_INL
#undef CAIRN_SOLVER_JOINT_PART_INL
#else
#define CAIRN_SOLVER_JOINT_PART_INL
#endif

#include "joint/coordinates-inl.hpp"
#include "solver/body_pair-inl.hpp"
#include "solver/workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

struct JointPart : BlockPart {
    const JointBlock& block;
    JointRows& rows;
    JointFlags& flags;

    [[nodiscard]] HWY_INLINE const JointIndex* joints() const { return &block.joints[lane]; }

    [[nodiscard]] HWY_INLINE BodyPair bodies(const Table<Slot, Mover>& movers) const {
        return {gather(movers, a), gather(movers, b), get(rows.inverse_inertia_a), get(rows.inverse_inertia_b)};
    }

    HWY_INLINE void put(const BodyPair& bodies, Table<Slot, Mover>& movers) const {
        BlockPart::put(bodies.a, a, movers);
        BlockPart::put(bodies.b, b, movers);
    }

    [[nodiscard]] HWY_INLINE RowJacobian jacobian(const JointRow& row) const {
        const auto& j = row.jacobian;
        return {{get(j[0]), get(j[1])}, get(j[2]), {get(j[3]), get(j[4])}, get(j[5])};
    }
};

HWY_INLINE Floats speed_along(const RowJacobian& row, const BodyPair& bodies) {
    return (dot(row.linear_a, bodies.a.xy()) + dot(row.linear_b, bodies.b.xy())) +
           (row.angular_a * bodies.a.z + row.angular_b * bodies.b.z);
}

// K = J M^-1 J'^T
HWY_INLINE Floats response(const RowJacobian& one, const RowJacobian& other, const BodyPair& bodies) {
    return (dot(one.linear_a, other.linear_a) * bodies.a.w + dot(one.linear_b, other.linear_b) * bodies.b.w) +
           (one.angular_a * other.angular_a * bodies.inverse_inertia_a +
            one.angular_b * other.angular_b * bodies.inverse_inertia_b);
}

// v += M^-1 J^T j
HWY_INLINE void apply(const RowJacobian& row, Floats impulse, BodyPair& bodies) {
    const Vecs a = bodies.a.xy() + row.linear_a * bodies.a.w * impulse;
    const Vecs b = bodies.b.xy() + row.linear_b * bodies.b.w * impulse;
    bodies.a = {a.x, a.y, bodies.a.z + row.angular_a * bodies.inverse_inertia_a * impulse, bodies.a.w};
    bodies.b = {b.x, b.y, bodies.b.z + row.angular_b * bodies.inverse_inertia_b * impulse, bodies.b.w};
}

template <auto Pass, class... Arguments>
HWY_INLINE void for_each_joint_part(const BatchView& view, Range blocks, const Arguments&... arguments) {
    const std::uint32_t first_static = view.batch.first_static_slot();
    for (std::uint32_t index = blocks.begin; index < blocks.end; ++index) {
        const JointBlock& block = view.joint_block(index);
        for (std::uint32_t lane = 0; lane < block.lanes_used; lane += lane_count) {
            Pass(view,
                 JointPart{{lane, {&block.a.halves[lane]}, {&block.b.halves[lane]}, first_static},
                           block,
                           view.work.joint_rows[index],
                           view.work.joint_flags[index]},
                 arguments...);
        }
    }
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
