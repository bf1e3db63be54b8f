#include <bit>

#include "broadphase/tree.hpp"
#include "core/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/tree_query.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// Bit i is set where child i overlaps the box.
HWY_INLINE std::uint32_t overlapping_children(const Tree::Node& node, const Aabb& box) {
    std::uint32_t bits = 0;
    for (std::uint32_t lane = 0; lane < block_width; lane += lane_count) {
        const Mask overlaps =
            all_of(load(node.lower_x, lane) <= splat(box.upper.x), splat(box.lower.x) <= load(node.upper_x, lane),
                   load(node.lower_y, lane) <= splat(box.upper.y), splat(box.lower.y) <= load(node.upper_y, lane));
        bits |= bits_of(overlaps) << lane;
    }
    return bits;
}

void find_overlaps(const Tree& tree, const Aabb& box, Array<ShapeIndex>& found) {
    std::array<Tree::NodeIndex, std::size_t{Tree::greatest_height} * block_width> pending;
    std::size_t count = 0;
    pending[count++] = tree.root();
    while (count > 0) {
        const Tree::NodeIndex index = pending[--count];
        const Tree::Node& node = tree.node(index);
        const bool holds_shapes = tree.holds_shapes(index);
        for (std::uint32_t bits = overlapping_children(node, box); bits != 0; bits &= bits - 1) {
            const std::uint32_t child = node.children[static_cast<std::size_t>(std::countr_zero(bits))];
            if (holds_shapes) {
                found.push_back(index_at<ShapeIndex>(child));
            } else {
                pending[count++] = index_at<Tree::NodeIndex>(child);
            }
        }
    }
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void Tree::query(Simd simd, const Aabb& box, Array<ShapeIndex>& found) const {
    // An infinite box would overlap the empty lanes too.
    constexpr float limit = Aabb::huge / 2;
    const Aabb finite{{std::max(box.lower.x, -limit), std::max(box.lower.y, -limit)},
                      {std::min(box.upper.x, limit), std::min(box.upper.y, limit)}};
    if (!empty()) CAIRN_KERNEL(simd, find_overlaps)(*this, finite, found);
}

} // namespace cairn::detail
#endif
