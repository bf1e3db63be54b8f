// Builds machines in a world, and keeps their joints so that a test can measure them.
#pragma once

#include "support/measure.hpp"

namespace cairn::test {

class Rigging {
public:
    explicit Rigging(World& world);

    Joint join(const ConstBody& a, const ConstBody& b, const AnyJoint& joint);

    // Parts pass through the others of the same group.
    Body add_ball(const Vec2& center, float radius, float mass, int group = 1);
    Body add_bar(const Vec2& from, const Vec2& to, float radius, const ShapeDef& shape);

    // Hinged links of 1 kg, from a point of `first` on. Gives the last.
    Body add_chain(Body first, const Vec2& from, const Vec2& link, int count);

    // Eleven bones on hinges with limits and a little friction. It stands 1.6 m tall on `feet`.
    Bodies add_ragdoll(const Vec2& feet, int group);

    // These two count hinges and rods.
    [[nodiscard]] float total_gap() const;
    [[nodiscard]] float widest_gap() const;

    World& world;
    Body ground;
    std::vector<Joint> joints;
};

} // namespace cairn::test
