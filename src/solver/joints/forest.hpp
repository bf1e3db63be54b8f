#pragma once

#include "core/union_find.hpp"
#include "solver/lane.hpp"
#include "solver/twist.hpp"

namespace cairn::detail {

// Solves a spanning forest of a batch's joints exactly, in linear time: an LDL^T factoring of J M^-1 J^T that takes the
// leaves first, and so has no fill. A chain then bears any load, where the iterations would pass it on a link at a
// time. Joints that close loops, weak motors and contacts are left to the iterations, which start from this result.
class JointForest {
public:
    explicit JointForest(Allocator allocator)
        : candidates_(allocator), unsorted_(allocator), groups_(allocator), links_(allocator), edges_(allocator),
          branches_(allocator), leaves_(allocator), nodes_(allocator), rows_(allocator) {}

    // Once a step, after the warm start. Prefers the most loaded joints, and gives the number of islands that have any.
    std::uint32_t choose(const BatchView& view);

    // Changes the velocities and the joints' impulses.
    void solve(const BatchView& view);

private:
    // A long beam of light links with a heavy tip is 1e8 times as hard to turn as one link, which floats would lose.
    using Twist = TwistOf<double>;

    struct Candidate {
        Lane at;
        std::uint32_t rank = 0; // 0 for the greatest load.
    };

    // A joint, from the end that is nearer the leaves. Static and kinematic bodies are leaves, so a bridge is a tree.
    struct Edge {
        Lane at;
        Slot child{};
        Slot parent{};
    };

    // The joints of a body that are not yet in `edges_`.
    struct Branches {
        std::uint32_t count = 0;
        std::uint32_t link = 0; // The exclusive or of their positions in `links_`: the last one's, once it is alone.
    };

    // A body, as it answers to impulses with the joints below it holding.
    struct Node {
        std::array<Twist, 3> inverse_mass; // A symmetric matrix.
        Twist velocity;
        Twist impulse;            // From the joints above it, and those beside that come later.
        bool is_anchored = false; // It is fixed, or jointed to a fixed body from below.
    };

    struct TreeRow {
        Twist on_child; // The Jacobian.
        Twist on_parent;
        Twist child_kick; // The velocities that a unit impulse gives, with the earlier rows holding.
        Twist parent_kick;
        double mass = 0;
        double change = 0; // Of the impulse, if no later row had one.
        std::uint32_t edge = 0;
        std::uint32_t index = 0; // Among its joint's rows.
    };

    void list_candidates(const BatchView& view);
    void order_from_leaves();
    void factor(const BatchView& view);
    void factor_edge(const BatchView& view, std::uint32_t position);

    Array<Candidate> candidates_;
    Array<Candidate> unsorted_;
    UnionFind groups_;
    Array<Edge> links_; // Between dynamic bodies, in no order.
    Array<Edge> edges_; // Each after all that are below it.
    Table<Slot, Branches> branches_;
    Array<Slot> leaves_;
    Table<Slot, Node> nodes_;
    Array<TreeRow> rows_;
    std::size_t row_count_ = 0;
};

} // namespace cairn::detail
