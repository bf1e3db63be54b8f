#include "geometry/outline/errors.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/call.hpp"
#include "geometry/predicates.hpp"

namespace cairn::detail {
namespace {

std::string title_of(std::size_t ring) {
    return ring == 0 ? "the outline" : ring_name(ring);
}

std::string point_name(std::size_t ring, const RingPoint& corner) {
    return ring_name(ring) + "[" + std::to_string(corner.index) + "]";
}

std::pair<RingPoint, RingPoint> ends_of(const Ring& ring, std::size_t corner) {
    return {ring[corner], ring[(corner + 1) % ring.size()]};
}

// How many times the ring goes round the overlap's region: the sum of its edges that pass below.
int winding_of(const Ring& ring, const RingOverlap& overlap) {
    int winding = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto [start, end] = ends_of(ring, i);
        const bool rightward = precedes(start.point, end.point);
        const Vec left = rightward ? start.point : end.point;
        const Vec right = rightward ? end.point : start.point;
        if (precedes(overlap.from, left) || !precedes(overlap.from, right)) continue;
        const int side = orientation(left, right, overlap.from);
        if (side > 0 || (side == 0 && orientation(left, right, overlap.to) >= 0)) winding += rightward ? 1 : -1;
    }
    return winding * direction_of(ring);
}

// Names the point as a corner of the ring at fault, or failing that of any ring.
std::string place_of(const Rings& rings, std::size_t faulty, Vec point) {
    for (std::size_t step = 0; step < rings.size(); ++step) {
        const std::size_t ring = (faulty + step) % rings.size();
        for (const RingPoint& corner : rings[ring]) {
            if (corner.point == point) return " at " + point_name(ring, corner) + " = " + text_of(point);
        }
    }
    return " at " + text_of(point);
}

} // namespace

std::string ring_name(std::size_t ring) {
    return ring == 0 ? "points" : "holes[" + std::to_string(ring - 1) + "]";
}

std::string describe_crossing(const Rings& rings, RingEdge first, RingEdge second) {
    if (std::tie(second.ring, second.corner) < std::tie(first.ring, first.corner)) std::swap(first, second);
    const auto [a, b] = ends_of(rings[first.ring], first.corner);
    const auto [c, d] = ends_of(rings[second.ring], second.corner);
    const double before = precise_twice_area(c.point, d.point, a.point);
    const double after = precise_twice_area(c.point, d.point, b.point);
    const WideVec at = widen(a.point) + before / (before - after) * (widen(b.point) - widen(a.point));
    return title_of(second.ring) + " crosses " + (first.ring == second.ring ? "itself" : title_of(first.ring)) +
           " at " + text_of(narrow(at)) + ", where the edge from " + point_name(first.ring, a) + " to " +
           point_name(first.ring, b) + " meets the edge from " + point_name(second.ring, c) + " to " +
           point_name(second.ring, d);
}

std::string describe_overlap(const Rings& rings, const RingOverlap& overlap) {
    std::size_t hole = 0;
    for (std::size_t ring = 0; ring < rings.size(); ++ring) {
        const int winding = winding_of(rings[ring], overlap);
        if (winding == 0) continue;
        if (winding != 1) return title_of(ring) + " crosses itself" + place_of(rings, ring, overlap.at);
        if (hole != 0) return title_of(ring) + " overlaps " + title_of(hole) + place_of(rings, ring, overlap.at);
        hole = ring;
    }
    return title_of(hole) + " is outside the outline" + place_of(rings, hole, overlap.at);
}

} // namespace cairn::detail
