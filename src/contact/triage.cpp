#include "contact/triage.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contact/triage.cpp"
#endif
#include <hwy/foreach_target.h>

#include "body/cores-inl.hpp"
#include "contact/contacts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Mask boxes_meet(const Table<ShapeIndex, Aabb>& boxes, const Lanes<ShapeIndex>& a,
                           const Lanes<ShapeIndex>& b) {
    return overlap(gather(boxes, a), gather(boxes, b));
}

// A bit for each of 64 contacts.
struct Findings {
    std::uint64_t changed = 0;
    std::uint64_t near = 0;
    std::uint64_t steady = 0;
    std::uint64_t parted = 0;
};

HWY_INLINE bool any_from(std::uint64_t bits, std::uint32_t lane) {
    return (bits >> lane & ((1U << lane_count) - 1)) != 0;
}

HWY_INLINE std::uint64_t bits_from(Mask mask, std::uint32_t lane) {
    return std::uint64_t{bits_of(mask)} << lane;
}

// Lanes beyond the last contact repeat it.
HWY_INLINE Wide<Pairing> pairings_from(const Contacts& contacts, ContactWord word, std::uint32_t lane) {
    const Ints indices = hn::Iota(IntTag(), static_cast<std::int32_t>(raw(word.first) + lane));
    const Ints last = hn::Set(IntTag(), static_cast<std::int32_t>(contacts.extent() - 1));
    return gather(contacts.pairings, Lanes<ContactIndex>(hn::Min(indices, last)));
}

// A bound on how far any point of one body goes against the other.
HWY_INLINE Floats relative_extent(const Vecs& linear, Floats angle_a, Floats reach_a, Floats angle_b, Floats reach_b) {
    return extent_of(linear, angle_a, reach_a) + abs(angle_b) * reach_b;
}

HWY_INLINE Findings examine(const Triage& triage, ContactWord word, Contacts& contacts) {
    const Floats most_drift = splat(tuning::relative_drift * triage.stage.tolerances.meter);
    Findings found{.changed = contacts.stale.word_at(word.first)};
    for (std::uint32_t lane = 0; lane < 64; lane += lane_count) {
        if (!any_from(word.bits, lane)) continue;
        const Wide<Pairing> pairing = pairings_from(contacts, word, lane);
        if (!triage.changes.empty()) {
            const Wide<PoseChange> a = gather(triage.changes, Lanes<BodyIndex>(as_ints(pairing.body_a)));
            const Wide<PoseChange> b = gather(triage.changes, Lanes<BodyIndex>(as_ints(pairing.body_b)));
            found.changed |= bits_from(max(a.reach, b.reach) >= zero(), lane) & word.bits;
            if (!any_from(found.changed, lane)) continue;
            float* const drifts = &contacts.drifts[index_at<ContactIndex>(raw(word.first) + lane)];
            const Floats drift = hn::LoadU(FloatTag(), drifts) +
                                 relative_extent(b.offset - a.offset, a.angle, a.reach, b.angle, b.reach);
            hn::StoreU(drift, FloatTag(), drifts);
            found.steady |= bits_from(drift < most_drift, lane);
        }
        const Lanes<ShapeIndex> shape_a(as_ints(pairing.shape_a));
        const Lanes<ShapeIndex> shape_b(as_ints(pairing.shape_b));
        found.near |= bits_from(boxes_meet(triage.swept_boxes, shape_a, shape_b), lane);
        found.parted |= bits_from(hn::Not(boxes_meet(triage.padded_boxes, shape_a, shape_b)), lane);
    }
    return found;
}

void sort_words(const Triage& triage, std::span<const ContactWord> words, Contacts& contacts, SortedPairs& pairs) {
    for (const ContactWord word : words) {
        const ContactIndex first = word.first;
        const Findings found = examine(triage, word, contacts);
        const std::uint64_t special = found.changed & contacts.special.word_at(first);
        const std::uint64_t plain = found.changed & ~special;
        const std::uint64_t steady = found.steady & contacts.active.word_at(first) & ~contacts.stale.word_at(first);
        append_word(first, plain & found.near & ~steady, pairs.near);
        append_word(first, plain & found.near & steady, pairs.steady);
        append_word(first, special, pairs.special);
        append_word(first, plain & ~found.near & contacts.speculative.word_at(first), pairs.ended);
        append_word(first, found.changed & ~found.near & found.parted, pairs.parted);
    }
}

void list_fast_pairs(const Motions& motions, std::span<const ContactWord> words, const Contacts& contacts,
                     Array<ContactIndex>& list) {
    for (const ContactWord word : words) {
        std::uint64_t fast = 0;
        for (std::uint32_t lane = 0; lane < 64; lane += lane_count) {
            if (!any_from(word.bits, lane)) continue;
            const Wide<Pairing> pairing = pairings_from(contacts, word, lane);
            const Lanes<BodyIndex> body_a(as_ints(pairing.body_a));
            const Lanes<BodyIndex> body_b(as_ints(pairing.body_b));
            const Wide<Drift> a = gather(motions.drifts, body_a);
            const Wide<Drift> b = gather(motions.drifts, body_b);
            const Wide<MassData> size_a = gather(motions.mass_data, body_a);
            const Wide<MassData> size_b = gather(motions.mass_data, body_b);
            const Floats motion = relative_extent(b.offset - a.offset, a.angle, size_a.reach, b.angle, size_b.reach);
            fast |= bits_from(motion > thickness_of(size_a, size_b) * splat(tuning::fast_share), lane);
        }
        append_word(word.first, fast & word.bits, list);
    }
}

// A gap is linear in so small a motion:  gap' = gap + n . (dB - dA) + angle_b lever_b - angle_a lever_a
void keep_steady(const Triage& triage, Contacts& contacts, SortedPairs& pairs) {
    const Motions& motions = triage.stage.motions;
    const std::span<const ContactIndex> list = pairs.steady;
    const Floats most_drift = splat(tuning::relative_drift * triage.stage.tolerances.meter);
    for (std::size_t first = 0; first < list.size(); first += lane_count) {
        const Ints indices = indices_from(list, first);
        const ContactLanes lanes(indices);
        const Wide<Pairing> pairing = gather(contacts.pairings, Lanes<ContactIndex>(indices));
        const Lanes<BodyIndex> body_a(as_ints(pairing.body_a));
        const Lanes<BodyIndex> body_b(as_ints(pairing.body_b));
        const Wide<MassData> size_a = gather(motions.mass_data, body_a);
        const Wide<MassData> size_b = gather(motions.mass_data, body_b);
        const Wide<Sweep> sweep_a = gather(motions.sweeps, body_a);
        const Wide<Sweep> sweep_b = gather(motions.sweeps, body_b);
        const Floats drift =
            hn::GatherIndex(FloatTag(), contacts.drifts.data(), indices) +
            relative_extent(sweep_b.travel - sweep_a.travel, sweep_a.angle, size_a.reach, sweep_b.angle, size_b.reach);
        Wide<Gaps> gaps = gather(contacts.manifolds, &Manifold::gaps, lanes);
        const Mask kept =
            all_of(drift < min(most_drift, thickness_of(size_a, size_b) * splat(tuning::drift_of_thickness)),
                   gaps.time == zero());

        const Wide<PoseChange> a = gather(triage.changes, body_a);
        const Wide<PoseChange> b = gather(triage.changes, body_b);
        const Wide<Levers> levers = gather(contacts.manifolds, &Manifold::levers, lanes);
        const Floats parting = dot(gather(contacts.manifolds, &Manifold::axis, lanes).normal, b.offset - a.offset);
        gaps.first = gaps.first + (parting + (b.angle * levers.first_b - a.angle * levers.first_a));
        gaps.second = gaps.second + (parting + (b.angle * levers.second_b - a.angle * levers.second_a));
        scatter(gaps, contacts.manifolds, &Manifold::gaps, lanes);
        for_each_bit(~bits_of(kept) & lanes_in(list, first),
                     [&](std::uint32_t lane) { pairs.near.push_back(list[first + lane]); });
    }
    pairs.steady.clear();
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void Triage::sort(std::span<const ContactWord> words, Contacts& contacts, SortedPairs& pairs) const {
    CAIRN_KERNEL(stage.simd, sort_words)(*this, words, contacts, pairs);
}

void find_fast_pairs(const Narrowphase& stage, std::span<const ContactWord> words, const Contacts& contacts,
                     Array<ContactIndex>& fast) {
    CAIRN_KERNEL(stage.simd, list_fast_pairs)(stage.motions, words, contacts, fast);
}

void Triage::keep_manifolds(Contacts& contacts, SortedPairs& pairs) const {
    CAIRN_KERNEL(stage.simd, keep_steady)(*this, contacts, pairs);
}

} // namespace cairn::detail
#endif
