#include "body/bounds.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body/bounds.cpp"
#endif
#include <hwy/foreach_target.h>

#include "body/cores-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats half_perimeter(const Wide<Aabb>& box) {
    return (box.upper.x - box.lower.x) + (box.upper.y - box.lower.y);
}

void bound(const BoundsInput& input, std::span<const ShapeIndex> shapes, Table<ShapeIndex, Aabb>& swept_boxes,
           Array<ShapeIndex>& misfits) {
    const Motions& motions = input.motions;
    for (std::size_t first = 0; first < shapes.size(); first += lane_count) {
        const Lanes<ShapeIndex> lanes = lanes_from(shapes, first);
        const CoreLanes shape(input.cores, motions, lanes);
        const Wide<CachedPose> pose = gather(motions.cached_poses, shape.bodies());
        const Wide<Sweep> sweep = gather(motions.sweeps, shape.bodies());

        Vecs lower{splat(Aabb::huge), splat(Aabb::huge)};
        Vecs upper = -lower;
        Floats reach_squared = zero();
        for (std::uint32_t number = 0; number < shape.most_vertices(); ++number) {
            const Vecs point = rotate(pose.rotation, shape.vertex(number).point);
            lower = {min(lower.x, point.x), min(lower.y, point.y)};
            upper = {max(upper.x, point.x), max(upper.y, point.y)};
            reach_squared = max(reach_squared, dot(point, point));
        }

        // A turning point travels angle * reach at the most, and never leaves the circle of that reach.
        const Floats reach = hn::Sqrt(reach_squared);
        const Floats arc = abs(sweep.angle) * reach;
        const Floats skin = shape.radius() + sweep.slack + splat(input.margin);
        Wide<Aabb> box{{pose.center.x + (max(lower.x - arc, negate(reach)) + min(sweep.travel.x, zero()) - skin),
                        pose.center.y + (max(lower.y - arc, negate(reach)) + min(sweep.travel.y, zero()) - skin)},
                       {pose.center.x + (min(upper.x + arc, reach) + max(sweep.travel.x, zero()) + skin),
                        pose.center.y + (min(upper.y + arc, reach) + max(sweep.travel.y, zero()) + skin)}};
        const Mask finite = half_perimeter(box) < splat(Aabb::huge);
        if (any_lane(hn::Not(finite))) box = select(finite, box, gather(swept_boxes, lanes));
        scatter(box, swept_boxes, lanes);

        const Wide<Aabb> padded = gather(input.padded_boxes, lanes);
        const Mask fits =
            all_of(padded.lower.x <= box.lower.x, padded.lower.y <= box.lower.y, box.upper.x <= padded.upper.x,
                   box.upper.y <= padded.upper.y, half_perimeter(padded) <= half_perimeter(box) * splat(input.loosest));
        for_each_bit(bits_of(hn::AndNot(fits, finite)) & lanes_in(shapes, first),
                     [&](std::uint32_t lane) { misfits.push_back(shapes[first + lane]); });
    }
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void bound_shapes(const BoundsInput& input, std::span<const ShapeIndex> shapes, Table<ShapeIndex, Aabb>& swept_boxes,
                  Array<ShapeIndex>& misfits) {
    CAIRN_KERNEL(input.simd, bound)(input, shapes, swept_boxes, misfits);
}

} // namespace cairn::detail
#endif
