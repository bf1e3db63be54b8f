// Moves 16-byte records between arrays and lanes. Loading whole records and transposing them is several times as
// fast as the CPU's own gather and scatter.

#if defined(CAIRN_CORE_GATHER_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_CORE_GATHER_INL
#undef CAIRN_CORE_GATHER_INL
#else
#define CAIRN_CORE_GATHER_INL
#endif

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

// The four floats of a record, for each lane.
struct Quad {
    Floats x;
    Floats y;
    Floats z;
    Floats w;

    [[nodiscard]] HWY_INLINE Vecs xy() const { return {x, y}; }
    [[nodiscard]] HWY_INLINE Vecs zw() const { return {z, w}; }
};

template <class Index>
using Lanes = std::array<Index, lane_count>;

// The items from `first` on. Spare lanes repeat the last one: they compute and store the same values again.
template <class Index>
HWY_INLINE Lanes<Index> lanes_from(std::span<const Index> items, std::size_t first) {
    Lanes<Index> lanes{};
    if (first + lane_count <= items.size()) {
        std::memcpy(lanes.data(), &items[first], sizeof lanes);
    } else {
        for (std::size_t lane = 0; lane < lane_count; ++lane)
            lanes[lane] = items[std::min(first + lane, items.size() - 1)];
    }
    return lanes;
}

// Where each lane's record is: by an index, or one after another.
template <class Record, class Index>
struct Indexed {
    Record* records;
    const Index* indices;
    [[nodiscard]] HWY_INLINE Record* at(std::size_t lane) const { return records + raw(indices[lane]); }
};

template <class Record>
struct Consecutive {
    Record* records;
    [[nodiscard]] HWY_INLINE Record* at(std::size_t lane) const { return records + lane; }
};

template <class Record>
HWY_INLINE auto* floats_of(Record* record) {
    static_assert(sizeof(Record) == 4 * sizeof(float) && alignof(Record) == 16);
    return reinterpret_cast<std::conditional_t<std::is_const_v<Record>, const float, float>*>(record);
}

#if HWY_TARGET == HWY_SCALAR

template <class Places>
HWY_INLINE Quad load_records(const Places& places) {
    std::array<float, 4> values{};
    std::memcpy(values.data(), floats_of(places.at(0)), sizeof values);
    return {splat(values[0]), splat(values[1]), splat(values[2]), splat(values[3])};
}

template <class Places>
HWY_INLINE void store_records(const Quad& quad, const Places& places) {
    const std::array values{hn::GetLane(quad.x), hn::GetLane(quad.y), hn::GetLane(quad.z), hn::GetLane(quad.w)};
    std::memcpy(floats_of(places.at(0)), values.data(), sizeof values);
}

#else

// Transposes each 4 x 4 square that the same 128 bits of the four vectors form.
HWY_INLINE Quad transpose(const Quad& rows) {
    const FloatTag tag;
    const hn::Repartition<std::uint64_t, FloatTag> pairs;
    const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(tag, rows.x, rows.y));
    const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(tag, rows.z, rows.w));
    const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(tag, rows.x, rows.y));
    const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(tag, rows.z, rows.w));
    return {hn::BitCast(tag, hn::InterleaveLower(pairs, low01, low23)),
            hn::BitCast(tag, hn::InterleaveUpper(pairs, low01, low23)),
            hn::BitCast(tag, hn::InterleaveLower(pairs, high01, high23)),
            hn::BitCast(tag, hn::InterleaveUpper(pairs, high01, high23))};
}

// The records of every fourth lane, side by side.
template <class Tag, class Places>
HWY_INLINE hn::Vec<Tag> load_row(Tag tag, const Places& places, std::size_t lane) {
    constexpr std::size_t width = hn::MaxLanes(Tag());
    if constexpr (width == 4) {
        return hn::Load(tag, floats_of(places.at(lane)));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_row(half, places, lane + width / 2), load_row(half, places, lane));
    }
}

template <class Tag, class Places>
HWY_INLINE void store_row(Tag tag, hn::Vec<Tag> row, const Places& places, std::size_t lane) {
    constexpr std::size_t width = hn::MaxLanes(Tag());
    if constexpr (width == 4) {
        hn::Store(row, tag, floats_of(places.at(lane)));
    } else {
        const hn::Half<Tag> half;
        store_row(half, hn::LowerHalf(half, row), places, lane);
        store_row(half, hn::UpperHalf(half, row), places, lane + width / 2);
    }
}

template <class Places>
HWY_INLINE Quad load_records(const Places& places) {
    const FloatTag tag;
    return transpose(
        {load_row(tag, places, 0), load_row(tag, places, 1), load_row(tag, places, 2), load_row(tag, places, 3)});
}

template <class Places>
HWY_INLINE void store_records(const Quad& quad, const Places& places) {
    const FloatTag tag;
    const Quad rows = transpose(quad);
    store_row(tag, rows.x, places, 0);
    store_row(tag, rows.y, places, 1);
    store_row(tag, rows.z, places, 2);
    store_row(tag, rows.w, places, 3);
}

#endif

template <class Record, class Index>
HWY_INLINE Quad gather(const Record* records, const Index* indices) {
    return load_records(Indexed<const Record, Index>{records, indices});
}

template <class Record, class Index>
HWY_INLINE void scatter(const Quad& quad, Record* records, const Index* indices) {
    store_records(quad, Indexed<Record, Index>{records, indices});
}

template <class Index, class Record>
HWY_INLINE Quad gather(const Table<Index, Record>& table, const Lanes<Index>& lanes) {
    return gather(table.data(), lanes.data());
}

template <class Index, class Record>
HWY_INLINE void scatter(const Quad& quad, Table<Index, Record>& table, const Lanes<Index>& lanes) {
    scatter(quad, table.data(), lanes.data());
}

template <class Record>
HWY_INLINE Quad load_consecutive(const Record* records) {
    return load_records(Consecutive<const Record>{records});
}

template <class Record>
HWY_INLINE void store_consecutive(const Quad& quad, Record* records) {
    store_records(quad, Consecutive<Record>{records});
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
