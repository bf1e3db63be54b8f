#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "broadphase/shape_pair.hpp"
#include "broadphase/tree.hpp"
#include "core/index_set.hpp"

namespace cairn::detail {

// A snapshot leaves this one out, as it would cost in proportion to the level.
struct StaticTree : Tree {
    using Tree::Tree;
};

// Keeps a box for each shape, and reports the pairs that begin to overlap. Only a box that changes costs anything.
// A pair is new where its boxes overlap now and did not at the last commit, so no set of pairs is needed.
class Broadphase {
public:
    explicit Broadphase(Allocator allocator)
        : static_tree_(allocator), moving_tree_(allocator), boxes_(allocator), committed_boxes_(allocator),
          layers_(allocator), changed_(allocator), moved_(allocator) {}

    // Static shapes do not pair with each other.
    enum class Layer : std::uint8_t { Absent, Static, Moving };

    // Shapes that share a leaf are looked up together.
    struct Leaf {
        Tree::NodeIndex node{};
        Layer layer = Layer::Absent;
    };

    struct Changes {
        Allocator allocator;
        Array<Leaf> leaves{allocator};
        IndexSet<Tree::NodeIndex> seen{allocator}; // Static leaves are odd here.
    };

    // One thread's scratch.
    struct Search {
        Allocator allocator;
        Array<ShapeIndex> changed{allocator};
        Array<ShapeIndex> found{allocator};
        Array<ShapePair> pairs{allocator};
    };

    // Makes room for the shapes below `count`.
    void cover(std::size_t count);

    void add(ShapeIndex shape, Layer layer, const Aabb& box);
    // Adds a shape as another broadphase had it. Where it had changed, `committed` is its box at the last commit.
    void reinstate(ShapeIndex shape, Layer layer, const Aabb& box, const std::optional<Aabb>& committed);
    // The caller forgets the shape's pairs. They are reported again if it is added again.
    void remove(ShapeIndex shape);
    // Has every pair of the shape reported again, those that the caller has too.
    void report_again(ShapeIndex shape);
    // Moving a box has three parts. Threads may call `set_box` at once, for different shapes: it gives false where the
    // box has left its leaf. One thread then notes each, and the trees follow at `update_trees` or the next other edit.
    [[nodiscard]] bool set_box(ShapeIndex shape, const Aabb& box);
    void note_move(ShapeIndex shape, bool in_its_leaf);
    void update_trees();
    [[nodiscard]] bool trees_are_behind() const { return !moved_.empty(); }

    [[nodiscard]] const Aabb& box(ShapeIndex shape) const { return boxes_[shape]; }
    [[nodiscard]] const Table<ShapeIndex, Aabb>& boxes() const { return boxes_; }
    [[nodiscard]] const Aabb& committed_box(ShapeIndex shape) const { return committed_boxes_[shape]; }
    [[nodiscard]] Layer layer(ShapeIndex shape) const { return layers_[shape]; }
    [[nodiscard]] bool overlap(ShapeIndex a, ShapeIndex b) const { return boxes_[a].overlaps(boxes_[b]); }
    [[nodiscard]] const Tree& static_tree() const { return static_tree_; }
    [[nodiscard]] const Tree& moving_tree() const { return moving_tree_; }

    // The shapes that were added or moved since the last commit.
    [[nodiscard]] const IndexSet<ShapeIndex>& changed() const { return changed_; }

    // Lists the leaves that hold changed shapes.
    void list_changes(Changes& changes);
    // Lists a leaf's changed shapes, and all that are near them. The caller may drop those that it has no use for.
    void find_neighbours(Simd simd, const Leaf& leaf, Search& search) const;
    // Then lists their new pairs; over all the leaves, each pair once.
    void find_new_pairs(Simd simd, Search& search) const;
    // The caller has the new pairs, and forgets those that no longer overlap.
    void commit();

    // After these shapes have been given other layers and boxes. `were_static` are those of them that the tree holds.
    // Leaves `shapes` empty.
    void mend_static_tree(std::span<const ShapeIndex> were_static, IndexSet<ShapeIndex>& shapes);

    static auto fields(auto& self) {
        return std::tie(self.static_tree_, self.moving_tree_, self.boxes_, self.committed_boxes_, self.layers_,
                        self.changed_, self.moved_);
    }

private:
    [[nodiscard]] Tree& tree_of(ShapeIndex shape) {
        return layers_[shape] == Layer::Static ? static_tree_ : moving_tree_;
    }

    StaticTree static_tree_;
    Tree moving_tree_;
    Table<ShapeIndex, Aabb> boxes_;
    Table<ShapeIndex, Aabb> committed_boxes_;
    Table<ShapeIndex, Layer> layers_;
    IndexSet<ShapeIndex> changed_;
    Array<ShapeIndex> moved_; // They have left their leaves.
};

} // namespace cairn::detail
