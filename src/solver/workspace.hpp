// A batch while it is being solved: compact copies of its bodies, and its contacts in lanes.
#pragma once

#include <array>
#include <span>

#include <cairn/settings.hpp>

#include "geometry/tolerances.hpp"
#include "solver/joint_workspace.hpp"
#include "solver/plan.hpp"

namespace cairn::detail {

// What every part of a step agrees on.
struct StepContext {
    Simd simd;
    SolverSettings settings;
    Tolerances tolerances;
    Vec gravity;
    float dt;
    float substep;
    float baumgarte;      // For one substep.
    float impulse_cap;    // For one substep, in the world's units.
    float force_time;     // The time over which a change of impulse counts as a change of force.
    std::uint32_t number; // Counts the steps.
    float last_substep;   // Of the step before.
    bool has_new_bodies;
};

struct Iteration {
    float momentum = 0;
    bool last = false; // Caps the impulses, and notes what is left unsolved.
};

// The spare float of each of these carries half of the mass, which saves a load.
struct alignas(16) Mover {
    Vec linear{0, 0};
    float angular = 0;
    float inverse_mass = 0;
};

struct alignas(16) Shift {
    Vec offset{0, 0}; // From the anchor.
    float angle = 0;
    float inverse_inertia = 0;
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
    Column<float> joint_mass; // 1 / (K22 - K12^2 / K11), or 0 where the points are nearly redundant.
    Column<float> friction;
    Column<float> conveyor;               // The speed along the tangent that counts as no slip.
    std::array<Column<float>, 2> targets; // The least speed along the normal.
    std::array<Column<float>, 2> gaps;
    Column<float> error; // The greatest change of speed in the last iteration; negative after a direct solve.
    Column<float> slip;
};

// Resists the difference of the spins.
struct RollingRow {
    Column<float> arm;
    Column<float> mass;
    Column<float> impulse;
    Column<float> previous;
};

// Bit i stands for lane i.
struct BlockFlags {
    std::uint32_t overlapping = 0; // Beyond the slop.
    std::uint32_t jammed = 0;      // Beyond the jam speed, and either far from solved or solved directly.
    std::uint32_t bouncy = 0;
    std::uint32_t bouncing = 0; // Bouncy, and closing.
    std::uint32_t crashing = 0; // About to meet, too fast for the iterations alone.
    std::uint32_t unsolved = 0; // After the last iteration.
    std::uint32_t rolling = 0;
    std::uint32_t flipped = 0; // Began or ceased to press.
};

struct Workspace {
    Table<Slot, Mover> movers;
    Table<Slot, Mover> previous; // Before the last change: of gravity, or of an iteration.
    Table<Slot, Mover> pushes;   // Displacements that undo overlap, and leave no velocity.
    Table<Slot, Shift> shifts;
    Array<ContactRows> rows; // For each block.
    Array<BlockFlags> flags;
    Array<RollingRow> rolling_rows; // The same, where any contact resists rolling.
    Array<JointRows> joint_rows;    // For each block of joints.
    Array<JointFlags> joint_flags;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(movers, previous, pushes, shifts, rows, flags, rolling_rows, joint_rows, joint_flags);
    }
};

struct Hit {
    ContactIndex contact{};
    std::uint32_t substep = 0;
    float speed = 0;
    Vec point{0, 0};
};

// What the solver leaves for the world to report, in no fixed order.
struct News {
    Array<ContactIndex> flipped; // They may have begun or ceased to press.
    Array<Hit> hits;
    Array<JointIndex> broken;

    template <class Visit>
    void for_each_array(Visit& visit) const {
        visit(flipped, hits, broken);
    }
};

// All that the solver's stages take.
struct BatchView {
    const StepContext& step;
    const Plan& plan;
    const Batch& batch;
    Motions& motions;
    Contacts& contacts;
    Joints& joints;
    Workspace& work;
    std::uint32_t substep = 0;
    bool is_cold = false; // Some island has had a cold start.

    [[nodiscard]] const Block& block(std::uint32_t index) const { return plan.blocks[batch.blocks.begin + index]; }
    [[nodiscard]] std::uint32_t lanes_used(std::uint32_t index) const {
        return plan.lanes_used[batch.blocks.begin + index];
    }
    [[nodiscard]] const JointBlock& joint_block(std::uint32_t index) const {
        return plan.joint_blocks[batch.joint_blocks.begin + index];
    }
    [[nodiscard]] bool is_dynamic(Slot slot) const { return raw(slot) < batch.bodies.size(); }

    // These two take the slot of a dynamic body. Islands are counted from the batch's first.
    [[nodiscard]] BodyIndex body_in(Slot slot) const { return plan.bodies[batch.bodies.begin + raw(slot)]; }
    [[nodiscard]] std::uint32_t island_of(Slot slot) const {
        return plan.island_of[batch.bodies.begin + raw(slot)] - batch.islands.begin;
    }
    [[nodiscard]] Range slots_of(std::uint32_t island) const {
        const Range bodies = plan.islands[batch.islands.begin + island].bodies;
        return {bodies.begin - batch.bodies.begin, bodies.end - batch.bodies.begin};
    }
};

} // namespace cairn::detail
