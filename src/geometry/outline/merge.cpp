#include "geometry/outline/merge.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "geometry/polygon_access.hpp"

namespace cairn::detail {
namespace {

// Hertel and Mehlhorn: a diagonal goes if the corners at both its ends stay convex. The longest are tried first.
void remove_diagonals(Mesh& mesh) {
    Array<std::pair<double, MeshEdge>> by_length;
    for (const MeshEdge diagonal : mesh.diagonals()) {
        const WideVec along = widen(mesh.end(diagonal)) - widen(mesh.start(diagonal));
        by_length.emplace_back(dot(along, along), diagonal);
    }
    std::sort(by_length.begin(), by_length.end(), std::greater<>()); // No two pairs are equal.
    for (const auto& [square, diagonal] : by_length) {
        const MeshEdge twin = mesh.edges[diagonal].twin;
        if (mesh.turn(mesh.previous(diagonal), mesh.next(twin)) >= 0 &&
            mesh.turn(mesh.previous(twin), mesh.next(diagonal)) >= 0) {
            mesh.detach(diagonal);
        }
    }
}

} // namespace

std::vector<Polygon> merge_triangles(Mesh mesh) {
    remove_diagonals(mesh);
    std::vector<Polygon> pieces;
    Array<Vec> corners;
    for (std::uint32_t first = 0; first < size32(mesh.edges); ++first) {
        corners.clear();
        // Walking a face unlinks it, so that it is taken once.
        for (auto edge = index_at<MeshEdge>(first); mesh.next(edge) != no_index<MeshEdge>;) {
            if (mesh.turn(mesh.previous(edge), edge) > 0) corners.push_back(mesh.start(edge));
            edge = std::exchange(mesh.edges[edge].next, no_index<MeshEdge>);
        }
        if (!corners.empty()) pieces.push_back(PolygonAccess::make(corners));
    }
    return pieces;
}

} // namespace cairn::detail
