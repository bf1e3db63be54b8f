// A line sweeps from left to right, and holds the edges that it cuts in their order. Only neighbours in that order
// can be the first to cross (Shamos and Hoey). Edges are split where a point lies on them, and summed where they
// coincide, so rings that only touch need no special case. Counting windings from below then tells what is solid.
#include "geometry/outline/boundary.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "geometry/outline/errors.hpp"

namespace cairn::detail {
namespace {

// How many times a region is enclosed.
struct Cover {
    int outer = 0;
    int holes = 0;

    [[nodiscard]] Cover operator+(Cover other) const { return {outer + other.outer, holes + other.holes}; }
    [[nodiscard]] bool is_zero() const { return outer == 0 && holes == 0; }
    [[nodiscard]] bool is_solid() const { return outer == 1 && holes == 0; }
    [[nodiscard]] bool is_valid() const { return 0 <= holes && holes <= outer && outer <= 1; }
};

// A stretch of one edge, or of several that coincide.
struct Strand {
    MeshPoint left = no_index<MeshPoint>;
    MeshPoint right = no_index<MeshPoint>;
    RingEdge source{};
    Cover change{}; // On crossing it upward.
    Cover above{};
    MeshEdge edge = no_index<MeshEdge>; // None unless one side is solid.
};

// Orders strands and points from the bottom of the sweep line to its top.
struct Below {
    using is_transparent = void; // NOLINT(readability-identifier-naming): the standard library's name.
    const Table<MeshPoint, Vec>* points = nullptr;

    [[nodiscard]] int side(const Strand& strand, MeshPoint point) const {
        return orientation((*points)[strand.left], (*points)[strand.right], (*points)[point]);
    }
    bool operator()(const Strand& strand, MeshPoint point) const { return side(strand, point) > 0; }
    bool operator()(MeshPoint point, const Strand& strand) const { return side(strand, point) < 0; }
    bool operator()(const Strand& a, const Strand& b) const {
        if (a.left == b.left) return side(a, b.right) > 0;
        return a.left < b.left ? side(a, b.left) > 0 : side(b, a.left) < 0;
    }
};

class BoundarySweep {
public:
    BoundarySweep(const Rings& rings, Boundary& boundary)
        : rings_(&rings), boundary_(&boundary), below_{&boundary.mesh.points}, line_(below_) {
        const Array<Vec> sorted = sorted_points(rings);
        std::unique_copy(sorted.begin(), sorted.end(), std::back_inserter(boundary.mesh.points));
        waiting_.resize(boundary.mesh.points.size());
        for (std::uint32_t ring = 0; ring < size32(rings); ++ring) queue_ring(ring);
    }

    // Gives what is wrong, or an empty string.
    std::string run() {
        for (std::uint32_t i = 0; i < size32(waiting_); ++i) {
            visit(index_at<MeshPoint>(i));
            if (crossing_) return describe_crossing(*rings_, crossing_->first, crossing_->second);
        }
        // Only now, as a crossing that causes an overlap says more.
        return overlap_ ? describe_overlap(*rings_, *overlap_) : std::string();
    }

private:
    using Line = std::set<Strand, Below>;

    void queue_ring(std::uint32_t index) {
        const Ring& ring = (*rings_)[index];
        if (ring.empty()) return;
        const auto& points = boundary_->mesh.points;
        const auto find = [&](const RingPoint& corner) {
            const auto found = std::lower_bound(points.begin(), points.end(), corner.point, precedes);
            return index_at<MeshPoint>(static_cast<std::size_t>(found - points.begin()));
        };
        const int direction = direction_of(ring);
        MeshPoint from = find(ring.front());
        for (std::uint32_t corner = 0; corner < size32(ring); ++corner) {
            const MeshPoint to = find(ring[(corner + 1) % ring.size()]);
            const int winding = from < to ? direction : -direction;
            queue({.left = std::min(from, to),
                   .right = std::max(from, to),
                   .source = {.ring = index, .corner = corner},
                   .change = index == 0 ? Cover{.outer = winding} : Cover{.holes = winding}});
            from = to;
        }
    }

    void queue(const Strand& strand) {
        if (strand.left != strand.right && !strand.change.is_zero()) waiting_[strand.left].push_back(strand);
    }

    void visit(MeshPoint point) {
        const auto [first, ceiling] = line_.equal_range(point);
        const auto floor = first == line_.begin() ? line_.end() : std::prev(first);
        const Strand under = floor == line_.end() ? Strand{} : *floor;
        around_.assign(std::make_reverse_iterator(ceiling), std::make_reverse_iterator(first));
        line_.erase(first, ceiling);
        for (const Strand& strand : around_) finish(strand, point);

        Cover cover = under.above;
        for (Strand& strand : leaving(point)) {
            strand.above = cover + strand.change;
            if (cover.is_solid() != strand.above.is_solid()) strand.edge = begin_edge(strand);
            cover = strand.above;
            line_.insert(ceiling, strand);
            around_.push_back(strand);
        }
        link_corners(point, under.edge);

        if (floor != line_.end()) check_crossing(floor, std::next(floor));
        if (ceiling != line_.begin()) check_crossing(std::prev(ceiling), ceiling);
        if (around_.empty()) return;
        check_cover(under, point);
        for (const Strand& strand : around_) check_cover(strand, point);
    }

    MeshEdge begin_edge(const Strand& strand) {
        auto& edges = boundary_->mesh.edges;
        edges.push_back({.from = strand.left, .to = strand.left});
        return index_at<MeshEdge>(edges.size() - 1);
    }

    // Ends the strand at a point that lies on it. The rest of it starts anew.
    void finish(const Strand& strand, MeshPoint point) {
        if (strand.edge != no_index<MeshEdge>) {
            HalfEdge& edge = boundary_->mesh.edges[strand.edge];
            (strand.above.is_solid() ? edge.to : edge.from) = point;
        }
        queue({.left = point, .right = strand.right, .source = strand.source, .change = strand.change});
    }

    // The strands that start at the point, from the bottom up. Of those in one direction the shortest takes the sum
    // of all, and the others wait for their turn beyond its end.
    Array<Strand> leaving(MeshPoint point) {
        Array<Strand> strands = std::exchange(waiting_[point], {});
        std::stable_sort(strands.begin(), strands.end(), [&](const Strand& a, const Strand& b) {
            const int side = below_.side(a, b.right);
            return side == 0 ? a.right < b.right : side > 0;
        });
        for (std::size_t i = strands.size(); i-- > 1;) {
            Strand& shorter = strands[i - 1];
            Strand& longer = strands[i];
            if (below_.side(shorter, longer.right) != 0) continue;
            longer.left = shorter.right;
            queue(longer);
            shorter.change = shorter.change + std::exchange(longer.change, {});
        }
        std::erase_if(strands, [](const Strand& strand) { return strand.change.is_zero(); });
        return strands;
    }

    // Going counter-clockwise round the point, solid starts at an edge that leaves it and ends at the next.
    void link_corners(MeshPoint point, MeshEdge floor) {
        spokes_.clear();
        for (const Strand& strand : around_) {
            if (strand.edge != no_index<MeshEdge>) spokes_.push_back(&strand);
        }
        for (std::size_t i = 0; i < spokes_.size(); ++i) {
            const Strand& out = *spokes_[i];
            if (out.above.is_solid() != (out.left == point)) continue;
            boundary_->mesh.link(spokes_[(i + 1) % spokes_.size()]->edge, out.edge);
            boundary_->corners.push_back({.edge = out.edge, .floor = floor});
        }
    }

    void check_crossing(Line::const_iterator lower, Line::const_iterator upper) {
        if (upper == line_.end()) return;
        const auto parts = [&](const Strand& a, const Strand& b) {
            return below_.side(a, b.left) * below_.side(a, b.right) < 0;
        };
        if (parts(*lower, *upper) && parts(*upper, *lower)) crossing_ = {lower->source, upper->source};
    }

    // Keeps the first overlap, or better the first at a point where rings meet: they will have crossed there.
    void check_cover(const Strand& strand, MeshPoint point) {
        const bool at_junction = around_.size() > 2;
        if (strand.above.is_valid() || overlap_at_junction_ || (overlap_ && !at_junction)) return;
        const auto& points = boundary_->mesh.points;
        overlap_ = {.from = points[strand.left], .to = points[strand.right], .at = points[point]};
        overlap_at_junction_ = at_junction;
    }

    const Rings* rings_;
    Boundary* boundary_;
    Below below_;
    Line line_;
    Table<MeshPoint, Array<Strand>> waiting_; // By their left ends.
    Array<Strand> around_;                    // Those that meet the visited point, counter-clockwise.
    Array<const Strand*> spokes_;             // Those of them that bound the solid.
    std::optional<std::pair<RingEdge, RingEdge>> crossing_;
    std::optional<RingOverlap> overlap_;
    bool overlap_at_junction_ = false;
};

} // namespace

std::optional<Boundary> boundary_of(const Rings& rings, std::string& problem) {
    Boundary boundary;
    problem = BoundarySweep(rings, boundary).run();
    if (!problem.empty()) return std::nullopt;
    return boundary;
}

} // namespace cairn::detail
