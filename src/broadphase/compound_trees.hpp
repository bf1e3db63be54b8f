#pragma once

#include <algorithm>
#include <utility>

#include "broadphase/tree.hpp"

namespace cairn::detail {

// A tree for each moving body of many shapes, in that body's own frame, so that moving it changes no box there. Only
// those of its shapes that are near something else have a proxy: a box in the broadphase.
class CompoundTrees {
public:
    explicit CompoundTrees(Allocator allocator) : tree_(allocator), compounds_(allocator), neighbours_(allocator) {}

    struct Compound {
        Aabb bounds; // In the body's frame.
        BodyIndex body{};
        Tree::NodeIndex root = no_index<Tree::NodeIndex>;
        ShapeIndex first_proxy = no_index<ShapeIndex>;
        bool changed = true; // It has moved or been edited since its proxies were chosen.
    };

    // By their bodies' indices.
    [[nodiscard]] std::span<const Compound> all() const { return compounds_; }
    [[nodiscard]] const Tree& tree() const { return tree_; }

    // Null for a body that has no tree.
    [[nodiscard]] const Compound* find(BodyIndex body) const {
        if (compounds_.empty()) return nullptr;
        const auto found = std::ranges::lower_bound(compounds_, body, {}, &Compound::body);
        return found != compounds_.end() && found->body == body ? &*found : nullptr;
    }

    // A body gets its tree with the first shape, and loses it with the last.
    void add(BodyIndex body, ShapeIndex shape, const Aabb& box);
    void remove(BodyIndex body, ShapeIndex shape);
    void move(BodyIndex body, ShapeIndex shape, const Aabb& box);

    // Does nothing for a body that has no tree. Threads may call it at once, for different bodies.
    void set_changed(BodyIndex body, bool changed = true) {
        if (find(body) != nullptr) of(body).changed = changed;
    }

    void note_proxy(BodyIndex body, ShapeIndex shape);
    void forget_proxy(BodyIndex body, ShapeIndex shape);

    // In no fixed order. `visit` may forget the proxy that it is given.
    template <class Visit>
    void for_each_proxy(const Compound& compound, Visit visit) const {
        for (ShapeIndex shape = compound.first_proxy; shape != no_index<ShapeIndex>;)
            visit(std::exchange(shape, neighbours_[shape].next));
    }

    static auto fields(auto& self) { return std::tie(self.tree_, self.compounds_, self.neighbours_); }

private:
    struct Neighbours {
        ShapeIndex previous = no_index<ShapeIndex>;
        ShapeIndex next = no_index<ShapeIndex>;
    };

    [[nodiscard]] Compound& of(BodyIndex body) {
        return *std::ranges::lower_bound(compounds_, body, {}, &Compound::body);
    }
    void measure(Compound& compound);

    Tree tree_;
    Array<Compound> compounds_;
    Table<ShapeIndex, Neighbours> neighbours_;
};

} // namespace cairn::detail
