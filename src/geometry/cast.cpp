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
    LineEntry(const WideVec& direction, double radius)
        : direction_(direction), span_(dot(direction, direction)), radius_(radius),
          width_(radius > 0 ? radius * std::sqrt(span_) : 0) {}

    void consider(const DifferencePoint& from, const DifferencePoint& to) {
        const double side = cross(direction_, from.point);
        const double next_side = cross(direction_, to.point);
        note_side(side);
        if (faces(side, next_side)) enter(from, to, side, next_side);
    }

    void note_side(double side) {
        least_side_ = std::min(least_side_, side);
        most_side_ = std::max(most_side_, side);
    }

    // Whether an edge is on the near half of the outline, and within the radius of the line.
    [[nodiscard]] bool faces(double side, double next_side) const {
        return std::min(std::min(side + width_, width_ - next_side), side - next_side) >= 0;
    }

    void enter(const DifferencePoint& from, const DifferencePoint& to, double side, double next_side) {
        if (side > next_side && enter_edge(from, to, side, next_side)) return;
        if (std::abs(side) < width_) enter_disc(from, side);
        if (std::abs(next_side) < width_ && from.point != to.point) enter_disc(to, next_side);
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

    bool enter_edge(const DifferencePoint& from, const DifferencePoint& to, double side, double next_side) {
        const WideVec edge = to.point - from.point;
        const WideVec normal = -perp(edge) / length(edge);
        const double shift = radius_ * cross(direction_, normal);
        if (side + shift < 0 || next_side + shift > 0) return false;
        const double share = (side + shift) / (side - next_side);
        const WideVec start = from.point + normal * radius_;

        // The plane gives exactly 0 for a start on it. The edge's ends bound its error at a shallow angle.
        const double begin = dot(direction_, start) / span_;
        const double end = begin + dot(direction_, edge) / span_;
        const double fraction =
            std::clamp(cross(start, edge) / (next_side - side), std::min(begin, end), std::max(begin, end));
        if (fraction <= first_.fraction) first_ = {fraction, normal, from.on_b + (to.on_b - from.on_b) * share};
        return true;
    }

    WideVec direction_;
    double span_;
    double radius_;
    double width_; // The radius, scaled as the sides are.
    double least_side_ = std::numeric_limits<double>::infinity();
    double most_side_ = -std::numeric_limits<double>::infinity();
    FigureEntry first_{.fraction = std::numeric_limits<double>::infinity()};
};

// The common case of a point against a few vertices: picks, without branches, the edges that can matter.
void consider_facing_edges(const WideVec& point, const WideVec& direction, const Figure& b, LineEntry& line) {
    const WideVec local_direction = unrotate(b.rotation, direction);
    const double origin_side = cross(direction, b.position - point);
    const auto side_of = [&](std::uint32_t i) { return origin_side + cross(local_direction, b.local(i)); };
    const auto at = [&](std::uint32_t i) { return DifferencePoint{b[i] - point, b[i]}; };
    std::uint32_t facing = 0;
    double side = side_of(b.count - 1);
    for (std::uint32_t i = 0; i < b.count; ++i) {
        const double next_side = side_of(i);
        facing |= static_cast<std::uint32_t>(line.faces(side, next_side)) << i;
        line.note_side(next_side);
        side = next_side;
    }
    for_each_bit(facing, [&](std::uint32_t to) {
        const std::uint32_t from = (to == 0 ? b.count : to) - 1;
        line.enter(at(from), at(to), side_of(from), side_of(to));
    });
}

} // namespace

std::optional<FigureEntry> entry_along(const Figure& a, const WideVec& translation, const Figure& b) {
    LineEntry line(translation, a.radius + b.radius);
    if (a.count == 1 && b.count <= 32) {
        consider_facing_edges(a[0], translation, b, line);
    } else {
        for_each_difference_edge(a, b, [&](const auto& from, const auto& to) { line.consider(from, to); });
    }

    // A solid that slides along a row of tiles meets none of them. A ray down the seam between two must meet them.
    const bool is_solid = a.count > 2 || a.radius > 0;
    if (!line.found() || (is_solid && line.only_grazes())) return std::nullopt;
    const FigureEntry& entry = line.first();
    return FigureEntry{entry.fraction, entry.normal, entry.on_b + entry.normal * b.radius};
}

} // namespace cairn::detail
