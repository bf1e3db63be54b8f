// The passes over a batch's contacts. A `Range` here counts its blocks. Those that change bodies take one colour.
#pragma once

#include "solver/workspace.hpp"

namespace cairn::detail {

// Works out the masses and targets, and applies the warm start.
void prepare_contacts(const BatchView& view, Range blocks);

void solve_contacts(const BatchView& view, const Iteration& iteration, Range blocks);

// A pass for the contacts with static and kinematic bodies alone. They have the last word, so that what the iterations
// leave unsolved presses no body into a wall.
void solve_grounded(const BatchView& view, Range blocks);

// A pass for friction alone.
void solve_frictions(const BatchView& view, Range blocks);

// Keeps the impulses for the next warm start.
void store_contacts(const BatchView& view, Range blocks);

// Sets the rows up to push overlaps apart: their targets become displacements, and they lose their friction.
void prepare_contact_corrections(const BatchView& view, Range blocks);

// As for velocities.
void solve_contact_corrections(const BatchView& view, const Iteration& iteration, Range blocks);
void correct_grounded(const BatchView& view, Range blocks);
void store_contact_corrections(const BatchView& view, Range blocks);

} // namespace cairn::detail
