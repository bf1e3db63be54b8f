// One vector's worth of a block of contacts.

#if defined(CAIRN_SOLVER_CONTACT_PART_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_SOLVER_CONTACT_PART_INL
#undef CAIRN_SOLVER_CONTACT_PART_INL
#else
#define CAIRN_SOLVER_CONTACT_PART_INL
#endif

#include "solver/body_pair-inl.hpp"
#include "solver/lookahead.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

using ContactLanes = Lanes<ContactIndex, sizeof(Manifold)>;

struct ContactPart : BlockPart {
    const Block& block;
    ContactRows& rows;
    BlockFlags& flags;
    std::uint32_t index;
    Lookahead ahead;

    [[nodiscard]] HWY_INLINE Vecs normal() const { return {get(rows.normal_x), get(rows.normal_y)}; }
    [[nodiscard]] HWY_INLINE LeverPair levers(std::size_t row) const {
        return {get(rows.rows[row].lever_a), get(rows.rows[row].lever_b)};
    }
    [[nodiscard]] HWY_INLINE ContactLanes contacts() const { return ContactLanes(&block.contacts[lane]); }

    [[nodiscard]] HWY_INLINE BodyPair bodies(const Table<Slot, Mover>& movers) const {
        return {gather(movers, a), gather(movers, b), get(rows.inverse_inertia_a), get(rows.inverse_inertia_b)};
    }

    HWY_INLINE void put(const BodyPair& bodies, Table<Slot, Mover>& movers) const {
        BlockPart::put(bodies.a, a, movers);
        scatter(bodies.b, movers, b);
    }
};

template <auto Pass, class... Arguments>
HWY_INLINE void for_each_contact_part(const BatchView& view, Range blocks, const Arguments&... arguments) {
    const auto first_static = index_at<Slot>(view.batch.first_static_slot());
    for (std::uint32_t index = blocks.begin; index < blocks.end; ++index) {
        for (std::uint32_t lane = 0; lane < view.lanes_used(index); lane += lane_count) {
            const Block& block = view.block(index);
            Pass(view,
                 ContactPart{{lane, &block.a[lane], &block.b[lane], first_static},
                             block,
                             view.work.rows[index],
                             view.work.flags[index],
                             index,
                             {view, index, lane}},
                 arguments...);
        }
    }
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
