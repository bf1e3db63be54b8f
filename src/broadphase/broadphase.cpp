#include "broadphase/broadphase.hpp"

#include <algorithm>
#include <array>

#include "broadphase/new_overlaps.hpp"

namespace cairn::detail {

void Broadphase::cover(std::size_t count) {
    grow(boxes_, count);
    grow(committed_boxes_, count);
    grow(layers_, count);
    changed_.cover(count);
}

void Broadphase::add(ShapeIndex shape, Layer layer, const Aabb& box) {
    update_trees();
    layers_[shape] = layer;
    boxes_[shape] = box;
    tree_of(shape).insert(shape, box);
    changed_.insert(shape);
}

void Broadphase::reinstate(ShapeIndex shape, Layer layer, const Aabb& box, const std::optional<Aabb>& committed) {
    add(shape, layer, box);
    committed_boxes_[shape] = committed.value_or(box);
    changed_.set(shape, committed.has_value());
}

void Broadphase::remove(ShapeIndex shape) {
    if (layers_[shape] == Layer::Absent) return;
    update_trees();
    tree_of(shape).remove(shape);
    layers_[shape] = Layer::Absent;
    boxes_[shape] = committed_boxes_[shape] = {};
    changed_.erase(shape);
}

void Broadphase::report_again(ShapeIndex shape) {
    if (layers_[shape] == Layer::Absent) return;
    committed_boxes_[shape] = {};
    changed_.insert(shape);
}

bool Broadphase::set_box(ShapeIndex shape, const Aabb& box) {
    boxes_[shape] = box;
    return tree_of(shape).move_in_leaf(shape, box);
}

void Broadphase::note_move(ShapeIndex shape, bool in_its_leaf) {
    if (!in_its_leaf) moved_.push_back(shape);
    changed_.insert(shape);
}

void Broadphase::update_trees() {
    for (const ShapeIndex shape : moved_) tree_of(shape).move(shape, boxes_[shape]);
    moved_.clear();
}

void Broadphase::list_changes(Changes& changes) {
    update_trees();
    changes.leaves.clear();
    changes.seen.cover(2 * std::size_t{std::max(static_tree_.node_extent(), moving_tree_.node_extent())});
    changed_.for_each([&](ShapeIndex shape) {
        const bool is_static = layers_[shape] == Layer::Static;
        const Tree::NodeIndex leaf = (is_static ? static_tree_ : moving_tree_).leaf_of(shape);
        changes.seen.insert(index_at<Tree::NodeIndex>(2 * raw(leaf) + (is_static ? 1 : 0)));
    });
    changes.seen.drain([&](Tree::NodeIndex key) {
        changes.leaves.push_back(
            {index_at<Tree::NodeIndex>(raw(key) / 2), raw(key) % 2 == 1 ? Layer::Static : Layer::Moving});
    });
}

void Broadphase::find_neighbours(Simd simd, const Leaf& leaf, Search& search) const {
    std::array<ShapeIndex, block_width> shapes{};
    std::size_t count = 0;
    for (const std::uint32_t child :
         (leaf.layer == Layer::Static ? static_tree_ : moving_tree_).children_of(leaf.node)) {
        shapes[count] = index_at<ShapeIndex>(child);
        count += static_cast<std::size_t>(changed_.contains(shapes[count]));
    }
    search.changed.assign(shapes.data(), shapes.data() + count);
    Aabb bounds;
    for (const ShapeIndex shape : search.changed) bounds = bounds.united(boxes_[shape]);
    search.found.clear();
    moving_tree_.query(simd, bounds, search.found);
    if (leaf.layer == Layer::Moving) static_tree_.query(simd, bounds, search.found);
}

void Broadphase::find_new_pairs(Simd simd, Search& search) const {
    search.pairs.clear();
    find_new_overlaps(simd, boxes_, committed_boxes_, search.changed, search.found, search.pairs);
    std::size_t count = 0;
    for (const auto [shape, other] : search.pairs) {
        // Two changed shapes find each other, and the lower one reports it.
        if (other > shape || !changed_.contains(other))
            search.pairs[count++] = {std::min(shape, other), std::max(shape, other)};
    }
    search.pairs.resize(count);
}

void Broadphase::mend_static_tree(std::span<const ShapeIndex> were_static, IndexSet<ShapeIndex>& shapes) {
    const auto is_static = [&](ShapeIndex shape) {
        return raw(shape) < layers_.size() && layers_[shape] == Layer::Static;
    };
    for (const ShapeIndex shape : were_static) {
        if (is_static(shape) && static_tree_.box_of(shape) == boxes_[shape]) {
            shapes.erase(shape);
        } else {
            static_tree_.remove(shape);
        }
    }
    shapes.drain([&](ShapeIndex shape) {
        if (is_static(shape)) static_tree_.insert(shape, boxes_[shape]);
    });
}

void Broadphase::commit() {
    changed_.for_each([this](ShapeIndex shape) { committed_boxes_[shape] = boxes_[shape]; });
    changed_.clear();
}

} // namespace cairn::detail
