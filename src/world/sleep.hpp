// Dynamic bodies that touch, or are jointed, form an island, which is awake or asleep as a whole.
#pragma once

#include "world/editor.hpp"

namespace cairn::detail {

// Wakes a dynamic body's island, and starts its wait for sleep again. Does nothing to other bodies.
void wake(Editor& editor, BodyIndex body);

void wake_all(Editor& editor);

// Wakes the bodies of a contact, if it touches.
void wake_both(Editor& editor, ContactIndex contact);

// Wakes every dynamic body that touches the shape, its own included.
void wake_touching(Editor& editor, ShapeIndex shape);

// Wakes all that touches the body, or is jointed to it.
void wake_neighbours(Editor& editor, BodyIndex body);

// Follows a change of velocity, type or being enabled: a kinematic body is awake while it has a velocity.
void update_awake(Editor& editor, BodyIndex body);

// Takes the body alone out of the step.
void deactivate(Editor& editor, BodyIndex body);

// Puts a dynamic body's island to sleep, unless something in it cannot sleep.
void try_to_sleep(Editor& editor, BodyIndex body);

// Puts to sleep the graph's islands that have been still for long enough.
void sleep_still_islands(Editor& editor, const ConstraintGraph& graph);

} // namespace cairn::detail
