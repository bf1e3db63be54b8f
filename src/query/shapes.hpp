// What all queries share. They read the state and write nothing, not even scratch.
#pragma once

#include <hwy/cache_control.h>

#include <cairn/queries.hpp>

#include "body/placement.hpp"
#include "geometry/figure.hpp"
#include "world/state.hpp"

namespace cairn::detail {

// What is searched, and for which shapes.
struct Query {
    const State& state;
    Simd simd;
    const QueryFilter& filter;
};

// (cos, sin). A step's turn is mostly small enough for three terms of each series to be good to 2e-8.
[[nodiscard]] inline WideVec rotation_of_drift(float angle) {
    if (std::abs(angle) > 0.15F) return widen(rotation_of(angle));
    const auto x = static_cast<double>(angle);
    return {1 - x * x * (0.5 - x * x * (1.0 / 24)), x - x * x * x * (1.0 / 6 - x * x * (1.0 / 120))};
}

// The shape where it truly is: at its body's cached pose plus the drift.
[[nodiscard]] inline Figure figure_of(const State& state, ShapeIndex shape) {
    const Core& core = state.cores[shape];
    const CachedPose& pose = state.motions.cached_poses[core.body];
    const Drift& drift = state.motions.drifts[core.body];
    const WideVec turn = rotate(widen(pose.rotation), rotation_of_drift(drift.angle));
    const WideVec center = widen(pose.center) + widen(drift.offset);
    return {.points = &state.cores.vertices()[core.first],
            .stride = sizeof(Vertex),
            .count = core.count,
            .radius = static_cast<double>(core.radius),
            .position = center - rotate(turn, widen(state.motions.frames[core.body].local_center)),
            .rotation = turn};
}

// Starts to load what `passes` and `figure_of` read, which lies in six arrays.
inline void prefetch_shape(const State& state, ShapeIndex shape) {
    const Core& core = state.cores[shape];
    hwy::Prefetch(&state.shapes[shape].category);
    hwy::Prefetch(&state.shapes[shape].sensor);
    hwy::Prefetch(&state.cores.vertices()[core.first]);
    hwy::Prefetch(&state.cores.vertices()[core.first] + (core.count - 1));
    hwy::Prefetch(&state.motions.cached_poses[core.body]);
    hwy::Prefetch(&state.motions.drifts[core.body]);
    hwy::Prefetch(&state.motions.frames[core.body]);
}

[[nodiscard]] inline bool passes(const QueryFilter& filter, const State& state, ShapeIndex shape) {
    const ShapeRecord& record = state.shapes[shape];
    if ((record.category & filter.mask) == 0 || (record.sensor && !filter.sensors)) return false;
    if (filter.category != 0 && (record.mask & filter.category) == 0) return false;
    if (filter.ignore && state.id_of(state.cores[shape].body) == filter.ignore) return false;
    return filter.accept(state.id_of(shape));
}

// Calls `search(tree, margin)` for both trees. A shape may stick out of its box by the margin.
template <class Search>
void for_each_tree(const State& state, Search search) {
    search(state.broadphase.static_tree(), 0.0F);
    search(state.broadphase.moving_tree(), state.tolerances().margin);
}

// Calls `search(root, placement, bounds)` for each body with a tree of its own that may reach into the box. The shapes
// there that have proxies are in the moving tree too.
template <class Search>
void for_each_compound(const State& state, const Aabb& box, Search search) {
    for (const CompoundTrees::Compound& compound : state.compound_trees.all()) {
        const Vec center = state.motions.center_of(compound.body);
        const float reach = reach_of(compound.bounds, state.motions.frames[compound.body].local_center);
        const Aabb bounds = Aabb{center, center}.grown(reach + Placement::rounding * (reach + taxicab(center)));
        if (bounds.overlaps(box)) search(compound.root, Placement::present(state.motions, compound.body), bounds);
    }
}

[[nodiscard]] inline Aabb narrow(const WideBox& box) {
    return {narrow(box.lower), narrow(box.upper)};
}

inline void write_vec2(WideVec from, Vec2& to) {
    to.x = static_cast<float>(from.x);
    to.y = static_cast<float>(from.y);
}

} // namespace cairn::detail
