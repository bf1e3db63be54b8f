#include "geometry/outline/triangles.hpp"

#include <cmath>
#include <cstddef>
#include <queue>
#include <utility>

namespace cairn::detail {
namespace {

constexpr std::size_t flips_per_diagonal = 32;
constexpr std::size_t spare_flips = 1'000'000;

// Cuts off every triangle that the corner makes with points to its left, and gives what remains of the corner.
MeshEdge cut_ears(Mesh& mesh, MeshEdge corner) {
    const MeshPoint point = mesh.edges[corner].from;
    const auto is_passed = [&](MeshEdge edge) { return mesh.edges[edge].from < point && mesh.edges[edge].to < point; };
    const auto is_ear = [&](MeshEdge in) {
        return mesh.next(mesh.next(in)) != mesh.previous(in) && mesh.turn(in, mesh.next(in)) > 0;
    };
    for (;;) {
        const MeshEdge behind = mesh.previous(mesh.previous(corner));
        if (!is_passed(behind) || !is_ear(behind)) break;
        mesh.connect(behind, corner);
    }
    while (is_passed(mesh.next(corner)) && is_ear(corner)) corner = mesh.connect(corner, mesh.next(mesh.next(corner)));
    return corner;
}

// Whether d is inside the circle through the counter-clockwise a, b and c, by more than rounding error.
bool is_in_circle(Vec a, Vec b, Vec c, Vec d) {
    double determinant = 0;
    double size = 0;
    const auto add = [&](WideVec p, WideVec q, WideVec r) {
        determinant += dot(p, p) * cross(q, r);
        size += dot(p, p) * (std::abs(q.x * r.y) + std::abs(q.y * r.x));
    };
    const WideVec u = widen(a) - widen(d);
    const WideVec v = widen(b) - widen(d);
    const WideVec w = widen(c) - widen(d);
    add(u, v, w);
    add(v, w, u);
    add(w, u, v);
    return determinant > 1e-14 * size;
}

} // namespace

// The points are taken from left to right. What is still uncut behind them, in each stretch of solid between a floor
// and a ceiling, is a chain with no convex corner, whose tip is the point taken last.
Mesh triangulate(Boundary boundary) {
    Mesh& mesh = boundary.mesh;
    Table<MeshEdge, MeshEdge> tip_above(mesh.edges.size());
    for (const auto [corner, floor] : boundary.corners) {
        const HalfEdge out = mesh.edges[corner];
        const bool from_right = mesh.edges[out.previous].from > out.from;
        const bool to_right = out.to > out.from;
        const bool convex = mesh.turn(out.previous, corner) > 0;
        const bool splits_stretch = from_right && to_right && !convex;
        const bool ends_stretch = !from_right && !to_right && convex;
        if (splits_stretch) tip_above[floor] = cut_ears(mesh, mesh.connect(corner, tip_above[floor]));
        const MeshEdge tip = cut_ears(mesh, corner);
        if (!ends_stretch) tip_above[to_right ? corner : floor] = tip;
    }
    return std::move(mesh);
}

// Lawson's flips. A quadrilateral that fails the circle test is strictly convex, so its flip is always valid.
void fatten_triangles(Mesh& mesh) {
    std::queue<MeshEdge> suspects;
    Table<MeshEdge, std::uint8_t> is_suspect(mesh.edges.size());
    const auto suspect = [&](MeshEdge edge) {
        const MeshEdge twin = mesh.edges[edge].twin;
        if (twin == no_index<MeshEdge> || is_suspect[edge] != 0 || is_suspect[twin] != 0) return;
        is_suspect[edge] = 1;
        suspects.push(edge);
    };
    for (const MeshEdge diagonal : mesh.diagonals()) suspect(diagonal);
    std::size_t flips_left = spare_flips + flips_per_diagonal * suspects.size();
    for (; !suspects.empty() && flips_left > 0; suspects.pop()) {
        const MeshEdge diagonal = suspects.front();
        is_suspect[diagonal] = 0;
        const MeshEdge apex = mesh.previous(diagonal);
        const MeshEdge opposite = mesh.previous(mesh.edges[diagonal].twin);
        if (!is_in_circle(mesh.start(diagonal), mesh.end(diagonal), mesh.start(apex), mesh.start(opposite))) continue;
        for (const MeshEdge side : {apex, mesh.previous(apex), opposite, mesh.previous(opposite)}) suspect(side);
        mesh.detach(diagonal);
        mesh.attach(diagonal, apex, opposite);
        --flips_left;
    }
}

} // namespace cairn::detail
