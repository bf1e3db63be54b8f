// The Minkowski difference B - A of two cores is a convex polygon, whose edges are theirs in the order of direction.
// It is as far from the origin as B is from A, and A touches B after a move that ends on it. So one walk round it
// answers a distance or a cast exactly, with no iteration and no storage.
#pragma once

#include "geometry/figure.hpp"

namespace cairn::detail {

// A point of the difference, and the point of B that it comes from.
struct DifferencePoint {
    WideVec point{0, 0};
    WideVec on_b{0, 0};
};

// Goes round a core counter-clockwise from its lowest vertex, so its edges' angles rise from 0 to a whole turn.
class EdgeWalk {
public:
    // A `sign` of -1 mirrors the core through the origin.
    EdgeWalk(const Figure& figure, double sign)
        : figure_(figure), sign_(sign), left_(figure.count + 1), end_(figure[0] * sign) {
        for (std::uint32_t i = 1; i < figure.count; ++i) {
            const WideVec point = figure[i] * sign;
            if (!points_down(point - end_)) continue;
            end_ = point;
            index_ = i;
        }
        advance();
    }

    void advance() {
        --left_;
        start_ = end_;
        index_ = figure_.after(index_);
        end_ = figure_[index_] * sign_;
    }

    [[nodiscard]] bool done() const { return left_ == 0; }
    [[nodiscard]] WideVec start() const { return start_; }

    [[nodiscard]] bool comes_before(const EdgeWalk& other) const {
        if (done() || other.done()) return !done();
        const WideVec edge = end_ - start_;
        const WideVec other_edge = other.end_ - other.start_;
        return points_down(edge) == points_down(other_edge) ? cross(edge, other_edge) >= 0 : points_down(other_edge);
    }

private:
    // Whether the angle is half a turn or more.
    [[nodiscard]] static bool points_down(WideVec v) { return v.y < 0 || (v.y == 0 && v.x < 0); }

    const Figure& figure_;
    double sign_;
    std::uint32_t left_;
    std::uint32_t index_ = 0;
    WideVec start_{0, 0};
    WideVec end_;
};

// Calls `visit(from, to)` for each edge, counter-clockwise. Two cores of one vertex give one edge of no length.
template <class Visit>
void for_each_difference_edge(const Figure& a, const Figure& b, Visit visit) {
    const auto go_round = [&](std::uint32_t count, DifferencePoint from, auto next) {
        for (std::uint32_t i = 0; i < count; ++i) {
            const DifferencePoint to = next(i);
            visit(from, to);
            from = to;
        }
    };
    if (a.count == 1) {
        const auto at = [&b, on_a = a[0]](std::uint32_t i) { return DifferencePoint{b[i] - on_a, b[i]}; };
        go_round(b.count, at(b.count - 1), at);
    } else if (b.count == 1) {
        const auto at = [&a, on_b = b[0]](std::uint32_t i) { return DifferencePoint{on_b - a[i], on_b}; };
        go_round(a.count, at(a.count - 1), at);
    } else {
        EdgeWalk minus_a(a, -1);
        EdgeWalk plus_b(b, 1);
        const auto here = [&] { return DifferencePoint{plus_b.start() + minus_a.start(), plus_b.start()}; };
        go_round(a.count + b.count, here(), [&](std::uint32_t /*edge*/) {
            (plus_b.comes_before(minus_a) ? plus_b : minus_a).advance();
            return here();
        });
    }
}

} // namespace cairn::detail
