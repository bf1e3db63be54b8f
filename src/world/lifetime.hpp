// Creating and destroying bodies and shapes.
#pragma once

#include <span>
#include <vector>

#include <cairn/shape.hpp>

#include "world/engine.hpp"

namespace cairn::detail {

BodyIndex create_body(const Call& call, Engine& engine, const BodyDef& def);
void destroy_body(Engine& engine, BodyIndex body);

ShapeIndex create_shape(const Call& call, Engine& engine, BodyIndex body, const Geometry& geometry,
                        const ShapeDef& def);
void destroy_shape(const Call& call, Engine& engine, ShapeIndex shape);

enum class OldShapes : std::uint8_t { Keep, Replace };

// Creates all of them or, on an error, none.
std::vector<ShapeId> create_shapes(const Call& call, Engine& engine, BodyIndex body, std::span<const Geometry> pieces,
                                   const ShapeDef& def, OldShapes old_shapes);

} // namespace cairn::detail
