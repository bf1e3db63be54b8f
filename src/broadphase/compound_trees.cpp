#include "broadphase/compound_trees.hpp"

namespace cairn::detail {

void CompoundTrees::add(BodyIndex body, ShapeIndex shape, const Aabb& box) {
    if (find(body) == nullptr)
        compounds_.insert(std::ranges::lower_bound(compounds_, body, {}, &Compound::body),
                          {.bounds = {}, .body = body});
    grow(neighbours_, raw(shape) + std::size_t{1});
    tree_.insert(of(body).root, shape, box);
    measure(of(body));
}

void CompoundTrees::remove(BodyIndex body, ShapeIndex shape) {
    Compound& compound = of(body);
    tree_.remove(compound.root, shape);
    if (compound.root != no_index<Tree::NodeIndex>) return measure(compound);
    compounds_.erase(compounds_.begin() + (&compound - compounds_.data()));
}

// `Tree::move` would leave the bounds loose, by an amount that depends on past edits.
void CompoundTrees::move(BodyIndex body, ShapeIndex shape, const Aabb& box) {
    if (tree_.box_of(shape) != box) {
        tree_.remove(of(body).root, shape);
        tree_.insert(of(body).root, shape, box);
    }
    measure(of(body));
}

void CompoundTrees::measure(Compound& compound) {
    compound.bounds = tree_.bounds_of(compound.root);
    compound.changed = true;
}

void CompoundTrees::note_proxy(BodyIndex body, ShapeIndex shape) {
    const ShapeIndex next = std::exchange(of(body).first_proxy, shape);
    neighbours_[shape] = {no_index<ShapeIndex>, next};
    if (next != no_index<ShapeIndex>) neighbours_[next].previous = shape;
}

void CompoundTrees::forget_proxy(BodyIndex body, ShapeIndex shape) {
    const auto [previous, next] = neighbours_[shape];
    (previous == no_index<ShapeIndex> ? of(body).first_proxy : neighbours_[previous].next) = next;
    if (next != no_index<ShapeIndex>) neighbours_[next].previous = previous;
}

} // namespace cairn::detail
