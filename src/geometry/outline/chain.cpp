#include <span>
#include <utility>

#include "core/table.hpp"
#include "geometry/extent.hpp"
#include "geometry/outline/outline.hpp"
#include "geometry/predicates.hpp"

namespace cairn::detail {
namespace {

// False where the path turns back on itself: that tip is a part of the chain.
bool runs_straight(Vec a, Vec b, Vec c) {
    return orientation(a, b, c) == 0 && precedes(a, b) == precedes(b, c);
}

void extend(Array<Vec>& path, Vec point) {
    if (!path.empty() && path.back() == point) return;
    if (path.size() >= 2 && runs_straight(path[path.size() - 2], path.back(), point)) path.pop_back();
    path.push_back(point);
}

// A loop's path ends with its first corner.
Array<Vec> path_of(const Chain& chain) {
    Array<Vec> path;
    for (const Vec2& point : chain.points) extend(path, to_vec(point));
    if (!chain.loop || path.size() < 2) return path;
    extend(path, path.front());
    if (runs_straight(path[path.size() - 2], path[0], path[1])) {
        path.pop_back();
        path.front() = path.back();
    }
    return path;
}

} // namespace

std::optional<std::vector<Segment>> try_segments_of(const Call& /*call*/, const Chain& chain, std::string& problem) {
    problem = count_problem(chain.points.size());
    if (problem.empty()) problem = extent_problem("points", chain.points);
    if (!problem.empty()) return std::nullopt;
    const Array<Vec> path = path_of(chain);
    if (path.size() < (chain.loop ? 4U : 2U)) {
        problem = chain.loop ? "a loop must have at least 3 corners" : "a chain must have at least 2 different points";
        return std::nullopt;
    }
    std::vector<Segment> segments;
    segments.reserve(path.size() - 1);
    for (std::size_t i = 1; i < path.size(); ++i) {
        segments.push_back({.a{path[i - 1].x, path[i - 1].y}, .b{path[i].x, path[i].y}});
    }
    return segments;
}

std::vector<Segment> segments_of(const Call& call, const Chain& chain) {
    std::string problem;
    std::optional<std::vector<Segment>> segments = try_segments_of(call, chain, problem);
    if (!segments) call.fail(problem);
    return std::move(*segments);
}

} // namespace cairn::detail
