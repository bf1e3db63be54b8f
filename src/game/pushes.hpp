// What explosions and fluids share: finding dynamic shapes, and pushes that are checked before any is applied.
#pragma once

#include <compare>
#include <cstddef>
#include <vector>

#include <cairn/world.hpp>

#include "core/call.hpp"
#include "game/wet_part.hpp"

namespace cairn::detail {

// Sorted, these give sums an order that owes nothing to the layout of a tree.
struct Target {
    BodyId body;
    ShapeId shape;
    std::size_t source = 0; // Which of the call's regions found it.

    friend auto operator<=>(const Target&, const Target&) = default;
};

// A force and a torque, or their impulses, at a body's centre of mass.
struct Shove {
    BodyId body{};
    WideVec linear{0, 0};
    double angular = 0;

    void add_at(WideVec arm, WideVec push) {
        linear += push;
        angular += cross(arm, push);
    }
};

struct Swimmer {
    Shove load;
    Wake wake = Wake::Yes;
};

// A world keeps one of these.
struct ForceScratch {
    [[nodiscard]] static ForceScratch& of(const Call& call, World& world);

    // Appends the shapes of dynamic bodies that overlap a box to `targets`.
    void find_targets(const World& world, WideVec lower, WideVec upper, const QueryFilter& filter, std::size_t source);

    std::vector<ShapeId> found;
    std::vector<Target> targets;
    std::vector<Shove> shoves;
    std::vector<Swimmer> swimmers;
    std::vector<HalfPlane> sides;
    std::vector<Contact> contacts;
    std::vector<JointId> joints;
    PlacedShape placed;
    WetPart part;
};

// An error where the push, or the change that it makes to the body's motion, is too large for a float.
void check_shove(const Call& call, const ConstBody& body, const Shove& shove);

} // namespace cairn::detail
