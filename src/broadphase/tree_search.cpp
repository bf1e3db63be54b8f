#include "broadphase/tree_search.hpp"

#include "simd/targets.hpp"

#ifndef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/tree_search.cpp"
#endif
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

constexpr std::size_t search_stack_size = std::size_t{Tree::greatest_height + 1} * block_width;

// A few roundings of a float, as a share of its size.
constexpr float rounding_share = 5e-7F;

// The margin, and what rounding may have taken off a box near this one.
HWY_INLINE float safe_margin(const Aabb& box, float margin) {
    return margin + rounding_share * std::max(std::max(-box.lower.x, box.upper.x), std::max(-box.lower.y, box.upper.y));
}

HWY_INLINE Mask lanes_meeting(const Tree::Node& node, std::uint32_t lane, const Aabb& box) {
    return all_of(load(node.lower_x, lane) <= splat(box.upper.x), splat(box.lower.x) <= load(node.upper_x, lane),
                  load(node.lower_y, lane) <= splat(box.upper.y), splat(box.lower.y) <= load(node.upper_y, lane));
}

HWY_INLINE Mask lanes_within(const Tree::Node& node, std::uint32_t lane, const Aabb& box) {
    return all_of(load(node.upper_x, lane) <= splat(box.upper.x), splat(box.lower.x) <= load(node.lower_x, lane),
                  load(node.upper_y, lane) <= splat(box.upper.y), splat(box.lower.y) <= load(node.lower_y, lane));
}

// Writes the chosen children, and gives their end. It may write all the lanes.
template <class Index>
HWY_INLINE Index* append_children(const Tree::Node& node, std::uint32_t lane, Mask chosen, Index* next) {
    const hn::RebindToUnsigned<FloatTag> tag;
    Column<std::uint32_t> packed;
    hn::Store(hn::Compress(hn::Load(tag, &node.children[lane]), hn::RebindMask(tag, chosen)), tag, packed.data());
    std::memcpy(next, packed.data(), lane_count * sizeof(Index));
    return next + hn::CountTrue(FloatTag(), chosen);
}

void walk_box(const Tree& tree, Tree::NodeIndex root, const Aabb& box, float margin, BoxVisitor& visitor) {
    const Aabb outer = box.grown(safe_margin(box, margin));
    const Aabb inner = box.grown(-safe_margin(box, margin));
    constexpr std::ptrdiff_t batch = most_shapes_per_visit - block_width;
    std::array<ShapeIndex, most_shapes_per_visit> within;
    std::array<ShapeIndex, most_shapes_per_visit> crossing;
    std::array<Tree::NodeIndex, search_stack_size> pending;
    pending[0] = root;
    for (Tree::NodeIndex* top = &pending[1]; top != pending.data();) {
        ShapeIndex* within_end = within.data();
        ShapeIndex* crossing_end = crossing.data();
        while (top != pending.data() && within_end - within.data() <= batch &&
               crossing_end - crossing.data() <= batch) {
            const Tree::NodeIndex index = *--top;
            const Tree::Node& node = tree.node(index);
            if (!tree.holds_shapes(index)) {
                for (std::uint32_t lane = 0; lane < block_width; lane += lane_count)
                    top = append_children(node, lane, lanes_meeting(node, lane, outer), top);
                continue;
            }
            for (std::uint32_t lane = 0; lane < block_width; lane += lane_count) {
                const Mask meets = lanes_meeting(node, lane, outer);
                const Mask inside = lanes_within(node, lane, inner);
                within_end = append_children(node, lane, hn::And(inside, meets), within_end);
                crossing_end = append_children(node, lane, hn::AndNot(inside, meets), crossing_end);
            }
        }
        visitor.visit({within.data(), within_end}, {crossing.data(), crossing_end});
    }
}

// When a moving box begins and ceases to overlap others along one axis, as shares of its path. It errs toward more.
class AxisTimes {
public:
    using Side = Column<float> Tree::Node::*;

    HWY_INLINE AxisTimes(Side lower, Side upper, float low, float high, float travel)
        : first_(travel < 0 ? upper : lower), last_(travel < 0 ? lower : upper), front_(travel < 0 ? low : high),
          back_(travel < 0 ? high : low),
          rate_(std::abs(travel) > 1e-30F ? 1 / travel : (travel < 0 ? -1e30F : 1e30F)) {}

    [[nodiscard]] HWY_INLINE Floats begin(const Tree::Node& node, std::uint32_t lane) const {
        return (load(node.*first_, lane) - splat(front_)) * splat(rate_ * (1 - rounding_share));
    }
    [[nodiscard]] HWY_INLINE Floats end(const Tree::Node& node, std::uint32_t lane) const {
        return (load(node.*last_, lane) - splat(back_)) * splat(rate_ * (1 + rounding_share));
    }

private:
    Side first_;
    Side last_;
    float front_;
    float back_;
    float rate_;
};

constexpr std::int32_t time_bits = INT32_MAX - (block_width - 1);

struct PendingChild {
    float time;
    std::uint32_t child;
};

// Pushes the children whose bits are set, with the earliest on top. Each one's place is the number that come later,
// which takes no branch. The lane, in the low bits of the time, makes every key differ.
HWY_INLINE PendingChild* push_by_time(const Tree::Node& node, const Column<std::int32_t>& keys, std::uint32_t bits,
                                      PendingChild* const base) {
    PendingChild* top = base;
    for (; bits != 0; bits &= bits - 1, ++top) {
        const auto chosen = static_cast<std::uint32_t>(std::countr_zero(bits));
        std::size_t later = 0;
        for (std::uint32_t lane = 0; lane < block_width; lane += lane_count)
            later += hn::CountTrue(IntTag(), hn::Load(IntTag(), &keys[lane]) > hn::Set(IntTag(), keys[chosen]));
        base[later] = {std::bit_cast<float>(keys[chosen] & time_bits), node.children[chosen]};
    }
    return top;
}

void walk_path(const Tree& tree, Tree::NodeIndex root, const Aabb& box, const Vec& translation, float margin,
               PathVisitor& visitor) {
    const Aabb outer = box.grown(safe_margin(box, margin));
    const AxisTimes x(&Tree::Node::lower_x, &Tree::Node::upper_x, outer.lower.x, outer.upper.x, translation.x);
    const AxisTimes y(&Tree::Node::lower_y, &Tree::Node::upper_y, outer.lower.y, outer.upper.y, translation.y);
    std::array<PendingChild, search_stack_size> pending;
    pending[0] = {0, raw(root)};
    for (PendingChild* top = &pending[1]; top != pending.data();) {
        if ((--top)->time > visitor.limit) continue;
        const auto index = index_at<Tree::NodeIndex>(top->child);
        const Tree::Node& node = tree.node(index);
        Column<std::int32_t> keys;
        std::uint32_t bits = 0;
        for (std::uint32_t lane = 0; lane < block_width; lane += lane_count) {
            const Floats begin = max(max(x.begin(node, lane), y.begin(node, lane)), zero());
            const Floats end = min(min(x.end(node, lane), y.end(node, lane)), splat(visitor.limit));
            const Ints key = hn::Or(hn::And(as_ints(begin), hn::Set(IntTag(), time_bits)),
                                    hn::Iota(IntTag(), static_cast<std::int32_t>(lane)));
            hn::Store(hn::IfThenElse(hn::RebindMask(IntTag(), begin <= end), key, hn::Set(IntTag(), -1)), IntTag(),
                      &keys[lane]);
            bits |= bits_of(begin <= end) << lane;
        }
        PendingChild* end = push_by_time(node, keys, bits, top);
        if (!tree.holds_shapes(index)) {
            top = end;
            continue;
        }
        while (end != top && (--end)->time <= visitor.limit) visitor.visit(index_at<ShapeIndex>(end->child));
    }
}

} // namespace
} // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

void search_box(Simd simd, const Tree& tree, Tree::NodeIndex root, const Aabb& box, float margin, BoxVisitor& visitor) {
    if (root != no_index<Tree::NodeIndex>) CAIRN_KERNEL(simd, walk_box)(tree, root, box, margin, visitor);
}

void search_path(Simd simd, const Tree& tree, Tree::NodeIndex root, const Aabb& box, Vec translation, float margin,
                 PathVisitor& visitor) {
    if (root != no_index<Tree::NodeIndex>) CAIRN_KERNEL(simd, walk_path)(tree, root, box, translation, margin, visitor);
}

} // namespace cairn::detail
#endif
