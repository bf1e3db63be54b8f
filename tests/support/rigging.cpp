#include "support/rigging.hpp"

#include <cmath>

namespace cairn::test {
namespace {

float gap_of(const Joint& joint) {
    if (joint.type() == JointType::Revolute) return joint.travel();
    if (joint.type() != JointType::Distance || joint.spring()) return 0;
    return joint.limits() ? worse(joint.travel() - joint.limits()->upper, 0)
                          : std::abs(joint.travel() - joint.length());
}

} // namespace

Rigging::Rigging(World& world) : world(world), ground(world[world.create_body({.type = BodyType::Static})]) {}

Joint Rigging::join(const ConstBody& a, const ConstBody& b, const AnyJoint& joint) {
    return joints.emplace_back(world[world.create_joint(a.id(), b.id(), joint)]);
}

Body Rigging::add_ball(const Vec2& center, float radius, float mass, int group) {
    return add(world, {.position = center}, disc(radius),
               {.density = mass / (pi * radius * radius), .filter = {.group = -group}});
}

Body Rigging::add_bar(const Vec2& from, const Vec2& to, float radius, const ShapeDef& shape) {
    const Vec2 half = (to - from) / 2.0F;
    return add(world, {.position = from + half}, Capsule{.a = -half, .b = half, .radius = radius}, shape);
}

Body Rigging::add_chain(Body first, const Vec2& from, const Vec2& link, int count) {
    const Polygon bar = Polygon::box({glm::length(link) / 2, glm::length(link) / 10});
    for (int i = 0; i < count; ++i) {
        const Vec2 pin = from + link * static_cast<float>(i);
        const BodyDef def{.position = pin + link / 2.0F, .angle = std::atan2(link.y, link.x)};
        const Body next = add(world, def, bar, {.density = 5 / glm::dot(link, link), .filter = {.group = -1}});
        join(first, next, RevoluteJoint{.anchor = pin});
        first = next;
    }
    return first;
}

Bodies Rigging::add_ragdoll(const Vec2& feet, int group) {
    const ShapeDef flesh{.density = 200, .material = {.friction = 0.5F}, .filter = {.group = -group}};
    Bodies bones{add_bar(feet + Vec2{0, 0.85F}, feet + Vec2{0, 1}, 0.1F, flesh)};
    const auto add_bone = [&](const Body& parent, float from, float to, float radius, const Limits& limits) {
        const Body bone = add_bar(feet + Vec2{0, from}, feet + Vec2{0, to}, radius, flesh);
        join(parent, bone, RevoluteJoint{.anchor = feet + Vec2{0, from}, .limits = limits, .motor = Motor{0, 8}});
        bones.push_back(bone);
        return bone;
    };
    const Body hips = bones[0];
    const Body chest = add_bone(hips, 1, 1.3F, 0.1F, {-0.6F, 0.2F});
    add_bone(chest, 1.42F, 1.52F, 0.08F, {-0.6F, 0.4F});
    for (const float longer : {0.0F, 0.01F}) {
        const Body thigh = add_bone(hips, 0.85F, 0.45F, 0.06F, {-0.3F, 1.5F});
        add_bone(thigh, 0.45F, 0.06F - longer, 0.05F, {-2, 0});
        const Body arm = add_bone(chest, 1.3F, 1.02F, 0.04F, {-0.5F, 2.5F});
        add_bone(arm, 1.02F, 0.75F - longer, 0.035F, {0, 2});
    }
    return bones;
}

float Rigging::total_gap() const {
    float sum = 0;
    for (const Joint& joint : joints) sum += gap_of(joint);
    return sum;
}

float Rigging::widest_gap() const {
    float widest = 0;
    for (const Joint& joint : joints) widest = worse(widest, gap_of(joint));
    return widest;
}

} // namespace cairn::test
