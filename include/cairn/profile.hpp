#pragma once

#include <cstddef>

namespace cairn {

/// Where the last step's time went, and how big the world was at its end.
struct Profile {
    double broadphase_ms = 0; ///< Bounding boxes, and the pairs of them that overlap.
    double contacts_ms = 0;   ///< Manifolds.
    double islands_ms = 0;    ///< Islands, the order of solving, and sleep.
    double solve_ms = 0;      ///< The impulses of contacts and joints.
    double integrate_ms = 0;  ///< Forces into velocities, and velocities into poses.
    double continuous_ms = 0; ///< Following fast bodies along their paths, against tunnelling.
    double events_ms = 0;     ///< Sensors, and the lists of events.
    double total_ms = 0;      ///< The whole step.

    std::size_t bodies = 0;
    std::size_t awake_bodies = 0;
    std::size_t shapes = 0;
    std::size_t joints = 0;
    std::size_t pairs = 0;          ///< Pairs of shapes whose bounding boxes overlap, asleep or awake.
    std::size_t contacts = 0;       ///< The pairs that were solved: awake, and touching or about to.
    std::size_t islands = 0;        ///< The groups of touching or jointed dynamic bodies that were solved.
    std::size_t direct_islands = 0; ///< Those among them with a tree of joints, which is solved directly.
    std::size_t bytes = 0;          ///< Memory that the world holds.

    /// The solver's work beyond `SolverSettings::iterations`: each island's extra iterations times its contacts and
    /// joints. The iterations that were asked for come to `iterations * (contacts + joints)` in the same measure.
    std::size_t extra_solves = 0;
    std::size_t most_iterations = 0; ///< That any one island took.
};

} // namespace cairn
