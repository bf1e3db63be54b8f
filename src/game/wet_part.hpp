// The part of a shape that is inside a convex region. Its border keeps its arcs, so its measures are exact.
#pragma once

#include <span>
#include <vector>

#include "game/placed_shape.hpp"

namespace cairn::detail {

// The integrals of 1, p and |p|^2 over an area.
struct AreaMoments {
    double area = 0;
    WideVec first{0, 0};
    double second = 0;
};

// All p with  normal . p <= offset.
struct HalfPlane {
    WideVec normal;
    double offset;

    [[nodiscard]] double height_of(WideVec point) const { return dot(normal, point) - offset; }
};

class WetPart {
public:
    // A piece of the border, which runs counter-clockwise from `start` to the next piece's.
    struct Piece {
        enum class Kind : std::uint8_t { Line, Arc, Cut };

        WideVec start;
        Kind kind = Kind::Line;
        WideVec center{0, 0}; // Of an arc, which is at most a quarter turn.
    };

    void find(const PlacedShape& placed, std::span<const HalfPlane> region);

    [[nodiscard]] AreaMoments moments() const;
    [[nodiscard]] std::span<const Piece> border() const { return border_; }
    [[nodiscard]] WideVec end_of(std::size_t piece) const { return border_[(piece + 1) % border_.size()].start; }

private:
    void trace(const PlacedShape& placed);
    void split_arcs(WideVec direction);
    void clip(const HalfPlane& plane);
    [[nodiscard]] WideVec crossing(const Piece& piece, WideVec end, const HalfPlane& plane) const;

    std::vector<Piece> border_;
    std::vector<Piece> spare_;
    double radius_ = 0;
};

} // namespace cairn::detail
