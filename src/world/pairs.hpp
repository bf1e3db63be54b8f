// Keeps the broadphase in step with the shapes, and a contact for each pair of them whose boxes overlap.
#pragma once

#include <span>

#include "world/engine.hpp"

namespace cairn::detail {

// Puts a shape of an enabled body into the broadphase.
void enter_shape(Engine& engine, ShapeIndex shape);

// Takes it out, with its contacts, and wakes what it touched.
void withdraw_shape(Engine& engine, ShapeIndex shape);

// After an edit of its geometry or pose: renews its box, and makes its manifolds stale.
void refresh_shape(Engine& engine, ShapeIndex shape);

enum class Refit : std::uint8_t {
    Freely,
    GrowOnly, // So that no pair ends.
};

// Fits boxes to the sweeps of the bodies' shapes. Threads may do so at once, and one then takes them all.
void refit_bodies(State& state, Simd simd, std::span<const BodyIndex> bodies, Refit refit, WorkerScratch& worker);
void take_new_boxes(Engine& engine);

// Creates the contacts of boxes that have begun to overlap.
void create_new_pairs(Engine& engine);

void destroy_contact(Engine& engine, ContactIndex contact);

} // namespace cairn::detail
