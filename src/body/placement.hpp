#pragma once

#include <cmath>

#include "body/motion.hpp"
#include "geometry/aabb.hpp"

namespace cairn::detail {

// Takes boxes between a body's frame and the world's. Each result holds the turned box, whatever the rounding; and the
// result for a box holds that for any box within it.
class Placement {
public:
    Placement(Vec center, Vec rotation, Vec local_center)
        : center_(center), rotation_(rotation), local_center_(local_center) {}

    [[nodiscard]] static Placement cached(const Motions& motions, BodyIndex body) {
        return {motions.cached_poses[body].center, motions.cached_poses[body].rotation,
                motions.frames[body].local_center};
    }
    [[nodiscard]] static Placement present(const Motions& motions, BodyIndex body) {
        return {motions.center_of(body), rotation_of(motions.angle_of(body)), motions.frames[body].local_center};
    }

    [[nodiscard]] Aabb to_world(const Aabb& box) const { return moved(box, local_center_, rotation_, center_); }
    [[nodiscard]] Aabb to_local(const Aabb& box) const { return moved(box, center_, inverse(), local_center_); }
    [[nodiscard]] Vec to_local(Vec direction) const { return rotate(inverse(), direction); }

    // Some roundings of a float, as a share of its size.
    static constexpr float rounding = 1e-6F;

private:
    [[nodiscard]] Vec inverse() const { return {rotation_.x, -rotation_.y}; }

    // Interval arithmetic on  to + rotation (box - from).
    [[nodiscard]] static Aabb moved(const Aabb& box, Vec from, Vec rotation, Vec to) {
        const Vec low = box.lower - from;
        const Vec high = box.upper - from;
        const auto span_of = [](Vec one, Vec other) { return Aabb{one, one}.united({other, other}); };
        const Aabb x = span_of(rotation * low.x, rotation * high.x);
        const Aabb y = span_of(Vec{-rotation.y, rotation.x} * low.y, Vec{-rotation.y, rotation.x} * high.y);
        const float size = std::max({-low.x, -low.y, high.x, high.y}) + taxicab(from) + taxicab(to);
        return Aabb{to + (x.lower + y.lower), to + (x.upper + y.upper)}.grown(rounding * size);
    }

    Vec center_;
    Vec rotation_;
    Vec local_center_;
};

// From a point to the farthest corner of a box.
[[nodiscard]] inline float reach_of(const Aabb& box, Vec from) {
    return length(Vec{std::max(from.x - box.lower.x, box.upper.x - from.x),
                      std::max(from.y - box.lower.y, box.upper.y - from.y)});
}

} // namespace cairn::detail
