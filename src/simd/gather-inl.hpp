// Moves 16-byte records between arrays and lanes. Loading whole records and transposing them is several times as
// fast as the CPU's own gather and scatter.

#if defined(CAIRN_SIMD_GATHER_INL) == defined(HWY_TARGET_TOGGLE) // Once for each target.
#ifdef CAIRN_SIMD_GATHER_INL
#undef CAIRN_SIMD_GATHER_INL
#else
#define CAIRN_SIMD_GATHER_INL
#endif

#include <bit>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

// A record in each lane. Each kind of record has a specialisation with the same fields in the same order, as Floats
// and Vecs. An integer field keeps its bits, which `as_ints` reads.
template <class Record>
struct Wide;

// The same four vectors without their names, for the code that moves them.
struct Quad {
    Floats x;
    Floats y;
    Floats z;
    Floats w;
};

template <class Record>
HWY_INLINE Quad unnamed(const Wide<Record>& wide) {
    static_assert(sizeof wide == sizeof(Quad));
    const auto* fields = reinterpret_cast<const Floats*>(&wide);
    return {fields[0], fields[1], fields[2], fields[3]};
}

template <class Record>
HWY_INLINE Wide<Record> named(const Quad& quad) {
    static_assert(sizeof(Wide<Record>) == sizeof quad);
    Wide<Record> wide;
    auto* fields = reinterpret_cast<Floats*>(&wide);
    fields[0] = quad.x;
    fields[1] = quad.y;
    fields[2] = quad.z;
    fields[3] = quad.w;
    return wide;
}

template <class Record>
HWY_INLINE Wide<Record> all_zero() {
    return named<Record>({zero(), zero(), zero(), zero()});
}

template <class Record>
HWY_INLINE Wide<Record> select(Mask condition, const Wide<Record>& yes, const Wide<Record>& no) {
    const Quad a = unnamed(yes);
    const Quad b = unnamed(no);
    return named<Record>({select(condition, a.x, b.x), select(condition, a.y, b.y), select(condition, a.z, b.z),
                          select(condition, a.w, b.w)});
}

template <TypedIndex Index>
HWY_INLINE Ints load_indices(const Index* indices) {
    return hn::LoadU(IntTag(), reinterpret_cast<const std::int32_t*>(indices));
}

// The items from `first` on. Spare lanes repeat the last one: they compute and store the same values again.
template <TypedIndex Index>
HWY_INLINE Ints indices_from(std::span<const Index> items, std::size_t first) {
    if (first + lane_count <= items.size()) return load_indices(&items[first]);
    std::array<Index, lane_count> lanes{};
    for (std::size_t lane = 0; lane < lane_count; ++lane) lanes[lane] = items[std::min(first + lane, items.size() - 1)];
    return load_indices(lanes.data());
}

// A bit for each of those lanes that is not spare.
template <class Item>
HWY_INLINE std::uint32_t lanes_in(std::span<const Item> items, std::size_t first) {
    return (1U << std::min<std::size_t>(lane_count, items.size() - first)) - 1;
}

// A row for each lane, in any table whose rows are `RowSize` bytes long.
// They are kept in memory and in units of 8 bytes, so that each becomes an address without any arithmetic.
template <TypedIndex Index, std::size_t RowSize = 16>
class Lanes {
public:
    HWY_INLINE explicit Lanes(Ints indices) {
        hn::Store(hn::ShiftLeft<std::countr_zero(RowSize / unit)>(indices), IntTag(),
                  reinterpret_cast<std::int32_t*>(offsets_.data()));
#if defined(__GNUC__) && HWY_TARGET != HWY_SCALAR
        __asm__("" : "+m"(offsets_)); // Or the compiler takes them out of the vector one by one, which is slower.
#endif
    }

    HWY_INLINE explicit Lanes(const Index* indices) : Lanes(load_indices(indices)) {}

    template <class Row>
    [[nodiscard]] HWY_INLINE Row* row(Row* rows, std::size_t lane) const {
        static_assert(sizeof(Row) == RowSize);
        using Byte = std::conditional_t<std::is_const_v<Row>, const std::byte, std::byte>;
        return reinterpret_cast<Row*>(reinterpret_cast<Byte*>(rows) + offsets_[lane] * unit);
    }

private:
    static constexpr std::size_t unit = 8;
    alignas(sizeof(Ints)) std::array<std::uint32_t, lane_count> offsets_;
};

// Where each lane's record is: in a table, in a field of a table's rows, or one after another.
template <class Record, class Index>
struct Indexed {
    Record* records;
    const Lanes<Index>& lanes;

    [[nodiscard]] HWY_INLINE Record* at(std::size_t lane) const { return lanes.row(records, lane); }
};

template <class Row, class Index, class Field>
struct InRows {
    Row* rows;
    const Lanes<Index, sizeof(Row)>& lanes;
    Field field;

    [[nodiscard]] HWY_INLINE auto* at(std::size_t lane) const { return &(lanes.row(rows, lane)->*field); }
};

template <TypedIndex Index>
HWY_INLINE Lanes<Index> lanes_from(std::span<const Index> items, std::size_t first) {
    return Lanes<Index>(indices_from(items, first));
}

template <class Record, class Index>
struct Listed {
    Record* records;
    const Index* indices;

    [[nodiscard]] HWY_INLINE Record* at(std::size_t lane) const { return records + raw(indices[lane]); }
};

template <class Row, class Index, class Field>
struct InListedRows {
    Row* rows;
    const Index* indices;
    Field field;

    [[nodiscard]] HWY_INLINE auto* at(std::size_t lane) const { return &(rows[raw(indices[lane])].*field); }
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

#if HWY_TARGET == HWY_AVX3

// As below, but straight between memory and each quarter of the vector, which spares the CPU's one shuffle unit.
template <class Places>
HWY_INLINE Floats load_row(FloatTag /*tag*/, const Places& places, std::size_t lane) {
    const auto quarter = [&](std::size_t number)
                             HWY_ATTR { return _mm_load_ps(floats_of(places.at(lane + 4 * number))); };
    const __m512 half = _mm512_insertf32x4(_mm512_castps128_ps512(quarter(0)), quarter(1), 1);
    return Floats{_mm512_insertf32x4(_mm512_insertf32x4(half, quarter(2), 2), quarter(3), 3)};
}

template <class Places>
HWY_INLINE void store_row(FloatTag /*tag*/, Floats row, const Places& places, std::size_t lane) {
    constexpr __mmask8 all = 0xFF; // g++ 12 warns in its own header about the form without a mask.
    _mm_store_ps(floats_of(places.at(lane)), _mm512_maskz_extractf32x4_ps(all, row.raw, 0));
    _mm_store_ps(floats_of(places.at(lane + 4)), _mm512_maskz_extractf32x4_ps(all, row.raw, 1));
    _mm_store_ps(floats_of(places.at(lane + 8)), _mm512_maskz_extractf32x4_ps(all, row.raw, 2));
    _mm_store_ps(floats_of(places.at(lane + 12)), _mm512_maskz_extractf32x4_ps(all, row.raw, 3));
}

#else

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

#endif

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

template <class Index, class Record>
HWY_INLINE Wide<Record> gather(const Table<Index, Record>& table, const Lanes<Index>& lanes) {
    return named<Record>(load_records(Indexed<const Record, Index>{table.data(), lanes}));
}

template <class Index, class Record>
HWY_INLINE void scatter(const Wide<Record>& wide, Table<Index, Record>& table, const Lanes<Index>& lanes) {
    store_records(unnamed(wide), Indexed<Record, Index>{table.data(), lanes});
}

// For indices that lie in memory already.
template <class Index, class Record>
HWY_INLINE Wide<Record> gather(const Table<Index, Record>& table, const Index* indices) {
    return named<Record>(load_records(Listed<const Record, Index>{table.data(), indices}));
}

template <class Index, class Record>
HWY_INLINE void scatter(const Wide<Record>& wide, Table<Index, Record>& table, const Index* indices) {
    store_records(unnamed(wide), Listed<Record, Index>{table.data(), indices});
}

template <class Index, class Row, class Record>
HWY_INLINE Wide<Record> gather(const Table<Index, Row>& table, Record Row::*field,
                               const Lanes<Index, sizeof(Row)>& lanes) {
    return named<Record>(load_records(InRows<const Row, Index, Record Row::*>{table.data(), lanes, field}));
}

template <class Index, class Row, class Record>
HWY_INLINE void scatter(const Wide<Record>& wide, Table<Index, Row>& table, Record Row::*field,
                        const Lanes<Index, sizeof(Row)>& lanes) {
    store_records(unnamed(wide), InRows<Row, Index, Record Row::*>{table.data(), lanes, field});
}

template <class Index, class Row, class Record>
HWY_INLINE Wide<Record> gather(const Table<Index, Row>& table, Record Row::*field, const Index* indices) {
    return named<Record>(load_records(InListedRows<const Row, Index, Record Row::*>{table.data(), indices, field}));
}

template <class Index, class Row, class Record>
HWY_INLINE void scatter(const Wide<Record>& wide, Table<Index, Row>& table, Record Row::*field, const Index* indices) {
    store_records(unnamed(wide), InListedRows<Row, Index, Record Row::*>{table.data(), indices, field});
}

template <class Record>
HWY_INLINE Wide<Record> load_consecutive(const Record* records) {
    return named<Record>(load_records(Consecutive<const Record>{records}));
}

template <class Record>
HWY_INLINE void store_consecutive(const Wide<Record>& wide, Record* records) {
    store_records(unnamed(wide), Consecutive<Record>{records});
}

} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
