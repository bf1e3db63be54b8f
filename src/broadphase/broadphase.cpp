#include "broadphase/broadphase.hpp"

#include <algorithm>

namespace cairn::detail {

void Broadphase::cover(std::size_t count) {
    grow(boxes_, count);
    grow(committed_boxes_, count);
    grow(layers_, count);
    changed_.cover(count);
}

void Broadphase::add(ShapeIndex shape, Layer layer, const Aabb& box) {
    layers_[shape] = layer;
    boxes_[shape] = box;
    tree_of(shape).insert(shape, box);
    changed_.insert(shape);
}

void Broadphase::remove(ShapeIndex shape) {
    if (layers_[shape] == Layer::Absent) return;
    tree_of(shape).remove(shape);
    layers_[shape] = Layer::Absent;
    boxes_[shape] = committed_boxes_[shape] = {};
    changed_.erase(shape);
}

void Broadphase::move(ShapeIndex shape, const Aabb& box) {
    boxes_[shape] = box;
    tree_of(shape).move(shape, box);
    changed_.insert(shape);
}

void Broadphase::find_new_pairs(Simd simd, std::span<const ShapeIndex> shapes, Array<ShapeIndex>& found,
                                Array<ShapePair>& pairs) const {
    for (const ShapeIndex shape : shapes) {
        found.clear();
        moving_tree_.query(simd, boxes_[shape], found);
        if (layers_[shape] == Layer::Moving) static_tree_.query(simd, boxes_[shape], found);
        for (const ShapeIndex other : found) {
            if (committed_boxes_[shape].overlaps(committed_boxes_[other])) continue;
            // Two changed shapes find each other, and the lower one reports it.
            if (other <= shape && changed_.contains(other)) continue;
            pairs.push_back({std::min(shape, other), std::max(shape, other)});
        }
    }
}

void Broadphase::commit() {
    changed_.for_each([this](ShapeIndex shape) { committed_boxes_[shape] = boxes_[shape]; });
    changed_.clear();
}

} // namespace cairn::detail
