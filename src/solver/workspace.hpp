// A batch while it is being solved: compact copies of its bodies, and its contacts in lanes.
#pragma once

#include <array>
#include <span>

#include "solver/input.hpp"
#include "solver/joints/rows.hpp"
#include "tuning.hpp"

namespace cairn::detail {

struct Iteration {
    float number = 0; // Counted from 0 within the substep.
    float momentum = 0;
    bool last = false;   // Of a round. It caps the impulses, and flags what is left unsolved.
    float bearable = 0;  // The impulse over mass that the iterations so far can bear; see `IterationBudget`.
    bool masked = false; // Only the running lanes take part.
};

struct alignas(16) DeltaPose {
    Vec offset{0, 0}; // From the cached pose.
    float angle = 0;
    float inverse_inertia = 0;
};

// The torque, for each radian, with which the loads on a body's joints turn it back.
struct alignas(16) BodyStiffness {
    float now = 0;
    float last = 0; // As the step before used it.
    float joint_count = 0;
    float spring_count = 0;
};

// What `scale_masses` knows of a body.
struct alignas(16) Squeeze {
    float load = 0;               // The sum of the normal forces on it.
    float least_inverse_mass = 0; // The lower bound on its scaled inverse mass.
    Vec frame{0, 0};              // The velocity of its island's heaviest body.
};

// What a body's whole island brings to a contact with a kinematic body; see `weigh_islands`.
struct alignas(16) IslandMass {
    Vec momentum{0, 0};
    float mass = 0;
    float impulse = 0; // That the forces on it could make.
};

// At time t of the substep, from its last impact on, a body has moved by offset + velocity * t.
struct alignas(16) Path {
    Vec offset{0, 0};
    float angle = 0;
    float since = 0; // The time of that impact.
};

struct alignas(16) ImpactClock {
    Vec acceleration{0, 0}; // The part of gravity and forces that nothing holds up.
    float first = 0;        // The time of the body's earliest impact.
    float pass = -1;        // The last pass in which it had one.
};

// One constraint for each lane of a block: J = (-d, -lever_a, d, lever_b), along the normal or tangent d.
struct Row {
    Column<float> lever_a;
    Column<float> lever_b;
    Column<float> mass;     // 1 / K; 0 for a point that is not there.
    Column<float> impulse;  // Accumulated.
    Column<float> previous; // The impulse of the iteration before.
};

struct ContactRows {
    static constexpr std::size_t tangent = 2;

    Column<float> normal_x;
    Column<float> normal_y;
    Column<float> inverse_inertia_a;
    Column<float> inverse_inertia_b;
    std::array<Row, 3> rows;  // The two points, then friction.
    Column<float> coupling;   // K12, between the points.
    Column<float> block_mass; // 1 / (K22 - K12^2 / K11), or 0 where the points are nearly redundant.
    Column<float> friction;
    Column<float> conveyor;               // The speed along the tangent that counts as no slip.
    std::array<Column<float>, 2> targets; // The least speed along the normal.
    std::array<Column<float>, 2> gaps;
    Column<float> warm_load; // The normal impulses of the warm start.
};

// Resists the difference of the spins.
struct RollingRow {
    Column<float> arm;
    Column<float> mass;
    Column<float> impulse;
    Column<float> previous;
};

// Each side's inverse mass along the world's axes, as a contact feels it.
struct MobilityRows {
    Column<float> a_x;
    Column<float> a_y;
    Column<float> b_x;
    Column<float> b_y;
};

// What the impacts of a substep did to a block's contacts.
struct ImpactRows {
    std::array<Column<float>, 3> impulses; // As in ContactRows.
    std::array<Column<float>, 2> bounces;  // The speed at which each point of a first impact is to part.
    Column<float> time;                    // Of a first impact.
    Column<float> speed;                   // Of the hardest,
    Column<float> point_x;                 // and its place, from B's centre at the start of the substep.
    Column<float> point_y;
};

// Bit i stands for lane i.
struct BlockFlags {
    std::uint32_t grounded = 0;    // A is static or kinematic.
    std::uint32_t overlapping = 0; // Beyond the slop.
    std::uint32_t two_points = 0;
    std::uint32_t rolling = 0;
    std::uint32_t closing = 0;     // Fast enough for an impact.
    std::uint32_t restrained = 0;  // Has a fixed axis or a dominant body, and so a MobilityRows.
    std::uint32_t approaching = 0; // Fast enough for a hit.
    std::uint32_t knocked = 0;     // Its load has leapt, as by a hit.
    std::uint32_t bouncy = 0;      // Has restitution and no load, so it passes an impact on.
    std::uint32_t impacted = 0;    // Has had an impact,
    std::uint32_t fresh = 0;       // and in the latest pass.
    std::uint32_t merged = 0;      // The iterations may take that impulse back,
    std::uint32_t held = 0;        // and keep the bounce's speed as their target.
    std::uint32_t running = 0;     // Takes part in masked passes.
    std::uint32_t corrected = 0;   // Its island has errors of position to undo.
    std::uint32_t floating = 0;    // That island touches nothing fixed.
    std::uint32_t unsolved = 0;
    std::uint32_t sliding = 0;
    std::uint32_t flipped = 0; // Began or ceased to touch.
};

struct Workspace {
    Allocator allocator;
    Table<Slot, BodyVelocity> velocities{allocator};
    Table<Slot, BodyVelocity> start_velocities{allocator}; // Before this substep's gravity and forces.
    Table<Slot, BodyVelocity> previous{allocator};         // The unknowns of the iteration before, for the momentum.
    Table<Slot, BodyVelocity> corrections{allocator};      // Displacements that undo overlap, and leave no velocity.
    Table<Slot, DeltaPose> delta_poses{allocator};
    Array<ContactRows> rows{allocator}; // For each block.
    Array<BlockFlags> flags{allocator};
    Array<DemandRow> demands{allocator};
    Array<RollingRow> rolling_rows{allocator}; // The same, where any contact resists rolling.

    // Where the batch has joints.
    Table<Slot, BodyStiffness> stiffnesses{allocator};
    Table<Slot, BodyVelocity> taken_corrections{allocator}; // Those at which the rows for corrections were last made.
    Array<JointRows> joint_rows{allocator};
    Array<JointFlags> joint_flags{allocator};

    Table<Slot, Squeeze> squeezes{allocator}; // Where its masses are far apart.

    // Where it has restrained bodies.
    Table<Slot, Restraints> restraints{allocator};
    Array<MobilityRows> mobilities{allocator};

    // Where it has kinematic bodies.
    Table<Slot, IslandMass> island_masses{allocator};
    Array<Column<float>> caps{allocator}; // On each contact's impulses.

    // Where it has impacts.
    Table<Slot, BodyVelocity> path_velocities{allocator}; // The velocity along each path.
    Table<Slot, Path> paths{allocator};
    Table<Slot, ImpactClock> clocks{allocator};
    Array<ImpactRows> impact_rows{allocator};
};

// All that the solver's stages take.
struct BatchView : SolverInput {
    const Batch& batch;
    Workspace& work;
    std::uint32_t substep = 0;
    bool has_scaled_masses = false; // Some bodies may have more inertia than their own.
    bool has_restraints = false;

    [[nodiscard]] const Block& block(std::uint32_t index) const { return graph.blocks[batch.blocks.begin + index]; }
    [[nodiscard]] std::uint32_t lanes_used(std::uint32_t index) const {
        return graph.lanes_used[batch.blocks.begin + index];
    }
    [[nodiscard]] const JointBlock& joint_block(std::uint32_t index) const {
        return graph.joint_blocks[batch.joint_blocks.begin + index];
    }
    [[nodiscard]] float stamp(std::uint32_t substeps_ago) const {
        return Corrections::stamp_of(step.number, step.settings.substeps, substep - substeps_ago);
    }
    [[nodiscard]] float warm_correction() const {
        return step.settings.accelerate ? tuning::warm_correction * step.settings.warm_start : 0;
    }
    [[nodiscard]] bool has_joints() const { return !batch.joint_blocks.empty(); }
    [[nodiscard]] bool is_dynamic(Slot slot) const { return raw(slot) < batch.bodies.size(); }

    // These two take the slot of a dynamic body. Islands are counted from the batch's first.
    [[nodiscard]] BodyIndex body_in(Slot slot) const { return graph.bodies[batch.bodies.begin + raw(slot)]; }
    [[nodiscard]] std::uint32_t island_of(Slot slot) const { return graph.island_of[batch.bodies.begin + raw(slot)]; }
    [[nodiscard]] const Island& island(std::uint32_t index) const { return graph.islands[batch.islands.begin + index]; }
    [[nodiscard]] Range slots_of(std::uint32_t index) const {
        const Range bodies = island(index).bodies;
        return {bodies.begin - batch.bodies.begin, bodies.end - batch.bodies.begin};
    }
};

} // namespace cairn::detail
