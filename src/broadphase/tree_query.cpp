#include <bit>

#include "broadphase/tree.hpp"
#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/tree_query.cpp"
#endif
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

HWY_INLINE Mask overlaps(const Tree::Node& node, std::uint32_t lane, const Aabb& box) {
    return all_of(load(node.lower_x, lane) <= splat(box.upper.x), splat(box.lower.x) <= load(node.upper_x, lane),
                  load(node.lower_y, lane) <= splat(box.upper.y), splat(box.lower.y) <= load(node.upper_y, lane));
}

// Writes the children that overlap the box, and gives their end.
template <class Index>
HWY_INLINE Index* overlapping_children(const Tree::Node& node, const Aabb& box, Index* next) {
    std::uint32_t bits = 0;
    for (std::uint32_t lane = 0; lane < block_width; lane += lane_count)
        bits |= bits_of(overlaps(node, lane, box)) << lane;
    for_each_bit(bits, [&](std::uint32_t lane) { *next++ = static_cast<Index>(node.children[lane]); });
    return next;
}

void find_overlaps(const Tree& tree, Tree::NodeIndex root, const Aabb box, Array<ShapeIndex>& found) {
    std::array<Tree::NodeIndex, std::size_t{Tree::greatest_height} * block_width> pending;
    pending[0] = root;
    std::array<ShapeIndex, 16 * block_width> shapes;
    ShapeIndex* next = shapes.data();
    for (Tree::NodeIndex* top = &pending[1]; top != pending.data();) {
        const Tree::NodeIndex index = *--top;
        if (!tree.holds_shapes(index)) {
            top = overlapping_children(tree.node(index), box, top);
        } else {
            if (next + block_width > shapes.data() + shapes.size()) {
                found.insert(found.end(), shapes.data(), next);
                next = shapes.data();
            }
            next = overlapping_children(tree.node(index), box, next);
        }
    }
    found.insert(found.end(), shapes.data(), next);
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

// An infinite box would overlap the empty lanes too.
void Tree::query(Simd simd, NodeIndex root, const Aabb& box, Array<ShapeIndex>& found) const {
    if (root != no_index<NodeIndex>)
        CAIRN_KERNEL(simd, find_overlaps)(*this, root, box.within({Vec(-Aabb::huge / 2), Vec(Aabb::huge / 2)}), found);
}

} // namespace cairn::detail
#endif
