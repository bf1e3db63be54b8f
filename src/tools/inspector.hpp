// The fields of a clicked body or joint.
#pragma once

#include <string>
#include <vector>

#include <cairn/cairn.hpp>

namespace cairn::testbed {

// A joint, or a shape with its body.
struct Selection {
    JointId joint{};
    ShapeId shape{};
};

// A joint whose anchor is within `reach` comes before a shape.
[[nodiscard]] Selection select_at(const World& world, const Vec2& point, float reach);

// Lines of a name and a value. None where the selection is gone.
[[nodiscard]] std::vector<std::string> describe(const World& world, const Selection& selection);

} // namespace cairn::testbed
