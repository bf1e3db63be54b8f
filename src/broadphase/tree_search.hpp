// Searches for the world's queries. They keep all that they need on the stack, so any number can run at once.
#pragma once

#include <span>

#include "broadphase/tree.hpp"

namespace cairn::detail {

inline constexpr std::size_t most_shapes_per_visit = 5 * block_width; // In each list.

class BoxVisitor {
public:
    // Shapes whose boxes lie wholly in the box, and those whose boxes cross its outline.
    virtual void visit(std::span<const ShapeIndex> within, std::span<const ShapeIndex> crossing) = 0;

protected:
    ~BoxVisitor() = default;
};

// Visits the shapes whose boxes, grown by `margin`, overlap the box: some at a time, in no fixed order.
void search_box(Simd simd, const Tree& tree, Tree::NodeIndex root, const Aabb& box, float margin, BoxVisitor& visitor);

class PathVisitor {
public:
    virtual void visit(ShapeIndex shape) = 0;

    // The share of the path that is still of interest. `visit` may lower it; below 0 ends the search.
    float limit = 1;

protected:
    ~PathVisitor() = default;
};

// Visits the shapes whose boxes, grown by `margin`, the box meets as it moves: roughly the nearest first.
void search_path(Simd simd, const Tree& tree, Tree::NodeIndex root, const Aabb& box, Vec translation, float margin,
                 PathVisitor& visitor);

} // namespace cairn::detail
