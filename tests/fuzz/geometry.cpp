// Fuzzes hulls, outlines and chains. Most points lie on a coarse grid, so that they often coincide or line up.
#include <algorithm>

#include "fuzz/fuzzing.hpp"
#include "support/scene.hpp"

namespace cairn::test {
namespace {

using Ring = std::vector<Vec2>;

class RingReader {
public:
    explicit RingReader(Tape& tape)
        : tape_(tape), side_(2 + tape.index(15)), cell_(tape.one_in(2) ? tape.number(0.01F, 2) : 1),
          origin_(tape.one_in(4) ? tape.point(1000) : Vec2{0, 0}) {}

    // Points in any order seldom make an outline, so some rings are sorted round their middle.
    Ring read(std::size_t most_points) {
        Ring ring(tape_.index(most_points + 1));
        for (Vec2& point : ring) point = {tape_.index(side_), tape_.index(side_)};
        const Vec2 middle(static_cast<float>(side_) / 2 - 0.25F);
        if (!tape_.one_in(3))
            std::ranges::stable_sort(ring, {},
                                     [&](const Vec2& p) { return trig::atan2(p.y - middle.y, p.x - middle.x); });
        for (Vec2& point : ring) point = origin_ + cell_ * (tape_.one_in(16) ? point + tape_.point(1e-6F) : point);
        return ring;
    }

private:
    Tape& tape_;
    std::size_t side_;
    float cell_;
    Vec2 origin_;
};

// Twice the area of the triangle, and twice that of a box round it, to which its error is in proportion.
std::pair<double, double> twice_area(const Vec2& a, const Vec2& b, const Vec2& c) {
    using Point = glm::vec<2, double>;
    const Point u = Point(b) - Point(a);
    const Point v = Point(c) - Point(a);
    return {u.x * v.y - u.y * v.x, std::abs(u.x * v.y) + std::abs(u.y * v.x)};
}

// Slivers no wider than the rounding of the largest coordinate may be dropped, all along the edges.
class AreaSum {
public:
    void add(std::span<const Vec2> ring, double sign) {
        double sum = 0;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2& next = ring[(i + 1) % ring.size()];
            sum += twice_area(ring[0], ring[i], next).first / 2;
            perimeter_ += std::hypot<double, double>(next.x - ring[i].x, next.y - ring[i].y);
            size_ = std::max<double>({size_, std::abs(next.x), std::abs(next.y)});
        }
        area_ += sign * std::abs(sum);
    }

    [[nodiscard]] bool is_zero() const { return std::abs(area_) <= 1e-6 * size_ * perimeter_; }

private:
    double area_ = 0;
    double perimeter_ = 0;
    double size_ = 0;
};

void require_convex_among(const Polygon& polygon, const Ring& given) {
    const std::span<const Vec2> corners = polygon.vertices();
    require(corners.size() >= 3, "a polygon has three corners");
    for (std::size_t i = 0; i < corners.size(); ++i) {
        require(std::ranges::find(given, corners[i]) != given.end(), "corners are given points");
        for (const Vec2& other : corners) {
            const auto [area, scale] = twice_area(corners[i], corners[(i + 1) % corners.size()], other);
            require(area >= -1e-12 * scale, "a polygon is convex");
        }
    }
}

void check_hull(const Ring& points) {
    const std::optional<Polygon> hull = Polygon::try_hull(points);
    if (!hull) return;
    require_convex_among(*hull, points);
    double size = 0;
    for (const Vec2& point : points) size = std::max<double>({size, std::abs(point.x), std::abs(point.y)});
    const std::span<const Vec2> corners = hull->vertices();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2& next = corners[(i + 1) % corners.size()];
        const double edge = std::hypot<double, double>(next.x - corners[i].x, next.y - corners[i].y);
        for (const Vec2& point : points)
            require(twice_area(corners[i], next, point).first >= -1e-5 * size * edge, "a hull holds its points");
    }
}

void check_pieces(const Outline& outline) {
    std::string problem;
    const std::optional<std::vector<Polygon>> pieces = try_convex_pieces(outline, &problem);
    require(pieces.has_value() == problem.empty(), "a refusal says why");
    if (!pieces) return;
    Ring given = outline.points;
    AreaSum left;
    left.add(outline.points, 1);
    for (const Ring& hole : outline.holes) {
        given.insert(given.end(), hole.begin(), hole.end());
        left.add(hole, -1);
    }
    for (const Polygon& piece : *pieces) {
        require_convex_among(piece, given);
        left.add(piece.vertices(), -1);
    }
    require(left.is_zero(), "the pieces have the outline's area");
}

// The loader checks each shape's geometry exactly.
void check_shapes(const Outline& outline, const Chain& chain) {
    World world;
    const BodyId ground = world.create_body({.type = BodyType::Static});
    const std::size_t pieces = world.try_create_shapes(ground, outline).value_or(std::vector<ShapeId>()).size();
    const std::size_t segments = world.try_create_shapes(ground, chain).value_or(std::vector<ShapeId>()).size();
    require(world.shape_count() == pieces + segments && segments <= chain.points.size(), "the shapes are those listed");
    if (const std::optional<Polygon> hull = Polygon::try_hull(chain.points)) world.create_shape(ground, *hull);
    std::string problem;
    const bool loads = World::try_load(world.save(), {}, &problem).has_value();
    require(loads, "the shapes load; " + problem);
    add(world, {.position = {1, 1}}, square());
    world.step(tick);
    require_invariants(world);
}

void fuzz_geometry(Tape tape) {
    RingReader rings(tape);
    Outline outline{.points = rings.read(24)};
    while (tape.one_in(2)) outline.holes.push_back(rings.read(5));
    check_hull(outline.points);
    check_pieces(outline);
    check_shapes(outline,
                 {.points = outline.points, .loop = tape.one_in(2), .solid = static_cast<Side>(tape.index(3))});
}

} // namespace
} // namespace cairn::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    cairn::test::fuzz_geometry(cairn::test::Tape({data, size}));
    return 0;
}
