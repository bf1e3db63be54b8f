#pragma once

#include "world/state.hpp"

namespace cairn::detail {

struct JointPasses;

// The state, with what the functions that edit it need. None of the rest affects a result.
struct Editor {
    State& state;
    const Simd& simd;
    const JointPasses* joint_passes = nullptr; // Set wherever the state may gain its first joint.

    // What has changed since the last step made its constraint graph, and its list of the awake.
    GraphChanges graph_changes{state.allocator};
    bool awake_list_is_current = false;

    // Scratch, kept so that a steady step allocates nothing.
    Array<BodyIndex> island{state.allocator};
    IndexSet<BodyIndex> in_island{state.allocator};
    Array<ShapeIndex> nearby_shapes{state.allocator};
    Array<ShapeIndex> misfits{state.allocator};
    Array<ContactIndex> doomed_contacts{state.allocator};
    Array<JointIndex> joints_of_body{state.allocator};
    Array<Vertex> new_vertices{state.allocator};

    // After a body has woken or gone to sleep, or a constraint between two has become active or ceased to be.
    void invalidate_graph(BodyIndex a, BodyIndex b) {
        graph_changes.bodies.cover(state.body_slots.extent());
        for (const BodyIndex body : {a, b}) {
            graph_changes.bodies.insert(body);
            state.partition_keys.forget(body);
        }
    }
};

} // namespace cairn::detail
