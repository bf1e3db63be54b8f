#pragma once

#include <cstdint>
#include <span>

#include <cairn/settings.hpp>

#include "body/cores.hpp"
#include "core/table.hpp"
#include "geometry/aabb.hpp"

namespace cairn::detail {

// An R-tree of boxes, a block wide, so that one comparison in lanes tests all of a node's children.
// An edit costs a path from the root, and nothing is ever rebuilt. Its layout never affects a result.
// Several trees can share one's nodes, where the caller keeps a root for each.
class Tree {
public:
    explicit Tree(Allocator allocator)
        : nodes_(allocator), links_(allocator), free_nodes_(allocator), places_(allocator) {}

    enum class NodeIndex : std::uint32_t {};

    // A lane of a node: node * block_width + lane.
    enum class Place : std::uint32_t {};

    struct Node {
        Column<float> lower_x;
        Column<float> lower_y;
        Column<float> upper_x;
        Column<float> upper_y;
        Column<std::uint32_t> children; // Shapes at height 0, and nodes above that.
    };

    struct Link {
        Place parent = no_index<Place>;
        std::uint16_t count = 0;
        std::uint16_t height = 0;
        float girth = 0; // The half perimeter of its box, when it last gained or lost a child.
    };

    // Every node but the root has at least this many children, which bounds the height.
    static constexpr std::uint32_t fewest_children = 4;
    static constexpr std::uint32_t greatest_height = 16;

    void insert(ShapeIndex shape, const Aabb& box) { insert(root_, shape, box); }
    void remove(ShapeIndex shape) { remove(root_, shape); }
    void move(ShapeIndex shape, const Aabb& box);
    // Does nothing, and gives false, unless the leaf's box holds this one. Threads may call it for different shapes.
    [[nodiscard]] bool move_in_leaf(ShapeIndex shape, const Aabb& box);

    // An empty tree has no root.
    void insert(NodeIndex& root, ShapeIndex shape, const Aabb& box);
    void remove(NodeIndex& root, ShapeIndex shape);

    // Appends the shapes whose boxes overlap `box`, in no fixed order.
    void query(Simd simd, const Aabb& box, Array<ShapeIndex>& found) const { query(simd, root_, box, found); }
    void query(Simd simd, NodeIndex root, const Aabb& box, Array<ShapeIndex>& found) const;

    [[nodiscard]] Aabb box_of(ShapeIndex shape) const { return box_at(places_[shape]); }
    [[nodiscard]] Aabb bounds_of(NodeIndex index) const;

    [[nodiscard]] std::uint32_t node_extent() const { return size32(nodes_); }
    [[nodiscard]] NodeIndex leaf_of(ShapeIndex shape) const {
        return index_at<NodeIndex>(raw(places_[shape]) / block_width);
    }
    [[nodiscard]] std::span<const std::uint32_t> children_of(NodeIndex index) const {
        return {nodes_[index].children.data(), links_[index].count};
    }

    [[nodiscard]] bool empty() const { return root_ == no_index<NodeIndex>; }
    [[nodiscard]] NodeIndex root() const { return root_; }
    [[nodiscard]] const Node& node(NodeIndex index) const { return nodes_[index]; }
    [[nodiscard]] bool holds_shapes(NodeIndex index) const { return links_[index].height == 0; }

    static auto fields(auto& self) {
        return std::tie(self.nodes_, self.links_, self.free_nodes_, self.places_, self.root_);
    }

private:
    struct Entry {
        Aabb box;
        std::uint32_t child = 0;
    };

    [[nodiscard]] NodeIndex make_node(std::uint16_t height);
    void clear_node(NodeIndex index);
    [[nodiscard]] Aabb box_at(Place place) const;
    void set_box(Place place, const Aabb& box);
    [[nodiscard]] Entry entry_at(Place place) const;
    void put(Place place, const Entry& entry);
    void append(NodeIndex index, const Entry& entry);
    [[nodiscard]] bool is_root(NodeIndex index) const { return links_[index].parent == no_index<Place>; }
    [[nodiscard]] Place cheapest_child(NodeIndex index, const Aabb& box) const;
    void insert_at_height(NodeIndex& root, const Entry& entry, std::uint16_t height);
    void add_or_split(NodeIndex& root, NodeIndex index, const Entry& entry);
    void remove_at(NodeIndex& root, Place place);
    void set_bounds(NodeIndex index, const Aabb& bounds);
    [[nodiscard]] bool stretch(NodeIndex leaf);

    Table<NodeIndex, Node> nodes_;
    Table<NodeIndex, Link> links_;
    Array<NodeIndex> free_nodes_;
    Table<ShapeIndex, Place> places_;
    NodeIndex root_ = no_index<NodeIndex>;
};

} // namespace cairn::detail
