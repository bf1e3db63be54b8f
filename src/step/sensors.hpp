#pragma once

#include "solver/input.hpp"
#include "step/manifolds.hpp"

namespace cairn::detail {

// Once the bodies have moved: finds what has entered or left a sensor.
class SensorStage {
public:
    explicit SensorStage(Allocator allocator)
        : vertices_(allocator), pairs_(allocator), overlaps_(allocator), bends_(allocator) {}

    // Looks at the pairs in `sensed`, and empties it. Exits wait in the state for the end of the step.
    void run(const StepContext& step, State& state, Workers& workers, std::span<const BodyBend> bends,
             IndexSet<ContactIndex>& sensed, Array<SensorEvent>& entered);

private:
    PerWorker<PlacedVertices> vertices_;
    Array<ContactIndex> pairs_;
    Array<Overlap> overlaps_;
    Table<BodyIndex, Bend> bends_;
};

} // namespace cairn::detail
