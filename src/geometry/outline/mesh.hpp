// The solid part of an outline, as faces that are loops of half-edges.
#pragma once

#include <cstdint>

#include "core/table.hpp"
#include "core/vec.hpp"
#include "geometry/predicates.hpp"

namespace cairn::detail {

// Points are numbered by x and then y, so the lesser index is said to be on the left.
enum class MeshPoint : std::uint32_t {};
enum class MeshEdge : std::uint32_t {};

// Its face is on its left. It also stands for the corner of that face at `from`.
struct HalfEdge {
    MeshPoint from = no_index<MeshPoint>;
    MeshPoint to = no_index<MeshPoint>;
    MeshEdge previous = no_index<MeshEdge>;
    MeshEdge next = no_index<MeshEdge>;
    MeshEdge twin = no_index<MeshEdge>; // None on the boundary.
};

struct Mesh {
    Table<MeshPoint, Vec> points;
    Table<MeshEdge, HalfEdge> edges;

    [[nodiscard]] Vec start(MeshEdge edge) const { return points[edges[edge].from]; }
    [[nodiscard]] Vec end(MeshEdge edge) const { return points[edges[edge].to]; }
    [[nodiscard]] MeshEdge previous(MeshEdge edge) const { return edges[edge].previous; }
    [[nodiscard]] MeshEdge next(MeshEdge edge) const { return edges[edge].next; }

    // 1 where `out` turns left from `in`, -1 where it turns right, and 0 where it runs straight on.
    [[nodiscard]] int turn(MeshEdge in, MeshEdge out) const { return orientation(start(in), start(out), end(out)); }

    void link(MeshEdge in, MeshEdge out) {
        edges[in].next = out;
        edges[out].previous = in;
    }

    // Adds a diagonal between two corners of a face, and gives its half that runs from `a` to `b`.
    MeshEdge connect(MeshEdge a, MeshEdge b) {
        const auto diagonal = index_at<MeshEdge>(edges.size());
        edges.push_back({.twin = index_at<MeshEdge>(edges.size() + 1)});
        edges.push_back({.twin = diagonal});
        attach(diagonal, a, b);
        return diagonal;
    }

    // Lays a detached diagonal from corner `a` to corner `b`.
    void attach(MeshEdge diagonal, MeshEdge a, MeshEdge b) {
        const MeshEdge twin = edges[diagonal].twin;
        edges[diagonal].from = edges[twin].to = edges[a].from;
        edges[diagonal].to = edges[twin].from = edges[b].from;
        link(previous(a), diagonal);
        link(previous(b), twin);
        link(diagonal, b);
        link(twin, a);
    }

    // Joins the faces on both sides of a diagonal.
    void detach(MeshEdge diagonal) {
        const MeshEdge twin = edges[diagonal].twin;
        link(previous(diagonal), next(twin));
        link(previous(twin), next(diagonal));
        edges[diagonal].next = edges[twin].next = no_index<MeshEdge>;
    }

    // One half of each.
    [[nodiscard]] Array<MeshEdge> diagonals() const {
        Array<MeshEdge> found;
        for (std::uint32_t i = 0; i < size32(edges); ++i) {
            const auto edge = index_at<MeshEdge>(i);
            if (edges[edge].twin < edge) found.push_back(edge);
        }
        return found;
    }
};

} // namespace cairn::detail
