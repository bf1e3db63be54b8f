#include "broadphase/tree.hpp"

#include <algorithm>
#include <array>

namespace cairn::detail {
namespace {

constexpr float greatest_stretch = 1.1F;

// Of all 16, by halves, which a compiler turns into vector instructions.
template <class Pick>
float pick_of(const Column<float>& values, Pick pick) {
    std::array<float, 4> four{};
    for (std::size_t i = 0; i < four.size(); ++i)
        four[i] = pick(pick(values[i], values[i + 4]), pick(values[i + 8], values[i + 12]));
    return pick(pick(four[0], four[2]), pick(four[1], four[3]));
}

Tree::Place place_of(Tree::NodeIndex node, std::uint32_t lane) {
    return index_at<Tree::Place>(raw(node) * std::size_t{block_width} + lane);
}

Tree::NodeIndex node_of(Tree::Place place) {
    return index_at<Tree::NodeIndex>(raw(place) / block_width);
}

std::uint32_t lane_of(Tree::Place place) {
    return raw(place) % block_width;
}

// Orders the entries along an axis, and gives the cut that leaves the two sides the least perimeter.
template <class Entries>
std::uint32_t best_cut(Entries& entries) {
    Entries best = entries;
    std::uint32_t cut = size32(entries) / 2;
    float least = Aabb::huge;
    for (const int axis : {0, 1}) {
        std::ranges::sort(entries, {},
                          [axis](const auto& entry) { return entry.box.lower[axis] + entry.box.upper[axis]; });
        std::array<Aabb, block_width + 2> from{};
        for (std::uint32_t i = size32(entries); i-- > 0;) from[i] = from[i + 1].united(entries[i].box);
        Aabb before;
        const float least_before = least;
        for (std::uint32_t count = 1; count + Tree::fewest_children < entries.size(); ++count) {
            before = before.united(entries[count - 1].box);
            const float cost = before.half_perimeter() * static_cast<float>(count) +
                               from[count].half_perimeter() * static_cast<float>(entries.size() - count);
            if (count > Tree::fewest_children && cost < least) {
                least = cost;
                cut = count;
            }
        }
        if (least < least_before) best = entries;
    }
    entries = best;
    return cut;
}

} // namespace

void Tree::insert(NodeIndex& root, ShapeIndex shape, const Aabb& box) {
    grow(places_, raw(shape) + std::size_t{1});
    if (root == no_index<NodeIndex>) root = make_node(0);
    insert_at_height(root, {box, raw(shape)}, 0);
}

void Tree::remove(NodeIndex& root, ShapeIndex shape) {
    remove_at(root, places_[shape]);
}

bool Tree::move_in_leaf(ShapeIndex shape, const Aabb& box) {
    const NodeIndex leaf = leaf_of(shape);
    if (!is_root(leaf) && !box_at(links_[leaf].parent).contains(box)) return false;
    set_box(places_[shape], box);
    return true;
}

void Tree::move(ShapeIndex shape, const Aabb& box) {
    if (move_in_leaf(shape, box)) return;
    const Place place = places_[shape];
    set_box(place, box);
    if (stretch(node_of(place))) return;
    remove_at(root_, place);
    insert_at_height(root_, {box, raw(shape)}, 0);
}

// Lets the boxes above a leaf follow it, as they should where its shapes move together. False where one would spread.
bool Tree::stretch(NodeIndex leaf) {
    for (NodeIndex node = leaf; !is_root(node); node = node_of(links_[node].parent)) {
        const Aabb bounds = bounds_of(node);
        if (bounds.half_perimeter() > greatest_stretch * links_[node].girth) return false;
        const Place place = links_[node].parent;
        set_box(place, bounds);
        if (is_root(node_of(place)) || box_at(links_[node_of(place)].parent).contains(bounds)) break;
    }
    return true;
}

void Tree::set_bounds(NodeIndex index, const Aabb& bounds) {
    set_box(links_[index].parent, bounds);
    links_[index].girth = bounds.half_perimeter();
}

Tree::NodeIndex Tree::make_node(std::uint16_t height) {
    auto index = index_at<NodeIndex>(nodes_.size());
    if (!free_nodes_.empty()) {
        index = free_nodes_.back();
        free_nodes_.pop_back();
    }
    reset_rows(index, nodes_, links_);
    links_[index].height = height;
    clear_node(index);
    return index;
}

void Tree::clear_node(NodeIndex index) {
    for (std::uint32_t lane = 0; lane < block_width; ++lane) set_box(place_of(index, lane), {});
    links_[index].count = 0;
}

Aabb Tree::box_at(Place place) const {
    const Node& node = nodes_[node_of(place)];
    const std::uint32_t lane = lane_of(place);
    return {{node.lower_x[lane], node.lower_y[lane]}, {node.upper_x[lane], node.upper_y[lane]}};
}

void Tree::set_box(Place place, const Aabb& box) {
    Node& node = nodes_[node_of(place)];
    const std::uint32_t lane = lane_of(place);
    node.lower_x[lane] = box.lower.x;
    node.lower_y[lane] = box.lower.y;
    node.upper_x[lane] = box.upper.x;
    node.upper_y[lane] = box.upper.y;
}

Tree::Entry Tree::entry_at(Place place) const {
    return {box_at(place), nodes_[node_of(place)].children[lane_of(place)]};
}

void Tree::put(Place place, const Entry& entry) {
    set_box(place, entry.box);
    nodes_[node_of(place)].children[lane_of(place)] = entry.child;
    if (holds_shapes(node_of(place))) {
        places_[index_at<ShapeIndex>(entry.child)] = place;
    } else {
        links_[index_at<NodeIndex>(entry.child)].parent = place;
    }
}

void Tree::append(NodeIndex index, const Entry& entry) {
    put(place_of(index, links_[index].count++), entry);
}

Aabb Tree::bounds_of(NodeIndex index) const {
    const Node& node = nodes_[index];
    const auto least = [](float a, float b) { return a < b ? a : b; };
    const auto most = [](float a, float b) { return a > b ? a : b; };
    return {{pick_of(node.lower_x, least), pick_of(node.lower_y, least)},
            {pick_of(node.upper_x, most), pick_of(node.upper_y, most)}};
}

// The child whose perimeter the box would grow the least; among those that hold it already, the smallest.
Tree::Place Tree::cheapest_child(NodeIndex index, const Aabb& box) const {
    const Node& node = nodes_[index];
    Column<float> costs;
    for (std::uint32_t lane = 0; lane < block_width; ++lane) {
        const float now = (node.upper_x[lane] - node.lower_x[lane]) + (node.upper_y[lane] - node.lower_y[lane]);
        const float then = (std::max(node.upper_x[lane], box.upper.x) - std::min(node.lower_x[lane], box.lower.x)) +
                           (std::max(node.upper_y[lane], box.upper.y) - std::min(node.lower_y[lane], box.lower.y));
        costs[lane] = then - now * 0.9F;
    }
    std::uint32_t best = 0;
    float least = costs[0];
    for (std::uint32_t lane = 1; lane < links_[index].count; ++lane) {
        best = costs[lane] < least ? lane : best;
        least = std::min(least, costs[lane]);
    }
    return place_of(index, best);
}

void Tree::insert_at_height(NodeIndex& root, const Entry& entry, std::uint16_t height) {
    NodeIndex index = root;
    while (links_[index].height > height) {
        const Place place = cheapest_child(index, entry.box);
        const Entry child = entry_at(place);
        index = index_at<NodeIndex>(child.child);
        set_bounds(index, child.box.united(entry.box));
    }
    add_or_split(root, index, entry);
}

// The boxes above the node hold the entry already.
void Tree::add_or_split(NodeIndex& root, NodeIndex index,
                        const Entry& entry) { // NOLINT(misc-no-recursion): as deep as the tree
    if (links_[index].count < block_width) return append(index, entry);

    std::array<Entry, block_width + 1> entries{entry};
    for (std::uint32_t lane = 0; lane < block_width; ++lane) entries[lane + 1] = entry_at(place_of(index, lane));
    const std::uint32_t cut = best_cut(entries);
    const NodeIndex sibling = make_node(links_[index].height);
    clear_node(index);
    for (std::uint32_t i = 0; i < entries.size(); ++i) append(i < cut ? index : sibling, entries[i]);

    if (index == root) {
        root = make_node(static_cast<std::uint16_t>(links_[index].height + 1));
        append(root, {{}, raw(index)});
    }
    set_bounds(index, bounds_of(index));
    links_[sibling].girth = bounds_of(sibling).half_perimeter();
    add_or_split(root, node_of(links_[index].parent), {bounds_of(sibling), raw(sibling)});
}

void Tree::remove_at(NodeIndex& root, Place place) { // NOLINT(misc-no-recursion): as deep as the tree
    const NodeIndex index = node_of(place);
    const Place last = place_of(index, --links_[index].count);
    if (place != last) put(place, entry_at(last));
    set_box(last, {});
    const Link link = links_[index];

    if (index == root) {
        if (link.count > (link.height == 0 ? 0 : 1)) return;
        root = link.height == 0 ? no_index<NodeIndex> : index_at<NodeIndex>(nodes_[index].children[0]);
        if (link.height > 0) links_[root].parent = no_index<Place>;
        free_nodes_.push_back(index);
    } else if (link.count < fewest_children) {
        // The node is dissolved, and its children find better homes.
        std::array<Entry, fewest_children - 1> orphans{};
        for (std::uint32_t lane = 0; lane < orphans.size(); ++lane) orphans[lane] = entry_at(place_of(index, lane));
        free_nodes_.push_back(index);
        remove_at(root, link.parent);
        for (const Entry& orphan : orphans) insert_at_height(root, orphan, link.height);
    } else {
        for (NodeIndex node = index; !is_root(node); node = node_of(links_[node].parent))
            set_bounds(node, bounds_of(node));
    }
}

} // namespace cairn::detail
