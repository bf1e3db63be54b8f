#include "contact/narrowphase.hpp"

#include <numeric>
#include <utility>

#include "simd/prefetch.hpp"
#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contact/narrowphase.cpp"
#endif
#include <hwy/foreach_target.h>

#include "contact/moving_pair-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

constexpr std::uint32_t group_size = Narrowphase::group_size;

// The time of a pair's next look, or 1 where this manifold will do. Fast shapes need the manifold of where they will
// meet, or pass each other: that of where they are now may have a normal that the bodies never feel.
HWY_INLINE Floats next_look(const Narrowphase& stage, const MovingPair& pair, const ManifoldLanes& manifold,
                            Floats time) {
    const Floats touch = splat(stage.tolerances.touch);
    const Floats leap = pair.time_to(zero(), manifold);
    const Mask may_meet = all_of(manifold.distance > touch, time + leap < splat(1));
    if (!any_lane(may_meet)) return splat(1);
    const Floats thickness = min(gather(stage.motions.mass_data, pair.a().bodies()).thickness,
                                 gather(stage.motions.mass_data, pair.b().bodies()).thickness);
    const Floats least_slide =
        max(min(thickness * select(time > zero(), splat(tuning::negligible_slide / 5), splat(tuning::negligible_slide)),
                splat(stage.tolerances.flush / 2)),
            touch);
    const Floats slide = (abs(cross(manifold.normal, pair.travel())) + pair.arc()) * leap;
    return select(all_of(may_meet, slide > least_slide), time + leap, splat(1));
}

// A gap that was found at `time`, taken back to the start of the step. Shapes that were apart then stay so.
HWY_INLINE Floats gap_at_start(Floats gap, Floats rate, Floats time) {
    return select(time > zero(), max(gap - min(rate, zero()) * time, zero()), gap);
}

// Where the points have changed, the deepest takes the whole load.
template <class AnyForces>
void carry_over(AnyForces& forces, bool second_is_deeper) {
    const float total = forces.first + forces.second;
    forces.first = second_is_deeper ? 0 : total;
    forces.second = second_is_deeper ? total : 0;
}

// Stores the manifolds, and gives the lanes that are within the speculative margin.
HWY_INLINE Mask store_manifolds(const Narrowphase& stage, const MovingPair& pair, const ManifoldLanes& manifold,
                                Floats time, const ContactLanes& lanes, Contacts& contacts) {
    const Vecs& normal = manifold.normal;
    const Floats first_rate = pair.rate(normal, manifold.levers.first_a, manifold.levers.first_b);
    const Floats second_rate = pair.rate(normal, manifold.levers.second_a, manifold.levers.second_b);
    const Floats first_gap = gap_at_start(manifold.first_gap, first_rate, time);
    const Floats second_gap = gap_at_start(manifold.second_gap, second_rate, time);

    const Floats nearest_gap = min(first_gap + min(first_rate, zero()), second_gap + min(second_rate, zero()));
    const Mask speculative =
        nearest_gap < splat(stage.tolerances.margin) + max(pair.path_a().slack, pair.path_b().slack);

    const Mask new_points = gather(contacts.manifolds, &Manifold::gaps, lanes).feature != manifold.feature;
    const std::uint32_t second_is_deeper = bits_of(second_gap < first_gap);
    for_each_bit(bits_of(all_of(new_points, speculative)), [&](std::uint32_t lane) {
        History& history = *lanes.row(contacts.histories.data(), lane);
        carry_over(history.forces, (second_is_deeper >> lane & 1U) != 0);
        carry_over(history.mean_forces, (second_is_deeper >> lane & 1U) != 0);
    });

    scatter({normal, manifold.tangent_lever_a, manifold.tangent_lever_b}, contacts.manifolds, &Manifold::axis, lanes);
    scatter(manifold.levers, contacts.manifolds, &Manifold::levers, lanes);
    scatter({first_gap, second_gap, manifold.feature, time}, contacts.manifolds, &Manifold::gaps, lanes);
    return speculative;
}

void collide_group(const Narrowphase& stage, std::span<const ContactIndex> group, Normals normals, Contacts& contacts,
                   std::span<Proximity> results, PlacedVertices& room) {
    // What is still to be looked at. There is room for a last vector of spare lanes.
    std::array<ContactIndex, group_size + lane_count> list;
    std::array<float, group_size + lane_count> times;
    std::array<std::uint32_t, group_size> positions;
    std::uint32_t count = size32(group);
    std::ranges::copy(group, list.begin());
    std::fill_n(times.begin(), count, 0.0F);
    std::iota(positions.data(), positions.data() + count, 0U);

    for (int round = 0; round <= tuning::most_advances && count > 0; ++round) {
        const std::uint32_t end = std::exchange(count, 0);
        std::fill_n(&list[end], lane_count, list[end - 1]);
        std::fill_n(&times[end], lane_count, times[end - 1]);
        for (std::uint32_t first = 0; first < end; first += lane_count) {
            const ContactLanes lanes(&list[first]);
            const Floats time = hn::LoadU(FloatTag(), &times[first]);
            MovingPair pair(stage.cores, stage.motions, stage.motions.sweeps,
                            gather(contacts.pairings, Lanes<ContactIndex>(&list[first])), room);
            Vecs given{zero(), zero()};
            if (normals == Normals::Keep) given = gather(contacts.manifolds, &Manifold::axis, lanes).normal;
            for (std::uint32_t lane = 0; lane < lane_count; ++lane) // They arrive while the shapes are compared.
                prefetch(&contacts.manifolds[list[first + lane]]);
            const ManifoldLanes manifold =
                pair.manifold_at(time, splat(stage.tolerances.touch), normals == Normals::Keep ? &given : nullptr);
            const std::uint32_t speculative = bits_of(store_manifolds(stage, pair, manifold, time, lanes, contacts));
            const std::uint32_t used = std::min(lane_count, end - first);
            for (std::uint32_t lane = 0; lane < used; ++lane) {
                results[positions[first + lane]] = static_cast<Proximity>((speculative >> lane) & 1U);
            }
            if (normals == Normals::Keep) continue;

            Column<float> next;
            store(next_look(stage, pair, manifold, time), next);
            for_each_bit(bits_of(load(next) < splat(1)) & ((1U << used) - 1), [&](std::uint32_t lane) {
                list[count] = list[first + lane];
                positions[count] = positions[first + lane];
                times[count++] = next[lane];
            });
        }
    }
}

void collide_list(const Narrowphase& stage, std::span<const ContactIndex> list, Normals normals, Contacts& contacts,
                  std::span<Proximity> results, PlacedVertices& room) {
    for (std::size_t first = 0; first < list.size(); first += group_size) {
        const std::size_t count = std::min<std::size_t>(group_size, list.size() - first);
        collide_group(stage, list.subspan(first, count), normals, contacts, results.subspan(first, count), room);
    }
}

// When the distance first comes within `precision` of `goal`, or 1. Lanes that run out of rounds stop where they are.
HWY_INLINE Floats time_of_reaching(MovingPair& pair, ManifoldLanes manifold, Floats goal, Floats precision,
                                   Floats touch, Floats time) {
    for (int round = 0; round < tuning::most_advances; ++round) {
        const Mask advance = all_of(splat(1) > time, manifold.distance > goal + precision);
        time = select(advance, min(time + pair.time_to(goal, manifold), splat(1)), time);
        if (!any_lane(all_of(advance, time < splat(1)))) break;
        manifold = pair.manifold_at(time, touch);
    }
    return time;
}

void find_times_in_list(const Narrowphase& stage, std::span<const ContactIndex> list, const Contacts& contacts,
                        std::span<float> times, PlacedVertices& room) {
    const Floats touch = splat(stage.tolerances.touch);
    for (std::size_t first = 0; first < list.size(); first += lane_count) {
        MovingPair pair(stage.cores, stage.motions, stage.motions.drifts,
                        gather(contacts.pairings, lanes_from(list, first)), room);
        const Floats thickness = max(thickness_of(gather(stage.motions.mass_data, pair.a().bodies()),
                                                  gather(stage.motions.mass_data, pair.b().bodies())),
                                     touch);

        const ManifoldLanes start = pair.manifold_at(zero(), touch);
        const Floats deep =
            min(thickness * splat(-tuning::tunnel_depth), start.distance - thickness * splat(tuning::further_depth));
        Floats time = time_of_reaching(pair, start, deep, thickness * splat(tuning::depth_precision), touch, zero());
        if (const Mask tunnels = time < splat(1); any_lane(tunnels)) {
            const Floats shallow = min(start.distance, zero()) - touch;
            time = min(time, time_of_reaching(pair, start, shallow, touch * splat(tuning::shallow_precision), touch,
                                              hn::IfThenZeroElse(tunnels, splat(1))));
        }
        Column<float> results;
        store(time, results);
        std::copy_n(results.begin(), std::min<std::size_t>(lane_count, list.size() - first), &times[first]);
    }
}

// How far the pair overlaps on its paths, or enough of that to count.
HWY_NOINLINE Floats deepest_on_path(MovingPair& pair, Floats touch, Mask wanted) {
    const Floats time = time_of_reaching(pair, pair.manifold_at(zero(), touch), touch * splat(-2), touch * splat(0.5F),
                                         touch, hn::IfThenZeroElse(wanted, splat(1)));
    return any_lane(time < splat(1)) ? select(time < splat(1), pair.manifold_at(time, touch).distance, zero()) : zero();
}

// The same on the way to the later of the bodies' impacts. The pair is then left with the rest of its paths.
HWY_INLINE Floats deepest_before_bend(MovingPair& pair, const Table<BodyIndex, Bend>& bends, Floats touch,
                                      Mask wanted) {
    const Wide<Bend> a = gather(bends, pair.a().bodies());
    const Wide<Bend> b = gather(bends, pair.b().bodies());
    const Floats time = max(a.time, b.time);
    const Mask bent = all_of(wanted, time > zero());
    if (!any_lane(bent)) return zero();
    const auto first_leg = [&](const Wide<Bend>& bend, const Wide<Sweep>& whole) HWY_ATTR {
        const Wide<Sweep> leg = select(bend.time > zero(), Wide<Sweep>{bend.offset, bend.angle, zero()},
                                       Wide<Sweep>{whole.travel * time, whole.angle * time, zero()});
        return select(bent, leg, all_zero<Sweep>());
    };
    const Wide<Sweep> whole_a = pair.path_a();
    const Wide<Sweep> whole_b = pair.path_b();
    pair.follow(first_leg(a, whole_a), first_leg(b, whole_b));
    const Floats deepest =
        min(deepest_on_path(pair, touch, bent), or_zero(bent, pair.manifold_at(splat(1), touch).distance));
    pair.go_to_end(bent);
    pair.follow({whole_a.travel - pair.path_a().travel, whole_a.angle - pair.path_a().angle, zero()},
                {whole_b.travel - pair.path_b().travel, whole_b.angle - pair.path_b().angle, zero()});
    return deepest;
}

void sense_list(const Narrowphase& stage, std::span<const ContactIndex> list, const Contacts& contacts,
                const Table<BodyIndex, Bend>& bends, std::span<Overlap> results, PlacedVertices& room) {
    const Floats touch = splat(stage.tolerances.touch);
    const Floats inside = negate(touch);
    for (std::size_t first = 0; first < list.size(); first += lane_count) {
        MovingPair pair(stage.cores, stage.motions, stage.motions.drifts,
                        gather(contacts.pairings, lanes_from(list, first)), room);
        const Floats at_end = pair.manifold_at(splat(1), touch).distance;
        const Mask outside = hn::Not(at_end < zero());
        const Floats before_bend = deepest_before_bend(pair, bends, touch, outside);
        const Floats deepest = min(before_bend, deepest_on_path(pair, touch, outside));
        const std::uint32_t within = bits_of(at_end < inside);
        const std::uint32_t near = bits_of(at_end < zero());
        const std::uint32_t crossed = bits_of(deepest < inside);
        for (std::uint32_t lane = 0; lane < lane_count && first + lane < list.size(); ++lane) {
            Overlap& result = results[first + lane];
            result = (crossed >> lane & 1U) != 0 ? Overlap::Crossed : Overlap::Outside;
            if ((near >> lane & 1U) != 0) result = (within >> lane & 1U) != 0 ? Overlap::Inside : Overlap::Grazing;
        }
    }
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void Narrowphase::collide(std::span<const ContactIndex> list, Normals normals, Contacts& contacts,
                          std::span<Proximity> results, PlacedVertices& room) const {
    CAIRN_KERNEL(simd, collide_list)(*this, list, normals, contacts, results, room);
}

void Narrowphase::find_times_of_impact(std::span<const ContactIndex> list, const Contacts& contacts,
                                       std::span<float> times, PlacedVertices& room) const {
    CAIRN_KERNEL(simd, find_times_in_list)(*this, list, contacts, times, room);
}

void Narrowphase::sense(std::span<const ContactIndex> list, const Contacts& contacts,
                        const Table<BodyIndex, Bend>& bends, std::span<Overlap> results, PlacedVertices& room) const {
    CAIRN_KERNEL(simd, sense_list)(*this, list, contacts, bends, results, room);
}

} // namespace cairn::detail
#endif
