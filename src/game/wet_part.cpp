#include "game/wet_part.hpp"

#include <algorithm>

namespace cairn::detail {
namespace {

// Its Taylor series, for x up to sin(pi / 4), where each term is under half of the last.
double small_arcsine(double x) {
    double sum = 0;
    double power = x;
    for (double odd = 1; odd < 100 && power > 1e-15 * sum; odd += 2) {
        sum += power / odd;
        power *= x * x * odd / (odd + 1);
    }
    return sum;
}

// Of the triangle from the origin to a and b.
void add_triangle(WideVec a, WideVec b, AreaMoments& sum) {
    const double area = cross(a, b) / 2;
    sum.area += area;
    sum.first += (a + b) * (area / 3);
    sum.second += (dot(a, a) + dot(a, b) + dot(b, b)) * (area / 6);
}

// About its centre, a sector of half-angle t has the moments  r^2 t,  r^2 chord / 3  and  r^4 t / 2.
void add_sector(WideVec center, double radius, WideVec chord, AreaMoments& sum) {
    const double square = radius * radius;
    const double area = square * small_arcsine(std::min(length(chord) / (2 * radius), 0.75));
    const WideVec first = perp(chord) * (-square / 3);
    sum.area += area;
    sum.first += first + center * area;
    sum.second += area * (square / 2 + dot(center, center)) + 2 * dot(center, first);
}

} // namespace

void WetPart::find(const PlacedShape& placed, std::span<const HalfPlane> region) {
    trace(placed);
    for (const HalfPlane& plane : region) {
        const auto is_under = [&](WideVec corner) { return plane.height_of(corner) <= -radius_; };
        if (!std::ranges::all_of(placed.core, is_under)) clip(plane);
    }
}

void WetPart::trace(const PlacedShape& placed) {
    const std::span<const WideVec> core = placed.core;
    radius_ = placed.radius;
    border_.clear();
    if (radius_ == 0) {
        if (core.size() < 3) return;
        for (const WideVec corner : core) border_.push_back({corner});
        return;
    }

    const auto round_corner = [&](WideVec corner, WideVec in, WideVec out) {
        const WideVec halfway = unit_of(in - out - perp(in + out));
        border_.push_back({corner - perp(in) * radius_, Piece::Kind::Arc, corner});
        border_.push_back({corner + halfway * radius_, Piece::Kind::Arc, corner});
        border_.push_back({corner - perp(out) * radius_});
    };
    if (core.size() == 1) {
        round_corner(core[0], {1, 0}, {-1, 0});
        round_corner(core[0], {-1, 0}, {1, 0});
        return;
    }
    WideVec in = unit_of(core.front() - core.back());
    for (std::size_t i = 0; i < core.size(); ++i) {
        const WideVec out = unit_of(core[(i + 1) % core.size()] - core[i]);
        round_corner(core[i], in, out);
        in = out;
    }
}

// Splits arcs at their highest and lowest points, so that none crosses a level twice.
void WetPart::split_arcs(WideVec direction) {
    spare_.clear();
    for (std::size_t i = 0; i < border_.size(); ++i) {
        const Piece& piece = border_[i];
        spare_.push_back(piece);
        if (piece.kind != Piece::Kind::Arc) continue;
        const WideVec from = piece.start - piece.center;
        const WideVec spoke = direction * (dot(from, direction) > 0 ? radius_ : -radius_);
        if (cross(from, spoke) > 0 && cross(spoke, end_of(i) - piece.center) > 0)
            spare_.push_back({piece.center + spoke, Piece::Kind::Arc, piece.center});
    }
    border_.swap(spare_);
}

WideVec WetPart::crossing(const Piece& piece, WideVec end, const HalfPlane& plane) const {
    const double first = plane.height_of(piece.start);
    const double last = plane.height_of(end);
    if (piece.kind != Piece::Kind::Arc) return piece.start + (end - piece.start) * (first / (first - last));
    const double height = plane.height_of(piece.center);
    const double half_chord = std::sqrt(std::max(radius_ * radius_ - height * height, 0.0));
    return piece.center - plane.normal * height + perp(plane.normal) * (last > first ? -half_chord : half_chord);
}

// Sutherland and Hodgman's clipping.
void WetPart::clip(const HalfPlane& plane) {
    if (radius_ > 0) split_arcs(plane.normal);
    spare_.clear();
    for (std::size_t i = 0; i < border_.size(); ++i) {
        const Piece& piece = border_[i];
        const bool starts_inside = plane.height_of(piece.start) <= 0;
        if (starts_inside) spare_.push_back(piece);
        if (starts_inside == (plane.height_of(end_of(i)) <= 0)) continue;
        spare_.push_back(
            {crossing(piece, end_of(i), plane), starts_inside ? Piece::Kind::Cut : piece.kind, piece.center});
    }
    border_.swap(spare_);
}

AreaMoments WetPart::moments() const {
    AreaMoments sum;
    for (std::size_t i = 0; i < border_.size(); ++i) {
        const Piece& piece = border_[i];
        if (piece.kind == Piece::Kind::Arc) {
            add_triangle(piece.start, piece.center, sum);
            add_triangle(piece.center, end_of(i), sum);
            add_sector(piece.center, radius_, end_of(i) - piece.start, sum);
        } else {
            add_triangle(piece.start, end_of(i), sum);
        }
    }
    return sum;
}

} // namespace cairn::detail
