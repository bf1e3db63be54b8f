#include "world/one_way.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

// Zero for a shape that is solid all round.
Vec solid_side_of(const State& state, ShapeIndex shape) {
    if (!state.shapes[shape].is_one_way()) return {0, 0};
    const WideVec side = widen(state.shapes[shape].one_way);
    return rotate(state.motions.cached_poses[state.cores[shape].body].rotation, narrow(side / length(side)));
}

// A one-way shape and its visitor, at their cached poses. "Up" is out of the solid face.
class Landing {
public:
    Landing(const State& state, ShapeIndex floor, ShapeIndex visitor, Vec normal)
        : state_(state), floor_(floor), visitor_(visitor), normal_(normal), up_(solid_side_of(state, floor)) {}

    [[nodiscard]] float cosine() const { return dot(normal_, up_); }

    // How far the visitor reaches below the floor's top.
    [[nodiscard]] float depth() const { return extent(floor_, up_) + extent(visitor_, -up_); }

    // Tiles are one floor: a visitor that one of them holds is on them all, however deep a blow has driven it.
    [[nodiscard]] bool is_on_a_neighbour() const {
        bool is_on = false;
        state_.contacts.for_each_of(visitor_, [&](ContactIndex contact) {
            const Pairing& pairing = state_.contacts.pairings[contact];
            const ShapeIndex other = pairing.shape_a == visitor_ ? pairing.shape_b : pairing.shape_a;
            is_on = is_on || (other != floor_ && state_.contacts.speculative.contains(contact) &&
                              !state_.contacts.traits[contact].has(Traits::Dropping) &&
                              (is_level_with(other) || is_linked_to(other)));
        });
        return is_on;
    }

    // An end stops nothing that comes from the side. It is no end where the normal is that of one of the floor's faces.
    [[nodiscard]] bool meets_an_end(float tolerance) const {
        const Motions& motions = state_.motions;
        const Vec local = unrotate(motions.cached_poses[state_.cores[floor_].body].rotation, normal_);
        const Convex convex = state_.cores.convex(floor_);
        const auto is_along = [&](const Vertex& face) { return dot(face.normal, local) > tuning::same_side; };
        if (cosine() > tuning::same_side || convex.vertices.size() == 1 ||
            std::ranges::any_of(convex.vertices, is_along))
            return false;
        const Vec velocity = motions.velocities[state_.cores[visitor_].body].linear -
                             motions.velocities[state_.cores[floor_].body].linear;
        return depth() > tolerance && -dot(velocity, up_) < tuning::steepest_landing * length(velocity);
    }

    // How far a point of the visitor can have come down in the step before.
    [[nodiscard]] float fall(const Table<BodyIndex, PoseChange>& moves) const {
        const PoseChange& floor = moves[state_.cores[floor_].body];
        const PoseChange& visitor = moves[state_.cores[visitor_].body];
        return dot(floor.offset - visitor.offset, up_) + std::abs(floor.angle * floor.reach) +
               std::abs(visitor.angle * visitor.reach);
    }

private:
    // Along a direction, from the visitor's centre of mass.
    [[nodiscard]] float extent(ShapeIndex shape, Vec direction) const {
        const BodyIndex body = state_.cores[shape].body;
        const CachedPose& pose = state_.motions.cached_poses[body];
        const Vec local = unrotate(pose.rotation, direction);
        float most = -Gaps::absent;
        for (const Vertex& vertex : state_.cores.convex(shape).vertices)
            most = std::max(most, dot(local, vertex.point - state_.motions.frames[body].local_center));
        return most + state_.cores[shape].radius +
               dot(direction, pose.center - state_.motions.cached_poses[state_.cores[visitor_].body].center);
    }

    // Whether another one-way shape carries the floor on, with no step or gap.
    [[nodiscard]] bool is_level_with(ShapeIndex other) const {
        const float flush = state_.tolerances().flush;
        const Vec along = perp(up_);
        return dot(solid_side_of(state_, other), up_) > tuning::same_side &&
               std::abs(extent(other, up_) - extent(floor_, up_)) <= flush &&
               std::min(extent(other, along) + extent(floor_, -along), extent(other, -along) + extent(floor_, along)) >=
                   -flush;
    }

    // Whether the two are neighbours in a one-sided chain.
    [[nodiscard]] bool is_linked_to(ShapeIndex other) const {
        const std::span<const Vertex> own = state_.cores.convex(floor_).vertices;
        const std::span<const Vertex> next = state_.cores.convex(other).vertices;
        return state_.shapes[floor_].solid_ends && state_.shapes[other].solid_ends &&
               state_.cores[other].body == state_.cores[floor_].body &&
               (own.back().point == next.front().point || own.front().point == next.back().point);
    }

    const State& state_;
    ShapeIndex floor_;
    ShapeIndex visitor_;
    Vec normal_; // Toward the visitor.
    Vec up_;
};

} // namespace

// A shape lands only from outside the solid face. So one that jumps from below, and falls short, falls back.
bool one_way_holds(State& state, const Table<BodyIndex, PoseChange>& moves, ContactIndex contact) {
    const Manifold& manifold = state.contacts.manifolds[contact];
    Traits& traits = state.contacts.traits[contact];
    const float tolerance = state.solver.slop * state.units_per_meter + state.tolerances().margin / 2;
    const float sunk = -std::min(manifold.gaps.first, manifold.gaps.second) - tolerance;
    if (traits.has(Traits::Dropping)) {
        traits.set(Traits::Dropping, sunk <= 0);
        return false;
    }
    const auto holds = [&](ShapeIndex floor, ShapeIndex visitor, Vec normal) {
        if (!state.shapes[floor].is_one_way()) return true;
        const Landing landing(state, floor, visitor, normal);
        const bool solid_ends = state.shapes[floor].solid_ends;
        if (state.contacts.speculative.contains(contact)) {
            if (landing.cosine() > tuning::steepest_hold) return true;
        } else if (landing.cosine() > (solid_ends ? tuning::steepest_hold : tuning::steepest_landing)) {
            // A body that was knocked off its course can have sunk in before its contact was solved.
            const bool from_above = sunk <= 0 || (!traits.has(Traits::Passing) && sunk <= landing.fall(moves));
            if (from_above && (solid_ends || !landing.meets_an_end(tolerance))) return true;
        }
        return landing.cosine() > -tuning::steepest_hold && landing.is_on_a_neighbour();
    };
    const Pairing& pairing = state.contacts.pairings[contact];
    return holds(pairing.shape_a, pairing.shape_b, manifold.axis.normal) &&
           holds(pairing.shape_b, pairing.shape_a, -manifold.axis.normal);
}

bool one_ways_face(const State& state, const Pairing& pairing, Vec direction) {
    const auto faces = [&](ShapeIndex shape, Vec outward) {
        return !state.shapes[shape].is_one_way() || dot(solid_side_of(state, shape), outward) > 0;
    };
    return faces(pairing.shape_a, direction) && faces(pairing.shape_b, -direction);
}

} // namespace cairn::detail
