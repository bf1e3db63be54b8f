// Runs the narrowphase on still pairs of shapes. The tests of this folder know its inputs only through this.
#pragma once

#include <span>
#include <vector>

#include <cairn/cairn.hpp>

#include "contact/narrowphase.hpp"
#include "support/allocator.hpp"

namespace cairn::test {

// The body's centre of mass is its origin.
struct PosedShape {
    Geometry geometry;
    Vec2 position{0, 0};
    float angle = 0;
};

struct PosedPair {
    PosedShape a;
    PosedShape b;
};

struct ManifoldPoint {
    float gap = 0;
    float lever_a = 0; // r x n
    float lever_b = 0;

    friend bool operator==(const ManifoldPoint&, const ManifoldPoint&) = default;
};

struct Manifold {
    bool touching = false;
    Vec2 normal{0, 0};
    std::vector<ManifoldPoint> points;

    friend bool operator==(const Manifold&, const Manifold&) = default;
};

inline detail::ShapeIndex add_posed(const PosedShape& posed, detail::Cores& cores, detail::Motions& motions) {
    const auto body = detail::index_at<detail::BodyIndex>(motions.cached_poses.size());
    const auto shape = detail::index_at<detail::ShapeIndex>(motions.cached_poses.size());
    detail::Array<detail::Vertex> vertices;
    motions.reset(body);
    motions.types[body] = BodyType::Dynamic;
    motions.cached_poses[body] = {detail::to_vec(posed.position), detail::rotation_of(posed.angle)};
    cores.assign(shape, body, detail::to_convex(detail::Call("test"), posed.geometry, vertices));
    return shape;
}

// All in one call, so that lanes hold shapes of different kinds.
inline std::vector<Manifold> collide(std::span<const PosedPair> pairs, Simd simd) {
    detail::Cores cores{test::heap()};
    detail::Motions motions{test::heap()};
    detail::Contacts contacts{test::heap()};
    contacts.cover_shapes(2 * pairs.size());
    std::vector<detail::ContactIndex> list;
    for (const PosedPair& pair : pairs) {
        const detail::ShapeIndex a = add_posed(pair.a, cores, motions);
        const detail::ShapeIndex b = add_posed(pair.b, cores, motions);
        list.push_back(contacts.create({a, b, cores[a].body, cores[b].body}));
    }

    std::vector<detail::Proximity> results(list.size());
    detail::PlacedVertices room;
    const detail::Narrowphase stage{simd, cores, motions, detail::Tolerances(1), 1.0F / 60};
    stage.collide(list, detail::Normals::Find, contacts, results, room);

    std::vector<Manifold> manifolds(list.size());
    for (std::size_t i = 0; i < list.size(); ++i) {
        const detail::Vec normal = contacts.manifolds[list[i]].axis.normal;
        const detail::Gaps& gaps = contacts.manifolds[list[i]].gaps;
        const detail::Levers& levers = contacts.manifolds[list[i]].levers;
        manifolds[i] = {.touching = results[i] != detail::Proximity::Apart,
                        .normal = {normal.x, normal.y},
                        .points = {{gaps.first, levers.first_a, levers.first_b}}};
        if (gaps.second != detail::Gaps::absent) {
            manifolds[i].points.push_back({gaps.second, levers.second_a, levers.second_b});
        }
    }
    return manifolds;
}

} // namespace cairn::test
