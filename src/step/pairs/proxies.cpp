#include "step/pairs/proxies.hpp"

#include "body/placement.hpp"
#include "world/boxes.hpp"
#include "world/filters.hpp"

namespace cairn::detail {

// A body with a tree, on its path through the step.
class ProxyStage::SweptCompound : public CompoundTrees::Compound {
public:
    SweptCompound(const State& state, const Compound& compound)
        : Compound(compound), placement_(Placement::cached(state.motions, body)),
          local_center_(state.motions.frames[body].local_center), angle_(std::abs(state.motions.sweeps[body].angle)),
          travel_(state.motions.sweeps[body].travel),
          skin_(state.motions.sweeps[body].slack + state.tolerances().margin) {}

    // Holds all the places to which the step takes a box of the body's frame.
    [[nodiscard]] Aabb swept(const Aabb& local) const {
        const Aabb start = placement_.to_world(local.grown(arc_of(local))).grown(skin_);
        return start.united({start.lower + travel_, start.upper + travel_});
    }

    // Holds all the points of the body's frame that the step may take into a box of the world's.
    [[nodiscard]] Aabb reaching(const Aabb& box) const {
        const Aabb local = placement_.to_local(box.united({box.lower - travel_, box.upper - travel_}).grown(skin_));
        return local.grown(arc_of(local));
    }

private:
    // No turn moves a point by more than twice its radius.
    [[nodiscard]] float arc_of(const Aabb& local) const {
        return angle_ == 0 ? 0 : std::min(angle_, 2.0F) * reach_of(local, local_center_);
    }

    Placement placement_;
    Vec local_center_;
    float angle_;
    Vec travel_;
    float skin_;
};

// A turned box has wide bounds, so the two are compared in both frames.
void ProxyStage::look_near(const Editor& editor, const SweptCompound& compound, ShapeIndex other, const Aabb& box) {
    const State& state = editor.state;
    const Tree& tree = state.compound_trees.tree();
    own_.clear();
    tree.query(editor.simd, compound.root, compound.reaching(box), own_);
    for (const ShapeIndex shape : own_) {
        const bool is_news = !wanted_.contains(shape) || !(state.has_proxy(other) || wanted_.contains(other));
        if (!is_news || !compound.swept(tree.box_of(shape)).overlaps(box) || !may_meet(state, shape, other)) continue;
        wanted_.insert(shape);
        if (!state.has_proxy(other)) wanted_.insert(other);
    }
}

void ProxyStage::meet_proxies(const Editor& editor, const SweptCompound& compound, bool with_static) {
    const State& state = editor.state;
    const Broadphase& broadphase = state.broadphase;
    const Aabb bounds = compound.swept(compound.bounds);
    others_.clear();
    broadphase.moving_tree().query(editor.simd, bounds, others_);
    if (with_static) broadphase.static_tree().query(editor.simd, bounds, others_);
    for (const ShapeIndex other : others_) {
        if ((compound.changed || broadphase.changed().contains(other)) && state.cores[other].body != compound.body)
            look_near(editor, compound, other, broadphase.box(other));
    }
}

void ProxyStage::meet_compound(const Editor& editor, const SweptCompound& compound, const SweptCompound& other) {
    const Tree& tree = editor.state.compound_trees.tree();
    others_.clear();
    tree.query(editor.simd, other.root, other.reaching(compound.swept(compound.bounds)), others_);
    for (const ShapeIndex shape : others_) look_near(editor, compound, shape, other.swept(tree.box_of(shape)));
}

void ProxyStage::run(Editor& editor) {
    State& state = editor.state;
    const std::span<const CompoundTrees::Compound> all = state.compound_trees.all();
    if (all.empty()) return;
    state.broadphase.update_trees();
    wanted_.cover(state.shape_slots.extent());
    bool static_changed = false;
    state.broadphase.changed().for_each(
        [&](ShapeIndex shape) { static_changed |= state.broadphase.layer(shape) == Broadphase::Layer::Static; });

    for (const CompoundTrees::Compound& each : all) {
        if (!each.changed && state.broadphase.changed().empty()) continue;
        const SweptCompound compound(state, each);
        meet_proxies(editor, compound, each.changed || static_changed);
        if (!each.changed) continue;
        for (const CompoundTrees::Compound& other : all) {
            if (other.body > each.body || !other.changed) meet_compound(editor, compound, {state, other});
        }
    }

    for (const CompoundTrees::Compound& each : all) {
        if (!each.changed) continue;
        state.compound_trees.for_each_proxy(each, [&](ShapeIndex shape) {
            if (!wanted_.contains(shape) && state.contacts.count_of(shape) == 0) remove_proxy(state, shape);
        });
        state.compound_trees.set_changed(each.body, false);
    }
    wanted_.drain([&](ShapeIndex shape) {
        if (!state.has_proxy(shape)) add_proxy(editor, shape);
    });
}

} // namespace cairn::detail
