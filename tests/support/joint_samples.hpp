// One joint of each type with no field left at its default, and two bodies to put it between.
#pragma once

#include <array>

#include "support/event_copy.hpp"
#include "support/invariants.hpp"
#include "support/measure.hpp"

namespace cairn::test {

// For bodies that lie a metre to either side of `at`.
inline std::array<AnyJoint, 9> sample_joints(const Vec2& at = {0, 0}) {
    const Vec2 left = at - Vec2{0.75F, 0};
    const Vec2 right = at + Vec2{0.75F, 0};
    return {RevoluteJoint{at, Limits{-1, 2}, Motor{0.5F, 3}, Spring{2, 0.25F}, 0.125F},
            PrismaticJoint{at, {3, 4}, Limits{-1, 2}, Motor{0.5F, 3}, Spring{2, 0.25F}, 0.125F},
            DistanceJoint{left, right, 1.25F, Limits{1, 2}, Motor{0.5F, 3}, Spring{2, 0.25F}},
            WeldJoint{at, Spring{2, 0.25F}, Spring{6, 0.75F}},
            WheelJoint{at, {3, 4}, Limits{-1, 2}, Motor{0.5F, 3}, Spring{2, 0.25F}, 0.125F},
            TargetJoint{at, Spring{2, 0.25F}, 40},
            MotorJoint{{0.25F, -0.5F}, 40, Motor{0.5F, 3}},
            PulleyJoint{left, right, left + Vec2{0, 3}, right + Vec2{0, 4}, 2, 11.5F},
            GearJoint{2}};
}

// Two boxes of 1 kg, at x = -1 and x = 1.
struct Couple {
    World world;
    Body a;
    Body b;

    explicit Couple(const WorldDef& def = {}, BodyType type_a = BodyType::Dynamic)
        : world(def), a(add(world, {.type = type_a, .position = {-1, 0}})), b(add(world, {.position = {1, 0}})) {}

    Joint join(const AnyJoint& joint, const JointDef& def = {}) {
        return world[world.create_joint(a.id(), b.id(), joint, def)];
    }
};

inline float gap_in(const ConstJoint& joint) {
    return glm::length(joint.anchor_b() - joint.anchor_a());
}

} // namespace cairn::test
