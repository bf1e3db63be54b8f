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

void bound(const Cores& cores, const Motions& motions, std::span<const ShapeIndex> shapes, std::span<Aabb> boxes) {
    for (std::size_t first = 0; first < shapes.size(); first += lane_count) {
        const CoreLanes shape(cores, motions, lanes_from(shapes, first));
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
        const Floats skin = shape.radius() + sweep.slack;
        store_consecutive({{pose.center.x + (max(lower.x - arc, negate(reach)) + min(sweep.travel.x, zero()) - skin),
                            pose.center.y + (max(lower.y - arc, negate(reach)) + min(sweep.travel.y, zero()) - skin)},
                           {pose.center.x + (min(upper.x + arc, reach) + max(sweep.travel.x, zero()) + skin),
                            pose.center.y + (min(upper.y + arc, reach) + max(sweep.travel.y, zero()) + skin)}},
                          &boxes[first]);
    }
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void bound_shapes(Simd simd, const Cores& cores, const Motions& motions, std::span<const ShapeIndex> shapes,
                  std::span<Aabb> boxes) {
    CAIRN_KERNEL(simd, bound)(cores, motions, shapes, boxes);
}

} // namespace cairn::detail
#endif
