#include "broadphase/new_overlaps.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/new_overlaps.cpp"
#endif
#include <hwy/foreach_target.h>

#include "body/cores-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Mask meet(const Wide<Aabb>& boxes, const Aabb& box) {
    return all_of(boxes.lower.x <= splat(box.upper.x), splat(box.lower.x) <= boxes.upper.x,
                  boxes.lower.y <= splat(box.upper.y), splat(box.lower.y) <= boxes.upper.y);
}

void list_new_overlaps(const Table<ShapeIndex, Aabb>& now, const Table<ShapeIndex, Aabb>& before,
                       std::span<const ShapeIndex> shapes, std::span<const ShapeIndex> others,
                       Array<ShapePair>& pairs) {
    for (std::size_t first = 0; first < others.size(); first += lane_count) {
        const Lanes<ShapeIndex> lanes = lanes_from(others, first);
        const Wide<Aabb> others_now = gather(now, lanes);
        const Wide<Aabb> others_before = gather(before, lanes);
        const std::uint32_t used = (1U << std::min<std::size_t>(lane_count, others.size() - first)) - 1;
        for (const ShapeIndex shape : shapes) {
            const Mask begun = hn::AndNot(meet(others_before, before[shape]), meet(others_now, now[shape]));
            for_each_bit(bits_of(begun) & used, [&](std::uint32_t lane) {
                pairs.push_back({shape, others[first + lane]});
            });
        }
    }
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void find_new_overlaps(Simd simd, const Table<ShapeIndex, Aabb>& now, const Table<ShapeIndex, Aabb>& before,
                       std::span<const ShapeIndex> shapes, std::span<const ShapeIndex> others,
                       Array<ShapePair>& pairs) {
    CAIRN_KERNEL(simd, list_new_overlaps)(now, before, shapes, others, pairs);
}

} // namespace cairn::detail
#endif
