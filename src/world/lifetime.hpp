// Creating and destroying bodies and shapes.
#pragma once

#include <cairn/shape.hpp>

#include "world/editor.hpp"

namespace cairn::detail {

// Gives a slot its row of defaults in every table.
void clear_row(State& state, BodyIndex body);
void clear_row(State& state, ShapeIndex shape);

// These fill a slot from a checked definition. The body has no pose yet and the shape no box, and nothing is woken.
void install_body(State& state, BodyIndex body, const BodyDef& def, const Mass& mass);
void install_shape(State& state, ShapeIndex shape, BodyIndex body, GeometryKind kind, Convex convex,
                   const ShapeDef& def);

BodyIndex create_body(const Call& call, Editor& editor, const BodyDef& def);
void destroy_body(Editor& editor, BodyIndex body);

// Takes a body out of the simulation with its contacts and joints, and puts it back.
void disable_body(Editor& editor, BodyIndex body);
void enable_body(Editor& editor, BodyIndex body);

void change_mass(Editor& editor, BodyIndex body, const Mass& mass, Wake waking = Wake::Yes);

ShapeIndex create_shape(const Call& call, Editor& editor, BodyIndex body, const Geometry& geometry,
                        const ShapeDef& def);
void destroy_shape(const Call& call, Editor& editor, ShapeIndex shape);

// The parts of those two.
[[nodiscard]] ShapeRecord record_of(GeometryKind kind, const ShapeDef& def);
// The body's mass with one more shape, checked.
[[nodiscard]] Mass with_shape(const Call& call, const State& state, BodyIndex body, const Mass& mass, Convex convex,
                              const ShapeDef& def);
ShapeIndex attach_shape(Editor& editor, BodyIndex body, std::size_t kind, Convex convex, const ShapeDef& def);
// The shape keeps its `next`, for a loop over shapes that is about to visit it.
void detach_shape(Editor& editor, ShapeIndex shape);
// A body that was made asleep stays so while it is given its shapes.
[[nodiscard]] Wake unless_new(const State& state, BodyIndex body);

} // namespace cairn::detail
