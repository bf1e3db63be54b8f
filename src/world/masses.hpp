// A body's mass, and the other figures that follow from its shapes.
#pragma once

#include <cairn/body.hpp>

#include "world/state.hpp"

namespace cairn::detail {

// `sum` with one more shape. Error where the shape's mass or inertia, or the result's, is of no use as a float.
[[nodiscard]] Mass add_shape_mass(const Call& call, const Mass& sum, Convex convex, float density);

[[nodiscard]] Mass checked_mass(const Call& call, const MassProperties& properties);

// Whether the body's mass is kept up from its shapes. That of a static tile map is not.
[[nodiscard]] bool takes_mass_from_shapes(const State& state, BodyIndex body);

// The checked sum over the body's shapes, but for `except`.
[[nodiscard]] Mass sum_shape_masses(const Call& call, const State& state, BodyIndex body,
                                    ShapeIndex except = no_index<ShapeIndex>);

// The body's mass where this shape has another geometry or density, checked. It seldom reads the other shapes.
[[nodiscard]] Mass mass_with(const Call& call, const State& state, ShapeIndex shape, Convex convex, float density);

// What a body carries lasts for one step.
void set_load(State& state, BodyIndex body, float mass, float inertia);
void drop_loads(State& state);
[[nodiscard]] Lading lading_of(const BodyRecord& record);

// Makes the body's motion follow its record's mass, its type and its fixed rotation.
void apply_mass(State& state, BodyIndex body);

// Sets the reach and thickness of the bodies that were edited, and makes their manifolds stale. It waits for the step,
// so that adding many shapes to one body takes linear time.
void measure_reshaped_bodies(State& state);

// Sets the reach and thickness of one body that is not static.
void measure_body(State& state, BodyIndex body);

// A mass from shapes must be zero, or fit a float with its inverse.
void check_shape_mass(const Call& call, const Mass& mass);

} // namespace cairn::detail
