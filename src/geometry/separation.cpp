#include "geometry/separation.hpp"

#include <algorithm>
#include <limits>

#include "geometry/difference.hpp"

namespace cairn::detail {
namespace {

// The point of the difference's outline that is nearest to the origin.
struct NearestOnOutline {
    double distance_squared = std::numeric_limits<double>::infinity();
    DifferencePoint at;
    WideVec edge{0, 0};
    double share = 0;     // How far along the edge it is.
    bool encloses = true; // The origin is behind every edge.

    void consider(const DifferencePoint& from, const DifferencePoint& to) {
        const WideVec along = to.point - from.point;
        const double span = dot(along, along);
        const double part = span > 0 ? std::clamp(-dot(from.point, along) / span, 0.0, 1.0) : 0;
        const WideVec point = from.point + along * part;
        encloses = encloses && cross(from.point, along) >= 0;
        if (dot(point, point) >= distance_squared) return;
        distance_squared = dot(point, point);
        at = {point, from.on_b + (to.on_b - from.on_b) * part};
        edge = along;
        share = part;
    }
};

FigureGap gap_between_cores(const Figure& a, const Figure& b) {
    NearestOnOutline nearest;
    for_each_difference_edge(a, b, [&](const auto& from, const auto& to) { nearest.consider(from, to); });
    const double distance = std::sqrt(nearest.distance_squared);
    const double edge_length = length(nearest.edge);
    const WideVec inward = edge_length > 0 ? perp(nearest.edge) / edge_length : WideVec{0, 1};
    const double height = dot(inward, nearest.at.point);

    // A difference with no area is behind both its edges all along their line, but only beyond their ends.
    const bool inside = nearest.encloses && edge_length > 0 && -height >= distance / 2;
    if (inside) return {-distance, inward, nearest.at.on_b};
    if (distance <= 1e-12 * edge_length) return {distance, inward, nearest.at.on_b};
    if (nearest.share > 0 && nearest.share < 1) return {distance, height < 0 ? -inward : inward, nearest.at.on_b};
    return {distance, nearest.at.point / distance, nearest.at.on_b};
}

// A core that is small enough for comparing every edge with every vertex, which takes few branches.
class SmallCore {
public:
    static constexpr std::uint32_t most_vertices = 8;

    explicit SmallCore(const Figure& figure) : count_(figure.count) {
        for (std::uint32_t i = 0; i < count_; ++i) points_[i] = figure[i];
    }

    // Whether the other lies wholly beyond one of this one's edges.
    [[nodiscard]] bool shuts_out(const SmallCore& other) const {
        double least_depth = 0;
        for (std::uint32_t to = 0, from = count_ - 1; to < count_; from = to++) {
            const WideVec edge = points_[to] - points_[from];
            double depth = -std::numeric_limits<double>::max();
            for (std::uint32_t i = 0; i < other.count_; ++i)
                depth = std::max(depth, cross(edge, other.points_[i] - points_[from]));
            least_depth = std::min(least_depth, depth);
        }
        return least_depth < 0;
    }

private:
    std::uint32_t count_;
    std::array<WideVec, most_vertices> points_;
};

} // namespace

FigureGap gap_between(const Figure& a, const Figure& b) {
    const FigureGap gap = gap_between_cores(a, b);
    return {gap.distance - (a.radius + b.radius), gap.normal, gap.on_b - gap.normal * b.radius};
}

bool figures_overlap(const Figure& a, const Figure& b) {
    // Edges alone tell two cores apart where one of them has an area.
    const std::uint32_t most = std::max(a.count, b.count);
    if (a.count > 2 && most <= SmallCore::most_vertices) {
        const SmallCore core_a(a);
        const SmallCore core_b(b);
        if (!core_a.shuts_out(core_b) && !core_b.shuts_out(core_a)) return true;
        if (a.radius + b.radius == 0) return false;
    }
    return gap_between(a, b).distance <= 0;
}

bool figure_overlaps_box(const Figure& figure, Vec lower, Vec upper) {
    const WideVec middle = (widen(lower) + widen(upper)) / 2.0;
    const WideVec half = (widen(upper) - widen(lower)) / 2.0;
    WideVec from = figure[figure.count - 1] - middle;
    if (figure.count == 1) {
        const WideVec beyond{std::max(std::abs(from.x) - half.x, 0.0), std::max(std::abs(from.y) - half.y, 0.0)};
        return dot(beyond, beyond) <= figure.radius * figure.radius;
    }

    // The separating axes: the box's, then the core's edges, which can matter only at a corner of the box.
    WideBox core{from, from};
    for (std::uint32_t i = 0; i + 1 < figure.count; ++i) core.cover(figure[i] - middle);
    const double apart = std::max(std::max(core.lower.x, -core.upper.x) - half.x, //
                                  std::max(core.lower.y, -core.upper.y) - half.y);
    if (apart > figure.radius) return false;
    const double least_overhang = std::min(std::max(-core.lower.x, core.upper.x) - half.x, //
                                           std::max(-core.lower.y, core.upper.y) - half.y);
    if (std::max(apart, least_overhang) <= 0) return true;
    double least_depth = -apart;
    for (std::uint32_t i = 0; i < figure.count; ++i) {
        const WideVec to = figure[i] - middle;
        const WideVec edge = to - from;
        least_depth = std::min(least_depth, cross(from, edge) + std::abs(edge.x) * half.y + std::abs(edge.y) * half.x);
        from = to;
    }
    if (figure.radius == 0 || least_depth >= 0) return least_depth >= 0;

    const std::array<Vec, 4> corners{lower, {upper.x, lower.y}, upper, {lower.x, upper.y}};
    if (lower == upper) return figures_overlap(figure_of(lower), figure);
    if (lower.x == upper.x || lower.y == upper.y) return figures_overlap({corners.data(), 2 * sizeof(Vec), 2}, figure);
    return figures_overlap({corners.data(), sizeof(Vec), 4}, figure);
}

} // namespace cairn::detail
