#include "geometry/cast.hpp"

#include <algorithm>
#include <limits>

#include "geometry/difference.hpp"

namespace cairn::detail {
namespace {

// A line through the origin, against the difference grown by a radius: a disc at each vertex, and each edge moved out.
// An edge is crossed where its ends lie on two sides of the line, so no ray slips between edges that share a vertex.
class LineEntry {
public:
    LineEntry(WideVec direction, double radius)
        : direction_(direction), span_(dot(direction, direction)), radius_(radius),
          width_(radius > 0 ? radius * std::sqrt(span_) : 0) {}

    void consider(const DifferencePoint& from, const DifferencePoint& to) {
        const double side = cross(direction_, from.point);
        const double next_side = cross(direction_, to.point);
        least_side_ = std::min(least_side_, side);
        most_side_ = std::max(most_side_, side);
        if (std::abs(side) < width_) enter_disc(from, side);
        if (std::min(side + width_, width_ - next_side) >= 0 && side > next_side) enter_edge(from, to, side, next_side);
    }

    [[nodiscard]] bool found() const { return first_.fraction < std::numeric_limits<double>::infinity(); }
    [[nodiscard]] bool only_grazes() const { return least_side_ >= width_ || most_side_ <= -width_; }
    [[nodiscard]] const FigureEntry& first() const { return first_; }

private:
    void enter_disc(const DifferencePoint& center, double side) {
        const double half_chord = std::sqrt((width_ - side) * (width_ + side));
        const double fraction = (dot(direction_, center.point) - half_chord) / span_;
        if (fraction >= first_.fraction) return;
        first_ = {fraction, (direction_ * half_chord + perp(direction_) * side) / -(span_ * radius_), center.on_b};
    }

    void enter_edge(const DifferencePoint& from, const DifferencePoint& to, double side, double next_side) {
        const WideVec edge = to.point - from.point;
        const WideVec normal = -perp(edge) / length(edge);
        const double shift = radius_ * cross(direction_, normal);
        if (side + shift < 0 || next_side + shift > 0) return;
        const double share = (side + shift) / (side - next_side);
        const WideVec start = from.point + normal * radius_;

        // The plane gives exactly 0 for a start on it. The edge's ends bound its error at a shallow angle.
        const double begin = dot(direction_, start) / span_;
        const double end = begin + dot(direction_, edge) / span_;
        const double fraction =
            std::clamp(cross(start, edge) / (next_side - side), std::min(begin, end), std::max(begin, end));
        if (fraction <= first_.fraction) first_ = {fraction, normal, from.on_b + (to.on_b - from.on_b) * share};
    }

    WideVec direction_;
    double span_;
    double radius_;
    double width_; // The radius, scaled as the sides are.
    double least_side_ = std::numeric_limits<double>::infinity();
    double most_side_ = -std::numeric_limits<double>::infinity();
    FigureEntry first_{.fraction = std::numeric_limits<double>::infinity()};
};

} // namespace

std::optional<FigureEntry> entry_along(const Figure& a, WideVec translation, const Figure& b) {
    LineEntry line(translation, a.radius + b.radius);
    for_each_difference_edge(a, b, [&](const auto& from, const auto& to) { line.consider(from, to); });

    // A solid that slides along a row of tiles meets none of them. A ray down the seam between two must meet them.
    const bool is_solid = a.count > 2 || a.radius > 0;
    if (!line.found() || (is_solid && line.only_grazes())) return std::nullopt;
    const FigureEntry& entry = line.first();
    return FigureEntry{entry.fraction, entry.normal, entry.on_b + entry.normal * b.radius};
}

} // namespace cairn::detail
