#include "geometry/outline/outline.hpp"

#include <utility>

#include "geometry/extent.hpp"
#include "geometry/outline/boundary.hpp"
#include "geometry/outline/errors.hpp"
#include "geometry/outline/merge.hpp"
#include "geometry/outline/snapping.hpp"
#include "geometry/outline/triangles.hpp"

namespace cairn::detail {
namespace {

std::string input_problem(const Outline& outline) {
    std::size_t count = outline.points.size();
    for (const std::vector<Vec2>& hole : outline.holes) count += hole.size();
    std::string problem = count_problem(count);
    for (std::size_t ring = 0; problem.empty() && ring <= outline.holes.size(); ++ring) {
        problem = extent_problem(ring_name(ring), ring == 0 ? outline.points : outline.holes[ring - 1]);
    }
    return problem;
}

std::optional<Boundary> checked_boundary(const Outline& outline, std::string& problem) {
    problem = input_problem(outline);
    if (!problem.empty()) return std::nullopt;
    const Rings exact = rings_of(outline);
    const Rings smooth = smoothed(exact);
    if (smooth.front().empty()) {
        problem = "points must enclose an area, but the " + std::to_string(outline.points.size()) + " given do not";
        return std::nullopt;
    }
    std::optional<Boundary> boundary = boundary_of(smooth, problem);
    if (!boundary) {
        // Smoothing can move an edge across a point that was within rounding error of it. So can an editor's scaling.
        std::string ignored;
        boundary = boundary_of(exact, ignored);
        if (!boundary) boundary = boundary_of(snapped(exact), ignored);
        if (!boundary) return std::nullopt;
    }
    if (boundary->corners.empty()) {
        problem = "the outline must enclose an area outside its holes, but has none";
        return std::nullopt;
    }
    problem.clear();
    return boundary;
}

} // namespace

std::optional<std::vector<Polygon>> try_pieces_of(const Call& /*call*/, const Outline& outline, std::string& problem) {
    std::optional<Boundary> boundary = checked_boundary(outline, problem);
    if (!boundary) return std::nullopt;
    Mesh mesh = triangulate(std::move(*boundary));
    fatten_triangles(mesh);
    return merge_triangles(std::move(mesh));
}

std::vector<Polygon> pieces_of(const Call& call, const Outline& outline) {
    std::string problem;
    std::optional<std::vector<Polygon>> pieces = try_pieces_of(call, outline, problem);
    if (!pieces) call.fail(problem);
    return std::move(*pieces);
}

} // namespace cairn::detail

namespace cairn {

std::vector<Polygon> convex_pieces(const Outline& outline) {
    return detail::pieces_of(detail::Call("convex_pieces"), outline);
}

std::optional<std::vector<Polygon>> try_convex_pieces(const Outline& outline, std::string* problem) {
    std::string ignored;
    return detail::try_pieces_of(detail::Call("try_convex_pieces"), outline, problem != nullptr ? *problem : ignored);
}

} // namespace cairn
