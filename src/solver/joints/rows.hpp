// A block of joints while it is being solved.
#pragma once

#include <array>

#include "joint/joints.hpp"

namespace cairn::detail {

// What a block's unsolved lanes ask of `IterationBudget`. Both are impulses over effective mass, and so speeds.
struct DemandRow {
    Column<float> load;
    Column<float> change;  // In the last iteration.
    Column<float> restart; // The iteration from which the lane's momentum has built up.
};

// J v + softness j = target. Each row has had its share of the joint's first two rows taken out, where those are
// rigid, so that one pass solves a lone joint exactly:  J' = J - couplings . (J'0, J'1)
struct JointRow {
    std::array<Column<float>, 6> jacobian; // x, y and angle; of A, then of B.
    Column<float> mass;                    // 1 / (K + softness); 0 for a row that is not there.
    Column<float> target;
    Column<float> impulse;
    Column<float> previous;
    Column<float> softness;
    Column<float> lower;
    Column<float> upper;
    std::array<Column<float>, 2> couplings;
};

// Bit i of each word stands for lane i.
struct JointFlags {
    std::array<std::uint32_t, most_joint_rows> present{};
    std::array<std::uint32_t, most_joint_rows> yielding{}; // Soft or bounded.
    std::uint32_t holding = 0;                             // Has a row that holds a position.
    std::uint32_t strained = 0;                            // Needs a correction.
    std::uint32_t far_open = 0;                            // So much that its rows are far from linear.
    std::uint32_t running = 0;                             // Takes part in masked passes.
    std::uint32_t corrected = 0;                           // Its island has errors of position to undo.
    std::uint32_t unsolved = 0;
    std::uint32_t overloaded = 0;
    std::uint32_t paired = 0; // The first two rows share `pair_bound`, and have no mass of their own.
    std::size_t motor_row = most_joint_rows;
};

struct JointRows {
    Column<float> inverse_inertia_a;
    Column<float> inverse_inertia_b;
    Column<float> pair_bound; // Of the first two impulses, as a vector.
    Column<float> arm_x;      // To B's anchor.
    Column<float> arm_y;
    Column<float> reach_a; // From each centre to where it is pushed; 0 where the bodies cannot turn on each other.
    Column<float> reach_b;
    Column<float> motor_unit;
    DemandRow demand;
    std::array<JointRow, most_joint_rows> rows;
};

} // namespace cairn::detail
