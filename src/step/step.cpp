// One step of a world, stage by stage. The solver's own loop is in solver/solve_batch.cpp.
#include "step/stepper.hpp"

namespace cairn::detail {

bool Stepper::run_stages(const StepContext& step) {
    // Collision detection.
    update_bounds(step);   // Predicts each body's path, and fits its shapes' boxes to that.
    renew_manifolds(step); // The narrow phase, for the pairs of bodies that have moved.
    if (!find_new_pairs(step))
        return false;      // The broad phase: a contact for each pair of boxes that begins to overlap.
    update_contacts(step); // The narrow phase for those. Contacts then begin and end, and wake their bodies.

    // Dynamics.
    update_graph();         // Islands and colours, where they have changed.
    solve(step);            // Sequential impulses, and integration.
    stop_fast_bodies(step); // Time of impact, against tunnelling.

    // What follows from the new poses.
    update_sensors(step);
    update_sleep();
    report_events();
    return true;
}

} // namespace cairn::detail
