#pragma once

#include "core/union_find.hpp"
#include "solver/passes.hpp"

namespace cairn::detail {

// Resolves a batch's bounces and fast collisions before the iterations, as collisions of two bodies at a time, which
// can make no energy. Each body keeps its old velocity until the moment that it is hit. The first pass takes each
// body's earliest impact, and each later one passes the impacts on, as along a row of balls. The iterations take what
// is left.
class Impacts {
public:
    explicit Impacts(Allocator allocator) : groups_(allocator), group_times_(allocator) {}

    // Between the warm start and the iterations. Changes velocities, and the targets of the contacts around them.
    void resolve(const Passes& passes);

    // After the impulses are stored. Corrects the positions for the time before each impact, and lists the bends.
    void finish(const Passes& passes, Array<BodyBend>& bends) const;

private:
    void share_times_across_joints(const BatchView& view);

    bool any_ = false;
    UnionFind groups_; // Of slots that are jointed.
    Array<float> group_times_;
};

} // namespace cairn::detail
