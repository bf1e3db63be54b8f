// The two bodies of a constraint, in each lane.

#if defined(CAIRN_SOLVER_BODY_PAIR_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_SOLVER_BODY_PAIR_INL
#undef CAIRN_SOLVER_BODY_PAIR_INL
#else
#define CAIRN_SOLVER_BODY_PAIR_INL
#endif

#include "body/motion-inl.hpp"
#include "solver/workspace.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

template <>
struct Wide<DeltaPose> {
    Vecs offset;
    Floats angle;
    Floats inverse_inertia;
};

template <>
struct Wide<BodyStiffness> {
    Floats now;
    Floats last;
    Floats joint_count;
    Floats spring_count;
};

template <>
struct Wide<Squeeze> {
    Floats load;
    Floats least_inverse_mass;
    Vecs frame;
};

template <>
struct Wide<IslandMass> {
    Vecs momentum;
    Floats mass;
    Floats impulse;
};

template <>
struct Wide<Path> {
    Vecs offset;
    Floats angle;
    Floats since;
};

template <>
struct Wide<ImpactClock> {
    Vecs acceleration;
    Floats first;
    Floats pass;
};

// A record of each of the two bodies.
template <class Record>
struct Both {
    Wide<Record> a;
    Wide<Record> b;
};

// r x d on each body, for a direction d.
struct LeverPair {
    Floats a;
    Floats b;
};

HWY_INLINE LeverPair operator*(const LeverPair& levers, Floats impulse) {
    return {levers.a * impulse, levers.b * impulse};
}

HWY_INLINE LeverPair operator+(const LeverPair& one, const LeverPair& other) {
    return {one.a + other.a, one.b + other.b};
}

HWY_INLINE Vecs tangent_of(const Vecs& normal) {
    return {negate(normal.y), normal.x};
}

// How far two points have parted along a direction, where their bodies have moved by these offsets and angles.
template <class Record>
HWY_INLINE Floats parting(const Both<Record>& moved, const Vecs& direction, const LeverPair& levers) {
    return dot(direction, moved.b.offset - moved.a.offset) + (moved.b.angle * levers.b - moved.a.angle * levers.a);
}

// For effective masses, a fixed axis counts as very heavy. A constraint along it alone would otherwise have no bound.
HWY_INLINE Vecs yielding(const Vecs& mobility) {
    const Floats least = (mobility.x + mobility.y) * splat(tuning::fixed_axis_give);
    return {max(mobility.x, least), max(mobility.y, least)};
}

struct BodyPair {
    Wide<BodyVelocity> a;
    Wide<BodyVelocity> b;
    Floats inverse_inertia_a;
    Floats inverse_inertia_b;
    Vecs mobility_a{a.inverse_mass, a.inverse_mass}; // The inverse mass along each axis: 0 along a fixed one.
    Vecs mobility_b{b.inverse_mass, b.inverse_mass};

    // ((vB + wB x rB) - (vA + wA x rA)) . d
    [[nodiscard]] HWY_INLINE Floats speed(const Vecs& direction, const LeverPair& levers) const {
        return dot(direction, b.linear - a.linear) + (b.angular * levers.b - a.angular * levers.a);
    }

    // The speed that a unit impulse at one point gives another, along the same direction:
    // K = 1/mA + 1/mB + (rA x d)(rA' x d) / IA + (rB x d)(rB' x d) / IB,  where `linear` is 1/mA + 1/mB along it.
    [[nodiscard]] HWY_INLINE Floats response(Floats linear, const LeverPair& one, const LeverPair& other) const {
        return linear + (inverse_inertia_a * one.a * other.a + inverse_inertia_b * one.b * other.b);
    }

    [[nodiscard]] HWY_INLINE Floats linear_response(const Vecs& direction) const {
        const Vecs sum = yielding(mobility_a) + yielding(mobility_b);
        return select(sum.x == sum.y, sum.x, dot(direction * direction, sum));
    }

    // vB += P / mB, wB += (rB x P) / IB, and the opposite for A.
    HWY_INLINE void apply(const Vecs& direction, const LeverPair& levers, Floats impulse) {
        apply(direction * impulse, levers * impulse);
    }

    HWY_INLINE void apply(const Vecs& direction, const LeverPair& one, Floats impulse, const LeverPair& other,
                          Floats other_impulse) {
        apply(direction * (impulse + other_impulse), one * impulse + other * other_impulse);
    }

    HWY_INLINE void twist(Floats impulse) {
        a.angular = a.angular - impulse * inverse_inertia_a;
        b.angular = b.angular + impulse * inverse_inertia_b;
    }

    HWY_INLINE void apply(const Vecs& impulse, const LeverPair& moments) {
        a.linear = a.linear - impulse * mobility_a;
        a.angular = a.angular - moments.a * inverse_inertia_a;
        b.linear = b.linear + impulse * mobility_b;
        b.angular = b.angular + moments.b * inverse_inertia_b;
    }
};

// The slots of a vector's lanes, as in SlotColumn.
struct SlotLanes {
    const std::uint32_t* halves;

    [[nodiscard]] HWY_INLINE Mask are_before(std::uint32_t slot) const {
        const Ints values = hn::Load(IntTag(), reinterpret_cast<const std::int32_t*>(halves));
        return hn::RebindMask(FloatTag(), values < hn::Set(IntTag(), static_cast<std::int32_t>(2 * slot)));
    }
};

template <class Record>
struct InSlots {
    Record* records;
    SlotLanes slots;

    [[nodiscard]] HWY_INLINE Record* at(std::size_t lane) const {
        return reinterpret_cast<Record*>(floats_of(records) + std::size_t{2} * slots.halves[lane]);
    }
};

// These take a table of slots, or a span of one.
template <class Records, class Record = typename Records::value_type>
HWY_INLINE Wide<Record> gather(const Records& table, SlotLanes slots) {
    return named<Record>(load_records(InSlots<const Record>{table.data(), slots}));
}

template <class Records>
HWY_INLINE void scatter(const Wide<typename Records::value_type>& wide, Records& table, SlotLanes slots) {
    store_records(unnamed(wide), InSlots<typename Records::value_type>{table.data(), slots});
}

// One vector's worth of a block's lanes.
struct BlockPart {
    static constexpr std::uint32_t all_lanes = (1U << lane_count) - 1;

    std::uint32_t lane;
    SlotLanes a;
    SlotLanes b;
    std::uint32_t first_static;

    [[nodiscard]] HWY_INLINE Floats get(const Column<float>& column) const { return load(column, lane); }
    HWY_INLINE void set(Column<float>& column, Floats values) const { store(values, column, lane); }

    template <class Record>
    [[nodiscard]] HWY_INLINE Both<Record> both(const Table<Slot, Record>& table) const {
        return {gather(table, a), gather(table, b)};
    }

    // These three take a block's flags.
    [[nodiscard]] HWY_INLINE bool any(std::uint32_t bits) const { return (bits >> lane & all_lanes) != 0; }
    [[nodiscard]] HWY_INLINE Mask get(std::uint32_t bits) const { return mask_of(bits >> lane & all_lanes); }
    HWY_INLINE void set(std::uint32_t& bits, Mask mask) const {
        bits = (bits & ~(all_lanes << lane)) | bits_of(mask) << lane;
    }

    // Static bodies share a slot, which one island's overflow must not spoil for the others. It keeps only its
    // last field, the mass.
    template <class Records, class Record = typename Records::value_type>
    HWY_INLINE void put(const Wide<Record>& record, SlotLanes slots, Records& table) const {
        const Mask moves = slots.are_before(first_static);
        const Quad body = unnamed(record);
        scatter(named<Record>({or_zero(moves, body.x), or_zero(moves, body.y), or_zero(moves, body.z), body.w}), table,
                slots);
    }
};

// Calls `visit` with the first lane of each part that has a `wanted` one: of two such parts, where they are neighbours.
template <class Visit>
HWY_INLINE void in_pairs(std::uint32_t wanted, Visit visit) {
    const auto is_wanted = [&](std::uint32_t lane) { return (wanted >> lane & BlockPart::all_lanes) != 0; };
    if constexpr (lane_count == block_width) {
        if (wanted != 0) visit(0U);
    } else if constexpr (2 * lane_count == block_width) { // Lanes that are constants make every address one too.
        if (is_wanted(0) && is_wanted(lane_count)) return visit(0U, lane_count);
        if (wanted != 0) visit(is_wanted(0) ? 0 : lane_count);
    } else {
        for (std::uint32_t lane = 0; wanted >> lane != 0; lane += lane_count) {
            if (!is_wanted(lane)) continue;
            if (lane_count > 1 && is_wanted(lane + lane_count)) {
                visit(lane, lane + lane_count);
                lane += lane_count;
            } else {
                visit(lane);
            }
        }
    }
}

// The lanes that a pass changes. `Masked` is false where that is all of them, which saves the masking.
template <bool Masked>
struct Running {
    Mask mask;

    [[nodiscard]] HWY_INLINE Floats only(Floats value) const { return Masked ? or_zero(mask, value) : value; }
    [[nodiscard]] HWY_INLINE Floats or_else(Floats value, Floats old) const {
        return Masked ? select(mask, value, old) : value;
    }
};

// The momentum of each lane. In a masked pass that follows from when its island last restarted, as in
// `IterationBudget`.
template <bool Masked>
HWY_INLINE Floats momentum_of(const BlockPart& part, const Running<Masked>& running, const Iteration& iteration,
                              const DemandRow& demand) {
    if (!Masked || iteration.momentum == 0) return splat(iteration.momentum);
    const Floats age = splat(iteration.number) - part.get(demand.restart);
    return running.only(min(age / (age + splat(2)), splat(iteration.momentum)));
}

// Nesterov's momentum on an impulse. The bodies' velocities have had theirs already.
template <class AnyRow>
HWY_INLINE Floats extrapolated(const BlockPart& part, AnyRow& row, Floats momentum) {
    const Floats impulse = part.get(row.impulse);
    const Floats change = impulse - part.get(row.previous);
    part.set(row.previous, impulse);
    return impulse + momentum * change;
}

// After a short step, an impulse that mends an old error must not pass for a large and lasting force.
HWY_INLINE Floats force_of(const StepContext& step, Floats impulse, Floats last_force) {
    const Floats kept = or_zero(impulse != zero(), last_force * splat(1 - step.substep / step.force_time));
    return flush_tiny(kept + impulse * splat(1 / step.force_time));
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
