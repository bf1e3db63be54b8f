// One vector's worth of a block of contacts.

#if defined(CAIRN_SOLVER_CONTACTS_PART_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_SOLVER_CONTACTS_PART_INL
#undef CAIRN_SOLVER_CONTACTS_PART_INL
#else
#define CAIRN_SOLVER_CONTACTS_PART_INL
#endif

#include <functional>

#include "contact/contacts-inl.hpp"
#include "solver/body_pair-inl.hpp"
#include "solver/contacts/prefetcher.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

struct ContactPart : BlockPart {
    const Block& block;
    ContactRows& rows;
    BlockFlags& flags;
    std::uint32_t index;
    std::uint32_t chosen; // The lanes of the block that the pass is for.
    Prefetcher prefetcher;
    Array<MobilityRows>& mobilities;

    [[nodiscard]] HWY_INLINE Vecs normal() const { return {get(rows.normal_x), get(rows.normal_y)}; }
    [[nodiscard]] HWY_INLINE LeverPair levers(std::size_t row) const {
        return {get(rows.rows[row].lever_a), get(rows.rows[row].lever_b)};
    }
    HWY_INLINE void set_row(std::size_t row, const LeverPair& levers, Floats mass) const {
        set(rows.rows[row].lever_a, levers.a);
        set(rows.rows[row].lever_b, levers.b);
        set(rows.rows[row].mass, mass);
    }
    [[nodiscard]] HWY_INLINE ContactLanes contacts() const { return ContactLanes(&block.contacts[lane]); }

    [[nodiscard]] HWY_INLINE BodyPair bodies(std::span<const BodyVelocity> table) const {
        BodyPair pair{gather(table, a), gather(table, b), get(rows.inverse_inertia_a), get(rows.inverse_inertia_b)};
        if (HWY_UNLIKELY(any(flags.restrained))) {
            pair.mobility_a = {get(mobilities[index].a_x), get(mobilities[index].a_y)};
            pair.mobility_b = {get(mobilities[index].b_x), get(mobilities[index].b_y)};
        }
        return pair;
    }

    template <class Pair, class Records>
    HWY_INLINE void put(const Pair& bodies, Records& table) const {
        BlockPart::put(bodies.a, a, table);
        scatter(bodies.b, table, b);
    }
};

// A value for each of a contact's two points.
struct PerPoint {
    Floats first;
    Floats second;
};

// The changes of the normal impulses that raise the points' speeds by `need`, and are at least `least`.
// The 2 x 2 problem is solved exactly without branches: guess the second as if neither were clamped, then clamp the
// second, the first, and the second again.
HWY_INLINE PerPoint solve_points(const ContactPart& part, const PerPoint& need, const PerPoint& least) {
    const ContactRows& rows = part.rows;
    const PerPoint mass{part.get(rows.rows[0].mass), part.get(rows.rows[1].mass)};
    const PerPoint share{mass.first * part.get(rows.coupling), mass.second * part.get(rows.coupling)};
    const Floats block_mass = part.get(rows.block_mass);
    const Floats guess = max(need.second * block_mass - need.first * (share.first * block_mass), least.second);
    const Floats first = max(need.first * mass.first - guess * share.first, least.first);
    return {first, max(need.second * mass.second - first * share.second, least.second)};
}

// Stores the levers of both points, and the masses that follow. Gives the first point's.
HWY_INLINE Floats set_points(const ContactPart& part, const BodyPair& bodies, const LeverPair& first,
                             const LeverPair& second, Mask has_second) {
    ContactRows& rows = part.rows;
    const Floats linear = bodies.linear_response(part.normal());
    const Floats first_mass = inverse_or_zero(bodies.response(linear, first, first));
    const Floats coupling = bodies.response(linear, first, second);
    const Floats second_response = or_zero(has_second, bodies.response(linear, second, second));
    const Floats remainder = second_response - coupling * coupling * first_mass;
    part.set_row(0, first, first_mass);
    part.set_row(1, second, inverse_or_zero(second_response));
    part.set(part.flags.two_points, has_second);
    part.set(rows.coupling, coupling);
    part.set(rows.block_mass,
             or_zero(remainder > second_response * splat(tuning::least_point_freedom), inverse_or_zero(remainder)));
    return first_mass;
}

HWY_INLINE void set_tangent(const ContactPart& part, const BodyPair& bodies, const LeverPair& levers) {
    const Floats linear = bodies.linear_response(tangent_of(part.normal()));
    part.set_row(ContactRows::tangent, levers, inverse_or_zero(bodies.response(linear, levers, levers)));
}

HWY_INLINE Floats slip_of(const ContactPart& part, const BodyPair& bodies) {
    return bodies.speed(tangent_of(part.normal()), part.levers(ContactRows::tangent)) - part.get(part.rows.conveyor);
}

// Where a batch's blocks are. A vector's store may alias anything, so a compiler would find these again after each one.
struct ContactBlocks {
    const BatchView& view;
    const Block* blocks = view.graph.blocks.data() + view.batch.blocks.begin;
    const std::uint8_t* lanes_used = view.graph.lanes_used.data() + view.batch.blocks.begin;
    ContactRows* rows = view.work.rows.data();
    BlockFlags* flags = view.work.flags.data();
    Array<MobilityRows>& mobilities = view.work.mobilities;
    std::uint32_t first_static = view.batch.first_static_slot();
    std::uint32_t far_end = Prefetcher::far_end_of(view.batch);

    [[nodiscard]] HWY_INLINE ContactPart part(std::uint32_t index, std::uint32_t lane, std::uint32_t chosen) const {
        const Block& block = blocks[index];
        return {{lane, {&block.a.halves[lane]}, {&block.b.halves[lane]}, first_static},
                block,
                rows[index],
                flags[index],
                index,
                chosen,
                {view, index, lane, far_end},
                mobilities};
    }
};

// Runs the pass on each part that has a lane among those that `choose` gives for its block's flags.
template <auto Pass, class Choose, class... Arguments>
HWY_INLINE void for_chosen_contact_parts(const BatchView& view, Range blocks, Choose choose,
                                         const Arguments&... arguments) {
    const ContactBlocks all{view};
    for (std::uint32_t index = blocks.begin; index < blocks.end; ++index) {
        const std::uint32_t chosen = std::invoke(choose, all.flags[index]);
        for (std::uint32_t lane = 0; chosen != 0 && lane < all.lanes_used[index]; lane += lane_count) {
            const ContactPart part = all.part(index, lane, chosen);
            if (chosen == UINT32_MAX || part.any(chosen)) Pass(view, part, arguments...);
        }
    }
}

template <auto Pass, class... Arguments>
HWY_INLINE void for_each_contact_part(const BatchView& view, Range blocks, const Arguments&... arguments) {
    for_chosen_contact_parts<Pass>(
        view, blocks, [](const BlockFlags& /*flags*/) { return UINT32_MAX; }, arguments...);
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
