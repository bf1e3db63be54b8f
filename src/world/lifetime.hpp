// Creating and destroying bodies and shapes.
#pragma once

#include <span>
#include <vector>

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

enum class OldShapes : std::uint8_t { Keep, Replace };

// Creates all of them or, on an error, none.
std::vector<ShapeId> create_shapes(const Call& call, Editor& editor, BodyIndex body, std::span<const Geometry> pieces,
                                   const ShapeDef& def, OldShapes old_shapes);

} // namespace cairn::detail
