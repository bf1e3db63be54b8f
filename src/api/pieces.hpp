// Gives a body many shapes at once.
#pragma once

#include <span>
#include <vector>

#include <cairn/shape.hpp>

#include "world/editor.hpp"

namespace cairn::detail {

struct Piece {
    Geometry geometry;
    ShapeDef def; // It has been checked.
};

enum class OldShapes : std::uint8_t {
    Keep,
    Replace, // But for those that are just as one of the pieces would be.
};

// Creates all of them or, on an error, none. Gives their ids in the order of the pieces.
std::vector<ShapeId> create_shapes(const Call& call, Editor& editor, BodyIndex body, std::span<const Piece> pieces,
                                   OldShapes old_shapes);

} // namespace cairn::detail
